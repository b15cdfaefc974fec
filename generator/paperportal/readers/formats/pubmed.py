"""PubMed's two exports: XML, and the tagged text called MEDLINE."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.columns.synonyms import INPUTS, ranked
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.formats.xml_tree import Element, parse_xml, text_in
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings

_MEDLINE = ranked({name: row.medline for name, row in INPUTS.items()})
_MEDLINE_LINE = re.compile(r"\ufeff?(?=[A-Z\s]{4}[-–])([A-Z]{2,4})\s*[-–](.*)")
_TRANSLATED = re.compile(r"\[([^\[\]]+?)(?: ?\(author's transl\))?\.?\]")  # a title that NLM put into English
_LAST_STOP = re.compile(r"(?<!\.)(?<!\.\w)\.$")  # NLM ends every title with one; "U.S." needs its own
_SEASON = re.compile(
    r"(\d{4})(?: Spring| Summer| Fall| Autumn| Winter| [ \w]*-.+|-\d{4})"
)  # or "2024 Nov-Dec"
_SHORT_RANGE = re.compile(r"(\d{2,7})-(\d{1,6})")  # "1234-9" ends on page 1239
# Below the citation, the best first. Never at any depth: references and comments have ids and titles too.
_PATHS = {
    "id": ("PMID",),
    "title": ("Article/ArticleTitle", "Article/VernacularTitle", "ArticleTitle", "Book/BookTitle"),
    "venue": ("Article/Journal/Title", "Article/Journal/ISOAbbreviation", "Book/BookTitle"),
    "publisher": ("Book/Publisher/PublisherName",),
    "volume": ("Article/Journal/JournalIssue/Volume",),
    "number": ("Article/Journal/JournalIssue/Issue",),
    "pages": ("Article/Pagination/MedlinePgn",),
    "first_page": ("Article/Pagination/StartPage",),
    "last_page": ("Article/Pagination/EndPage",),
    "doi": (
        "Article/ELocationID[@EIdType='doi'][not(@ValidYN='N')]",
        "../*/ArticleIdList/ArticleId[@IdType='doi']",
    ),
}
_AUTHORS = ("Article/AuthorList/Author", "AuthorList/Author", "Book/AuthorList[@Type='authors']/Author")
_EDITORS = ("Book/AuthorList[@Type='editors']/Author",)
_TYPES = ("Article/PublicationTypeList/PublicationType", "PublicationType")
_ABSTRACT = ("Article/Abstract/AbstractText", "Abstract/AbstractText")
_DATE = ("Article/Journal/JournalIssue/PubDate/*", "Book/PubDate/*")
_RETRACTIONS = {"RetractionIn": "RIN", "RetractedandRepublishedIn": "RRI"}  # in XML, and in MEDLINE
_KEYWORDS = ("KeywordList/Keyword", "MeshHeadingList/MeshHeading/DescriptorName")


def read_pubmed_xml(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    for citation in parse_xml(text, file, report).iter("MedlineCitation", "BookDocument"):
        fields: dict[str, object] = {
            name: text_in(found[0]) for name, paths in _PATHS.items() if (found := _first(citation, paths))
        }
        fields["authors"] = [_person(one) for one in _first(citation, _AUTHORS) if one.get("ValidYN") != "N"]
        fields["editors"] = [_person(one) for one in _first(citation, _EDITORS)]
        fields["type"] = [text_in(each) for each in _first(citation, _TYPES)]
        fields["abstract"] = [_section(section) for section in _first(citation, _ABSTRACT)]
        fields["keywords"] = [text_in(keyword) for keyword in _first(citation, _KEYWORDS)]
        fields.update(_published(_first(citation, _DATE)))
        if citation.find("Article/AuthorList[@CompleteYN='N']") is not None:
            fields["authors_cut"] = True
        links = citation.xpath("CommentsCorrectionsList/CommentsCorrections/@RefType")
        yield _entry(citation.sourceline, fields, not _RETRACTIONS.keys().isdisjoint(links))


def read_medline(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    mapper = Mapper(settings, _MEDLINE)
    for line, pairs in _medline_records(text):
        tags: dict[str, list[str]] = {}
        for tag, value in pairs:
            tags.setdefault(tag, []).append(value)
        # A heading's star marks a main subject, and its qualifiers follow slashes.
        tags["MH"] = [heading.partition("/")[0].lstrip("*") for heading in tags.get("MH", ())]
        fields = mapper.fields(tags)
        if "authors" not in settings.columns:
            fields["authors"] = _medline_authors(pairs, in_full="FAU" in tags)
        if season := _SEASON.fullmatch(text_of(fields.get("date"))):
            fields["date"] = season[1]
        numbers = (value for tag in ("LID", "AID") for value in tags.get(tag, ()))
        fields.setdefault("doi", [value.split()[0] for value in numbers if "[doi]" in value])
        if "TI" in tags and "BTI" in tags:
            fields.setdefault("proceedings", tags["BTI"])
        yield _entry(line, fields, not tags.keys().isdisjoint(_RETRACTIONS.values()))
    mapper.check(file)


def _medline_records(text: str) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each record's tags in order, which ties an address to the author before it."""
    numbered = re.search(r"^\ufeff?PMID[-–]", text, re.MULTILINE)  # if not, blank lines part the records
    records: list[tuple[int, list[list[str]]]] = []
    after_gap = False
    for number, line in enumerate(text.split("\n"), 1):
        if match := _MEDLINE_LINE.match(line):
            if not records or (match[1] == "PMID" if numbered else after_gap):
                records.append((number, []))
            records[-1][1].append([match[1], match[2].strip()])
        elif records and line.strip():
            records[-1][1][-1].append(line.strip())
        after_gap = not line.strip()
    for start, tagged in records:
        yield start, [(tag, " ".join(lines).strip()) for tag, *lines in tagged]


