"""The bullets, numbers, times and labels that lines begin with, and the headings of a table's columns."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from paperportal.readers.pages.line import Line
from paperportal.text.dates import month_number
from paperportal.text.folding import fold

PRIVATE = "private"  # the label of what is never published
_LABELS = {
    "title": "title|paper title|paper name|titre|titel|titulo|titolo|题目|标题",
    "authors": "authors|author|author(s)|author list|author names|auteurs|auteur|auteur(s)|autoren"
    "|autor|autores|autori|作者",
    "abstract": "abstract|summary|resume|resumen|resumo|zusammenfassung|摘要",
    "keywords": "keywords|key words|keyword|keyphrases|index terms|tags|mots-cles|mots cles|关键词",
    "topic": "topic|topics|area|primary area|subject|subjects|subject area|theme",
    "track": "track|category",
    "session": "session|poster session",
    "decision": "decision|final decision",
    "stage": "status",
    "presentation": "type|paper type|presentation type|presentation|format",
    "award": "award|awards",
    "venue": "venue|conference|journal|published in",
    "date": "date|published|publication date|day",
    "year": "year|annee",
    "start": "time|when|slot",
    "room": "room|location|where|salle",
    "pages": "pages",
    "doi": "doi",
    "id": "id|paper id|submission id|paper number|paper no|paper #|no|#|number",
    "institutions": "affiliation|affiliations|institution|institutions|organization|organisation",
    "links": "link|links|url|pdf|code|video|slides|download|downloads|materials",
    PRIVATE: "email|e-mail|emails|contact|score|scores|rating|review|reviews|reviewer|reviewers|comments"
    "|notes|chair|chairs|session chair|session chairs|moderator|presenter|readers|tl;dr|tldr",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split("|")}
_SURE_FIELDS = ("title", "authors", "abstract", "keywords")
_LABELLED = re.compile(r"([^:：]{1,20}?) ?[:：](?!//) ?|(Abstract|ABSTRACT) ?[.—–-] ?")
_NEVER_A_TITLE = re.compile(r"(?i)(?:session )?chairs?:|e-?mails?:|contact:")
_CLOCK = r"\d\d?[:.h]\d\d(?: ?[AaPp]\.?[Mm]\b\.?)?"
_SPAN = re.compile(rf"{_CLOCK} ?[-–—] ?{_CLOCK}|{_CLOCK}")
_ZONE = "(?i:utc|gmt)|[A-Z]{1,2}[SD]T|CET"
_TIME = re.compile(
    rf"({_CLOCK}(?: ?[-–—] ?{_CLOCK})?)(?: [(\[](?:{_ZONE})[)\]])?+[ :|–—-]++"
    r"(?![AaPp]\.?[Mm]\b|\d+[:.h]\d)(?=\S)"
)
_PLACE_OR_ZONE = re.compile(rf"\b(?:(?i:hall|room|salle|auditorium|ballroom)|{_ZONE})\b")
_BULLET = re.compile(r"(?:[-–—*+o:] |[•‣▪◦●○■□►▶▸·➢✓\uf0b7] ?)")
_ICON = re.compile("^[\u2700-\u27bf\U0001f300-\U0001faff]\ufe0f? ?| [\U0001f300-\U0001faff]\ufe0f?$")
_SURE_NUMBER = re.compile(
    r"(?:\[(\w{0,4}-?\d{1,6})\]|\(([A-Z]{0,2}\d{1,3})\)|#(\d{1,6})\b|(\d{1,6})[.)](?= |[^\W\d_]{2})"
    r"|(?i:paper|submission|poster|id)(?: ID)?:? ?#?(\d{1,6})\b)[ .:–—-]*+(?=.)"
)
# "12 Angry Agents" and "S4: State Spaces" begin so too: these count only where many lines have them.
_DOUBTFUL_NUMBER = re.compile(
    r"((?:[A-Z]{1,4}[-.]?)?\d{1,6}(?:[-.][A-Z]?\d{1,3})?)(?: ?[:.)–—|-])? (?=(\S+))"
)
_DAY = r"\d\d? [^\W\d]{3,9}\.? \d{4}"
# The items of a row of details lose the room between them when they are copied.
_DATED_ROW = re.compile(
    rf"((?:\w+: )?{_DAY})(,? \(?[A-Za-z ]{{4,16}}: {_DAY}\)?)?"
    r" ?([A-Z][^:]*?\d{4}[^:]*?)?(?: ?([A-Z][a-z]+: .*))?"
)
_NUMBERED_SHARE = 0.12  # a card has up to about eight lines, one of them numbered


def field_named(text: str) -> str:
    """The field that a label or a column's heading names, if any."""
    return _FIELD_OF.get(fold(text).strip(" .:："), "") if len(text) < 24 else ""


def read_prefixes(lines: list[Line]) -> list[Line]:
    """Moves bullets, numbers, times and labels out of the text and into the lines' own fields."""
    lines = [part for line in lines for part in _run_together(line)]
    _drop_icons(lines)
    for line in lines:
        if bullet := _BULLET.match(line.text):
            _cut(line, bullet.end(), item=True)
        time = _TIME.match(line.text)
        rest = line.text[time.end() :] if time else ""
        if time and " " in rest and (len(rest) > 40 or not _PLACE_OR_ZONE.search(rest)):
            line.time = time[1]
            _cut(line, time.end(), item=True)
    _read_numbers(lines)
    _loosen_rows(lines)
    return _read_labels(_read_columns([line for line in lines if line.text]))


