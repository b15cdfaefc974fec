"""A work of an ORCID record: whole, or as a group of the summaries that several sources gave of it."""

from __future__ import annotations

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import with_subtitle, without_stamp
from paperportal.readers.nested import Json, given, objects_at, text_at

_KINDS = {
    "journal-article": "article", "review": "article", "book-review": "article", "preprint": "preprint",
    "working-paper": "preprint", "conference-paper": "conference", "conference-abstract": "conference",
    "conference-poster": "conference", "book": "book", "edited-book": "book", "book-chapter": "chapter",
    "dissertation": "thesis", "dissertation-thesis": "thesis", "report": "report",
}  # fmt: skip


def is_work(work: Json) -> bool:
    return "work-summary" in work or ("put-code" in work and "external-ids" in work and "title" in work)


def error(reply: Json) -> str:
    return text_at(reply, "user-message") or "error" if "response-code" in reply else ""


def preferred(group: Json) -> Json:
    """The summary that the record's owner put first. A whole work stands for itself."""
    summaries = objects_at(group, "work-summary")
    return max(summaries, key=lambda one: text_at(one, "display-index").zfill(9), default=group)


def read_work(group: Json, line: int) -> Entry:
    work = preferred(group)
    title, stamp = without_stamp(text_at(work, "title", "title"))
    ids = {  # any other relationship names the journal or book, or another version
        text_at(one, "external-id-type").lower(): text_at(one, "external-id-value")
        for holder in (group, work)
        for one in objects_at(holder, "external-ids", "external-id")
        if text_at(one, "external-id-relationship").lower() in ("", "self")
    }
    people = objects_at(work, "contributors", "contributor")
    editors = [
        one for one in people if text_at(one, "contributor-attributes", "contributor-role") == "editor"
    ]
    date = (text_at(work, "publication-date", part) for part in ("year", "month", "day"))
    fields = given(
        id=text_at(work, "put-code"),
        title=with_subtitle(title, text_at(work, "title", "subtitle")),
        authors=_people([one for one in people if one not in editors] if editors else people),
        editors=_people(editors),
        abstract=text_at(work, "short-description"),
        kind=_KINDS.get(text_at(work, "type").lower().replace("_", "-"), "other"),
        venue=text_at(work, "journal-title"),
        date="-".join(filter(None, date)),
        doi=ids.get("doi"),
        arxiv=ids.get("arxiv"),
        page=text_at(work, "url"),
    )
    if text_at(work, "visibility").lower() not in ("", "public"):
        return Entry(line, given(id=fields.get("id")), Reason(Cause.NOT_A_PAPER, "not public on ORCID"))
    return Entry(line, fields, status=stamp)


def _people(contributors: list[Json]) -> list[RawAuthor]:
    """A contributor with several roles is listed once for each."""
    named = ((text_at(one, "credit-name"), text_at(one, "contributor-orcid", "path")) for one in contributors)
    return [RawAuthor(name=name, ids=(orcid,)) for name, orcid in dict.fromkeys(named) if name]
