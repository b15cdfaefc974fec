"""The first step: gives each record the slots that the programme's rows have for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperportal.diagnostics import Report
from paperportal.model import Listing, Record, Source
from paperportal.model.programme import Event, Placement
from paperportal.model.reasons import NO_PAPERS
from paperportal.model.slots import Slot, combined
from paperportal.model.types import extras_of
from paperportal.readers.programme.finding import FoundPapers, PaperFinder


@dataclass(frozen=True, slots=True)
class JoinedProgramme:
    """The listings with their slots, and the events, not yet fit to publish."""

    listings: Sequence[Listing]
    events: Sequence[Event]
    placed: Sequence[tuple[Placement, list[Source]]] = ()  # with the records that each one found


def join_programme(listings: Sequence[Listing], report: Report) -> JoinedProgramme:
    events, placements = extras_of(listings, Event), extras_of(listings, Placement)
    if not (events or placements):
        return JoinedProgramme(listings, ())
    records = [record for listing in listings for record in listing.records]
    refused = [one for listing in listings for one in listing.left_out if one.cause not in NO_PAPERS]
    given: dict[Source, list[tuple[str, Slot]]] = defaultdict(list)
    placed, finder = [], PaperFinder([*records, *refused] if placements else ())
    for placement in placements:
        found = finder.find(placement.paper_id, placement.title, placement.file)
        public = [paper.source for paper in found.papers if isinstance(paper, Record)]
        placed.append((placement, public))
        for source in public if placement.slot else ():
            given[source].append((placement.file, placement.slot))
        if not public:
            _warn(placement, found, report)

    sessions: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.start:
            sessions[(event.session or event.title).casefold()].append(event)
    joined = [
        replace(one, records=tuple(_placed(r, given.get(r.source, ()), sessions) for r in one.records))
        for one in listings
    ]
    return JoinedProgramme(joined, events, placed)


def _warn(row: Placement, found: FoundPapers, report: Report) -> None:
    name = f"'{row.title}'" if row.title else f"paper {row.paper_id}"
    if found.rivals:
        message = f"{name} is more than one paper, in {' and '.join(found.rivals)}, so its slot is left out"
        remedy = "Give the row the paper's title, or keep the programme in one folder with its papers alone."
    elif found.papers:
        message, remedy = f"{name} is not published, so its slot is left out", "Take it off the programme."
    else:
        message = f"no listing has {name}, so its slot is left out"
        remedy = "Correct the id or title. If it is no paper, give it a type such as Keynote or Event."
    report.warn("unknown-slot", message, remedy, row.file, row.line)


def _placed(record: Record, given: Sequence[tuple[str, Slot]], sessions: dict[str, list[Event]]) -> Record:
    """The programme is trusted over the paper's own listing."""
    if not given and (record.start or not (sessions and record.session)):
        return record
    slots = combined([*given, *((record.source.file, slot) for slot in record.all_slots)])
    slots = combined(("", timed) for slot in slots for timed in _at_session_times(slot, sessions))
    own = record.own_slot
    if own.session and not any(map(own.shares_session, slots)) and record.slots:  # it names several
        return record.with_slots(slots, replace(slots[0], session=own.session))
    same = (slot for slot in slots if own.shares_session(slot) or own.shares_start(slot))
    return record.with_slots(slots, next(same, next((s for s in slots if not s.is_poster), slots[0])))


def _at_session_times(slot: Slot, sessions: dict[str, list[Event]]) -> list[Slot]:
    """A slot that only names its session takes place whenever that does."""
    events = [] if slot.start else sessions.get(slot.session.casefold(), [])
    return [slot.filled_from(Slot("", one.start, one.end, one.room)) for one in events] or [slot]
