"""Keeps old addresses alive: a redirect for what moved, a notice for what is gone."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from paperportal.model.entities import PERSON
from paperportal.site.context import Site
from paperportal.site.page import Page, Route, root_of
from paperportal.text.markup.spans import plain_title

NO_INDEX = '<meta name="robots" content="noindex">'


def routes(site: Site) -> Iterator[Route]:
    for old, new in sorted(site.catalog.redirects.items()):
        section, target = new.strip("/").split("/")
        if section != PERSON.folder or target not in site.people or site.has_page(target):
            yield old, partial(_redirect, site, old, new)
    for gone in site.catalog.vanished:
        address = f"{gone.section}/{gone.id}/"
        yield (
            address,
            partial(
                site.page, "gone.md.j2", address, title=plain_title(gone.title), head=NO_INDEX, gone=gone
            ),
        )


def _redirect(site: Site, old: str, new: str) -> Page:
    refresh = f'<meta http-equiv="refresh" content="0; url={root_of(old)}{new}">'
    return site.page(
        "moved.md.j2", old, title=site.t("notice.moved"), head=refresh, canonical=new, target=new
    )
