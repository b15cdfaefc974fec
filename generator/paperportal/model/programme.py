"""What a programme holds beside its papers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from paperportal.model.extras import Extra
from paperportal.model.slots import Slot

EventKind = Literal["keynote", "tutorial", "workshop", "panel", "social", "break", "session", "other"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event(Extra):
    """A keynote, a break or the like. One that names a session of papers gives it its time and chairs."""

    title: str
    id: str = ""  # empty until the catalogue is built
    kind: EventKind = "other"
    start: str = ""
    end: str = ""
    room: str = ""
    speakers: tuple[str, ...] = ()
    chairs: tuple[str, ...] = ()
    abstract: str = ""
    url: str = ""
    session: str = ""  # what the papers call it, where that is not its title


@dataclass(frozen=True, slots=True, kw_only=True)
class Placement(Extra):
    """A row of a programme that gives a slot to a paper of another listing."""

    slot: Slot
    paper_id: str = ""  # the one that the paper has in its listing
    title: str = ""
