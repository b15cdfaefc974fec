"""The map of all papers: their coordinates and named regions, cached because it is slow to compute."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import orjson

from paperportal.analysis.labels import Phrases
from paperportal.analysis.layout import NEIGHBOURS, Points, lay_out
from paperportal.analysis.regions import divide
from paperportal.analysis.related import Integers, NeighbourIndex
from paperportal.cache_files import read_checked, write_checked
from paperportal.model import Paper
from paperportal.search.corpus import Corpus
from paperportal.version import __version__

SIDE = 10_000  # of the square that the integer coordinates lie in
CACHE_FILE = "map.cache"
FORMAT = 2  # of that file. Raise it when the same papers come to give another map.


def atlas_json(papers: Sequence[Paper], corpus: Corpus, cache: Path | None) -> bytes:
    """The object {x, y, region, regions, districts}. The first three have one number a paper."""
    if cache is None:
        return _draw(papers, corpus)
    path, key = cache / CACHE_FILE, _key(papers)
    kept: bytes | None = read_checked(path, key, lambda file: file.read())[0]
    if kept is not None:
        return kept
    content = _draw(papers, corpus)
    write_checked(path, key, lambda file: file.write(content))
    return content


def _key(papers: Sequence[Paper]) -> bytes:
    """Everything that the map depends on. A corrected author or room is not among it."""
    versions = [FORMAT, __version__, np.__version__]
    texts = [
        (paper.title, paper.title_inferred, paper.abstract, paper.keywords, paper.topic) for paper in papers
    ]
    return orjson.dumps([versions, texts])


def _draw(papers: Sequence[Paper], corpus: Corpus) -> bytes:
    nearest = NeighbourIndex(corpus).nearest(range(len(papers)), NEIGHBOURS)
    points = lay_out(nearest)
    regions, districts = divide(points, nearest)
    phrases = Phrases(papers)
    x, y = np.rint(points * SIDE).astype(int).T.tolist()
    return orjson.dumps(
        {
            "x": x,
            "y": y,
            "region": regions.tolist(),
            "regions": _labels(regions, points, phrases),
            "districts": _labels(districts, points, phrases) if districts.max() > regions.max() else [],
        }
    )


def _labels(groups: Integers, points: Points, phrases: Phrases) -> list[dict[str, object]]:
    """Each group's name, size and middle."""
    labels: list[dict[str, object]] = []
    for group in range(groups.max() + 1):
        rows = np.flatnonzero(groups == group)
        x, y = np.rint(np.median(points[rows], axis=0) * SIDE).astype(int).tolist()
        labels.append({"name": phrases.name(rows.tolist()), "size": len(rows), "x": x, "y": y})
    return labels
