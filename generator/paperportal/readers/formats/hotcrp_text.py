"""The text file of abstracts that HotCRP downloads: underlined headings, wrapped at 96 columns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings

_SUBMISSION = re.compile(r"^Submission #(\d++): (.*+(?:\n.++){0,5}?)\n={10,}+[ \t]*+$", re.MULTILINE)
_HEADING = re.compile(r"(?<=\n\n)(.++(?:\n.++){0,3}?)\n-{3,}+[ \t]*+$", re.MULTILINE)
_ITEM = re.compile(r"^(?:\d++\.|\*) ", re.MULTILINE)
_PADDING = re.compile(r"(?<![ \t])[ \t]++$", re.MULTILINE)


def read_hotcrp_text(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    """The form's other fields may be for the committee alone, and are not read."""
    before, *parts = _SUBMISSION.split(_PADDING.sub("", text))
    line = before.count("\n") + 1
    for number, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        _, *pieces = _HEADING.split(body)
        sections = {
            name.lower(): value.strip() for name, value in zip(pieces[::2], pieces[1::2], strict=True)
        }
        topics = _items(sections.get("topics") or sections.get("topic", ""))
        fields: dict[str, object] = {
            "id": number,
            "title": title.replace("\n", " "),
            "abstract": sections.get("abstract", ""),
            "authors": _items(sections.get("authors") or sections.get("author", "")),
            "topic": topics,
            "keywords": sections.get("keywords") or (topics if len(topics) > 1 else []),
        }
        yield Entry(line, fields)
        line += title.count("\n") + 1 + body.count("\n")
    if parts:
        message = "HotCRP's abstracts hold no decisions, so every submission in this file is published"
        report.note("no-decisions", message, "Download it from a search for `dec:yes`.", file)


def _items(text: str) -> list[str]:
    """A sole author has no number."""
    return [" ".join(item.split()) for item in _ITEM.split(text) if item.strip()]
