"""saved/: the frame that assets/reading/page.js fills with the reader's list."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from paperportal.site.context import Site
from paperportal.site.page import Page, Route
from paperportal.site.times import zone_name

ADDRESS = "saved/"


def routes(site: Site) -> Iterator[Route]:
    yield ADDRESS, partial(_page, site)


def title(site: Site) -> str:
    return site.t("nav.my_programme" if site.timetable.sittings else "nav.saved")


def _page(site: Site) -> Page:
    zone = zone_name((sitting.span for sitting in site.timetable.sittings), site.settings.timezone)
    return site.page("saved.md.j2", ADDRESS, title=title(site), zone=zone)
