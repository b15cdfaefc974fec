"""RIS, and the tagged formats like it: EndNote's `%T` and Web of Science's plain text.

The reader is our own because rispy drops records in silence after a byte-order mark or a missing `ER`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.columns.synonyms import FIELD_TAGS, INPUTS, Synonyms, ranked
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings
from paperportal.text.links import find_arxiv

_Tags = dict[str, list[str]]

_RIS_LINE = re.compile(r"[ \ufeff]{0,8}([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:[ \t\xa0](.*))?$")
_ENDNOTE_LINE = re.compile(r"\ufeff?%([A-Z0-9@!+>]) (.*)")
_WOS_LINE = re.compile(r"(?!FN |VR )([A-Z][A-Z0-9])(?: (.*))?$")  # FN and VR head the file
_COUNTER = re.compile(r"\d+\. ?")  # Ovid numbers its records
_RIS = ranked({name: row.ris for name, row in INPUTS.items()})
_ENDNOTE = ranked({name: row.endnote for name, row in INPUTS.items()})
_ONE_A_LINE = ("KW", "K", "AU", "AF", "BE", "A", "A1", "A2", "ED", "UR")  # several may share a tag
_PROSE_TAGS = ("AB", "N2", "X")
# A tag's meaning depends on the record's type. These are ours where it is not the usual one; "" is for a tag
# that then means no field of ours, as a book's count of pages, or the editors of its series.
_CONFERENCE = {"T2": "venue", "C3": "proceedings"}
_BOOK = {"T2": "series", "A2": "", "A3": "editors", "SP": "", "BT": "title"}
_BY_TYPE = {
    "CONF": _CONFERENCE, "CPAPER": _CONFERENCE, "BOOK": _BOOK, "EBOOK": _BOOK,
    "EDBOOK": _BOOK | {"AU": "editors", "A1": "editors"},
    "THES": {"M3": "thesis_type", "SP": ""}, "RPRT": {"A2": ""},
}  # fmt: skip


def read_ris(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    for entry, tags in _entries(text, _RIS_LINE, "TY", _RIS, file, settings):
        fields = entry.fields
        _by_type(fields, tags, settings)
        fields.setdefault("date", fields.get("year"))  # the year's tag may hold "2024/10/06/"
        fields["arxiv"] = fields.get("arxiv") or find_arxiv(" ".join(tags.get("AN", ())))
        yield entry


def _by_type(fields: dict[str, object], tags: _Tags, settings: ListingSettings) -> None:
    meanings = _BY_TYPE.get("".join(tags.get("TY", ())).upper(), {})
    if "psycinfo" in "".join(tags.get("DB", ())).lower() and tags.get("TY") == ["JOUR"]:
        meanings = {"A2": ""}  # the authors of the works that the article cites
    if "EP" in tags:  # then SP is a first page, whatever the type
        meanings = {tag: name for tag, name in meanings.items() if tag != "SP"}
    for tag, name in meanings.items():
        if tags.get(tag) and name not in settings.columns:
            for usual in [usual for usual, value in fields.items() if value is tags[tag]]:
                del fields[usual]
            if name and not (name == "title" and name in fields):
                fields[name] = tags[tag]
    if not fields.keys() & {"first_page", "pages"} and tags.get("C7"):
        fields["pages"] = tags["C7"][0]  # an article's number


def read_endnote(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    return (entry for entry, _ in _entries(text, _ENDNOTE_LINE, "0", _ENDNOTE, file, settings))


def read_web_of_science(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    return (entry for entry, _ in _entries(text, _WOS_LINE, "PT", FIELD_TAGS, file, settings))


def _entries(
    text: str, tagged: re.Pattern[str], first: str, names: Synonyms, file: str, settings: ListingSettings
) -> Iterator[tuple[Entry, _Tags]]:
    mapper = Mapper(settings, names)
    for line, tags in _records(text, tagged, first):
        yield mapper.entry(line, tags), tags
    mapper.check(file)


def _records(text: str, tagged: re.Pattern[str], first: str) -> Iterator[tuple[int, _Tags]]:
    """A record opens at its first tag, or at any tag after an `ER`, so that losing either loses nothing.

    Where a file has neither, blank lines part its records.
    """
    unmarked = not any(
        (found := tagged.match(line)) and found[1] in (first, "ER") for line in text.split("\n")
    )
    lines: dict[str, list[list[str]]] = {}
    start, tag = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        match = tagged.match(line)
        if _COUNTER.fullmatch(line):
            continue
        if unmarked and lines and not line.strip():
            yield start, _joined(lines)
            lines = {}
        if match is None:
            if lines and tag in _ONE_A_LINE and line.strip():
                lines[tag].append([line.strip()])
            elif lines and (tag in _PROSE_TAGS or line.strip()):
                lines[tag][-1].append(line.strip())
            continue
        tag = match[1]
        if lines and (tag == "ER" or (tag == first and first in lines)):
            yield start, _joined(lines)
            lines = {}
        if tag not in ("ER", "EF"):
            start = start if lines else number
            lines.setdefault(tag, []).append([(match[2] or "").strip()])
        elif lines:
            tag = next(reversed(lines))
    if lines:
        yield start, _joined(lines)


def _joined(lines: dict[str, list[list[str]]]) -> _Tags:
    return {
        tag: [text for parts in values if (text := ("\n" if tag in _PROSE_TAGS else " ").join(parts).strip())]
        for tag, values in lines.items()
    }
