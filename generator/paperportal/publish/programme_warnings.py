"""What `check` finds in a programme: rooms, boards and speakers booked twice, and papers with no slot."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from paperportal.diagnostics import Report
from paperportal.site.context import Site
from paperportal.site.times import TimeSpan
from paperportal.site.timetable import Sitting
from paperportal.text.folding import fold

_ON_STAGE = ("keynote", "tutorial", "panel")  # a workshop holds talks, and a break may share its hall


@dataclass(frozen=True, slots=True)
class _Booking:
    name: str
    span: TimeSpan
    sitting: Sitting
    file: str
    line: int | None


def report_programme_warnings(site: Site, report: Report) -> None:
    booked: dict[tuple[str, str], list[_Booking]] = defaultdict(list)
    labels: dict[tuple[str, str], str] = {}
    for what, label, booking in _bookings(site):
        booked[what, fold(label)].append(booking)
        labels.setdefault((what, fold(label)), label)
    for key, bookings in booked.items():
        for first, second in _overlaps(key[0], bookings):
            when = f"{second.span.start:%Y-%m-%d %H:%M}"
            message = f"{labels[key]} is booked twice at {when}: for {first.name} and for {second.name}"
            remedy = "Move one of them, or correct its time."
            report.warn(f"double-booked-{key[0]}", message, remedy, second.file, second.line)
    _report_unplaced(site, report)


def _bookings(site: Site) -> Iterator[tuple[str, str, _Booking]]:
    """Listings do not say who speaks, so a paper's first author is taken to."""
    for sitting in site.timetable.sittings:
        if (event := sitting.event) and event.kind in _ON_STAGE:
            booking = _Booking(f"'{event.title}'", sitting.span, sitting, event.file, event.line)
            yield from (("room", room, booking) for room in sitting.rooms)
            yield from (("speaker", name, booking) for name in event.speakers)
        for talk in sitting.talks:
            paper, slot = talk.paper, talk.slot
            booking = _Booking(paper.address, talk.span, sitting, *paper.listed_at)
            if slot.board and not paper.status:
                yield "board", f"board {slot.board}" + (f" of {slot.room}" if slot.room else ""), booking
            elif sitting.kind == "talks" and not paper.status:
                yield from (("room", room, booking) for room in [slot.room] if room)
                for author in paper.authors[:1]:
                    name = site.people[author.person].name.full
                    yield "speaker", f"{name} ({author.person})" if site.bearers[name] > 1 else name, booking


def _overlaps(what: str, bookings: list[_Booking]) -> Iterator[tuple[_Booking, _Booking]]:
    """Talks that all carry their session's hours follow each other, and two such sessions are one fault."""
    if what != "board":
        bookings = list({(one.sitting, one.span): one for one in bookings}.values())
    timed = sorted((one for one in bookings if not one.span.all_day), key=lambda one: one.span.bounds)
    latest = None
    for booking in timed:
        if latest and latest.span.overlaps(booking.span):
            yield latest, booking
        if not latest or booking.span.bounds[1] > latest.span.bounds[1]:
            latest = booking


def _report_unplaced(site: Site, report: Report) -> None:
    """Only in a meeting that has a programme, since a portal may also hold earlier years."""
    sittings = site.timetable.sittings
    session = next((one.event for one in sittings if one.event and one.event.kind == "session"), None)
    if session and site.papers and not site.timetable.of_paper:
        remedy = "Give each paper's row a time, or put it under its session's. See `paperportal review`."
        message = "the programme has sessions, but no paper has a slot"
        report.warn("no-slot", message, remedy, session.file, session.line)
    timed = Counter((site.papers[key].venue, site.papers[key].year) for key in site.timetable.of_paper)
    for paper in site.catalog.papers:
        if timed[paper.venue, paper.year] and paper.id not in site.timetable.of_paper and not paper.status:
            remedy = "Give it a time in the programme, or set `start` for it in corrections.yml."
            report.warn("no-slot", f"{paper.address} has no slot in the programme", remedy, *paper.listed_at)
