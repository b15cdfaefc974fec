"""The table of everything that a site holds. A new kind of page or file is one more row."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from paperportal.site import assets, store
from paperportal.site.citations.formats import FORMATS
from paperportal.site.context import Page, Site
from paperportal.site.export import catalog_json
from paperportal.site.feeds import FEED_ADDRESS, atom_feed, sitemaps
from paperportal.site.pages import authors, lists, notices, papers, saved, schedule, search, statistics
from paperportal.site.pages import map as paper_map

Routes = dict[str, Callable[[], Page]]
Files = Iterable[tuple[str, bytes]]

# Where two claim one address, the later wins.
_PAGE_MODULES = (notices, authors, lists, search, saved, schedule, statistics, paper_map, papers)
_NAVIGATION = ("papers", "authors", "topics", "schedule", "map", "statistics", "saved")
DOWNLOADS = {"BibTeX": "papers.bib", "RIS": "papers.ris", "CSV": "papers.csv", "JSON": "papers.json"}


@dataclass(frozen=True, slots=True)
class Bundle:
    """Files that are made together. Each one's path starts with `prefix`."""

    prefix: str
    make: Callable[[Site], Files]
    analytic: bool = False  # it needs the tokenised corpus, which one process keeps


def routes(site: Site, taken: Collection[str] = ()) -> Routes:
    """Every generated page but the home page, by address. `taken` are the hand-written pages' addresses."""
    return {
        address: make
        for module in _PAGE_MODULES
        for address, make in module.routes(site)
        if address not in taken
    }


def navigation(site: Site, addresses: Collection[str]) -> list[dict[str, str]]:
    """The main menu's entries for the pages that exist."""
    return [
        {"title": site.t(f"nav.{key}"), "url": f"{key}/"} for key in _NAVIGATION if f"{key}/" in addresses
    ]


def sitemap_files(site: Site, addresses: Iterable[str]) -> Files:
    """A sitemap needs absolute addresses, so a site that does not know its own has none."""
    if not site.identity.url:
        return ()
    unlisted = {"saved/", *site.catalog.redirects, *(f"{g.section}/{g.id}/" for g in site.catalog.vanished)}
    return sitemaps(sorted(set(addresses) - unlisted), site.identity.url).items()


def _downloads(site: Site) -> Iterator[tuple[str, bytes]]:
    for name in ("bibtex", "ris", "csv"):
        style = FORMATS[name]
        yield (
            f"downloads/{DOWNLOADS[style.label]}",
            style.many(site.catalog.papers, site.identity.url).encode(),
        )
    yield f"downloads/{DOWNLOADS['JSON']}", catalog_json(site.catalog, private=False).encode()


def _feed(site: Site) -> Files:
    return [(FEED_ADDRESS, atom_feed(site.catalog, site.identity, site.words).encode())]


def _pdfs(site: Site) -> Files:
    return ((f"papers/{key}/{papers.pdf_name(key)}", path.read_bytes()) for key, path in site.pdfs.items())


def _store(site: Site) -> Files:
    site.relate_all()
    return store.files(site, list(site.neighbours.values()))


BUNDLES = (
    Bundle("downloads/", _downloads),
    Bundle(assets.FOLDER, assets.files),
    Bundle(FEED_ADDRESS, _feed),
    Bundle("papers/", _pdfs),
    Bundle("search/", lambda site: search.files(site, site.corpus), analytic=True),
    Bundle("data/", _store, analytic=True),
    Bundle("map/", lambda site: paper_map.files(site, site.corpus, site.cache), analytic=True),
)
