"""The slots of one entry: its own, those in columns for a talk and a poster, and those in a list."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from paperportal.model.slots import SLOT_PARTS, Slot, combined
from paperportal.readers.columns.synonyms import SLOT_COLUMNS, SLOT_FORMS
from paperportal.readers.records.cleaning import line, split
from paperportal.readers.records.timing import Clock
from paperportal.readers.values import items_of, text_of

_SEVERAL = frozenset({"slots", *SLOT_COLUMNS})
_BETWEEN_SESSIONS = "; "  # as the field `session` joins them


def read_slot(fields: Mapping[str, object], clock: Clock, at: int, day: object = None) -> Slot:
    """A slot from values under the names of its parts. A bare time is on their `date`, or else on `day`."""
    session, room, board = (line(text_of(fields.get(name))) for name in ("session", "room", "board"))
    start, end = clock.span(fields.get("start"), fields.get("end"), fields.get("date") or day, at)
    return Slot(session, start, end, room, board.removeprefix("#"))


def read_slots(
    fields: Mapping[str, object], values: Mapping[str, Any], clock: Clock, at: int
) -> dict[str, Any]:
    """What to change in an entry's cleaned `values`, where it has more than one plain slot."""
    named = _BETWEEN_SESSIONS in values.get("session", "")
    if not named and _SEVERAL.isdisjoint(fields):
        return {}
    own = Slot(*(values.get(name, "") for name in SLOT_PARTS))
    others = list(_other_slots(fields, clock, at))
    if named and not (own.start or others):
        others = [Slot(name, room=own.room) for name in map(line, split(fields["session"], "|")) if name]
    if named and {slot.session for slot in others} >= set(own.session.split(_BETWEEN_SESSIONS)):
        return {"slots": combined(("", slot) for slot in others)}
    posters = [slot for slot in others if slot.is_poster and not slot.board]
    if own.board and posters:  # one column of boards, beside columns for the talk and for the poster
        others[others.index(posters[0])] = replace(posters[0], board=own.board)
        own = replace(own, board="")
    slots = combined(("", slot) for slot in (own, *others) if slot)
    own = next((slot for slot in slots if own.agrees_with(slot)), own)
    return own.parts | {"slots": () if slots == (own,) else slots}


def _other_slots(fields: Mapping[str, object], clock: Clock, at: int) -> Iterator[Slot]:
    day = fields.get("date")
    for form in SLOT_FORMS:
        parts = {
            name.partition("_")[2]: fields[name]
            for name in SLOT_COLUMNS
            if name.startswith(form) and name in fields
        }
        if slot := read_slot(parts, clock, at, day):
            yield slot
    for item in items_of(fields.get("slots")):
        if slot := read_slot(item if isinstance(item, dict) else {"session": item}, clock, at, day):
            yield slot