def _medline_authors(pairs: Sequence[tuple[str, str]], in_full: bool) -> list[RawAuthor]:
    authors: list[RawAuthor] = []
    of_author = False  # editors and investigators have addresses too
    for tag, value in pairs:
        if tag in ("FAU" if in_full else "AU", "CN"):
            authors.append(RawAuthor(name=value, organisation=tag == "CN"))
            of_author = True
        elif tag == "AD" and of_author:
            authors[-1] = replace(authors[-1], affiliations=(*authors[-1].affiliations, value))
        elif tag == "AUID" and of_author:
            authors[-1] = replace(authors[-1], ids=(value.removeprefix("ORCID:"),))
        elif tag != "AU":
            of_author = False
    return authors


def _entry(line: int, fields: dict[str, object], has_retraction: bool) -> Entry:
    title, stamp = without_stamp(_LAST_STOP.sub("", text_of(fields.get("title")).strip()))
    fields["title"] = translated[1] if (translated := _TRANSLATED.fullmatch(title)) else title
    if pages := text_of(fields.get("pages")):
        short = _SHORT_RANGE.fullmatch(pages)
        fields["pages"] = f"{short[1]}-{short[1][: -len(short[2])]}{short[2]}" if short else pages
    # NLM's other types say what kind of study it is, or who paid for it.
    types = items_of(fields.pop("type", None))
    if "Preprint" in types or "Journal Article" in types:
        fields["kind"] = "preprint" if "Preprint" in types else "article"
    retracted = has_retraction or "Retracted Publication" in types
    return Entry(line, fields, status="retracted" if retracted else stamp)


def _first(citation: Element, paths: tuple[str, ...]) -> list[Element]:
    """The elements with text at the first path that has any."""
    found = ([each for each in citation.xpath(path) if text_in(each).strip()] for path in paths)
    return next(filter(None, found), [])


def _published(parts: list[Element]) -> dict[str, str]:
    """A season, or a span such as "2021 Nov-Dec", gives only its year."""
    said = {part.tag: text_in(part).strip() for part in parts}
    year = said.get("Year") or said.get("MedlineDate", "")[:4]
    if "Day" in said and "Month" in said:
        return {"date": ("-" if said["Month"].isdigit() else " ").join((year, said["Month"], said["Day"]))}
    return {"year": year, "month": said.get("Month", "")}


def _section(section: Element) -> str:
    label = section.get("Label", "")
    return (
        f"{label.capitalize()}: {text_in(section)}" if label not in ("", "UNLABELLED") else text_in(section)
    )


def _person(author: Element) -> RawAuthor:
    group = text_in(author.find("CollectiveName"))
    return RawAuthor(
        name=group,
        given=text_in(author.find("ForeName")) or text_in(author.find("Initials")),
        family=text_in(author.find("LastName")),
        suffix=text_in(author.find("Suffix")),
        organisation=bool(group),
        affiliations=tuple(map(text_in, author.iter("Affiliation"))),
        ids=tuple(map(text_in, author.iterfind("Identifier[@Source='ORCID']"))),
    )
