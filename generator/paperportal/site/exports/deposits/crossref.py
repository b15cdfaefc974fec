"""A deposit by Crossref's schema 5.5.0."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Sequence

from paperportal.model import Author, Paper
from paperportal.model.volumes import Volume
from paperportal.site.exports.deposits.deposit import Deposit, Element, add, add_known
from paperportal.site.exports.facts import cited_url, date_parts, page_range, paper_url
from paperportal.site.exports.volume_citations import as_book, volume_url
from paperportal.text.licenses import license_of
from paperportal.text.markup.spans import paragraphs, plain_text, plain_title

VERSION = "5.5.0"
_NAMESPACES = {
    None: f"http://www.crossref.org/schema/{VERSION}",
    "jats": "http://www.ncbi.nlm.nih.gov/JATS1",
    "ai": "http://www.crossref.org/AccessIndicators.xsd",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
}
_JATS, _ACCESS, _XSI = (f"{{{_NAMESPACES[prefix]}}}" for prefix in ("jats", "ai", "xsi"))
_DEPOSITOR = re.compile(r"\s*([^<>\x00-\x1f]{1,130}?)\s*<([^<>\s@]{1,100}@[^<>\s@]{4,99})>\s*")
_ISBN, _ISSN = re.compile(r"\d[\d -]{8,15}[\dX]"), re.compile(r"\d{4}-?\d{3}[\dX]")
_PROCEEDINGS_OF = re.compile(r"^proceedings of (?:the )?(?=\S)", re.IGNORECASE)
# The schema's longest texts. An optional one that is longer is left out.
_TITLE, _NAME, _ACRONYM, _PLACE, _NUMBER, _PAGE, _SUFFIX, _INSTITUTION = 511, 200, 127, 255, 15, 32, 10, 1024


def write(deposit: Deposit) -> str:
    from lxml import etree

    root = etree.Element(f"{{{_NAMESPACES[None]}}}doi_batch", nsmap=_NAMESPACES, version=VERSION)
    root.set(
        f"{_XSI}schemaLocation", f"{_NAMESPACES[None]} https://www.crossref.org/schemas/crossref{VERSION}.xsd"
    )
    _head(add(root, "head"), deposit)
    body = add(root, "body")
    for volume in deposit.volumes:
        _report_gaps(volume, deposit)
        conference = add(body, "conference")
        _contributors(conference, volume.editors, "editor", deposit)
        _event(add(conference, "event_metadata"), volume)
        _proceedings(conference, volume, deposit)
        for paper in deposit.papers_of(volume):
            _paper(add(conference, "conference_paper"), paper, deposit)
    return deposit.finished(root)


def _head(head: Element, deposit: Deposit) -> None:
    depositor = _DEPOSITOR.fullmatch(deposit.settings.depositor)
    if depositor is None:
        remedy = 'Set `depositor: "Name <address>"` in mkdocs.yml, or give it with --depositor.'
        deposit.report.error(
            "deposit-missing", "Crossref needs to know who deposits, and where to answer", remedy
        )
        return
    # Crossref takes a record only with a later timestamp than it had.
    now = datetime.datetime.now(datetime.UTC).strftime("%Y%m%d%H%M%S")
    add_known(head, doi_batch_id=f"{deposit.volumes[0].id}-{now}", timestamp=now)
    add_known(add(head, "depositor"), depositor_name=depositor[1], email_address=depositor[2])
    add(head, "registrant", depositor[1])


def _report_gaps(volume: Volume, deposit: Deposit) -> None:
    papers, report = deposit.papers_of(volume), deposit.report
    deposit.require(
        volume,
        title=_fitting(volume.title, _TITLE),
        year=volume.year,
        publisher=_fitting(volume.publisher, _PLACE),
        isbn=not volume.isbn or _ISBN.fullmatch(volume.isbn),
    )
    prefix = (deposit.settings.doi_pattern or "").partition("/")[0]

    def gap(
        say: Callable[[str, str, str], None], what: str, remedy: str, test: Callable[[Paper], object]
    ) -> None:
        if lacking := [paper.id for paper in papers if test(paper)]:
            message = f"'{volume.id}' has {what} for {len(lacking):,} of its papers, such as {lacking[0]}"
            say("deposit-missing", message, remedy)

    remedy = "Set `doi_pattern: 10.NNNN/{volume}.{number}` with your prefix, or give --doi-pattern."
    gap(report.error, "no DOI", remedy, lambda paper: not paper.doi)
    remedy = "Set `site_url`, or give --site-url."
    gap(report.error, "no page for the DOI", remedy, lambda paper: not cited_url(paper, deposit.site_url))
    remedy = "Crossref takes those only from the holder of their prefix."
    gap(
        report.warn, "another's DOI", remedy, lambda one: prefix and one.doi.split("/")[0] not in ("", prefix)
    )
    remedy = "It is optional. Give it in the listing, or as `abstract` in corrections.yml."
    gap(report.note, "no whole abstract", remedy, lambda paper: not paper.abstract or paper.abstract_cut)
    remedy = "It is optional. Give the volume a `license`, such as CC BY 4.0, in volumes.yml."
    gap(report.note, "no licence", remedy, lambda paper: not license_of(paper.license)[1])


def _fitting(text: str, longest: int) -> str:
    return text if len(text) <= longest else ""


def _event(event: Element, volume: Volume) -> None:
    add_known(
        event,
        conference_name=_fitting(volume.event, _TITLE) or _PROCEEDINGS_OF.sub("", plain_title(volume.title)),
        conference_acronym=_fitting(volume.short_name, _ACRONYM),
        conference_number=_fitting(volume.event_number, _NUMBER),
        conference_location=len(volume.place) > 1 and _fitting(volume.place, _PLACE),
    )
    days = {
        f"{end}_{unit}": part
        for end, date in (("start", volume.start), ("end", volume.end))
        for unit, part in zip(("year", "month", "day"), date.split("-"), strict=False)
        if part
    }
    if days:
        add(event, "conference_date", **days)


def _proceedings(conference: Element, volume: Volume, deposit: Deposit) -> None:
    in_series = bool(volume.series and _ISSN.fullmatch(volume.issn))
    book = add(conference, "proceedings_series_metadata" if in_series else "proceedings_metadata")
    if in_series:
        series = add(book, "series_metadata")
        add(add(series, "titles"), "title", volume.series)
        add(series, "issn", volume.issn)
    add_known(
        book, proceedings_title=plain_title(volume.title), volume=in_series and _fitting(volume.number, _PAGE)
    )
    add(add(book, "publisher"), "publisher_name", volume.publisher)
    _date(book, as_book(volume))
    if volume.isbn:
        add(book, "isbn", volume.isbn)
    else:
        add(book, "noisbn", reason="simple_series" if volume.series else "monograph")
    if volume.doi and (url := volume_url(volume, deposit.site_url)):
        add_known(add(book, "doi_data"), doi=volume.doi, resource=url)


def _paper(element: Element, paper: Paper, deposit: Deposit) -> None:
    _contributors(element, paper.authors, "author", deposit)
    # Crossref asks for this word before the title, so that it shows wherever the record does.
    stamp = f"{paper.status.upper()}: " if paper.status else ""
    add(add(element, "titles"), "title", stamp + plain_title(paper.title))
    if paper.abstract and not paper.abstract_cut:
        abstract = add(element, f"{_JATS}abstract")
        for text in paragraphs(paper.abstract):
            add(abstract, "p", plain_text(text))
    _date(element, paper)
    first, last = page_range(paper)
    if _fitting(first, _PAGE):
        add_known(add(element, "pages"), first_page=first, last_page=_fitting(last, _PAGE))
    if licence := license_of(paper.license)[1]:
        add(
            add(element, f"{_ACCESS}program", name="AccessIndicators"),
            "license_ref",
            licence,
            applies_to="vor",
        )
    add_known(
        add(element, "doi_data"), doi=paper.doi, resource=cited_url(paper, paper_url(paper, deposit.site_url))
    )


def _date(parent: Element, work: Paper) -> None:
    if parts := [f"{part:02}" for part in date_parts(work)]:
        year, month, day = (*parts, "", "")[:3]
        add_known(add(parent, "publication_date", media_type="online"), month=month, day=day, year=year)


def _contributors(parent: Element, authors: Sequence[Author], role: str, deposit: Deposit) -> None:
    contributors = add(parent, "contributors") if authors else None
    for position, author in enumerate(authors):
        name, place = (
            author.name,
            {"sequence": "additional" if position else "first", "contributor_role": role},
        )
        if name.organisation:
            add(contributors, "organization", name.full[:_TITLE], **place)
            continue
        element = add(contributors, "person_name", **place)
        add_known(
            element,
            given_name=name.given[:_NAME],
            surname=name.family[:_NAME],
            suffix=_fitting(name.suffix, _SUFFIX),
        )
        if places := [one for one in author.affiliations if _fitting(one, _INSTITUTION)]:
            affiliations = add(element, "affiliations")
            for one in places:
                add(add(affiliations, "institution"), "institution_name", one)
        # A page that may gather several people does not say whose its ORCID is, nor does an editor's name.
        person = deposit.people.get(author.person) if role == "author" else None
        ids = person.ids if person and not person.uncertain else author.ids
        if len(orcids := [one.removeprefix("orcid:") for one in ids if one.startswith("orcid:")]) == 1:
            add(element, "ORCID", f"https://orcid.org/{orcids[0]}")
