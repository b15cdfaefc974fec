"""Titles as bibliographies and indexes give them: in two parts, or under a publisher's stamp."""

from __future__ import annotations

import re

from paperportal.model import Status
from paperportal.readers.entry import Entry
from paperportal.readers.values import text_of
from paperportal.text.folding import words

_STAMP = re.compile(r"\s*+\[?(retracted|withdrawn)(?: article| chapter| paper)?(?:\]:?| ?:)\s*+(?=\S)", re.I)


def with_subtitle(title: str, subtitle: str) -> str:
    """A subtitle with no word of its own is a running head, or stands in the title already."""
    title, subtitle = title.strip(), subtitle.strip()
    if not title or set(words(subtitle)) <= set(words(title)):
        return title or subtitle
    return (
        f"{title} {subtitle}" if title.rstrip("}").endswith((":", "?", "!", ".")) else f"{title}: {subtitle}"
    )


def without_stamp(title: str) -> tuple[str, Status]:
    """The title, and the status of a published work whose title now starts "RETRACTED ARTICLE:"."""
    if stamp := _STAMP.match(title):
        return title[stamp.end() :], "retracted" if stamp[1].lower() == "retracted" else "withdrawn"
    return title, ""


def with_retraction(entry: Entry) -> Entry:
    """A bibliography may list work that was never published, so a stamp counts only beside a DOI."""
    title, status = without_stamp(text_of(entry.fields.get("title")))
    if status == "retracted" and entry.fields.get("doi"):
        entry.fields["title"], entry.status = title, status
    return entry
