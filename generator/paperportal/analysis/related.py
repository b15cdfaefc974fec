"""The papers most like each paper.

Comparing all pairs is quadratic. Instead a paper's top terms are looked up in an inverted index of each
term's top papers, and only the best candidates are compared in full, so the cost of one paper is bounded.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paperportal.analysis.vectors import UNIT, paper_vectors
from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.search.corpus import Corpus
from paperportal.search.sparse import Sparse, Whole, running_total

# On benchmarks/related.py, a search that takes five times as long gains about one point.
QUERY_TERMS = 24
PAPERS_PER_TERM = 100
CANDIDATES = 18
# In samples of 8 to 200 papers of ICML 2026, pairs below this shared a topic little more than by chance.
MIN_COSINE = 0.07
BLOCK = 32  # papers at a time, whose work stays in the processor's cache

Integers = NDArray[np.int64]
_LOW_HALF = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Nearest:
    """For each paper asked about, rows of other papers, best first. A cosine of 0 marks an empty place."""

    rows: Integers
    cosines: NDArray[np.float64]


class NeighbourIndex:
    """A corpus made ready for asking which papers are alike."""

    def __init__(self, corpus: Corpus) -> None:
        self._vectors, self._terms = paper_vectors(corpus)
        self._papers, self._weights = _heaviest_papers(self._vectors, self._terms)

    def neighbours(self, row: int, count: int = 5) -> tuple[int, ...]:
        """One paper's entry of `related_papers`."""
        return _alike(self.nearest([row], count))[0]

    def hashes(self) -> list[int]:
        """For each paper, of all that decides its nearest: its vector, and those that its terms propose."""
        own = np.zeros(len(self._vectors), dtype=np.int64)
        for first, part in self._vectors.blocks():
            own[first : first + len(part)] = part.sums(
                _mixed(part.columns.astype(np.int64) << 32 | part.values)
            )
        own = _mixed(own + (np.arange(len(own)) + (len(own) << 32)))
        proposed = _mixed((own[self._papers] * (self._weights > 0)).sum(axis=1))
        for first in range(0, len(own) if self._terms else 0, BLOCK * 8):
            terms, weights = _top_terms(self._vectors.span(first, first + BLOCK * 8))
            own[first : first + len(terms)] += (proposed[terms] * (weights > 0)).sum(axis=1)
        hashes: list[int] = own.tolist()
        return hashes

    def nearest(self, papers: Sequence[int], count: int) -> Nearest:
        """The `count` nearest of each of `papers`, however far they are."""
        rows = np.zeros((len(papers), count), dtype=np.int64)
        products = np.zeros_like(rows)
        spread = np.zeros((BLOCK, self._terms), dtype=np.uint16)
        for first in range(0, len(papers) if self._terms else 0, BLOCK):
            place = slice(first, first + BLOCK)
            vectors = self._vectors.take(np.array(papers[place]))
            candidates, scores = self._candidates(vectors, papers[place], max(CANDIDATES, count))
            exact = self._products(vectors, candidates, spread) * (scores > 0)
            rows[place], products[place] = _best(exact << 32 | candidates ^ _LOW_HALF, count, 32)
        return Nearest(rows, products / UNIT**2)

    def _candidates(self, vectors: Sparse, papers: Sequence[int], count: int) -> tuple[Whole, Whole]:
        """The papers that the top terms of each vector propose most strongly, with their rough products.

        A paper's row and a rough product share 32 bits, since such keys sort twice as fast as longer ones.
        """
        row_bits = len(self._vectors).bit_length()
        score_bits = 32 - row_bits
        terms, weights = _top_terms(vectors)
        scores = self._weights[terms] * weights.astype(np.uint32)[:, :, None]
        scores >>= max(0, (UNIT**2).bit_length() - score_bits)
        keys = (self._papers[terms] << score_bits | scores).reshape(len(vectors), -1)
        keys.sort()
        # Now the shares of one paper stand together. Their sum goes in the place of the last.
        others = (keys >> score_bits).ravel()
        is_last = np.ones(keys.shape, dtype=bool)
        np.not_equal(others[1:], others[:-1], out=is_last.ravel()[:-1])
        is_last[:, -1] = True
        lasts = np.flatnonzero(is_last)
        totals = (keys & (1 << score_bits) - 1).cumsum(dtype=np.uint32).take(lasts)
        totals[1:] -= totals[:-1].copy()
        sums = np.zeros_like(keys)
        sums.ravel()[lasts] = totals
        others = others.reshape(keys.shape)
        sums[others == np.array(papers, dtype=np.uint32)[:, None]] = 0
        return _best(sums << row_bits | others ^ (1 << row_bits) - 1, count, row_bits)

    def _products(self, vectors: Sparse, candidates: Whole, spread: Whole) -> Whole:
        """Of each vector with its candidates. `spread` lends room for the vectors in full, and stays 0."""
        places = vectors.rows, vectors.columns
        spread[places] = vectors.values
        others = self._vectors.take(candidates.ravel())
        lengths = np.diff(others.starts[:: candidates.shape[1]])
        own = spread.take((np.arange(len(vectors)) * self._terms).repeat(lengths) + others.columns)
        spread[places] = 0
        return others.sums(own.astype(np.int32) * others.values).reshape(candidates.shape)


