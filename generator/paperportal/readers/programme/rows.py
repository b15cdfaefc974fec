"""Finds the rows of a programme among the entries of any listing. `meanings.py` says what each one is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from paperportal.diagnostics import Report
from paperportal.model import FIELDS, LeftOut, Record
from paperportal.model.programme import Event, Row
from paperportal.model.reasons import NO_PAPERS, Cause, Fate, Reason
from paperportal.model.slots import SLOT_PARTS
from paperportal.readers.columns.questions import names_speakers
from paperportal.readers.columns.synonyms import AMBIGUOUS_HEADERS, DECIDING, key_of
from paperportal.readers.entry import Entry
from paperportal.readers.programme.days import DAY_HEADING, carry_days_down, require_day
from paperportal.readers.programme.events import is_event_title, is_lecture, kind_in, make_event, names_of
from paperportal.readers.programme.lines import parted_cell
from paperportal.readers.records.cleaning import line
from paperportal.readers.records.kinds import is_filler
from paperportal.readers.records.slots import read_slot
from paperportal.readers.records.timing import Clock
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings
from paperportal.text import dates

_PLACING = ("start", "session", "board")
_LABELS = ("title", "session", "venue", "type")  # the first that a row has is its name
_MAY_HOLD_TYPES = ("venue", "topic", "keywords")
_MAY_NAME_PAPERS = ("authors", "topic", "venue")
_NAMES_A_PAPER = re.compile(r"\b(?:paper|poster|oral|spotlight)\b(?! session)", re.IGNORECASE)
_OF_A_ROW = {*SLOT_PARTS, "slots", "title", "authors", "year", "date", "venue", "track", "decision", "kind"}
_OF_A_PAPER = [name for name in FIELDS if name not in _OF_A_ROW]


def describes_a_paper(record: Record) -> bool:
    """Whether it says more than who speaks of what, when and where."""
    return any(getattr(record, name) for name in _OF_A_PAPER)


def prepare_rows(entries: Sequence[Entry], settings: ListingSettings, file: str) -> bool:
    """Before records are made: puts times, days and types in their fields. Says if this is a timetable."""
    if all(entry.fields.keys().isdisjoint(_PLACING) for entry in entries):
        return False
    sheet = [entry for entry in entries if _in_sheet(entry)]
    is_described = 2 * sum(map(_has_abstract, sheet)) > len(sheet)
    for entry in () if is_described else sheet:
        _part_time(entry)
    _take_types(() if is_described else sheet)
    carry_days_down(entries, settings)
    for entry in entries:
        fields = entry.fields
        placed = "id" in fields and not fields.keys().isdisjoint(_PLACING)
        named = "start" in fields and bool(_label(fields) or not any(entry.unread.values()))
        if named and "title" not in fields and _has_byline(entry):  # or a paper that has lost its title
            named = kind_in(text_of(fields.get("type") or fields.get("session"))) not in (None, "session")
        has_paper = _has_abstract(entry) or not fields.keys().isdisjoint(("title", *DECIDING))
        if (placed or named) and not entry.left_out and not has_paper:
            entry.left_out = Reason(Cause.PROGRAMME)
    is_timetable = not is_described and _has_rows_of_its_own(sheet)
    if is_timetable and "date" not in settings.defaults:
        require_day(entries, file)
    return is_timetable


def _has_rows_of_its_own(sheet: Sequence[Entry]) -> bool:
    """A list of papers with their times has no row for a break, and no times that stand above the bylines."""
    if any(is_event_title(_label(entry.fields)) for entry in sheet if "start" in entry.fields):
        return True
    shapes = [("start" in entry.fields, bool(entry.fields.get("authors"))) for entry in sheet]
    return (True, True) not in shapes and ((True, False), (False, True)) in pairwise(shapes)


def _in_sheet(entry: Entry) -> bool:
    """A workbook's other sheets have no column of times."""
    return "start" in entry.columns or bool(entry.left_out and not entry.columns)


def _has_abstract(entry: Entry) -> bool:
    """A "Description" may be that of a lunch."""
    header = entry.columns.get("abstract", [""])[0]
    return bool(entry.fields.get("abstract")) and key_of(header) not in AMBIGUOUS_HEADERS


def _has_byline(entry: Entry) -> bool:
    return bool(entry.fields.get("authors")) and not names_speakers(entry.columns.get("authors", ()))


def _label(fields: Mapping[str, object]) -> str:
    return next(filter(None, (text_of(fields.get(name)) for name in _LABELS)), "")


def _part_time(entry: Entry) -> None:
    """A cell of times may go on with a remark or the row's title, or hold a heading and no time at all."""
    fields = entry.fields
    hours, rest = dates.opening_hours(text := text_of(fields.get("start")))
    if hours:
        fields["start"] = hours
        # In merged cells, a break stands in another column than the titles. A column's header may be private.
        cells = ((key, text_of(cell)) for key, cell in entry.unread.items())
        spilt = (text for key, text in cells if _is_unheaded(key) or is_event_title(text))
        if not _label(fields) and (title := next(filter(None, (*spilt, rest)), "")):
            fields["title"] = title
        elif not (_label(fields) or _has_byline(entry)) and "authors" in fields:
            fields["title"] = fields.pop("authors")
    elif " " in text and not (entry.left_out or dates.has_clock(text) or dates.find_year(text)):
        is_alone = fields.get("title", text) == text and not fields.get("authors")
        if is_alone:
            fields["title"], entry.left_out = fields.pop("start"), Reason(Cause.NOT_A_PAPER, "a heading")


