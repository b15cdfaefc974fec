"""What a programme holds beside its papers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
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


class RowKind(StrEnum):
    """What a row of a programme was taken for, as `review` and the summary call it."""

    SLOT = "slot"
    PAPER = "paper"
    HEADING = "heading"
    EVENT = "event"
    DETAIL = "detail"  # of the row above, such as its chair
    UNREAD = "unread"


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """A row of a programme. What it is shows only beside the other listings. It is never published."""

    index: int  # of its entry, as in `Source`
    event: Event  # all that may be shown of it, if it is no paper
    slots: tuple[Slot, ...]
    paper_id: str = ""
    texts: tuple[str, ...] = ()  # the cells that may name a paper, the title's first
    lines: tuple[str, ...] = ()  # of its title and description
    in_timetable: bool = False  # its sheet has rows for breaks and the like
    has_byline: bool = False  # its names are headed "Authors", and not "Speaker"
    typed: Literal["", "paper", "event"] = ""  # what the owner says it is
    kind: RowKind = RowKind.UNREAD
    papers: tuple[str, ...] = ()  # the titles of those whose slot it is

    @property
    def is_telling(self) -> bool:
        """Whether the owner would ask how it was read. In a plain list of papers, each is a paper."""
        return self.in_timetable or self.kind is RowKind.SLOT
