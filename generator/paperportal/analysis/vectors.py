"""Papers as weighted terms: what related papers and the map both compare."""

from __future__ import annotations

import numpy as np

from paperportal.analysis.filler import FILLER
from paperportal.search.corpus import Corpus
from paperportal.search.sparse import Sparse, stacked

# A term gains little by being rarer than this share of the papers: such terms are mostly names of methods
# and accidents of wording, which say less of the subject (benchmarks/related.py).
RAREST_SHARE = 0.005
# Rarity counts in steps, so that most edits of one paper leave the vectors of all others as they are.
RARITY_STEP = 0.25

# The length of every paper's vector. Weights are whole numbers, so that sums are exact and every
# processor ranks alike; the product of two vectors, at most UNIT², still fits 32 bits.
UNIT = 2**14


def paper_vectors(corpus: Corpus) -> tuple[Sparse, int]:
    """TF-IDF rows of length UNIT and their width, less the terms of only one paper, which match nothing."""
    papers = len(corpus.counts)
    paper_counts = np.zeros(len(corpus.terms), dtype=np.int64)
    np.add.at(paper_counts, corpus.counts.columns, 1)
    rarity = 1 + np.log((papers + 1) / (paper_counts + RAREST_SHARE * papers))
    rarity = np.rint(rarity / RARITY_STEP) * RARITY_STEP
    rarity[np.array([term in FILLER or len(term) == 1 for term in corpus.terms], dtype=bool)] = 0
    is_shared = (paper_counts > 1) & (rarity > 0)
    column = is_shared.cumsum() - 1
    damped = 1 + np.log(np.arange(corpus.counts.values.max(initial=0) + 1).clip(min=1))

    def weighed(counts: Sparse) -> Sparse:
        weights = damped.take(counts.values) * rarity.take(counts.columns)
        norms = np.sqrt(np.bincount(counts.rows, weights * weights, minlength=len(counts)))
        weights *= (UNIT / np.where(norms, norms, 1)).repeat(counts.lengths)
        vectors = Sparse(counts.starts, column.take(counts.columns), np.rint(weights))
        return vectors.where(is_shared.take(counts.columns))

    return stacked(weighed(part) for _, part in corpus.counts.blocks()), int(is_shared.sum())
