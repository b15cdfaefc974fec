"""PubMed's XML, which spreads one article's fields over several levels."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.xml_tree import Element, parse_xml, text_in
from paperportal.settings import ListingSettings

# Below the citation, the best first. Never at any depth: references and comments have ids and titles too.
_PATHS = {
    "id": ("PMID",),
    "title": ("Article/ArticleTitle", "Article/VernacularTitle", "ArticleTitle", "Book/BookTitle"),
    "type": ("Article/PublicationTypeList/PublicationType",),
    "venue": ("Article/Journal/Title", "Article/Journal/ISOAbbreviation", "Book/BookTitle"),
    "publisher": ("Book/Publisher/PublisherName",),
    "volume": ("Article/Journal/JournalIssue/Volume",),
    "number": ("Article/Journal/JournalIssue/Issue",),
    "pages": ("Article/Pagination/MedlinePgn",),
    "first_page": ("Article/Pagination/StartPage",),
    "last_page": ("Article/Pagination/EndPage",),
    "doi": ("Article/ELocationID[@EIdType='doi']", "../PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
}
_AUTHORS = ("Article/AuthorList/Author", "AuthorList/Author", "Book/AuthorList[@Type='authors']/Author")
_ABSTRACT = ("Article/Abstract/AbstractText", "Abstract/AbstractText")
_DATE = ("Article/Journal/JournalIssue/PubDate/*", "Book/PubDate/*")
_KEYWORDS = ("KeywordList/Keyword", "MeshHeadingList/MeshHeading/DescriptorName")


def read_pubmed_xml(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    for citation in parse_xml(text, file, report).iter("MedlineCitation", "BookDocument"):
        fields: dict[str, object] = {
            name: text_in(found[0]) for name, paths in _PATHS.items() if (found := _first(citation, paths))
        }
        fields["authors"] = [_person(one) for one in _first(citation, _AUTHORS) if one.get("ValidYN") != "N"]
        fields["abstract"] = [_section(section) for section in _first(citation, _ABSTRACT)]
        fields["keywords"] = [text_in(keyword) for keyword in _first(citation, _KEYWORDS)]
        fields.update(_published(_first(citation, _DATE)))
        if citation.find("Article/AuthorList[@CompleteYN='N']") is not None:
            fields["authors_cut"] = True
        yield Entry(citation.sourceline, fields)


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
