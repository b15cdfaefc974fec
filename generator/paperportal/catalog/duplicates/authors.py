"""How far two author lists agree, whatever their order, abbreviations and typos."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from rapidfuzz import fuzz

from paperportal.model import Author
from paperportal.text.folding import words

# In lists of hundreds of authors, the first few decide as well as all would.
_MAX_AUTHORS = 30
# Per cent of letters: one typo in five.
_MIN_RATIO = 80
# "J.-M.", "JM", and "Jm" from a source in lower case.
_INITIALS = re.compile(r"(?:[A-ZÀ-Þ][. -]*){1,5}|[A-Z][b-df-hj-np-tv-xz]{1,4}")


class Overlap(IntEnum):
    NONE = 0
    UNKNOWN = 1  # a list is missing
    SOME = 2
    MOST = 3  # half or more of the shorter list
    ALL = 4  # the same people, give or take one in four


class AuthorKey(NamedTuple):
    """What is compared of one name."""

    family: str  # its last word
    given: str  # the other words, run together
    initials: frozenset[str]
    words: frozenset[str]


def author_keys(authors: Sequence[Author]) -> tuple[AuthorKey, ...]:
    found = []
    for author in authors[:_MAX_AUTHORS]:
        parts = words(f"{author.name.given} {author.name.family}")
        if parts:
            *given, family = parts
            # "JM Smith" has two initials, and a short word may be such a run.
            initials = "".join(word if len(word) <= 3 else word[0] for word in given)
            found.append(AuthorKey(family, "".join(given), frozenset(initials), frozenset(parts)))
    return tuple(found)


def abbreviated(authors: Sequence[Author]) -> bool:
    """Whether the list gives initials for given names, as reference lists do."""
    first = authors[:4]
    return 2 * sum(bool(_INITIALS.fullmatch(author.name.given)) for author in first) >= len(first) > 0


def compare_authors(left: Sequence[AuthorKey], right: Sequence[AuthorKey]) -> tuple[Overlap, str]:
    """The overlap, and its description for the review."""
    if not left or not right:
        return Overlap.UNKNOWN, "no authors to compare"
    if left == right:
        return Overlap.ALL, "same authors"
    fewer, more = sorted((len(left), len(right)))
    equal = set(left) & set(right)
    rest = [name for name in left if name not in equal], [name for name in right if name not in equal]
    alike = [pair for pair in product(*rest) if _alike(*pair)]
    shared = fewer - min(map(len, rest)) + min(len({a for a, _ in alike}), len({b for _, b in alike}))
    if not shared:
        if _all_swapped(left, right) or _all_swapped(right, left):
            return Overlap.SOME, "authors agree if given and family names are swapped"
        return Overlap.NONE, "no author in common"
    wording = "same authors" if shared == more else f"{shared} of {more} authors in common"
    if shared >= 0.75 * more:
        return Overlap.ALL, wording
    return Overlap.MOST if 2 * shared >= fewer else Overlap.SOME, wording


def _alike(one: AuthorKey, other: AuthorKey) -> bool:
    if one.words == other.words:
        return True
    if one.family == other.family:
        return _given_names_fit(one, other)
    for name, rest in ((one, other), (other, one)):
        # Swapped, double-barrelled, or run together with an initial.
        if len(name.family) >= 4 and name.family in rest.given + rest.family:
            return True
        if len(name.family) == 3 and len(rest.given) <= 3 and rest.family[:-1] == name.family:
            return True
        if len(name.family) >= 2 and name.family in rest.words and len(rest.words) > 2:
            return True
    return min(len(one.family), len(other.family)) >= 4 and fuzz.ratio(one.family, other.family) >= _MIN_RATIO


def _all_swapped(names: Sequence[AuthorKey], others: Sequence[AuthorKey]) -> bool:
    """Whether given and family names were swapped before abbreviating: "H. Jiawei" for "J. Han"."""
    short = [other for other in others if len(other.given) <= 3]
    return all(
        len(name.given) <= 3
        and any(name.family[0] in other.initials and other.family[0] in name.initials for other in short)
        for name in names
    )


def _given_names_fit(one: AuthorKey, other: AuthorKey) -> bool:
    """Short family names are shared by millions, so there the given names must agree too."""
    if not one.given or not other.given:
        return True
    if min(len(one.given), len(other.given)) <= 3:
        return len(one.family) > 5 or not one.initials.isdisjoint(other.initials)
    if len(one.family) > 5 and not one.initials.isdisjoint(other.initials):
        return True
    return len(one.words & other.words) > 1 or fuzz.partial_ratio(one.given, other.given) >= _MIN_RATIO
