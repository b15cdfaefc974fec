"""The table of everything that a site holds. A new kind of page or file is one more row."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

from paperportal.site.browser import assets, offline, store
from paperportal.site.context import Site
from paperportal.site.exports.downloads import bibtex_parts, in_pieces
from paperportal.site.exports.feeds import FEED_ADDRESS, atom_feed, sitemaps
from paperportal.site.exports.json_export import json_parts
from paperportal.site.files.former import redirect_files
from paperportal.site.page import Page
from paperportal.site.pages import (
    authors,
    institutions,
    lists,
    notices,
    papers,
    saved,
    schedule,
    search,
    sessions,
    statistics,
    team,
    volumes,
)
from paperportal.site.pages import map as paper_map

Routes = dict[str, Callable[[], Page]]
Content = bytes | Iterator[bytes] | Path  # a path is that of one of the owner's files
Files = Iterable[tuple[str, Content]]

# Where two claim one address, the later wins.
_PAGE_MODULES = (
    notices, authors, lists, sessions, institutions, search, saved, schedule, statistics, paper_map, team,
    volumes, papers,
)  # fmt: skip
_NAVIGATION = (
    "volumes", "papers", "authors", "team", "topics", "schedule", "events", "map", "statistics", "saved",
)  # fmt: skip
DOWNLOADS = {"BibTeX": "papers.bib", "RIS": "papers.ris", "CSV": "papers.csv", "JSON": "papers.json"}


@dataclass(frozen=True, slots=True)
class Bundle:
    """Files that are made together. Each one's path starts with `prefix`."""

    prefix: str
    make: Callable[[Site], Files]
    needs: Literal["", "neighbours", "corpus"] = ""  # the corpus stays in the one process that made it


def routes(site: Site, taken: Collection[str] = ()) -> Routes:
    """Every generated page but the home page, by address. `taken` are the hand-written pages' addresses."""
    return {
        address: make
        for module in (_PAGE_MODULES if site.catalog.papers else (notices, search, team))
        for address, make in module.routes(site)
        if address not in taken
    }


def navigation(site: Site, addresses: Collection[str]) -> list[dict[str, str]]:
    """The main menu's entries for the pages that exist."""
    return [
        {"title": saved.title(site) if key == "saved" else site.t(f"nav.{key}"), "url": f"{key}/"}
        for key in _NAVIGATION
        if f"{key}/" in addresses
    ]


def for_sitemap(site: Site, addresses: Iterable[str]) -> set[str]:
    """Those that are a page's canonical address."""
    unlisted = {"saved/", *site.catalog.redirects, *(f"{g.section}/{g.id}/" for g in site.catalog.vanished)}
    return {one for one in addresses if not (site.language_folder and site.is_paper(one))} - unlisted


def sitemap_files(url: str, addresses: Iterable[str]) -> Iterable[tuple[str, bytes]]:
    """A sitemap needs absolute addresses, so a site that does not know its own has none."""
    return sitemaps(addresses, url).items() if url else ()


def bundles(site: Site) -> dict[int, Bundle]:
    """By their rows in BUNDLES. A site without papers still has its styles, its search and its team."""
    always = (assets.FOLDER, search.ADDRESS, team.PHOTOS)
    return {row: one for row, one in enumerate(BUNDLES) if site.catalog.papers or one.prefix in always}


def linkable_files(site: Site) -> set[str]:
    """The generated files, other than pages, whose addresses last."""
    return {
        FEED_ADDRESS,
        *(f"downloads/{name}" for name in DOWNLOADS.values()),
        *site.files.sources(site.catalog),
    }


def downloads(site: Site) -> dict[str, str]:
    """The names of the catalogue's files by their labels, with BibTeX's parts if it has any."""
    parts = len(bibtex_parts(site.catalog.papers, site.identity.url, site.settings.download_abstracts))
    return DOWNLOADS | {f"BibTeX {number}/{parts}": f"papers-{number}.bib" for number in range(1, parts + 1)}


def _citations(site: Site) -> Files:
    """Without the abstracts unless the owner asks: they are 3/4 of the size, and the JSON has them."""
    url, abstract, papers = site.identity.url, site.settings.download_abstracts, site.catalog.papers
    remember = partial(site.remembered, "downloads")
    for style in (site.formats[name] for name in ("bibtex", "ris", "csv")):
        yield f"downloads/{DOWNLOADS[style.label]}", in_pieces(style, papers, url, abstract, remember)
    for number, part in enumerate(bibtex_parts(papers, url, abstract), 1):
        yield (
            f"downloads/papers-{number}.bib",
            in_pieces(site.formats["bibtex"], part, url, abstract, remember),
        )


def _json(site: Site) -> Files:
    remember = partial(site.remembered, "json", more=lambda: site.fingerprints.names.hex())
    return [(f"downloads/{DOWNLOADS['JSON']}", json_parts(site.catalog, False, remember))]


def _feed(site: Site) -> Files:
    return [(FEED_ADDRESS, atom_feed(site.catalog, site.identity, site.words).encode())]


def _owners_files(site: Site, folder: str) -> Files:
    return (pair for pair in site.files.sources(site.catalog).items() if pair[0].startswith(folder))


def _former(site: Site) -> Files:
    return redirect_files(site.former, site.identity.url, routes(site)) if site.former.redirects else ()


def _store(site: Site) -> Files:
    site.relate_all()
    for name, content in store.files(site, [site.neighbours[paper_id] for paper_id in site.papers]):
        yield name, content
        if name == store.INDEX:
            yield offline.worker(site, ["", saved.ADDRESS, *dict(schedule.routes(site))], content)


BUNDLES = (
    Bundle("downloads/", _json),
    Bundle(assets.FOLDER, assets.files),
    Bundle(FEED_ADDRESS, _feed),
    Bundle(team.PHOTOS, team.files),
    Bundle("search/", lambda site: offline.with_inventory(search.files(site, site.corpus)), "corpus"),
    Bundle(sessions.FOLDER, sessions.files),
    Bundle("manifest", offline.manifest_files),
    Bundle("papers/", lambda site: _owners_files(site, "papers/")),
    Bundle(volumes.ADDRESS, lambda site: chain(volumes.files(site), _owners_files(site, volumes.ADDRESS))),
    Bundle("", _former),
    Bundle("downloads/", _citations, "neighbours"),  # so as to share a process with the papers' pages
    Bundle("data/", _store, "neighbours"),
    Bundle("map/", lambda site: paper_map.files(site, site.corpus, site.cache), "corpus"),
)
