"""saved/: the frame that assets/reading/page.js fills with the reader's list."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.site.context import Route, Site

ADDRESS = "saved/"


def routes(site: Site) -> Iterator[Route]:
    yield ADDRESS, lambda: site.page("saved.md.j2", ADDRESS, title=site.t("nav.saved"))
