"""map/: the page and the data of the map that assets/map/ draws."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from paperportal.site.context import Site
from paperportal.site.page import Route
from paperportal.text.markup.spans import plain_title

if TYPE_CHECKING:
    from paperportal.search.corpus import Corpus

ADDRESS = "map/"


def _wanted(site: Site) -> bool:
    return site.settings.map and len(site.catalog.papers) > 1


def routes(site: Site) -> Iterator[Route]:
    if _wanted(site):
        yield ADDRESS, lambda: site.page("map.md.j2", ADDRESS, title=site.t("map.title"))


def files(site: Site, corpus: Corpus, cache: Path | None) -> Iterator[tuple[str, bytes]]:
    """One file, so that places and papers always come from the same build."""
    if not _wanted(site):
        return
    from paperportal.analysis.atlas import atlas_json

    papers = site.catalog.papers
    atlas = orjson.loads(atlas_json(papers, corpus, cache))
    atlas.update(ids=[paper.id for paper in papers], titles=[plain_title(paper.title) for paper in papers])
    rows = {paper.id: row for row, paper in enumerate(papers)}
    sessions = site.facets["session"].groups if "session" in site.facets else ()
    atlas["sessions"] = [[one.slug, one.label, [rows[paper.id] for paper in one.papers]] for one in sessions]
    yield f"{ADDRESS}points.json", orjson.dumps(atlas)
