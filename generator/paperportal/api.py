"""The functions that `paperportal` exports. They do what the commands do, and print nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from paperportal import loading, pipeline
from paperportal.diagnostics import Report
from paperportal.model import Catalog, Listing
from paperportal.readers.listing import read_listings
from paperportal.site.portal import Portal
from paperportal.site.render.config import choose_portal

Place = str | os.PathLike[str]


def load_listings(
    listings: Place | Iterable[Place] = (), *, portal: Place = ".", report: Report | None = None
) -> tuple[Listing, ...]:
    """The records of each listing, before any merging."""
    source = _portal(listings, portal)
    return read_listings(source.listings, source.settings.listings, source.root, report or Report())


def load_catalog(
    listings: Place | Iterable[Place] = (), *, portal: Place = ".", report: Report | None = None
) -> Catalog:
    """The merged papers and people, with a portal's corrections and ledger applied."""
    return loading.load(_portal(listings, portal), loading.Run(report or Report())).assembly.catalog


def build(
    listings: Place | Iterable[Place] = (),
    *,
    portal: Place = ".",
    site_dir: Place | None = None,
    site_url: str | None = None,
    strict: bool = False,
    allow_removals: bool = False,
    report: Report | None = None,
) -> Path:
    """Builds the site in this one process, and gives its folder."""
    source = _portal(listings, portal).with_options(
        url=site_url, site_dir=Path(site_dir) if site_dir else None
    )
    run = loading.Run(report or Report(), strict=strict, allow_removals=allow_removals)
    pipeline.build(source, run, force=report is not None)
    return source.site_dir


def _portal(listings: Place | Iterable[Place], folder: Place) -> Portal:
    paths = (Path(listings),) if isinstance(listings, str | os.PathLike) else tuple(map(Path, listings))
    return choose_portal(paths, Path(folder))
