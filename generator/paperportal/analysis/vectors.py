"""Papers as weighted terms: what related papers and the map both compare."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from paperportal.analysis.filler import FILLER
from paperportal.search.corpus import Corpus

Matrix: TypeAlias = Any  # a scipy CSR matrix with one row a paper; scipy ships no types

# How many words of an abstract one word of each field counts for (benchmarks/related.py).
FIELD_WEIGHTS = {"title": 2, "keywords": 2, "abstract": 1}
# A term gains little by being rarer than this share of the papers: such terms are mostly names of methods
# and accidents of wording, which say less of the subject (benchmarks/related.py).
RAREST_SHARE = 0.005

# The length of every paper's vector. Weights are whole numbers, so that sums are exact and every
# processor ranks alike; the product of two vectors, at most UNIT², still fits 32 bits.
UNIT = 2**14


def paper_vectors(corpus: Corpus) -> Matrix:
    """TF-IDF rows of length UNIT, less the terms that only one paper has, which can match nothing."""
    counts = sparse.csr_matrix(
        sum(weight * corpus.counts[field].astype(np.int32) for field, weight in FIELD_WEIGHTS.items())
    )
    is_filler = np.array([term in FILLER or len(term) == 1 for term in corpus.terms], dtype=bool)
    counts.data[is_filler[counts.indices]] = 0
    counts.eliminate_zeros()
    counts.sort_indices()
    papers, terms = counts.shape
    rows = np.repeat(np.arange(papers, dtype=np.int32), np.diff(counts.indptr))
    paper_counts = np.bincount(counts.indices, minlength=terms)
    rarity = 1 + np.log((papers + 1) / (paper_counts + RAREST_SHARE * papers))
    weights = (1 + np.log(counts.data)) * rarity[counts.indices]
    weights *= UNIT / np.sqrt(np.bincount(rows, weights * weights, minlength=papers))[rows]
    weights[paper_counts[counts.indices] < 2] = 0
    counts.data = np.rint(weights).astype(np.int32)
    counts.eliminate_zeros()
    return counts
