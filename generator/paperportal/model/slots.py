"""When and where a paper is presented, and how the slots that several rows give it add up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

SLOT_PARTS = ("session", "start", "end", "room", "board")  # each is a field of a work too
_POSTERS = re.compile(r"\b(?:p[oó]ster|affiche)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Slot:
    """One presentation. Times are ISO 8601; without an offset they are on the venue's clock."""

    session: str = ""
    start: str = ""
    end: str = ""
    room: str = ""
    board: str = ""

    def __bool__(self) -> bool:
        return any(self.parts.values())

    @property
    def parts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in SLOT_PARTS}

    @property
    def is_poster(self) -> bool:
        return bool(self.board or _POSTERS.search(self.session))

    def agrees_with(self, other: Slot) -> bool:
        """Whether neither says anything against the other."""
        pairs = zip(self.parts.values(), other.parts.values(), strict=True)
        return all(not (mine and theirs) or mine.casefold() == theirs.casefold() for mine, theirs in pairs)

    def shares_session(self, other: Slot) -> bool:
        return bool(self.session) and self.session.casefold() == other.session.casefold()

    def shares_start(self, other: Slot) -> bool:
        return "T" in self.start and time_order(self.start) == time_order(other.start)

    def filled_from(self, other: Slot) -> Slot:
        """A start keeps its own end, since another's may lie before it."""
        given = {name: value for name, value in self.parts.items() if value}
        if self.start and not self.shares_start(other):
            given["end"] = self.end
        return Slot(**other.parts | given)


def time_order(moment: str) -> datetime:
    """A key that sorts times whatever their offsets, and puts what is no time last."""
    try:
        parsed = datetime.fromisoformat(moment)
        return parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed
    except (ValueError, OverflowError):
        return datetime.max


def combined(slots: Iterable[tuple[str, Slot]]) -> tuple[Slot, ...]:
    """Each presentation once, in time order. Slots come with their files' names, the most trusted first.

    One file may put a paper into a session twice. Two files that do so only disagree about the time.
    """
    found: list[tuple[str, Slot]] = []
    for file, slot in slots:
        for place, (known_file, known) in enumerate(found):
            rivals = file != known_file and known.shares_session(slot)
            if rivals or known.shares_start(slot) or _completes(known, slot):
                found[place] = known_file, known.filled_from(slot)
                break
        else:
            found.append((file, slot))
    return tuple(sorted((slot for _, slot in found if slot), key=lambda slot: time_order(slot.start)))


def _completes(one: Slot, other: Slot) -> bool:
    """A board that comes without a session belongs to a poster, and not to the paper's talk."""
    talk_and_board = any(
        a.board and b.session and not (a.session or b.is_poster) for a, b in ((one, other), (other, one))
    )
    return one.agrees_with(other) and not talk_and_board
