"""How alike two abstracts are."""

from __future__ import annotations

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from paperportal.catalog.duplicates.titles import SMALL_WORDS
from paperportal.text.folding import words

# Anything shorter is "No abstract available" or a teaser, and proves nothing.
MIN_LENGTH = 100
# Shares of an abstract's words that another has in the same order. Among 38,353 machine-learning papers,
# companion papers by one team came to 0.49 at most; the reworded ICML 2026 abstracts keep over 0.8.
SAME_ABSTRACT = 0.6
REVISED_ABSTRACT = 0.5
OTHER_ABSTRACT = 0.3
_COMPARED_WORDS = 400


def abstract_words(abstract: str) -> list[str]:
    return [word for word in words(abstract)[:_COMPARED_WORDS] if word not in SMALL_WORDS]


def abstract_similarity(left: Sequence[str], right: Sequence[str]) -> float:
    """The share of the shorter abstract's words that the other has in the same order.

    A short text finds many of its words in a long one by chance, so only as much of the longer is read as
    a cut-off copy, or a revision, could cover.
    """
    shorter = min(len(left), len(right))
    return LCSseq.similarity(left[: 2 * shorter], right[: 2 * shorter]) / shorter if shorter else 0.0
