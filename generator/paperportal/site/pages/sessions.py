"""sessions/ID/ for a session with times or boards: its papers in order, and the data to search them by."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import orjson

from paperportal.model import Paper
from paperportal.model.slots import Slot
from paperportal.site.context import Site
from paperportal.site.facets import PLAIN_DECISIONS, FacetValue
from paperportal.site.page import Route
from paperportal.site.pages.paging import paged
from paperportal.site.templating.richtext import title_html
from paperportal.site.times import zone_name
from paperportal.site.timetable import Sitting, commonest_topics
from paperportal.text.markup.spans import plain_title

FOLDER = "data/sessions/"
FEWEST_TO_FILTER = 13  # a shorter list is taken in at a glance


@dataclass(frozen=True, slots=True)
class Session:
    """What the template shows of a session, beside one page of its papers."""

    slots: dict[str, Slot]  # each paper's first slot in it, in order of time and board
    sittings: list[Sitting]
    zone: str
    topics: list[tuple[str, int]]
    data: str  # the address of its papers as JSON; empty if it is too short to filter


def routes(site: Site) -> Iterator[Route]:
    for group, session in _sessions(site):
        slots = list(session.slots.values())
        spans = {(slot.start, slot.end) for slot in slots if slot.start}
        rooms = {slot.room for slot in slots if slot.room}
        yield from paged(
            site,
            "papers.md.j2",
            group.address,
            group.name,
            [site.papers[paper_id] for paper_id in session.slots],
            site.settings.page_size,
            facet=site.facets["session"],
            group=group,
            children=[],
            session=session,
            timed_items=len(spans) > 1,
            time=spans.pop() if len(spans) == 1 else None,
            room=rooms.pop() if len(rooms) == 1 else "",
        )


def files(site: Site) -> Iterator[tuple[str, bytes]]:
    def rows(session: Session) -> bytes:
        return orjson.dumps([_row(site, site.papers[key], slot) for key, slot in session.slots.items()])

    for _, session in _sessions(site):
        if session.data:
            papers = [site.papers[key] for key in session.slots]
            yield session.data, site.remembered("sessions", session.data, papers, partial(rows, session))


def _sessions(site: Site) -> Iterator[tuple[FacetValue, Session]]:
    sittings: dict[FacetValue | None, list[Sitting]] = defaultdict(list)
    for sitting in site.timetable.sittings:
        sittings[sitting.session].append(sitting)
    for group in site.facets["session"].groups if "session" in site.facets else ():
        if slots := site.timetable.of_session.get(group):
            zone = zone_name((sitting.span for sitting in sittings[group]), site.settings.timezone)
            data = f"{FOLDER}{group.slug}.json" if len(slots) >= FEWEST_TO_FILTER else ""
            yield group, Session(slots, sittings[group], zone, commonest_topics(group.papers), data)


def _row(site: Site, paper: Paper, slot: Slot) -> dict[str, object]:
    """assets/timetable/session.js describes the fields."""
    text, html = plain_title(paper.title), title_html(paper.title)
    plain = paper.decision.lower() in PLAIN_DECISIONS
    row = {
        "id": paper.id,
        "text": text,
        "html": html if html != text else "",
        "authors": [author.name.full for author in paper.authors],
        "board": slot.board,
        "topic": paper.topic,
        "badge": paper.award or ("" if plain else paper.decision),
        "status": paper.status and site.t(f"paper.{paper.status}"),
    }
    return {key: value for key, value in row.items() if value}
