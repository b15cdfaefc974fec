"""The papers most like each paper.

Comparing all pairs is quadratic. Instead a paper's top terms are looked up in an inverted index of each
term's top papers, and only the best candidates are compared in full, so the cost of one paper is bounded.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperportal.analysis.vectors import UNIT, Matrix, paper_vectors
from paperportal.search.corpus import Corpus

# On benchmarks/related.py, a search that takes five times as long gains about one point.
QUERY_TERMS = 24
PAPERS_PER_TERM = 100
CANDIDATES = 18
# In samples of 8 to 200 papers of ICML 2026, pairs below this shared a topic little more than by chance.
MIN_COSINE = 0.07
BLOCK = 256  # papers at a time, which bounds the memory

Integers = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Nearest:
    """For each paper asked about, rows of other papers, best first. A cosine of 0 marks an empty place."""

    rows: Integers
    cosines: NDArray[np.float64]


class NeighbourIndex:
    """A corpus made ready for asking which papers are alike."""

    def __init__(self, corpus: Corpus) -> None:
        self.vectors = paper_vectors(corpus)
        self._postings = _heaviest(self.vectors.T.tocsr(), PAPERS_PER_TERM)

    def neighbours(self, row: int, count: int = 5) -> tuple[int, ...]:
        """One paper's entry of `related_papers`."""
        return _alike(self.nearest(range(row, row + 1), count))[0]

    def nearest(self, papers: range, count: int) -> Nearest:
        """The `count` nearest of each of `papers`, however far they are."""
        rows = np.zeros((len(papers), count), dtype=np.int64)
        products = np.zeros_like(rows)
        for first in range(0, len(papers), BLOCK):
            place = slice(first, first + BLOCK)
            rows[place], products[place] = self._block(papers[place], count)
        return Nearest(rows, products / UNIT**2)

    def _block(self, papers: range, count: int) -> tuple[Integers, Integers]:
        vectors = self.vectors[papers.start : papers.stop]
        rough = _heaviest(vectors, QUERY_TERMS) @ self._postings
        rough.data[rough.indices == np.repeat(papers, np.diff(rough.indptr))] = 0
        candidates, scores = _best(rough, max(CANDIDATES, count))
        asking, place = np.nonzero(scores)
        others = candidates[asking, place]
        exact = vectors[asking].multiply(self.vectors[others]) @ np.ones(vectors.shape[1], dtype=np.int32)
        return _best(sparse.csr_matrix((exact, (asking, others)), shape=rough.shape), count)


def related_papers(corpus: Corpus, count: int = 5) -> list[tuple[int, ...]]:
    """For each paper the rows of at most `count` others, most alike first."""
    similarity = NeighbourIndex(corpus)
    return _alike(similarity.nearest(range(similarity.vectors.shape[0]), count))


def _alike(nearest: Nearest) -> list[tuple[int, ...]]:
    kept = (nearest.cosines >= MIN_COSINE).sum(axis=1).tolist()
    return [tuple(rows[:count]) for rows, count in zip(nearest.rows.tolist(), kept, strict=True)]


def _keys(matrix: Matrix) -> Integers:
    """A sort key for each entry: greater values first, and among equal values the earlier column."""
    keys: Integers = matrix.indices - (matrix.data.astype(np.int64) << 32)
    return keys


def _best(matrix: Matrix, count: int) -> tuple[Integers, Integers]:
    """The columns and values of each row's greatest entries, in order, padded with zeros."""
    lengths = np.diff(matrix.indptr)
    table = np.zeros((len(lengths), max(count, lengths.max())), dtype=np.int64)
    table[np.arange(table.shape[1]) < lengths[:, None]] = _keys(matrix)
    table.partition(count - 1, axis=1)
    keys = np.sort(table[:, :count], axis=1)
    return keys & 0xFFFFFFFF, -(keys >> 32)


def _heaviest(matrix: Matrix, count: int) -> Matrix:
    """The matrix with only the `count` greatest entries of each row."""
    keys, pruned = _keys(matrix), matrix.copy()
    for row in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        start, stop = matrix.indptr[row : row + 2]
        pruned.data[start + keys[start:stop].argpartition(count)[count:]] = 0
    pruned.eliminate_zeros()
    return pruned
