"""Titles as bibliographies and indexes give them: in two parts, or under a publisher's stamp."""

from __future__ import annotations

import re

from paperportal.model import Status
from paperportal.readers.entry import Entry
from paperportal.readers.values import text_of
from paperportal.text.folding import words

_STAMP = re.compile(r"\s*+\[?(retracted|withdrawn)(?: article| chapter| paper)?(?:\]:?| ?:)\s*+(?=\S)", re.I)
_NOTICE_CITED = re.compile(r" \(Retracted article\. See [^()]*+\)$", re.I)  # Web of Science's
_RETRACTED_TYPE = re.compile(r"(?:^|; ?)retracted(?: publication| article)?(?=;|$)", re.I)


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


def mark_retraction(entry: Entry) -> None:
    """A listing may hold work that was never published, so a stamp or a type counts only beside a DOI."""
    fields = entry.fields
    if not fields.get("doi"):
        return
    title, status = without_stamp(text_of(fields.get("title")))
    title, cited = _NOTICE_CITED.subn("", title)
    genre, typed = _RETRACTED_TYPE.subn("", text_of(fields.get("type")))
    if status == "retracted" or cited or typed:
        fields["title"], entry.status = title, "retracted"
    if typed:
        fields["type"] = genre.strip("; ")
