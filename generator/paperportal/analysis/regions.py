"""The map's points gathered into districts, and the districts into regions."""

from __future__ import annotations

import math

import numpy as np

from paperportal.analysis.layout import Points
from paperportal.analysis.related import Integers, Nearest

# As many names as a phone and a desk screen can show at once.
MAX_REGIONS = 24
MAX_DISTRICTS = 300
PAPERS_PER_DISTRICT = 35
KMEANS_STEPS = 20
# Holds back large regions. At 1, those of ICML 2026 had 25 to 476 papers; at 2, 91 to 413.
SIZE_PENALTY = 2


def divide(points: Points, nearest: Nearest) -> tuple[Integers, Integers]:
    """Each paper's region and district, numbered from 0. A district lies in one region."""
    count = len(points)
    regions = min(MAX_REGIONS, max(1, round(math.sqrt(count / 2))))
    districts = _kmeans_clusters(points, min(MAX_DISTRICTS, max(regions, count // PAPERS_PER_DISTRICT)))
    return _join(districts, points, nearest, regions)[districts], districts


def _kmeans_clusters(points: Points, count: int) -> Integers:
    # Starting from points that are far apart gives every island a cell.
    seeds, gaps = [], np.full(len(points), np.inf)
    for _ in range(count):
        seeds.append(points[gaps.argmax()])
        gaps = np.minimum(gaps, ((points - seeds[-1]) ** 2).sum(axis=1))
    centres = np.array(seeds)
    for _ in range(KMEANS_STEPS):
        cells = _closest(points, centres)
        sizes = np.bincount(cells, minlength=count)[:, None]
        sums = np.column_stack([np.bincount(cells, axis, count) for axis in points.T])
        centres = np.where(sizes, sums / sizes.clip(min=1), centres)
    return np.unique(cells, return_inverse=True)[1].astype(np.int64)


def _closest(points: Points, centres: Points) -> Integers:
    parts = np.array_split(points, len(points) // 256 + 1)  # so that the table of distances stays small
    x, y = centres.T
    return np.concatenate([((one[:, :1] - x) ** 2 + (one[:, 1:] - y) ** 2).argmin(axis=1) for one in parts])


def _join(districts: Integers, points: Points, nearest: Nearest, count: int) -> Integers:
    """Each district's region. The pair to join next is close on the map and has many neighbours in common."""
    sizes = np.bincount(districts).astype(np.float64)
    sums = np.column_stack([np.bincount(districts, axis) for axis in points.T])
    ties = np.zeros((len(sizes), len(sizes)))
    np.add.at(ties, (districts[:, None], districts[nearest.rows]), nearest.cosines)
    ties += ties.T + 1e-9  # so that distance decides among districts with no tie at all
    owners = np.arange(len(sizes))
    for _ in range(len(sizes) - count):
        alive = np.unique(owners)
        centres = sums[alive] / sizes[alive, None]
        gaps = np.linalg.norm(centres[:, None] - centres[None, :], axis=2) + 1e-9
        pull = ties[np.ix_(alive, alive)] / np.outer(sizes[alive], sizes[alive]) ** SIZE_PENALTY / gaps
        np.fill_diagonal(pull, -1)
        kept, joined = alive[list(divmod(int(pull.argmax()), len(alive)))]
        for totals in (sizes, sums, ties, ties.T):
            totals[kept] += totals[joined]
        owners[owners == joined] = kept
    return np.unique(owners, return_inverse=True)[1].astype(np.int64)
