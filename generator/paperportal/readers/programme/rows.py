"""Finds the programme among the entries of any listing: events, chairs, and rows that place a paper."""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Iterator, Sequence

from paperportal.model import LeftOut, Record
from paperportal.model.extras import Extra
from paperportal.model.programme import Event, Placement
from paperportal.model.reasons import NO_PAPERS, Cause, Fate, Reason
from paperportal.readers.columns.synonyms import DECIDING
from paperportal.readers.entry import Entry
from paperportal.readers.programme.events import is_event_title, kind_in, make_event, names_of
from paperportal.readers.programme.headings import (
    carry_sessions_down,
    day_in,
    is_timetable,
    join_lines,
    require_day,
    take_chairs,
    take_heading,
    take_sessions,
    take_types,
)
from paperportal.readers.records.cleaning import line
from paperportal.readers.records.slots import read_slot
from paperportal.readers.records.timing import NUMBERED_DAY, Clock
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings

_IN_PROGRAMME = Reason(Cause.PROGRAMME)
_PLACING = ("start", "session", "board")
_OF_A_PAPER = frozenset({"title", "abstract", *DECIDING})


def mark_programme_rows(entries: Sequence[Entry], settings: ListingSettings, file: str) -> None:
    """Before records are made: sets rows without a title aside, and fills in what was written once."""
    if not any(
        "start" in entry.fields or "session" in entry.fields or "board" in entry.fields for entry in entries
    ):
        return
    for entry in entries:
        if _day_heading(entry):
            entry.left_out = entry.left_out or Reason(Cause.NOT_A_PAPER, "a day's heading")
        take_heading(entry)
    rows = [entry for entry in entries if "start" in entry.columns or entry.left_out]
    take_types(rows)
    if timetable := is_timetable(rows):
        rows = take_chairs(rows)
        for row in rows:
            join_lines(row)
        take_sessions(rows)
        carry_sessions_down(rows)
    day: object = None
    for entry in entries:
        fields = entry.fields
        if "start" in fields and (numbered := _numbered_day(fields.get("date"), settings)):
            fields["date"] = numbered
        # People write the day once: in its first row, or as a heading above it or above the header.
        caption = fields.pop("day_above", None)
        day = fields.get("date") or _day_heading(entry) or caption or day
        if day and "start" in fields and "date" not in fields:
            fields["date" if "date" in settings.defaults else "day_above"] = day
        placed = "id" in fields and not fields.keys().isdisjoint(_PLACING)
        named = "start" in fields and not fields.keys().isdisjoint(("session", "venue", "type"))
        if named and "authors" in fields and "title" not in fields:  # or a paper that has lost its title
            named = kind_in(text_of(fields.get("type") or fields.get("session"))) not in (None, "session")
        if (placed or named) and not entry.left_out and _OF_A_PAPER.isdisjoint(fields):
            entry.left_out = _IN_PROGRAMME
    if timetable and "date" not in settings.defaults:
        require_day(entries, file)


def _numbered_day(value: object, settings: ListingSettings) -> str:
    """ "Day 2" counts from the listing's default date."""
    with contextlib.suppress(ValueError):
        if number := NUMBERED_DAY.fullmatch(text_of(value)):
            first = datetime.date.fromisoformat(text_of(settings.defaults.get("date")))
            return (first + datetime.timedelta(int(number[1]) - 1)).isoformat()
    return ""


def _day_heading(entry: Entry) -> str:
    texts = {text_of(value) for value in entry.fields.values()} - {""}
    return day_in(texts.pop()) if len(texts) == 1 else ""


def programme_in(
    entries: Sequence[Entry],
    fates: Sequence[Fate],
    records: Sequence[Record],
    left_out: Sequence[LeftOut],
    clock: Clock,
) -> Iterator[Extra]:
    """After records are made, so that nothing comes of an entry that was turned down."""
    file = clock.file
    for row in left_out:
        entry = entries[row.source.index]
        if row.cause not in NO_PAPERS or fates[row.source.index].verdict != "accepted":
            continue
        fields = {"date": entry.fields.get("day_above"), **entry.fields}
        if row.source.id and not row.title and not fields.keys().isdisjoint(_PLACING):
            slot = read_slot(fields, clock, entry.line)
            yield Placement(file=file, line=entry.line, slot=slot, paper_id=row.source.id)
            yield from _chaired(entry, slot.session, slot.start, file)
        elif row.cause is Cause.PROGRAMME:
            title = next((fields[name] for name in ("session", "venue", "type") if name in fields), "")
            if (event := make_event({**fields, "title": title}, clock, entry.line)).start and event.title:
                yield event
        elif row.title and ("start" in fields or _is_event(entry, row.title)):
            event = make_event(fields, clock, entry.line, entry.markup == "tex")
            if event.start or _is_event(entry, row.title):
                yield event
    for record in records:
        entry = entries[record.source.index]
        if "chairs" in entry.fields and record.start and not record.session and is_event_title(record.title):
            yield make_event({"date": entry.fields.get("day_above"), **entry.fields}, clock, entry.line)
        yield from _chaired(entry, record.session, record.start, file)


def _is_event(entry: Entry, title: str) -> bool:
    """Without a time, a heading or a bare "Break" is of no use to anybody."""
    kind = kind_in(text_of(entry.fields.get("type")))
    described = "authors" in entry.fields or "abstract" in entry.fields
    return described and kind not in ("break", "session") and bool(kind or is_event_title(title))


def _chaired(entry: Entry, session: str, start: str, file: str) -> Iterator[Event]:
    if "chairs" in entry.fields and session and start:
        chairs = names_of(entry.fields["chairs"])
        yield Event(file=file, line=entry.line, title=line(session), kind="session", chairs=chairs)