def _is_unheaded(column: str) -> bool:
    return column.startswith("column ")


def _take_types(entries: Sequence[Entry]) -> None:
    """A column such as "Event" or "Category" names no venue or topic where it says "Keynote" and "Lunch"."""
    if any("type" in entry.fields for entry in entries):
        return
    column = next((name for name in _MAY_HOLD_TYPES if _holds_types(entries, name)), "")
    for entry in (entry for entry in entries if column in entry.fields):
        entry.fields["type"] = entry.fields.pop(column)
        entry.columns = {"type" if name == column else name: keys for name, keys in entry.columns.items()}


def _holds_types(entries: Sequence[Entry], column: str) -> bool:
    """Papers may have the topics "Tutorial" and "Poster", but hardly "Lunch"."""
    labels = {text_of(entry.fields.get(column)) for entry in entries if "start" in entry.fields}
    kinds = {kind_in(label) for label in labels if is_event_title(label)} - {"workshop"}
    return not kinds.isdisjoint(("break", "keynote")) or (column == "venue" and len(kinds) > 1)


def report_unread_times(entries: Sequence[Entry], file: str, report: Report) -> None:
    """Without its times, a programme's events would pass for papers."""
    if any("start" in entry.fields or "abstract" in entry.fields for entry in entries):
        return
    titles = ((entry, text_of(entry.fields.get("title"))) for entry in entries if entry.unread)
    breaks = [entry for entry, title in titles if is_filler(title) and kind_in(title) == "break"]
    if len(breaks) > 1:
        message = "this has breaks as a programme does, but no times were read, so its events count as papers"
        remedy = "Head the column of its times 'Time', or 'Start' and 'End'."
        report.warn("no-times", message, remedy, file, breaks[0].line)


def programme_in(
    entries: Sequence[Entry],
    fates: Sequence[Fate],
    made: Sequence[Record | LeftOut],
    is_timetable: bool,
    clock: Clock,
) -> Iterator[Row | Event]:
    """After records are made, so that nothing comes of an entry that was turned down."""
    for one in made:
        entry = entries[one.source.index]
        in_timetable = is_timetable and _in_sheet(entry)
        if isinstance(one, Record):
            is_placed = bool(one.start or one.session or one.board)
            is_thin = (
                is_placed and not describes_a_paper(one) and not (one.authors[1:] and _has_byline(entry))
            )
            if in_timetable or is_thin:
                yield _row(entry, one, in_timetable, replace(clock, report=Report()))  # it has warned already
            elif "chairs" in entry.fields and one.session and one.start:
                chairs = names_of(entry.fields["chairs"])
                yield Event(
                    file=clock.file, line=entry.line, title=one.session, kind="session", chairs=chairs
                )
        elif one.cause in NO_PAPERS and fates[one.source.index].verdict == "accepted":
            is_placed = not entry.fields.keys().isdisjoint(_PLACING if one.source.id else ("start",))
            if entry.left_out != DAY_HEADING and (in_timetable or (is_placed and not _has_abstract(entry))):
                yield _row(entry, one, in_timetable, clock)
            elif one.title and ("start" in entry.fields or _is_described(entry, one.title)):
                event = make_event(_dated(entry), clock, entry.line, entry.markup == "tex")
                if event.start or _is_described(entry, one.title):
                    yield event


def _dated(entry: Entry) -> dict[str, object]:
    return {"date": entry.fields.get("day_above"), **entry.fields}


def _is_described(entry: Entry, title: str) -> bool:
    """Without a time, a heading or a bare "Break" is of no use to anybody."""
    kind = kind_in(text_of(entry.fields.get("type")))
    described = "authors" in entry.fields or "abstract" in entry.fields
    return described and kind not in ("break", "session") and bool(kind or is_event_title(title))


def _row(entry: Entry, made: Record | LeftOut, in_timetable: bool, clock: Clock) -> Row:
    fields = _dated(entry)
    label, kind, session = _label(fields), text_of(fields.get("type")), text_of(fields.get("session"))
    kind = kind or next(filter(is_lecture, map(text_of, entry.unread.values())), "")
    slot = read_slot(fields, clock, entry.line)
    if not _has_abstract(entry):  # a description goes on where the title ends
        label = "\n".join([label, text_of(fields.pop("abstract", ""))])
    tex = entry.markup == "tex"
    fields["type"] = kind or session * is_lecture(session)
    event = make_event(fields | parted_cell(label, fields), replace(clock, report=Report()), entry.line, tex)
    is_record = isinstance(made, Record)
    is_typed = key_of(kind) == "event" or kind_in(kind) not in (None, "session", "other")
    is_event = is_lecture(session) or is_lecture(kind) or (is_typed and not is_record)
    is_paper = key_of(kind) == "paper" or (event.speakers and _NAMES_A_PAPER.search(kind))
    others = (
        entry.fields.get("abstract"),
        *(fields.get(name) for name in _MAY_NAME_PAPERS),
        *entry.unread.values(),
    )
    return Row(
        index=made.source.index,
        event=event,
        slots=made.all_slots if isinstance(made, Record) and made.slots else (slot,),
        paper_id=made.source.id or "",
        texts=(line(_label(entry.fields)), *filter(None, (line(text_of(text)) for text in others))),
        lines=tuple(filter(None, map(line, label.splitlines()))),
        in_timetable=in_timetable,
        has_byline=_has_byline(entry)
        and not (in_timetable and _is_unheaded(entry.columns.get("authors", [""])[0])),
        typed="event" if is_event else "paper" if is_paper else "",
    )
