"""Gives the papers of a timetable the session, time and room that it says once, in a row above them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from paperportal.model.programme import Event, Row, RowKind
from paperportal.model.slots import Slot, time_order
from paperportal.readers.programme.events import (
    LABEL_WORDS,
    LECTURES,
    is_event_title,
    kind_in,
    names_of,
    names_session,
)
from paperportal.readers.programme.finding import is_about
from paperportal.readers.programme.lines import parted_cell
from paperportal.text.folding import words
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME


def under_headings(rows: Sequence[Row]) -> list[Row]:
    """A row becomes a heading when a paper takes something from it."""
    read = list(rows)
    sessions = [row.slots[0].session for row in rows if row.papers]
    # Where a session is repeated for each of its papers, an empty cell means none.
    is_repeated = any(one and one == other for one, other in itertools.pairwise(sessions))
    heads: dict[str, tuple[int, Slot]] = {}  # by room, the latest last: its place, and what it lends
    last = 0  # the last row that is no detail of another
    for number, row in enumerate(rows):
        if not row.in_timetable:
            continue
        if row.papers and not row.slots[0].session and (name := _session_in_cell(row)):
            read[number] = row = replace(row, slots=(replace(row.slots[0], session=name), *row.slots[1:]))
        own, event = row.slots[0], row.event
        place, head = _head_of(own, heads, read)
        if not (own.start or row.papers) and number and (longer := _with_detail(read[last], event)):
            read[last], read[number] = longer, replace(row, kind=RowKind.DETAIL)
            continue
        last = number
        is_titled = event.title != own.session
        if head and (row.papers or (is_titled and not _opens(row, head, read[place]))):
            read[number] = row = _within(row, head)
            if row.papers and not read[place].papers:
                read[place] = replace(read[place], kind=RowKind.HEADING)
            if not row.papers or not own.start or head.session:
                continue
        name = own.session if row.papers else own.session or event.title
        heads = {room: one for room, one in heads.items() if room and own.room and room != own.room}
        if _may_head(row, name) and not (is_repeated and is_titled and own.session):
            timed = head if head and not own.start else Slot()  # as for a session within a morning
            heads[own.room] = number, replace(own, session=name, board="").filled_from(timed)
    return read


def _session_in_cell(row: Row) -> str:
    """The name that a cell opens with, on a line of its own or before its first paper."""
    if len(row.lines) < 2:
        return ""
    first = row.lines[0]
    if not any(is_about(first, title) for title in row.papers):
        return first.rstrip(":") if row.papers[1:] or names_session(first) else ""
    openings = (" ".join(first.split()[:count]).rstrip(":") for count in range(2, LABEL_WORDS))
    return next((one for one in openings if names_session(one) and is_event_title(one)), "")


def _with_detail(above: Row, detail: Event) -> Row | None:
    """A session's chair, a paper's authors, or a lecture's title or speaker may have a row of their own."""
    event, is_names = above.event, looks_like_names(detail.title) >= KNOWN_NAME
    if not detail.title:
        return replace(above, event=replace(event, chairs=event.chairs or detail.chairs))
    if above.papers:
        return above if is_names and not (event.speakers or detail.speakers) else None
    if event.kind not in LECTURES or not event.start or is_event_title(detail.title):
        return None
    if is_names:
        return replace(above, event=replace(event, speakers=(*event.speakers, *names_of(detail.title))))
    parts = parted_cell(f"{event.title}\n{detail.title}", {"abstract": event.abstract})
    event = replace(event, title=str(parts["title"]), abstract=str(parts["abstract"]))
    return replace(above, event=replace(event, speakers=event.speakers or detail.speakers))


def _head_of(own: Slot, heads: dict[str, tuple[int, Slot]], rows: Sequence[Row]) -> tuple[int, Slot | None]:
    """The latest in its room, unless the row names another session or falls outside its hours."""
    place, head = heads.get(own.room) or next(reversed(heads.values()), (0, None))
    if not head or own.session not in ("", head.session) or (own.room and head.room not in ("", own.room)):
        return 0, None
    if not (own.start and head.start):
        return place, head
    start, opening = time_order(own.start), time_order(head.start)
    is_whole = not rows[place].papers or rows[place].papers[1:]  # else its hours are one paper's
    if head.end and is_whole:
        return (place, head) if opening <= start < time_order(head.end) else (0, None)
    has_begun = start == opening or rows[place].kind is RowKind.HEADING or bool(rows[place].papers)
    return (place, head) if has_begun and own.start[:10] == head.start[:10] else (0, None)


def _opens(row: Row, head: Slot, heading: Row) -> bool:
    """Whether a row that is no paper ends the session above it, and is not one more item in it."""
    own = row.slots[0]
    if own.start:
        is_label = is_event_title(row.event.title) or names_session(row.event.title)
        return not head.end or is_label or row.event.kind == "break"
    # A session may begin with a welcome. After its papers, "Awards" may head a list of others.
    is_opening = row.event.kind == "other" and heading.kind is not RowKind.HEADING and not heading.papers
    return not head.start or (is_event_title(row.event.title) and not is_opening)


def _may_head(row: Row, name: str) -> bool:
    """No paper is presented in a break or a keynote, unless that is "Coffee and posters"."""
    if row.papers:
        return bool(name or row.slots[0].end)
    is_lecture = row.typed == "event" or kind_in(" ".join(words(name)[:LABEL_WORDS])) in LECTURES
    return names_session(name) or not (is_lecture or row.event.speakers or is_event_title(name))


def _within(row: Row, head: Slot) -> Row:
    slot = row.slots[0].filled_from(head)
    event = replace(row.event, start=slot.start, end=slot.end, room=slot.room)
    if row.papers:
        return replace(row, slots=(slot, *row.slots[1:]))
    kind = RowKind.EVENT if slot.start else row.kind
    return replace(row, slots=(slot,), event=replace(event, kind="other"), kind=kind)
