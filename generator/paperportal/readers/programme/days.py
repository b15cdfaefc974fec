"""The day of each row of a programme, which people write once: above the header, as a heading, or beside."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence

from paperportal.diagnostics import Report, failure
from paperportal.model.programme import Row
from paperportal.model.reasons import Cause, Reason
from paperportal.model.slots import time_order
from paperportal.readers.columns.questions import names_speakers
from paperportal.readers.entry import Entry
from paperportal.readers.records.timing import NUMBERED_DAY
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings
from paperportal.text import dates
from paperportal.text.folding import words

DAY_HEADING = Reason(Cause.NOT_A_PAPER, "a day's heading")
_DAY_NUMBER = re.compile(r"\b(?:day|jour) ?(\d)\b", re.IGNORECASE)
_DAYS_FROM_TO = re.compile(r"(?<![\d-])\d\d?(?:st|nd|rd|th)? ?(?:[-–—&]|to|and|au|et) ?\d\d?(?![\d-])")
_HOUR = r"\d\d?(?:[:h]\d\d ?(?:[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?|h\b)"
_OPENING_HOURS = re.compile(rf"\b{_HOUR} ?(?:[-–—à]|to) ?{_HOUR}", re.IGNORECASE)
_HOURS_OF_A_DAY = datetime.timedelta(hours=2)  # a single session is seldom longer
_DATE_LABELS = ("date", "when")


def day_in(heading: str) -> str:
    """The ISO day of "Day 2: 8 July 2026"; empty where it names none."""
    try:
        day = dates.parse_date(_DAY_NUMBER.sub("", heading))
    except dates.UnreadableDate:
        return ""
    return day.iso if day.day else ""


def day_in_caption(caption: str) -> str:
    """Above a header, a date may be that of the last change. So it needs a sign of being the day.

    That is its weekday, the day's hours, a label such as "Date:", or standing alone.
    """
    caption, has_hours = _OPENING_HOURS.subn(" ", caption)
    if _DAYS_FROM_TO.search(caption) or not (day := day_in(caption)):
        return ""
    said = [word for word in words(_DAY_NUMBER.sub("", caption)) if word.isalpha()]
    named = datetime.date.fromisoformat(day).isoweekday() in map(dates.weekday_number, said)
    is_alone = all(word in _DATE_LABELS or dates.month_number(word) for word in said)
    return day if named or has_hours or is_alone else ""


def carry_days_down(entries: Sequence[Entry], settings: ListingSettings) -> None:
    day: object = None
    first = day_in(text_of(settings.defaults.get("date")))
    for entry in entries:
        fields = entry.fields
        day = fields.pop("day_above", None) or day
        first = first or (day_in(text_of(day)) if day else "")
        if "start" in fields and (number := NUMBERED_DAY.fullmatch(text_of(fields.get("date")))):
            fields["date"] = _day_from(first, f"day {number[1]}") or fields["date"]
        texts = filter(None, map(text_of, fields.values()))
        text = next(texts, "")
        if text and all(map(text.__eq__, texts)) and (heading := day_in(text) or _day_from(first, text)):
            entry.left_out, day = entry.left_out if _is_refused(entry) else DAY_HEADING, heading
        day = fields.get("date") or day
        if day and "start" in fields and "date" not in fields:
            fields["date" if "date" in settings.defaults else "day_above"] = day


def _is_refused(entry: Entry) -> bool:
    return bool(entry.left_out and entry.left_out.cause is not Cause.NOT_A_PAPER)


def _day_from(first: str, heading: str) -> str:
    """ "8 July", "Day 2" or "Wednesday", in a meeting that starts on the day `first`."""
    said = [word for word in words(_DAY_NUMBER.sub("", heading)) if word.isalpha()]
    if not first or not all(dates.weekday_number(word) or dates.month_number(word) for word in said):
        return ""
    if day := day_in(f"{heading} {first[:4]}") if said else "":
        return day
    start = datetime.date.fromisoformat(first)
    if number := _DAY_NUMBER.search(heading):
        return (start + datetime.timedelta(int(number[1]) - 1)).isoformat()
    weekday = dates.weekday_number(heading.lower().strip(" :."))
    return (start + datetime.timedelta((weekday - start.isoweekday()) % 7)).isoformat() if weekday else ""


def require_day(entries: Sequence[Entry], file: str) -> None:
    """A timetable without bylines has nothing to give but its times."""
    timed = [entry for entry in entries if "start" in entry.fields]
    if not all(_is_bare_time(entry) for entry in timed):
        return
    bylines = (
        one.columns["authors"] for one in entries if one.fields.get("authors") and "authors" in one.columns
    )
    if all(map(names_speakers, bylines)):
        remedy = (
            "Write the day, as 2025-10-06, in a row above them or in a 'Date' column."
            " Or, in a portal that you already have, give this listing defaults: {date: 2025-10-06}."
        )
        raise failure("no-day", "this programme gives times, but no day", remedy, file, timed[0].line)


def _is_bare_time(entry: Entry) -> bool:
    has_day = entry.fields.get("date") or entry.fields.get("day_above")
    return not has_day and not re.search(r"\d{4}|\d[-/]\d+[-/]\d", text_of(entry.fields["start"]))


def report_lost_days(rows: Sequence[Row], report: Report) -> None:
    """Sessions side by side go back in time too, but they have rooms, or do not start the day afresh."""
    first = latest = ""
    for event in (row.event for row in rows if row.in_timetable and row.event.start and not row.event.room):
        if event.start[:10] != first[:10]:
            first = latest = event.start
        elif event.start <= first and time_order(latest) - time_order(event.start) > _HOURS_OF_A_DAY:
            message = f"the times start again at {event.start[11:16]}, on the same day"
            remedy = "If this is the next day, write its date in a row above. If not, add a 'Room' column."
            report.warn("same-day", message, remedy, event.file, event.line)
            first = latest = event.start
        latest = max(latest, event.start)
