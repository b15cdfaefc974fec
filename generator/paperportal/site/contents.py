"""The table of everything that a site holds. A new kind of page or file is one more row."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from paperportal.site.browser import assets, offline, store
from paperportal.site.context import Page, Site
from paperportal.site.exports.feeds import FEED_ADDRESS, atom_feed, sitemaps
from paperportal.site.exports.formats import FORMATS, ExportFormat
from paperportal.site.exports.json_export import json_parts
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
)
from paperportal.site.pages import map as paper_map

Routes = dict[str, Callable[[], Page]]
Content = bytes | Iterator[bytes]
Files = Iterable[tuple[str, Content]]

# Where two claim one address, the later wins.
_PAGE_MODULES = (
    notices, authors, lists, sessions, institutions, search, saved, schedule, statistics, paper_map, team,
    papers,
)  # fmt: skip
_NAVIGATION = ("papers", "authors", "team", "topics", "schedule", "events", "map", "statistics", "saved")
PAPERS_A_PART = 200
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
        for module in (_PAGE_MODULES if site.catalog.papers else (notices, search))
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
    """By their rows in BUNDLES. A site without papers still has its styles, and a search of its pages."""
    always = (assets.FOLDER, search.ADDRESS)
    return {row: one for row, one in enumerate(BUNDLES) if site.catalog.papers or one.prefix in always}


def linkable_files(site: Site) -> set[str]:
    """The generated files, other than pages, whose addresses last."""
    return {FEED_ADDRESS, *(f"downloads/{name}" for name in DOWNLOADS.values()), *_pdf_sources(site)}


def _downloads(site: Site) -> Iterator[tuple[str, Content]]:
    for name in ("bibtex", "ris", "csv"):
        yield f"downloads/{DOWNLOADS[FORMATS[name].label]}", _in_parts(site, FORMATS[name])
    yield f"downloads/{DOWNLOADS['JSON']}", json_parts(site.catalog, private=False)


def _in_parts(site: Site, style: ExportFormat) -> Iterator[bytes]:
    """In parts, to save memory, and without the abstracts, which the JSON has: they are 3/4 of the size."""
    papers, header = site.catalog.papers, style.many(())
    yield header.encode()
    for start in range(0, len(papers), PAPERS_A_PART):
        part = style.many(papers[start : start + PAPERS_A_PART], site.identity.url, abstract=False)
        yield (part.removeprefix(header) if header else f"{part}\n").encode()


def _feed(site: Site) -> Files:
    return [(FEED_ADDRESS, atom_feed(site.catalog, site.identity, site.words).encode())]


def _pdf_sources(site: Site) -> dict[str, Path]:
    """A PDF cannot redirect, so it also stays at its paper's former addresses."""
    pages = {f"papers/{key}/": path for key, path in site.pdfs.items()}
    pages |= {old: pages[new] for old, new in site.catalog.redirects.items() if new in pages}
    return {page + papers.pdf_name(page.split("/")[1]): path for page, path in pages.items()}


def _pdfs(site: Site) -> Files:
    return ((name, path.read_bytes()) for name, path in _pdf_sources(site).items())


def _store(site: Site) -> Files:
    site.relate_all()
    for name, content in store.files(site, [site.neighbours[paper_id] for paper_id in site.papers]):
        yield name, content
        if name == store.INDEX:
            yield offline.worker(site, ["", saved.ADDRESS, *dict(schedule.routes(site))], content)


BUNDLES = (
    Bundle("downloads/", _downloads),
    Bundle(assets.FOLDER, assets.files),
    Bundle(FEED_ADDRESS, _feed),
    Bundle("team/photos/", team.files),
    Bundle("papers/", _pdfs),
    Bundle("search/", lambda site: offline.with_inventory(search.files(site, site.corpus)), "corpus"),
    Bundle(sessions.FOLDER, sessions.files),
    Bundle("manifest", offline.manifest_files),
    Bundle("data/", _store, "neighbours"),
    Bundle("map/", lambda site: paper_map.files(site, site.corpus, site.cache), "corpus"),
)
