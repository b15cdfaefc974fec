"""A Work of the OpenAlex API."""

from __future__ import annotations

import re

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.nested import Json, given, objects_at, text_at, value_at
from paperportal.readers.values import items_of, text_of

_KINDS = {
    **dict.fromkeys(("review", "letter", "editorial", "erratum", "retraction"), "article"),
    **dict.fromkeys(("book-review", "data-paper", "software-paper"), "article"),
    "conference-abstract": "conference",
    "reference-entry": "chapter",
    "standard": "report",
}
_HEADING = re.compile(r"\A(?:Abstract|ABSTRACT)[:.]? (?=[A-Z])")
_NOT_WORKS = frozenset({"paratext", "peer-review", "supplementary-materials", "grant", "libguides"})


def is_work(work: Json) -> bool:
    """A request may `select` any few of the keys."""
    if "authorships" in work or "abstract_inverted_index" in work:
        return "title" in work or "display_name" in work
    return type(key := work.get("id")) is str and key.startswith("https://openalex.org/W")


def error(reply: Json) -> str:
    if "error" not in reply or not reply.keys() <= {"error", "message", "retryAfter", "status"}:
        return ""
    return text_at(reply, "message") or text_at(reply, "error")


def read_work(work: Json, line: int) -> Entry:
    title, stamp = without_stamp(text_at(work, "title") or text_at(work, "display_name"))
    place = work.get("primary_location")
    places = [place, work.get("best_oa_location"), *objects_at(work, "locations")]
    date = text_at(work, "publication_date")
    first, last = (value_at(work, "biblio", end) for end in ("first_page", "last_page"))
    source = text_at(place, "source", "display_name")
    fields = given(
        id=text_at(work, "id").rpartition("/")[2],
        doi=text_at(work, "doi") or text_at(work, "ids", "doi"),
        title=title,
        authors=[_author(one) for one in objects_at(work, "authorships")],
        authors_cut=work.get("is_authors_truncated"),
        abstract=_abstract(work.get("abstract_inverted_index")),
        kind=_kind(work),
        venue=("" if source.endswith(" eBooks") else source)  # its name for all of a publisher's books
        or text_at(place, "raw_source_name")
        or text_at(work, "host_venue", "display_name"),
        publisher=text_at(place, "source", "host_organization_name"),
        volume=value_at(work, "biblio", "volume"),
        number=value_at(work, "biblio", "issue"),
        first_page=first,
        last_page=last != first and last,
        year=work.get("publication_year"),
        date="" if date.endswith("-01-01") else date,  # how OpenAlex writes a year alone
        arxiv=[url for one in places if "//arxiv.org/" in (url := text_at(one, "landing_page_url"))],
        page=text_at(place, "landing_page_url"),
        pdf=text_of([value_at(one, "pdf_url") for one in places]),
    )
    # The notice of a retraction may carry the flag too.
    is_retracted = work.get("is_retracted") is True and work.get("type") != "retraction"
    entry = Entry(line, fields, status=stamp or ("retracted" if is_retracted else ""))
    genre = "paratext" if work.get("is_paratext") is True else text_at(work, "type")
    if genre in _NOT_WORKS:
        entry.left_out = Reason(Cause.NOT_A_PAPER, genre.replace("-", " "))
    return entry


def _kind(work: Json) -> str:
    """OpenAlex calls a conference paper an article; its source, or Crossref's type, tells them apart."""
    genre, place = text_at(work, "type"), work.get("primary_location")
    first_hand = (work.get("type_crossref"), value_at(place, "raw_type"), value_at(place, "source", "type"))
    if genre == "article" and ("proceedings-article" in first_hand or "conference" in first_hand):
        return "conference"
    return _KINDS.get(genre, genre)


def _author(authorship: Json) -> RawAuthor:
    """The name as printed. OpenAlex's own authors, with their names and ORCIDs, are a program's guesses."""
    places = objects_at(authorship, "institutions") or items_of(authorship.get("raw_affiliation_strings"))
    return RawAuthor(
        name=text_at(authorship, "raw_author_name") or text_at(authorship, "author", "display_name"),
        affiliations=tuple(map(text_of, places)),
        ids=(text_at(authorship, "raw_orcid") or text_at(authorship, "author", "orcid"),),
    )


def _abstract(index: object) -> str:
    """The index gives each word its positions."""
    if not isinstance(index, dict):
        return ""
    placed = {at: word for word, places in index.items() for at in items_of(places) if isinstance(at, int)}
    return _HEADING.sub("", " ".join(str(placed[at]) for at in sorted(placed)))