def _run_together(line: Line) -> list[Line]:
    """Parts "3 May 2025 (modified: 4 May 2025)LCLS 2025 OralReaders: Everyone" into date, venue and label."""
    row = _DATED_ROW.fullmatch(line.text) if len(line.text) < 200 and not line.row else None
    if not row or not (row[2] or (row[3] and (row[4] or row.start(3) == row.end(1)))):
        return [line]
    date = replace(line, text=row[1].rpartition(": ")[2], markdown="")
    return [date, *(Line(line.number, text) for text in row.groups()[2:] if text)]


def _drop_icons(lines: list[Line]) -> None:
    """A pictogram that opens or ends several lines is decoration; one that stands once may be a title's."""
    decorated = [line for line in lines if not line.text.isascii() and _ICON.search(line.text)]
    counts = Counter(icon for line in decorated for icon in _ICON.findall(line.text))
    for line in decorated:
        line.text = _ICON.sub(lambda icon: "" if counts[icon[0]] > 2 else icon[0], line.text)


def _cut(line: Line, length: int, item: bool = False) -> None:
    prefix, line.text = line.text[:length], line.text[length:].strip()
    line.markdown = line.markdown[length:] if line.markdown.startswith(prefix) else ""
    line.item = line.item or item


def _read_numbers(lines: list[Line]) -> None:
    found = [(line, match) for line in lines if (match := _SURE_NUMBER.match(line.text))]
    doubtful = [
        (line, match)
        for line in lines
        if (match := _DOUBTFUL_NUMBER.match(line.text))
        and not line.row
        and len(line.text) > 15
        and not (match[2].isalpha() and len(match[1]) < 3 and _is_dated(line.text, match[2]))
    ]
    distinct = len({match[1] for _, match in doubtful})
    # Affiliations are numbered too, but from 1 again for each paper.
    many = len(doubtful) >= _NUMBERED_SHARE * len(lines) and len(doubtful) > 2 * len(found)
    if many and distinct >= max(3, 0.6 * len(doubtful)):
        found = doubtful
    numbers = [next(group for group in match.groups() if group) for _, match in found]
    counting = all(map(str.isdecimal, numbers)) and all(
        int(after) in (1, int(before) + 1) for before, after in pairwise(numbers)
    )
    for (line, match), number in zip(found, numbers, strict=True):
        _cut(line, match.end(), item=True)
        line.id = "" if counting else number


def _is_dated(text: str, word: str) -> bool:
    return len(text) < 45 and bool(month_number(word))


def _loosen_rows(lines: list[Line]) -> None:
    """A table with a title in one row and its byline in the next is only a list."""
    worded = Counter(
        line.row for line in lines if line.row and len(line.text) > 6 and not _SPAN.fullmatch(line.text)
    )
    if worded and sum(count == 1 for count in worded.values()) > len(worded) * 0.8:
        for line in lines:
            line.row = 0


def _read_columns(lines: list[Line]) -> list[Line]:
    """Labels the cells under a row of headings. A column that we do not know is not published."""
    rows: dict[int, list[Line]] = {}
    for line in lines:
        if line.row:
            rows.setdefault(line.row, []).append(line)
    columns: dict[int, str] = {}
    headers = set()
    headings: dict[int, str] = {}
    for row, cells in rows.items():
        named = {cell.column: field_named(cell.text) for cell in cells}
        if "authors" in named.values() and "title" not in named.values():
            named |= {cell.column: "title" for cell in cells if fold(cell.text) in ("paper", "name", "talk")}
        if sum(map(bool, named.values())) >= 2:
            columns = named if {"title", "authors"} <= set(named.values()) else {}
            headers.add(row)
            headings = {cell.column: cell.text for cell in cells}
        elif columns and len(cells) > 1 and _fits(cells, columns):
            for cell in cells:
                unknown = "links" if cell.links else f"{PRIVATE}:{headings.get(cell.column, cell.column)}"
                cell.label = columns.get(cell.column) or unknown
    return [line for line in lines if line.row not in headers]


def _fits(cells: list[Line], columns: dict[int, str]) -> bool:
    return any(columns.get(cell.column) == "title" for cell in cells)


def _read_labels(lines: list[Line]) -> list[Line]:
    found = {}
    for index, line in enumerate(lines):
        if line.label:
            continue
        match = _LABELLED.match(line.text)
        if match and (field := field_named(match[1] or match[2])):
            found[index] = (field, match.end())
        elif (field := field_named(line.text)) in ("title", "authors", "abstract", "keywords"):
            found[index] = (field, len(line.text))
    counts = Counter(field for field, _ in found.values())
    waiting: Line | None = None  # a label on a line of its own
    kept = []
    for index, line in enumerate(lines):
        field, length = found.get(index, ("", 0))
        # "Review: …" and "Code: …" may open a title, unless many lines open so.
        common = counts[field] > max(1, len(lines) / 100) or counts["title"] or len(line.text) < 35
        if field and (field in _SURE_FIELDS or common or _NEVER_A_TITLE.match(line.text)):
            bare = not line.text.endswith((":", "："))
            line.label = field
            if field != "links":
                _cut(line, length)
            if not line.text:
                # Without a colon it may as well be a button or an item of a menu.
                waiting = line if not bare or (counts[field] > 1 and not line.links) else None
                if line.links:
                    line.text, line.label = line.links[0][0], "links"
                    kept.append(line)
                continue
        elif waiting and (
            waiting.label != "abstract" or len(line.text) > 200 or (not line.gap and _ends(line))
        ):
            line.label, line.gap, line.item, line.id = waiting.label, waiting.gap, waiting.item, waiting.id
        waiting = None
        kept.append(line)
    return kept


def _ends(line: Line) -> bool:
    return line.text.endswith(".") and not line.item
