"""How alike two abstracts are, and which abstracts are worth comparing with one that has no title."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import LCSseq

from paperportal.catalog.duplicates.titles import SMALL_WORDS
from paperportal.text.folding import words

# Anything shorter is "No abstract available" or a teaser, and proves nothing.
MIN_LENGTH = 100
# Shares of an abstract's words that another has in the same order.
SAME_ABSTRACT = 0.6
REVISED_ABSTRACT = 0.4
OTHER_ABSTRACT = 0.3
_COMPARED_WORDS = 400
_PROBES = 12  # rare words by which an untitled abstract looks for its record
_COMMON = 50  # a word in more abstracts than this leads nowhere
_NEAREST = 3


def abstract_words(abstract: str) -> list[str]:
    return [word for word in words(abstract)[:_COMPARED_WORDS] if word not in SMALL_WORDS]


def abstract_likeness(left: Sequence[str], right: Sequence[str]) -> float:
    """The share of the shorter abstract's words that the other has in the same order.

    A short text finds many of its words in a long one by chance, so only as much of the longer is read as
    a cut-off copy, or a revision, could cover.
    """
    shorter = min(len(left), len(right))
    return LCSseq.similarity(left[: 2 * shorter], right[: 2 * shorter]) / shorter if shorter else 0.0


def nearest_abstracts(abstracts: Mapping[int, str], untitled: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pairs each untitled abstract with those that share most of its rarest words, however reworded."""
    vocabulary = {word for index in untitled for word in abstracts[index].lower().split() if len(word) > 4}
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for index, abstract in abstracts.items():
        for word in vocabulary.intersection(abstract.lower().split()):
            holders[word].append(index)
    for index in untitled:
        own = vocabulary.intersection(abstracts[index].lower().split())
        rare = sorted((len(holders[word]), word) for word in own if 1 < len(holders[word]) <= _COMMON)
        votes = Counter(other for _, word in rare[: _PROBES * 2] for other in holders[word] if other != index)
        ranked = sorted(votes, key=lambda other: (-votes[other], abstracts[other]))
        yield from ((index, other) for other in ranked[:_NEAREST] if votes[other] >= min(3, len(rare)))
