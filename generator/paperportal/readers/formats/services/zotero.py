"""An item of Zotero's Web API, or of Better BibTeX's JSON. Notes and attachments are never read."""

from __future__ import annotations

import re

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.nested import Json, given, objects_at, text_at, value_at
from paperportal.readers.values import items_of, text_of

_KINDS = {
    "journalArticle": "article", "magazineArticle": "article", "newspaperArticle": "article",
    "conferencePaper": "conference", "preprint": "preprint", "manuscript": "preprint", "book": "book",
    "bookSection": "chapter", "encyclopediaArticle": "chapter", "dictionaryEntry": "chapter",
    "thesis": "thesis", "report": "report",
}  # fmt: skip
_NOT_WORKS = ("note", "attachment", "annotation")
# Each type of item has one primary role, and its own names for a container and a publisher.
_PRIMARY_ROLES = {
    "artwork": "artist", "audioRecording": "performer", "bill": "sponsor", "computerProgram": "programmer",
    "film": "director", "hearing": "contributor", "interview": "interviewee", "map": "cartographer",
    "patent": "inventor", "podcast": "podcaster", "presentation": "presenter", "radioBroadcast": "director",
    "tvBroadcast": "director", "videoRecording": "director",
}  # fmt: skip
_CONTAINERS = (
    "publicationTitle", "proceedingsTitle", "bookTitle", "encyclopediaTitle", "dictionaryTitle", "blogTitle",
    "websiteTitle", "repository",
)  # fmt: skip
_PUBLISHERS = ("publisher", "university", "institution", "company")
_EXTRA = re.compile(r"^(doi|arxiv): *(\S+)", re.IGNORECASE | re.MULTILINE)  # where a type has no such field


def is_item(item: Json) -> bool:
    data = item.get("data", item)
    return isinstance(data, dict) and "itemType" in data and ("creators" in data or "version" in data)


def read_item(item: Json, line: int) -> Entry:
    data = inner if isinstance(inner := item.get("data"), dict) else item
    genre, key = text_at(data, "itemType"), text_at(data, "key") or text_at(data, "itemKey")
    if genre in _NOT_WORKS:
        return Entry(line, given(id=key), left_out=Reason(Cause.NOT_A_PAPER, genre))
    title, stamp = without_stamp(text_of([data.get(name) for name in ("title", "caseName", "nameOfAct")]))
    extra = {name.lower(): value for name, value in _EXTRA.findall(text_at(data, "extra"))}
    archived = text_at(data, "archiveID")
    fields = given(
        id=key,
        title=title,
        authors=_creators(data, "author", _PRIMARY_ROLES.get(genre, "author")),
        editors=_creators(data, "editor"),
        abstract=data.get("abstractNote"),
        kind=_KINDS.get(genre, "other"),
        thesis_type=data.get("thesisType"),
        venue=data.get("conferenceName") or data.get("meetingName"),
        proceedings=text_of([data.get(name) for name in _CONTAINERS]),
        series=data.get("series") or data.get("seriesTitle"),
        publisher=text_of([data.get(name) for name in _PUBLISHERS]),
        volume=data.get("volume"),
        number=data.get("issue") or data.get("reportNumber"),
        pages=data.get("pages"),
        date=value_at(item, "meta", "parsedDate") or data.get("date"),
        doi=data.get("DOI") or extra.get("doi"),
        arxiv=archived if archived.lower().startswith("arxiv") else extra.get("arxiv"),
        page=data.get("url"),
        keywords=[text_at(tag, "tag") or text_of(tag) for tag in items_of(data.get("tags"))],
    )
    entry = Entry(line, fields, status=stamp)
    if data.get("deleted"):
        entry.left_out = Reason(Cause.NOT_A_PAPER, "in the trash")
    return entry


def _creators(data: Json, *roles: str) -> list[RawAuthor]:
    """A name in one field is an organisation's."""
    return [
        RawAuthor(
            name=text_at(one, "name"),
            given=text_at(one, "firstName"),
            family=text_at(one, "lastName"),
            organisation=bool(one.get("name")),
        )
        for one in objects_at(data, "creators")
        if one.get("creatorType", "author") in roles
    ]
