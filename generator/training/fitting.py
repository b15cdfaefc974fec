"""Fits the kinds of words by logistic regression, and the network as a conditional random field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from paperportal.readers.pages.labeller.features import GROUPS, MEASURES, Integers
from paperportal.readers.pages.labeller.grammar import IMPOSSIBLE, State, marginals
from paperportal.readers.pages.labeller.network import LAYERS, Peers, activations, feature_rows
from paperportal.readers.pages.labeller.words import BUCKETS, KINDS, Floats, letter_runs, spelt_words
from training.languages import LOCALES
from training.material import Material

Sparse = Any  # SciPy has no types of its own
WIDTH = 64
_BATCH = 900  # phrases
_WINDOW = 30  # a batch is decoded in stretches of so many phrases, side by side
_RATE = 0.003
_DROPPED = 0.12  # the share of features hidden at each step, so that none is leant on alone
_DECAY = 0.03


@dataclass(frozen=True, slots=True)
class Encoded:
    features: Sparse
    measures: Floats
    groups: Integers
    right: NDArray[np.bool_]


class _SparsePeers(Peers):
    """Averages by sparse matrices, which is quicker, and which gradients can pass back through."""

    def __init__(self, groups: Integers) -> None:
        super().__init__(groups)
        self.matrices: dict[str, Sparse] = {}
        for name, members in self.members.items():
            sizes = np.bincount(members).astype(np.float32)
            self.matrices[name] = sparse.csr_array(
                (1 / sizes[members], (members, np.arange(len(groups)))), shape=(len(sizes) + 2, len(groups))
            )

    def means(self, name: str, values: Floats) -> Floats:
        means: Floats = self.matrices[name] @ values
        return means


def feature_matrix(names: list[list[str]], vocabulary: Mapping[str, int]) -> Sparse:
    return _ones(feature_rows(names, vocabulary), len(vocabulary))


def _ones(rows: list[list[int]], width: int) -> Sparse:
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


def fit_words(material: Material) -> Floats:
    papers = [paper for each in material.papers.values() for paper in each]
    cited = [piece.text for pieces in material.citations for piece in pieces if piece.field == "authors"]
    texts = {
        "name": {" ".join(name) for paper in papers for name in paper.names} | {*cited},
        "title": {paper.title for paper in papers} | {text[:300] for text in material.abstracts},
        "venue": {
            *material.venues,
            *(paper.venue for locale in LOCALES for paper in material.papers[locale]),
        },
        "place": set(material.places),
    }
    rows, kinds, weights = [], [], []
    for kind, name in enumerate(KINDS):
        counts = Counter(word for text in sorted(texts[name]) for word in spelt_words(text))
        share = 1.0 if name in ("name", "title") else 0.3
        rows += [letter_runs(word) for word in counts]
        kinds += [kind] * len(counts)
        own = np.array(list(counts.values())) ** 0.7
        weights += list(own * share * 100_000 / own.sum())
    matrix = _ones(rows, BUCKETS)
    model = LogisticRegression(C=0.15, fit_intercept=False, tol=2e-4, max_iter=200)
    return np.ascontiguousarray(model.fit(matrix, kinds, sample_weight=weights).coef_.T, np.float32)


def fit_network(pages: list[Encoded], epochs: int, seed: int) -> dict[str, Floats]:
    """AdamW, with a rate that falls to nothing."""
    chance = np.random.default_rng(seed)
    weights = _initial(pages[0].features.shape[1], chance)
    mean, square = ({name: np.zeros_like(value) for name, value in weights.items()} for _ in range(2))
    total, seen, step = epochs * sum(len(page.right) for page in pages), 0, 0
    for epoch in range(epochs):
        doubts = []
        for batch in _batches(pages, chance):
            gradients, doubt = _gradients(batch, weights)
            doubts.append(doubt)
            step, seen = step + 1, seen + len(batch.right)
            rate = _RATE * min(step / 100, 1 - seen / total)
            for name, gradient in gradients.items():
                mean[name] += 0.1 * (gradient - mean[name])
                square[name] += 0.01 * (gradient * gradient - square[name])
                weights[name] -= rate * (mean[name] / (np.sqrt(square[name]) + 1e-6) + _DECAY * weights[name])
        print(f"epoch {epoch + 1}: {np.mean(doubts):.2%} of the probability is on wrong states", flush=True)
    return weights


def _initial(features: int, chance: np.random.Generator) -> dict[str, Floats]:
    scales: dict[str, tuple[tuple[int, ...], float]] = {
        "features": ((features, WIDTH), 0.05),
        "measures": ((MEASURES, WIDTH), 0.2),
    }
    scales |= {"scores": ((WIDTH, len(State)), 0.05), "transitions": ((2, len(State), len(State)), 0.01)}
    for number, views in enumerate(LAYERS):
        inputs = WIDTH * (len(views) + 1)
        scales |= {
            f"layer{number}": ((inputs, WIDTH), 0.6 / inputs**0.5),
            f"bias{number}": ((1, WIDTH), 0.01),
        }
    return {
        name: chance.normal(0, scale, shape).astype(np.float32) for name, (shape, scale) in scales.items()
    }


def _batches(pages: list[Encoded], chance: np.random.Generator) -> Iterator[Encoded]:
    own: list[Encoded] = []
    for index in chance.permutation(len(pages)):
        own.append(pages[index])
        if sum(len(page.right) for page in own) < _BATCH:
            continue
        features = sparse.vstack([page.features for page in own], format="csr")
        features.data = (chance.random(features.nnz) > _DROPPED).astype(np.float32) / (1 - _DROPPED)
        firsts = np.cumsum(
            [np.zeros(len(GROUPS), int), *(page.groups.max(axis=0) + 1 for page in own)], axis=0
        )
        groups = np.vstack([page.groups + first for page, first in zip(own, firsts, strict=False)])
        yield Encoded(
            features,
            np.vstack([page.measures for page in own]),
            groups,
            np.vstack([page.right for page in own]),
        )
        own = []


def _gradients(batch: Encoded, weights: dict[str, Floats]) -> tuple[dict[str, Floats], float]:
    """Of the negative log probability of all the sequences of states that agree with what is known."""
    peers, count = _SparsePeers(batch.groups), len(batch.right)
    *values, scores = activations(batch.features @ weights["features"], batch.measures, peers, weights)

    breaks = np.pad(peers.breaks, (0, -count % _WINDOW)).reshape(-1, _WINDOW).T

    def decoded(rows: Floats) -> tuple[Floats, Floats]:
        windows = np.pad(rows, ((0, -count % _WINDOW), (0, 0))).reshape(-1, _WINDOW, len(State))
        chances, pairs = marginals(
            np.ascontiguousarray(windows.swapaxes(0, 1)), weights["transitions"], breaks
        )
        return chances.swapaxes(0, 1).reshape(-1, len(State))[:count], pairs

    free, free_pairs = decoded(scores)
    held, held_pairs = decoded(np.where(batch.right, scores, scores.min() + IMPOSSIBLE))
    error = (free - held) / _BATCH
    gradients = {"transitions": (free_pairs - held_pairs) / _BATCH, "scores": values[-1].T @ error}
    error = error @ weights["scores"].T
    for number, views in reversed(list(enumerate(LAYERS))):
        active = error * (values[number + 1] > values[number])
        gradients[f"layer{number}"] = peers.heard(values[number], views).T @ active
        gradients[f"bias{number}"] = active.sum(axis=0, keepdims=True)
        own, *others = (active @ part.T for part in np.split(weights[f"layer{number}"], len(views) + 1))
        error = error + own
        for (name, step), part in zip(views, others, strict=True):
            means = peers.matrices[name]
            sums = (
                sparse.csr_array((np.ones_like(means.data), means.indices, means.indptr), means.shape) @ part
            )
            error += means.T @ np.roll(sums, step, axis=0)
    error *= values[0] > 0
    gradients |= {"features": batch.features.T @ error, "measures": batch.measures.T @ error}
    return gradients, float((free * ~batch.right).sum() / count)
