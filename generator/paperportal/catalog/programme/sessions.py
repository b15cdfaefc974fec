"""Puts the rows of a sheet into the session whose hours they fall in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model.programme import Event, Placement
from paperportal.model.slots import time_order
from paperportal.readers.programme.events import is_event_title


def within_sessions(
    placements: Sequence[Placement], events: Sequence[Event], report: Report
) -> tuple[list[Placement], list[Event]]:
    """A talk among a session's papers that found no paper stays an event, of no kind, with a warning."""
    sessions: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.kind == "session" and event.start and event.end:
            sessions[event.file].append(event)
    placed, filled, others = [], set(), []
    for row in placements:
        if not row.slot.session and (head := _around(row.slot.start, row.slot.room, sessions[row.file])):
            filled.add(head)
            slot = replace(row.slot, session=head.session or head.title, room=row.slot.room or head.room)
            row = replace(row, slot=slot)
        placed.append(row)
    for event in events:
        head = _around(event.start, event.room, sessions[event.file])
        if head in filled and head is not event and not (event.speakers or is_event_title(event.title)):
            message = f"no listing has '{event.title}', so it is shown as an event"
            remedy = "If it is a paper, add its PDF or record, or give this row its title."
            report.warn("unknown-slot", message, remedy, event.file, event.line)
            event = replace(event, kind="other")
        others.append(event)
    return placed, others


def _around(start: str, room: str, sessions: Sequence[Event]) -> Event | None:
    """None where several run side by side, and no room tells them apart."""
    running = [
        one
        for one in sessions
        if time_order(one.start) <= time_order(start) < time_order(one.end)
        and (one.room == room or not (one.room and room))
    ]
    return running[0] if len(running) == 1 else None
