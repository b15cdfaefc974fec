"""When an entry was published, and when it is presented."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from paperportal.diagnostics import Report
from paperportal.readers.columns.synonyms import SLOT_COLUMNS
from paperportal.readers.entry import Entry
from paperportal.readers.values import items_of, text_of
from paperportal.text import dates
from paperportal.text.cleaning import clean_line

_UNDATED = re.compile(r"n\.? ?d\.?|s\.? ?d\.?|in press|forthcoming|to appear|0|0000.*", re.IGNORECASE)
_GROUPED_YEAR = re.compile(r"([12])[ ,.'’](\d{3})(?:[.,]0+)?")  # a spreadsheet took the year for an amount
NUMBERED_DAY = re.compile(r"(?:day|jour)? ?(\d)", re.IGNORECASE)  # of a meeting
_MORNING = re.compile(r"(?:0?[89]|1[012])[:.]")
_SHOWN = 40
_TIMED = ("date", "start", "end", *(name for name in SLOT_COLUMNS if name.endswith(("date", "start", "end"))))


@dataclass(frozen=True, slots=True)
class Clock:
    """How one file writes its dates and times, and where to ask about those that are in doubt."""

    file: str
    report: Report = field(compare=False, repr=False)
    order: dates.Order | None = None
    hours_24: bool = False
    from_morning: bool = False  # its first time is from 8 to 12, so a later 1:30 is not at night

    @classmethod
    def of(cls, entries: Iterable[Entry], order: dates.Order | None, file: str, report: Report) -> Clock:
        values = (entry.fields.get(name) for entry in entries for name in _TIMED)
        texts = dict.fromkeys(value for value in values if isinstance(value, str))
        from_morning = bool(_MORNING.match(next(filter(dates.has_clock, texts), "")))
        return cls(
            file, report, order or dates.evident_order(texts), dates.uses_24_hours(texts), from_morning
        )

    def span(self, start: object, end: object, day: object, line: int) -> tuple[str, str]:
        """Start and end in ISO 8601, or empty with a warning. A bare time is on `day`."""
        if not (text := _text(start)):
            return "", ""
        try:
            span = dates.parse_span(text, _text(end), self.order, _text(day), self.hours_24)
        except dates.UnreadableDate as error:
            _warn(
                error, f"{_text(day)} {text}–{_text(end)}".strip(" –")[:_SHOWN], self.file, line, self.report
            )
            return self._start_alone(text, day)
        if span.guessed and not (self.from_morning and span.start[11:13] > "12"):
            message = (
                f"'{text[:_SHOWN]}' could be in either half of the day, and is taken as {span.start[11:16]}"
            )
            remedy = "Write am or pm, or use the 24-hour clock, as in 01:30 or 13:30."
            self.report.warn("ambiguous-time", message, remedy, self.file, line)
        return span.start, span.end

    def _start_alone(self, text: str, day: object) -> tuple[str, str]:
        """The fault may lie in the end."""
        try:
            return dates.parse_span(text, "", self.order, _text(day), self.hours_24)[:2]
        except dates.UnreadableDate:
            return "", ""


def read_timing(entry: Entry, clock: Clock) -> dict[str, object]:
    fields = entry.fields
    stated = _text(fields.get("year"))
    year = _year(stated)
    date = start = end = text = on = ""
    try:
        if text := _date_text(fields, year, stated):
            day = dates.parse_date(text, clock.order)
            if year in (None, day.year):  # else the date is of something else, such as an early version
                year, date = day.year, day.iso
            on = day.iso
    except dates.UnreadableDate as error:
        year = year or error.year
        _warn(error, text[:_SHOWN], clock.file, entry.line, clock.report)
    else:
        if "start" in fields:
            start, end = clock.span(
                fields["start"], fields.get("end"), on or fields.get("day_above"), entry.line
            )
            year = year or dates.find_year(start or _text(fields["start"]))
    return {"year": year, "date": date, "start": start, "end": end}


@functools.lru_cache(maxsize=1024)
def _year(text: str) -> int | None:
    return dates.find_year(_GROUPED_YEAR.sub(r"\1\2", text))


def _warn(error: dates.UnreadableDate, text: str, file: str, line: int, report: Report) -> None:
    if isinstance(error, dates.AmbiguousDate):
        message = f"'{text}' could have the day or the month first, so only its year is kept"
        remedy = "Write it as 2025-04-03, or set 'date_order' to dmy or mdy for this listing in mkdocs.yml."
        report.warn("ambiguous-date", message, remedy, file, line)
    else:
        remedy = (
            "Write a date as 2025-10-06. A time needs its day: beside it, in a 'date' column, or as"
            " defaults: {date: 2025-10-06} for this listing in mkdocs.yml, which is also 'Day 1'."
        )
        report.warn("unreadable-date", f"'{text}' is not a whole date or time", remedy, file, line)


def _text(value: object) -> str:
    return "" if value is None else _line(text_of(value))


_line = functools.lru_cache(maxsize=4096)(clean_line)


def _date_text(fields: Mapping[str, object], year: int | None, stated_year: str) -> str:
    value = fields.get("date")
    if value is None and year and "month" not in fields:
        return ""
    if isinstance(value, dict):
        value = _csl_date(value)
    text = "" if isinstance(value, bool) else _text(value)
    if text and year and not re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", text):
        # "JUL 21" beside a year is a date; "Monday" or "Day 2" is none, and no fault either.
        named = dates.months_in(text)
        return f"{text} {year}" if named and not re.search(r"\d-\w+-\d", text) else text if named else ""
    if NUMBERED_DAY.fullmatch(text):
        return ""
    if not text and year and "month" in fields:
        month = _text(fields["month"])
        names = re.findall(r"[^\W\d_]{3,}", month)
        number = int(month) if re.fullmatch("[0-9]{1,2}", month) else dates.month_number(text_of(names))
        return f"{year}-{number}" if 1 <= number <= 12 else ""
    if not text and year is None:
        text = stated_year
    return "" if _UNDATED.fullmatch(text) or not re.search(r"\d", text) else text


def _csl_date(value: Mapping[object, object]) -> str:
    parts = items_of(value.get("date-parts")) or [value.get(part) for part in ("year", "month", "day")]
    if isinstance(parts[0], list):
        parts = parts[0]
    return "-".join(filter(None, map(text_of, parts))) or text_of([value.get("raw"), value.get("literal")])
