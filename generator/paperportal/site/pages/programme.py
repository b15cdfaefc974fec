"""The papers that have a time, gathered into the slots of a schedule."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from paperportal.model import Paper
from paperportal.site.context import Site
from paperportal.site.facets import FacetValue
from paperportal.site.times import TimeSpan, read_span

# Talks further apart than this are two sittings, even under one session name.
LONGEST_PAUSE = timedelta(minutes=75)


@dataclass(frozen=True, slots=True)
class Talk:
    paper: Paper
    span: TimeSpan


@dataclass(frozen=True, slots=True)
class Slot:
    """One sitting of a session, or the papers outside any session that share a time and a room."""

    span: TimeSpan
    session: FacetValue | None
    talks: tuple[Talk, ...]

    @property
    def rooms(self) -> list[str]:
        return sorted({talk.paper.room for talk in self.talks} - {""})


def slots(site: Site) -> list[Slot]:
    """In order of time, then of session."""
    sessions: dict[FacetValue, list[Talk]] = defaultdict(list)
    others: dict[tuple[TimeSpan, str], list[Talk]] = defaultdict(list)
    for talk in sorted(_talks(site), key=lambda talk: _order(talk.span)):
        if groups := site.groups("session", talk.paper):
            sessions[groups[0]].append(talk)
        else:
            others[talk.span, talk.paper.room].append(talk)
    found = [slot for session, talks in sessions.items() for slot in _sittings(session, talks)]
    found += (Slot(span, None, tuple(talks)) for (span, _), talks in others.items())
    return sorted(found, key=lambda slot: (_order(slot.span), _natural(slot), slot.rooms))


def _talks(site: Site) -> Iterator[Talk]:
    for paper in site.listed:
        if span := read_span(paper.start, paper.end, site.settings.timezone):
            yield Talk(paper, span)


def _order(span: TimeSpan) -> datetime:
    """The venue's clock, on which times with and without a zone can be compared."""
    return span.start.replace(tzinfo=None)


def _natural(slot: Slot) -> list[str]:
    """So that "Oral 2" comes before "Oral 10"."""
    words = slot.session.slug.split("-") if slot.session else []
    return [word.zfill(9) if word.isdigit() else word for word in words]


def _sittings(session: FacetValue, talks: list[Talk]) -> Iterator[Slot]:
    sitting, span = [talks[0]], talks[0].span
    for talk in talks[1:]:
        if _follows(talk.span, span):
            sitting.append(talk)
            span = _extended(span, talk.span)
        else:
            yield Slot(span, session, tuple(sitting))
            sitting, span = [talk], talk.span
    yield Slot(span, session, tuple(sitting))


def _follows(talk: TimeSpan, sitting: TimeSpan) -> bool:
    if (talk.zoned, talk.all_day) != (sitting.zoned, sitting.all_day):
        return False
    return talk.start - (sitting.end or sitting.start) <= LONGEST_PAUSE


def _extended(sitting: TimeSpan, talk: TimeSpan) -> TimeSpan:
    """Where the last talk has no end, its start is the latest time that is known."""
    end = max(sitting.end or sitting.start, talk.end or talk.start)
    return TimeSpan(sitting.start, end) if end > sitting.start else sitting