def related_papers(corpus: Corpus, count: int = 5, memory: Memory = NO_MEMORY) -> list[tuple[int, ...]]:
    """For each paper the rows of at most `count` others, most alike first."""
    index = NeighbourIndex(corpus)
    if memory is NO_MEMORY:
        return _alike(index.nearest(range(len(corpus.counts)), count))
    hashes = index.hashes()

    def by_hash() -> dict[int, tuple[int, ...]]:
        known = memory.last(count) or {}
        rows = [row for row, key in enumerate(hashes) if key not in known]
        new = dict(zip(rows, _alike(index.nearest(rows, count)), strict=True))
        return {key: new[row] if row in new else known[key] for row, key in enumerate(hashes)}

    return [*map(memory.recall(count, hashes, Report(), by_hash).__getitem__, hashes)]


def _alike(nearest: Nearest) -> list[tuple[int, ...]]:
    kept = (nearest.cosines >= MIN_COSINE).sum(axis=1).tolist()
    return [tuple(rows[:count]) for rows, count in zip(nearest.rows.tolist(), kept, strict=True)]


def _top_terms(vectors: Sparse) -> tuple[Whole, Whole]:
    keys = np.zeros((len(vectors), max(QUERY_TERMS, vectors.lengths.max())), dtype=np.int64)
    filled = np.arange(keys.shape[1]) < vectors.lengths[:, None]
    keys[filled] = vectors.values.astype(np.int64) << 32 | vectors.columns.astype(np.int64) ^ _LOW_HALF
    return _best(keys, QUERY_TERMS, 32)


def _mixed(numbers: Whole) -> Whole:
    """SplitMix64's last step, after which each bit depends on all."""
    mixed = numbers.view(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return (mixed ^ mixed >> np.uint64(31)).view(np.int64)


def _best(keys: Whole, count: int, bits: int) -> tuple[Whole, Whole]:
    """The numbers and values of each row's greatest keys, in order, and zeros where there is no value.

    A key is a value and, in its low `bits`, a number with its bits flipped, so that the lesser wins a tie.
    """
    keys.partition(-count)
    best = np.sort(keys[:, -count:])[:, ::-1].astype(np.int64)
    values = best >> bits
    return (~best & (1 << bits) - 1) * (values > 0), values


def _heaviest_papers(vectors: Sparse, terms: int) -> tuple[Whole, Whole]:
    """For each term, the papers in which it weighs most and its weights there, padded with zeros."""
    row_bits, weight_bits = len(vectors).bit_length(), UNIT.bit_length()
    keys = np.empty(len(vectors.columns), dtype=np.int64)
    for first, part in vectors.blocks():
        own = (part.columns.astype(np.int64) << weight_bits | UNIT - part.values) << row_bits
        keys[vectors.starts[first] :][: len(own)] = own | part.rows + first
    keys.sort()
    starts = keys.searchsorted(np.arange(terms + 1) << weight_bits + row_bits)
    lengths = np.diff(starts).clip(max=PAPERS_PER_TERM)
    kept = running_total(lengths)
    keys = keys[(starts - kept)[:-1].repeat(lengths) + np.arange(kept[-1])]
    filled = np.arange(PAPERS_PER_TERM) < lengths[:, None]
    papers, weights = np.zeros(filled.shape, dtype=np.uint32), np.zeros(filled.shape, dtype=np.uint16)
    papers[filled] = keys & (1 << row_bits) - 1
    weights[filled] = UNIT - (keys >> row_bits & (1 << weight_bits) - 1)
    return papers, weights
