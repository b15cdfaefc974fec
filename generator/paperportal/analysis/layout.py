"""Coordinates on a plane at which similar papers lie close together."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from paperportal.analysis.related import Nearest
from paperportal.analysis.tsne import PERPLEXITY, embed

Points = NDArray[np.float64]

# t-SNE wants three neighbours for each unit of perplexity.
NEIGHBOURS = 3 * PERPLEXITY
# Below this many papers there are no clumps for t-SNE to find.
FEWEST_FOR_TSNE = 80
STRESS_STEPS = 200
# In samples of 30 papers, steps to two neighbours kept 53% of the nearest three; direct distances kept 27%.
STRESS_NEIGHBOURS = 2
UNRELATED = 4.0  # a step is between 0.2 and 1.2
SPOT = 0.4  # its width, where 1 is the distance between papers that are spread evenly
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def lay_out(nearest: Nearest) -> Points:
    """One point for each of two or more papers, centred in the unit square."""
    points = _by_stress(nearest) if len(nearest.rows) < FEWEST_FOR_TSNE else _by_tsne(nearest)
    low, high = points.min(axis=0), points.max(axis=0)
    centred: Points = (points - (low + high) / 2) / ((high - low).max() or 1) + 0.5
    return centred


def _sunflower(count: int) -> Points:
    """An even spread over the unit disc: a start that needs no random numbers and has no two points equal."""
    turns = np.arange(count)
    directions = np.column_stack([np.cos(turns * GOLDEN_ANGLE), np.sin(turns * GOLDEN_ANGLE)])
    points: Points = directions * np.sqrt((turns + 0.5) / count)[:, None]
    return points


def _by_stress(nearest: Nearest) -> Points:
    """Stress majorisation: each point moves towards where its wanted distances would put it."""
    wanted = _graph_distances(nearest)
    weights = wanted**-2
    np.fill_diagonal(weights, 0)
    shares = (weights / weights.sum(axis=1, keepdims=True))[:, :, None]
    points = _sunflower(len(wanted))
    for _ in range(STRESS_STEPS):
        apart = points[:, None] - points[None, :]
        lengths = np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        targets = points[None, :] + apart * (wanted / lengths)[:, :, None]
        points = (points + (targets * shares).sum(axis=1)) / 2
    return points


def _graph_distances(nearest: Nearest) -> Points:
    """Shortest-path distances in the graph of each paper's nearest neighbours."""
    count = len(nearest.rows)
    papers, places = np.nonzero(nearest.cosines[:, :STRESS_NEIGHBOURS])
    cosines = nearest.cosines[papers, places]
    distances: Points = np.full((count, count), UNRELATED)
    # Abstracts share few words, so steps are measured against the closest pair.
    distances[papers, nearest.rows[papers, places]] = 1.2 - np.sqrt(cosines / cosines.max(initial=0))
    distances = np.minimum(distances, distances.T)
    for between in range(count):
        distances = np.minimum(distances, distances[:, between, None] + distances[between])
    return distances


def _by_tsne(nearest: Nearest) -> Points:
    count, width = nearest.rows.shape
    rows = nearest.rows.copy()
    # A paper with too few neighbours gets unrelated ones, each its own, or all would gather round the first.
    for paper in np.flatnonzero(nearest.cosines[:, -1] == 0).tolist():
        known = rows[paper, nearest.cosines[paper] > 0].tolist()
        following = ((paper + step) % count for step in range(1, width + 1))
        rows[paper] = [*known, *(row for row in following if row not in known)][:width]
    return _spread(embed(rows, 1 - nearest.cosines, _sunflower(count) * 1e-4))


def _spread(points: Points) -> Points:
    """Papers on one spot are set round it, so that each can be tapped."""
    gap = SPOT * np.ptp(points, axis=0).max() / np.sqrt(len(points))
    _, spots, sizes = np.unique(np.rint(points / gap), axis=0, return_inverse=True, return_counts=True)
    for rows in np.split(spots.argsort(kind="stable"), sizes.cumsum()[:-1]):
        if len(rows) > 1:
            points[rows] = points[rows].mean(axis=0) + _sunflower(len(rows)) * gap * np.sqrt(len(rows)) / 2
    return points
