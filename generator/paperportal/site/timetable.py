"""The programme in order of time: each paper's slots, the sittings that they make up, and the events."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from paperportal.model import Catalog, Paper
from paperportal.model.entities import LEVELS
from paperportal.model.programme import Event
from paperportal.model.slots import Slot, time_order
from paperportal.site.facets import FacetValue
from paperportal.site.times import TimeSpan, read_span
from paperportal.text.folding import fold, natural_order

# Talks further apart than this are two sittings, even under one session name.
LONGEST_PAUSE = timedelta(minutes=75)
# More papers than this at one time in one place are posters, whatever the session is called.
MOST_TALKS_AT_ONCE = 12


@dataclass(frozen=True, slots=True)
class Talk:
    """A paper in one of its slots, be it a talk or a poster."""

    paper: Paper
    slot: Slot
    span: TimeSpan


@dataclass(frozen=True, slots=True, eq=False)
class Sitting:
    """One sitting of a session, the papers outside any session that share a time and a room, or an event."""

    span: TimeSpan
    session: FacetValue | None
    talks: tuple[Talk, ...]
    id: str = ""  # under which a reader saves it; empty if they cannot
    event: Event | None = None
    chairs: tuple[str, ...] = ()

    @property
    def rooms(self) -> list[str]:
        rooms = {self.event.room} if self.event else {talk.slot.room for talk in self.talks}
        return sorted(rooms - {""}, key=natural_order)

    @property
    def kind(self) -> str:
        """An event's kind, "posters" or "talks"."""
        if self.event:
            return self.event.kind
        first, last = self.talks[0], self.talks[-1]
        crowd = len(self.talks) > MOST_TALKS_AT_ONCE and first.span == last.span
        return "posters" if crowd or (first.slot.is_poster and last.slot.is_poster) else "talks"


@dataclass(frozen=True, slots=True)
class Timetable:
    """`of_paper` has only the slots with a time."""

    sittings: Sequence[Sitting]  # in order of time, then of session
    of_paper: Mapping[str, Sequence[tuple[Talk, Sitting]]]
    # For each session with a time, board or room: each paper's first slot in it, by time and board.
    of_session: Mapping[FacetValue, dict[str, Slot]]


def make_timetable(
    catalog: Catalog,
    papers: Sequence[Paper],
    sessions: Mapping[str, Sequence[FacetValue]],
    timezone: str | None,
) -> Timetable:
    """`papers` are in the order of lists, and `sessions` are each paper's."""
    in_session: dict[FacetValue, list[Talk]] = defaultdict(list)
    others: dict[tuple[TimeSpan, str], list[Talk]] = defaultdict(list)
    talks = (
        Talk(paper, slot, span)
        for paper in papers
        for slot in paper.all_slots
        if (span := read_span(slot.start, slot.end, timezone))
    )
    for talk in sorted(talks, key=lambda talk: (_order(talk.span), turn(catalog, talk.paper.id, talk.slot))):
        if session := session_of(talk.paper, talk.slot, sessions.get(talk.paper.id, ())):
            in_session[session].append(talk)
        else:
            others[talk.span, talk.slot.room].append(talk)
    heads: dict[str, list[Event]] = defaultdict(list)
    for head in catalog.session_heads:
        heads[fold(head.session or head.title)].append(head)
    found = [
        _headed(replace(sitting, id=sitting_id(session.slug, number)), heads, timezone)
        for session, own in in_session.items()
        for number, sitting in enumerate(_sittings(session, own))
    ]
    found += (Sitting(span, None, tuple(own)) for (span, _), own in others.items())
    found += (
        Sitting(span, None, (), "" if event.kind == "break" else f"event:{event.id}", event, event.chairs)
        for event in catalog.events
        if (span := read_span(event.start, event.end, timezone))
    )
    found.sort(
        key=lambda one: (_order(one.span), natural_order(one.session.slug if one.session else ""), one.rooms)
    )
    of_paper: dict[str, list[tuple[Talk, Sitting]]] = defaultdict(list)
    for sitting in found:
        for talk in sitting.talks:
            of_paper[talk.paper.id].append((talk, sitting))
    return Timetable(found, dict(of_paper), dict(_in_sessions(catalog, sessions)))


