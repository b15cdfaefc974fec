"""Coordinates on a plane at which similar papers lie close together."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperportal.analysis.related import Nearest
from paperportal.analysis.vectors import Matrix

Points = NDArray[np.float64]

# t-SNE wants three neighbours for each unit of perplexity, and one to spare.
PERPLEXITY = 8
NEIGHBOURS = 3 * PERPLEXITY + 2
# Below this many papers there are no clumps for t-SNE to find, and importing it outlasts the whole build.
FEWEST_FOR_TSNE = 80
# The coarsest approximation and few steps: on ICML 2026, finer ones kept topics together no better.
TSNE_STEPS = 400
TSNE_ANGLE = 1.0
STRESS_STEPS = 200
# In samples of 30 papers, steps to two neighbours kept 53% of the nearest three; direct distances kept 27%.
STRESS_NEIGHBOURS = 2
UNRELATED = 4.0  # a step is between 0.2 and 1.2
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
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    tsne = TSNE(
        perplexity=PERPLEXITY,
        metric="precomputed",
        init=_sunflower(len(nearest.rows)).astype(np.float32) * 1e-4,
        max_iter=TSNE_STEPS,
        angle=TSNE_ANGLE,
    )
    # Threads add their sums in any order, and t-SNE turns the last digit into another map.
    with threadpool_limits(1):
        return np.asarray(tsne.fit_transform(_distances(nearest)), dtype=np.float64)


def _distances(nearest: Nearest) -> Matrix:
    """Each paper's distance to its neighbours, padded with unrelated papers where it has too few."""
    count, width = nearest.rows.shape
    rows = nearest.rows.copy()
    for paper in np.flatnonzero(nearest.cosines[:, -1] == 0).tolist():
        known = rows[paper, nearest.cosines[paper] > 0].tolist()
        following = ((paper + step) % count for step in range(1, width + 1))
        rows[paper] = [*known, *(row for row in following if row not in known)][:width]
    distances = np.maximum(1 - nearest.cosines, 1e-3)
    return sparse.csr_matrix((distances.ravel(), rows.ravel(), np.arange(count + 1) * width), (count, count))
