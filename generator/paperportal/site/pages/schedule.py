"""schedule/: the programme by day. A long one goes on at schedule/2/. events/ describes the events."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import get_args

from markupsafe import Markup

from paperportal.model.programme import Event, EventKind
from paperportal.site.context import Site
from paperportal.site.page import Page, Route, root_of
from paperportal.site.times import day_text, hours_html, machine_times, read_span, zone_label, zone_name
from paperportal.site.timetable import Sitting, commonest_topics

ADDRESS = "schedule/"
EVENTS = "events/"
# A session of talks is listed in place. A larger one, of posters, only links to its own page.
MOST_LISTED = 12
LINES_PER_PAGE = 400
TOPICS_SHOWN = 6
# What schedule.js imports. Named in the page, they come in one round trip and not in four.
_MODULES = (
    "schedule", "core", "strings", "zone", "timetable/clock",
    "timetable/layout", "timetable/now", "timetable/switch",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class SlotRow:
    """A sitting as the template shows it."""

    slot: Sitting

    @property
    def listed(self) -> bool:
        return self.slot.session is None or len(self.slot.talks) <= MOST_LISTED

    @property
    def lines(self) -> int:
        return 1 + (len(self.slot.talks) if self.listed else 0)

    @property
    def day(self) -> date:
        return self.slot.span.start.date()

    @property
    def start(self) -> str:
        return machine_times(self.slot.span)[0]

    @property
    def end(self) -> str:
        return machine_times(self.slot.span)[1]

    @property
    def staggered(self) -> bool:
        """Its papers have times of their own."""
        return any(talk.span != self.slot.span for talk in self.slot.talks)

    @property
    def topics(self) -> list[tuple[str, int]]:
        return commonest_topics([talk.paper for talk in self.slot.talks])[:TOPICS_SHOWN]


def routes(site: Site) -> Iterator[Route]:
    pages = _pages(list(_rows(site)))
    for number in range(len(pages)):
        yield _address(number), partial(_page, site, pages, number)
    if any(map(is_described, site.catalog.events)):
        yield EVENTS, partial(_events_page, site)


def is_described(event: Event) -> bool:
    """Whether events/ has it: the schedule has no room for its abstract, or no time for it."""
    return bool(event.abstract or not event.start)


def _address(number: int) -> str:
    return f"{ADDRESS}{number + 1}/" if number else ADDRESS


def _rows(site: Site) -> Iterator[SlotRow]:
    size = min(site.settings.page_size, LINES_PER_PAGE)
    for sitting in site.timetable.sittings:
        if sitting.session or sitting.event:
            yield SlotRow(sitting)
        else:  # with no page of its own to link to, it must be able to run over several
            yield from (
                SlotRow(replace(sitting, talks=sitting.talks[at : at + size]))
                for at in range(0, len(sitting.talks), size)
            )


def _days(rows: list[SlotRow]) -> list[tuple[date, list[SlotRow]]]:
    return [(day, list(group)) for day, group in itertools.groupby(rows, lambda row: row.day)]


def _pages(rows: list[SlotRow]) -> list[list[SlotRow]]:
    """A day is broken only when it is longer than a page."""
    pages: list[list[SlotRow]] = []
    room = 0
    for _, of_day in _days(rows):
        if sum(row.lines for row in of_day) > room:
            room = 0
        for row in of_day:
            if row.lines > room:
                pages.append([])
                room = LINES_PER_PAGE
            pages[-1].append(row)
            room -= row.lines
    return pages


def _page(site: Site, pages: list[list[SlotRow]], number: int) -> Page:
    rows, language = pages[number], site.identity.language
    spans = [row.slot.span for row in rows]
    offsets = {zone_label(span.start) for span in spans if span.zoned}
    days = [(day.isoformat(), day_text(day, language), of_day) for day, of_day in _days(rows)]
    scripts = f"{root_of(_address(number))}assets/portal/"
    page_of = {row.day: _address(at) for at, page in reversed(list(enumerate(pages))) for row in page}
    page_of |= {row.day: "" for row in rows}
    return site.page(
        "schedule.md.j2",
        _address(number),
        title=site.t("nav.schedule"),
        head="\n".join(
            f'<link rel="modulepreload" href="{scripts}{name}.js" fetchpriority="low">' for name in _MODULES
        ),
        programme=days,
        # An owner's template that knows no events gets the papers alone.
        days=[
            (iso, label, own) for iso, label, of_day in days if (own := [r for r in of_day if r.slot.talks])
        ],
        tabs=[(day.isoformat(), day_text(day, language), page_of[day]) for day in sorted(page_of)],
        zone=zone_name(spans, site.settings.timezone),
        # Listings at several offsets, or a programme in which the clocks change.
        offset_of=lambda span: zone_label(span.start) if len(offsets) > 1 else "",
        offset=lambda span: zone_label(span.start),
        hours=lambda span: Markup(hours_html(span)),
        is_described=is_described,
        untimed=len(site.catalog.papers) - len(site.timetable.of_paper),
        place=site.t("list.page", number=number + 1, total=len(pages)) if len(pages) > 1 else "",
        previous=_address(number - 1) if number else "",
        next=_address(number + 1) if number + 1 < len(pages) else "",
    )


def _events_page(site: Site) -> Page:
    events, timezone = list(filter(is_described, site.catalog.events)), site.settings.timezone
    spans = filter(None, (read_span(event.start, event.end, timezone) for event in events))
    kinds = [(kind, [event for event in events if event.kind == kind]) for kind in get_args(EventKind)]
    return site.page(
        "events.md.j2",
        EVENTS,
        title=site.t("nav.events"),
        kinds=[(kind, own) for kind, own in kinds if own],
        zone=zone_name(spans, timezone),
    )