def _in_sessions(
    catalog: Catalog, sessions: Mapping[str, Sequence[FacetValue]]
) -> Iterator[tuple[FacetValue, dict[str, Slot]]]:
    nowhere = Slot()

    def slot_in(paper: Paper, group: FacetValue) -> Slot:
        slots = (slot for slot in paper.all_slots if session_of(paper, slot, sessions[paper.id]) is group)
        return next(slots, nowhere)

    for group in dict.fromkeys(group for own in sessions.values() for group in own):
        placed = [(paper.id, slot_in(paper, group)) for paper in group.papers]
        if any(slot.start or slot.board or slot.room for _, slot in placed):
            placed.sort(key=lambda pair: (time_order(pair[1].start), turn(catalog, *pair)))
            yield group, dict(placed)


def sitting_id(slug: str, number: int) -> str:
    """`number` counts a session's sittings from 0."""
    return f"session:{slug}--{number + 1}" if number else f"session:{slug}"


def session_of(paper: Paper, slot: Slot, own: Sequence[FacetValue]) -> FacetValue | None:
    """Which of the paper's sessions a slot is in. One that recurs each year has the year in its label."""
    if not slot.session or len(own) == 1:
        return own[0] if slot.session else None
    labels = fold(slot.session), fold(f"{slot.session} ({paper.year})")
    return next((group for group in own if fold(group.label) in labels), None)


def turn(catalog: Catalog, paper_id: str, slot: Slot) -> tuple[bool, list[str], int]:
    """Orders the papers that share a time: by board, or else as the programme lists them."""
    listed = catalog.running_order.get(slot.session.casefold(), ())
    place = listed.index(paper_id) if paper_id in listed else len(listed)
    return not slot.board, natural_order(slot.board) if slot.board else [], place


def _order(span: TimeSpan) -> datetime:
    """The venue's clock, on which times with and without a zone can be compared."""
    return span.start.replace(tzinfo=None)


def _sittings(session: FacetValue, talks: list[Talk]) -> Iterator[Sitting]:
    sitting, span = [talks[0]], talks[0].span
    for talk in talks[1:]:
        if _follows(talk.span, span):
            sitting.append(talk)
            span = _extended(span, talk.span)
        else:
            yield Sitting(span, session, tuple(sitting))
            sitting, span = [talk], talk.span
    yield Sitting(span, session, tuple(sitting))


def _follows(talk: TimeSpan, sitting: TimeSpan) -> bool:
    if (talk.zoned, talk.all_day) != (sitting.zoned, sitting.all_day):
        return False
    return talk.start - (sitting.end or sitting.start) <= LONGEST_PAUSE


def _extended(sitting: TimeSpan, talk: TimeSpan) -> TimeSpan:
    """Where the last talk has no end, its start is the latest time that is known."""
    end = max(sitting.end or sitting.start, talk.end or talk.start)
    return TimeSpan(sitting.start, end) if end > sitting.start else sitting


def _headed(sitting: Sitting, heads: Mapping[str, list[Event]], timezone: str | None) -> Sitting:
    """With the chairs that the programme gives the session, and its hours if they hold all its talks."""
    for head in heads.get(fold(sitting.talks[0].slot.session), ()):
        span = read_span(head.start, head.end, timezone)
        if span and span.overlaps(sitting.span):
            return replace(
                sitting,
                span=span if span.holds(sitting.span) else sitting.span,
                chairs=head.chairs or sitting.chairs,
            )
        if not span and head.chairs:
            return replace(sitting, chairs=head.chairs)
    return sitting


def commonest_topics(papers: Sequence[Paper]) -> list[tuple[str, int]]:
    """Top-level topics with their counts, the largest first."""
    counts = Counter(paper.topic.partition(LEVELS)[0] for paper in papers if paper.topic)
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
