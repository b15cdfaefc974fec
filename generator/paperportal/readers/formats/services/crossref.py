"""A work of Crossref's REST API. Its `reference` list, which describes other works, is never read."""

from __future__ import annotations

import re

from paperportal.model import Status
from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import with_subtitle, without_stamp
from paperportal.readers.nested import Json, given, objects_at, text_at, value_at
from paperportal.readers.values import items_of, text_of

_KINDS = {
    "journal-article": "article", "proceedings-article": "conference", "posted-content": "preprint",
    "book": "book", "monograph": "book", "edited-book": "book", "reference-book": "book",
    "book-chapter": "chapter", "book-section": "chapter", "book-part": "chapter",
    "reference-entry": "chapter", "dissertation": "thesis", "report": "report", "dataset": "other",
    "standard": "other", "other": "other",
}  # fmt: skip
_NOT_WORKS = frozenset(
    {"journal", "journal-volume", "journal-issue", "proceedings", "proceedings-series", "book-series"}
    | {"book-set", "report-series", "component", "peer-review", "grant"}
)
# Crossmark's types of update. A correction or a partial retraction leaves the work standing.
_UPDATES: dict[str, Status] = {"retraction": "retracted", "removal": "withdrawn", "withdrawal": "withdrawn"}
_DATES = ("issued", "published", "published-print", "published-online", "posted", "approved")
_ABSTRACT_HEADING = re.compile(r"\A\s*+<(?:jats:)?title>\s*+(?:abstract|summary)\W*?</(?:jats:)?title>", re.I)
_SECTION_HEADING = re.compile(r"<(?:jats:)?title>([^<>]*?)[:.\s]*</(?:jats:)?title>\s*+<(?:jats:)?p>")


def is_work(work: Json) -> bool:
    """CSL has the same keys, but one title where Crossref has a list, and no count of references."""
    return "DOI" in work and (
        "references-count" in work
        or isinstance(work.get("title", work.get("container-title")), list)
        or "reference" in work
    )


def error(reply: Json) -> str:
    if reply.get("status") not in ("failed", "error") or "message-type" not in reply:
        return ""
    return text_at(next(iter(objects_at(reply, "message")), None), "message") or text_at(reply, "status")


def read_work(work: Json, line: int) -> Entry:
    title, stamp = without_stamp(text_at(work, "title") or text_at(work, "original-title"))
    genre, doi = text_at(work, "type"), text_at(work, "DOI")
    containers = [text_of(name) for name in items_of(work.get("container-title"))]
    # A chapter's containers are its series and then its book.
    in_series = len(containers) > 1 and _KINDS.get(genre) in ("chapter", "conference")
    container = containers[-1] if in_series else text_of(containers)
    institution = text_at(work, "institution")  # a preprint's server, or a thesis's university
    fields = given(
        id=doi,
        doi=doi,
        title=with_subtitle(title, text_at(work, "subtitle")),
        authors=[_person(one) for one in objects_at(work, "author")],
        editors=[_person(one) for one in objects_at(work, "editor")],
        abstract=_abstract(text_at(work, "abstract")),
        kind=_KINDS.get(genre, genre),
        venue=text_at(work, "event", "name") or container or (genre == "posted-content" and institution),
        proceedings=container,
        series=in_series and containers[0],
        publisher=(genre == "dissertation" and institution) or text_at(work, "publisher"),
        volume=work.get("volume"),
        number=work.get("issue"),
        pages=text_at(work, "page") or text_at(work, "article-number"),
        date=next(filter(None, (_date(work.get(key)) for key in _DATES)), ""),
        keywords=work.get("subject"),
        pdf=[text_at(link, "URL") for link in objects_at(work, "link") if _is_readers_pdf(link)][:1],
    )
    entry = Entry(line, fields, status=_status(work, doi) or stamp)
    if genre in _NOT_WORKS:
        entry.left_out = Reason(Cause.NOT_A_PAPER, genre.replace("-", " "))
    return entry


def _status(work: Json, doi: str) -> Status:
    """`update-to` marks a notice about another work, unless the publisher put it in the work's place."""
    own = [
        update for update in objects_at(work, "update-to") if text_at(update, "DOI").lower() == doi.lower()
    ]
    types = {text_at(update, "type").lower() for update in (*objects_at(work, "updated-by"), *own)}
    return next((status for name, status in _UPDATES.items() if name in types), "")


def _person(person: Json) -> RawAuthor:
    return RawAuthor(
        name=text_at(person, "name"),
        given=text_at(person, "given"),
        family=text_at(person, "family"),
        suffix=text_at(person, "suffix"),
        organisation="name" in person and "family" not in person,
        affiliations=tuple(map(text_of, items_of(person.get("affiliation")))),
        ids=(text_at(person, "ORCID"),),
    )


def _abstract(jats: str) -> str:
    """Without the heading "Abstract", and with the heading of each section run into its text."""
    return _SECTION_HEADING.sub(r"<p>\1: ", _ABSTRACT_HEADING.sub("", jats)).replace("jats:", "")


def _date(date: object) -> str:
    parts = items_of(next(iter(items_of(value_at(date, "date-parts"))), None))
    return "-".join(text.zfill(2) for text in map(text_of, parts) if text)


def _is_readers_pdf(link: Json) -> bool:
    """Most links are for text miners and plagiarism checkers, and ask for their keys."""
    return link.get("content-type") == "application/pdf" and link.get("intended-application") in (
        "syndication",
        "unspecified",
    )
