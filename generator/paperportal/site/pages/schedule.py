"""schedule/: the programme by day and session. A long one goes on at schedule/2/."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from markupsafe import Markup

from paperportal.site.context import Page, Route, Site
from paperportal.site.pages.programme import Slot, slots
from paperportal.site.times import day_text, hours_html, machine_times, zone_label

ADDRESS = "schedule/"
# A session of talks is listed in place. A larger one, of posters, only links to its own page.
MOST_LISTED = 12
LINES_PER_PAGE = 400


@dataclass(frozen=True, slots=True)
class SlotRow:
    """A slot as the template shows it."""

    slot: Slot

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
    def staggered(self) -> bool:
        """Its papers have times of their own."""
        return len({talk.span for talk in self.slot.talks}) > 1


def routes(site: Site) -> Iterator[Route]:
    pages = _pages(list(_rows(site)))
    for number in range(len(pages)):
        yield _address(number), partial(_page, site, pages, number)


def _address(number: int) -> str:
    return f"{ADDRESS}{number + 1}/" if number else ADDRESS


def _rows(site: Site) -> Iterator[SlotRow]:
    size = min(site.settings.page_size, LINES_PER_PAGE)
    for slot in slots(site):
        if slot.session:
            yield SlotRow(slot)
        else:  # with no page of its own to link to, it must be able to run over several
            yield from (
                SlotRow(replace(slot, talks=slot.talks[at : at + size]))
                for at in range(0, len(slot.talks), size)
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
    rows = pages[number]
    offsets = dict.fromkeys(zone_label(row.slot.span.start) for row in rows if row.slot.span.zoned)
    zone = ", ".join(offsets)
    if zone and (name := site.settings.timezone) and name != zone:
        zone = f"{name.replace('_', ' ')}, {zone}"
    language = site.identity.language
    return site.page(
        "schedule.md.j2",
        _address(number),
        title=site.t("nav.schedule"),
        days=[(day.isoformat(), day_text(day, language), of_day) for day, of_day in _days(rows)],
        zone=zone,
        # Listings at several offsets, with no zone in the settings to bring them to one.
        offset_of=lambda span: zone_label(span.start) if len(offsets) > 1 else "",
        hours=lambda span: Markup(hours_html(span)),
        untimed=len(site.catalog.papers) - sum(len(row.slot.talks) for page in pages for row in page),
        place=site.t("list.page", number=number + 1, total=len(pages)) if len(pages) > 1 else "",
        previous=_address(number - 1) if number else "",
        next=_address(number + 1) if number + 1 < len(pages) else "",
    )
