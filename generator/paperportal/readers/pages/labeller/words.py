"""How much a word, by its spelling alone, belongs to a name, a title, a venue or an institution.

Only weights of hashed runs of letters are stored, so no name or title can be read back from them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from paperportal.text.folding import fold

Floats = NDArray[np.float32]
KINDS = ("name", "title", "venue", "place")
BUCKETS = 1 << 18
_LETTERS = re.compile(r"[^\W\d_]{2,30}")


def spelt_words(text: str) -> list[str]:
    return _LETTERS.findall(fold(text))


@lru_cache(maxsize=1 << 16)
def letter_runs(word: str) -> list[int]:
    """The buckets of the whole word, of its length, and of its runs of two to five letters."""
    padded = f"<{word}>"
    runs = [padded[at : at + size] for size in (2, 3, 4, 5) for at in range(len(padded) - size + 1)]
    return [
        crc32(run.encode("utf-8", "replace")) % BUCKETS
        for run in (*runs, *(f"{n}{word}" for n in "123"), str(len(word)))
    ]


def word_kinds(words: Sequence[str], weights: Floats) -> Floats:
    """For each word, the probability of each of `KINDS`."""
    if not words:
        return np.zeros((0, len(KINDS)), np.float32)
    runs = [letter_runs(word) for word in words]
    starts = np.cumsum([0, *map(len, runs[:-1])])
    scores = np.add.reduceat(weights[[bucket for each in runs for bucket in each]], starts)
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
