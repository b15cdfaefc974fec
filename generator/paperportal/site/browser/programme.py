"""The programme's part of the store: the slots of papers, and the sessions and events that can be saved."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Mapping
from functools import lru_cache

from paperportal.model import Paper
from paperportal.model.entities import ENTITIES
from paperportal.site.context import Site
from paperportal.site.times import TimeSpan, hours_text, machine_times, zone_label
from paperportal.site.timetable import Sitting, sitting_id
from paperportal.text.slugs import slugify

_Entry = dict[str, object]
_SESSIONS = next(entity.folder for entity in ENTITIES if entity.kind == "session")


def slots_of(site: Site, paper: Paper) -> list[_Entry]:
    """assets/reading/agenda.js describes the fields. The paper's own slot has the paper's calendar id."""
    placed = site.timetable.of_paper.get(paper.id, ())
    own = next((talk for talk, _ in placed if talk.slot.start == paper.start), None)
    slots, uids = [], set[str]()
    for talk, sitting in placed:
        uid = "" if talk is own else f"{paper.feed_id}-{slugify(talk.slot.session, 'slot')}"
        uids.add(uid := f"{uid}-{len(uids)}" if uid in uids else uid)
        poster = sitting.kind == "posters" or talk.slot.is_poster
        more = {"uid": uid, "room": talk.slot.room, "board": talk.slot.board, "poster": poster}
        slots.append(_slot(talk.span, sitting, more))
    return slots


def slot_facts(site: Site, paper: Paper) -> list[tuple[str, str]]:
    """What `slots_of` reads beside the paper itself."""
    return [(sitting.id, sitting.kind) for _, sitting in site.timetable.of_paper.get(paper.id, ())]


def entries(site: Site) -> Iterator[tuple[str, _Entry]]:
    """By the ids under which readers save them, which no paper's id can equal."""
    sittings: dict[str, int] = {}
    for sitting in filter(lambda one: one.id, site.timetable.sittings):
        event, session = sitting.event, sitting.session
        entry: _Entry = {"uid": _uid(site, sitting), "kind": sitting.kind}
        if session:
            entry |= {"text": session.label, "address": session.address, "papers": len(sitting.talks)}
            sittings[session.slug] = sittings.get(session.slug, 0) + 1
        elif event:
            address = f"events/#{event.id}" if event.abstract else f"schedule/#{sitting.id}"
            entry |= {"text": event.title, "address": address, "authors": event.speakers}
        more = {"room": ", ".join(sitting.rooms), "poster": sitting.kind == "posters"}
        yield sitting.id, entry | {"slots": [_slot(sitting.span, sitting, more)]}
    for old, new in site.catalog.redirects.items():
        if old.startswith(f"{_SESSIONS}/"):
            before, now = old.split("/")[1], new.split("/")[1]
            for number in range(sittings.get(now, 0)):
                yield sitting_id(before, number), {"moved": sitting_id(now, number)}


def _uid(site: Site, sitting: Sitting) -> str:
    """Another conference's "Poster Session 1" must not replace this one's in a calendar."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{site.identity.name}/{sitting.span.start.year}/{sitting.id}").urn


def _slot(span: TimeSpan, sitting: Sitting, more: Mapping[str, object]) -> _Entry:
    session = sitting.session
    slot = {**_times(span, zone_label(span.start)), **more, "sitting": sitting.id}
    if session:
        slot |= {"session": session.label, "address": session.address}
    return {key: value for key, value in slot.items() if value}


@lru_cache(maxsize=1024)  # hundreds of posters share one time
def _times(span: TimeSpan, zone: str) -> Mapping[str, str]:
    start, end = machine_times(span)
    return {
        "start": start,
        "end": end,
        "day": span.start.date().isoformat(),
        "hours": hours_text(span),
        "zone": zone,
    }
