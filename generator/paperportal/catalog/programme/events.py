"""Settles the events: each once, with a lasting id, and with nothing in it that must stay off the site."""

from __future__ import annotations

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from paperportal.catalog.programme.order import running_order
from paperportal.catalog.programme.step import JoinedProgramme
from paperportal.catalog.programme.unpublished import UnpublishedTitles
from paperportal.diagnostics import Report
from paperportal.model import Catalog
from paperportal.model.programme import Event, Placement
from paperportal.model.slots import time_order
from paperportal.text.folding import text_key
from paperportal.text.slugs import slugify

ProgrammeRow = tuple[str, int | None, str]  # its file, line and title


def with_events(
    catalog: Catalog, programme: JoinedProgramme, erasers: Sequence[Callable[[Event], Event]], report: Report
) -> tuple[Catalog, frozenset[ProgrammeRow]]:
    """The catalogue with its events, and the rows that speak of a paper that is not published.

    `erasers` take old names out. An event that names a session of papers goes to `session_heads`.
    """
    hidden = {one.source for one in catalog.left_out}
    withheld: list[Event | Placement] = [
        row for row, sources in programme.placed if hidden.issuperset(sources)
    ]
    events = []
    unpublished = UnpublishedTitles(catalog.left_out, catalog.papers)
    for listed in programme.events:
        event = functools.reduce(lambda one, erase: erase(one), erasers, listed)
        if unpublished.name_event(event.title, event.abstract) or unpublished.name_session(event.session):
            withheld.append(listed)
            message = f"'{event.title}' names a paper that is not published, so it is left out"
            report.warn("unknown-slot", message, "Take it off the programme.", event.file, event.line)
        else:
            events.append(event)
    sessions = {name.casefold() for paper in catalog.papers for name in paper.sessions}
    heads, others = [], []
    for event in _distinct(events):
        if (event.session or event.title).casefold() in sessions:
            heads.append(event)
        elif event.start or event.kind != "session":
            others.append(event)
    rows = frozenset((row.file, row.line, row.title) for row in withheld)
    order = {name: ids for name, ids in running_order(catalog.papers, programme).items() if name in sessions}
    return replace(catalog, events=_with_ids(others), session_heads=tuple(heads), running_order=order), rows


def _distinct(events: Sequence[Event]) -> list[Event]:
    """In time order. Two files may list one event, and one without a time describes those of its title."""
    by_title: dict[str, list[Event]] = defaultdict(list)
    for event in sorted(events, key=_order):
        same = by_title[text_key(event.title)]
        places = [place for place, known in enumerate(same) if _describes(event, known)]
        for place in places:
            known = same[place]
            lacking = (part.name for part in fields(Event) if not getattr(known, part.name))
            same[place] = replace(known, **{name: getattr(event, name) for name in lacking})
        if not places:
            same.append(event)
    return sorted((event for same in by_title.values() for event in same), key=_order)


def _describes(event: Event, known: Event) -> bool:
    same_time = not event.start or time_order(event.start) == time_order(known.start)
    pairs = (event.room, known.room), (event.speakers, known.speakers)
    return same_time and all(one == other or not (one and other) for one, other in pairs)


def _order(event: Event) -> tuple[object, ...]:
    return time_order(event.start), event.title, event.room, event.speakers, event.end, event.abstract


def _with_ids(events: Sequence[Event]) -> tuple[Event, ...]:
    """An id spells the title, so that it outlasts a move. A title that recurs is numbered in time order."""
    seen: Counter[str] = Counter()
    named = []
    for event in events:
        slug = slugify(event.title, "event", limit=60)
        seen[slug] += 1
        named.append(replace(event, id=slug if seen[slug] == 1 else f"{slug}--{seen[slug]}"))
    return tuple(named)
