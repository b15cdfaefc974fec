"""Damaged names, which can be recognised only where another record has the name in the same place."""

from __future__ import annotations

from rapidfuzz import fuzz

from paperportal.catalog.names.matching import compare
from paperportal.catalog.names.rarity import is_syllabic
from paperportal.catalog.names.spellings import Spelling

# Of 100. Giorgos and Georgios, or Striel and Stierl, pass; LeBrun and Leblanc, or Mark and Mike, do not.
_SIMILAR = 70
_SHORTEST = 5


def is_garbled(left: Spelling, right: Spelling) -> bool:
    """Whether two names that do not fit are one name all the same, given that they stand in one place."""
    for one, other in ((left, right), (right, left)):
        whole, turned = "".join(one.parts), other.parts[1:] + other.parts[:1]
        if len(one.parts) == 1 and whole in (other.parts[0], other.parts[-1]):
            return True  # half a name
        if whole in ("".join(turned), "".join(other.parts[-1:] + other.parts[:-1])):
            return True  # QuChunhui
        if len(turned[-1]) > 1 and compare(one, Spelling(" ".join(turned), turned, turned[0])):
            return True  # C. Y. Wu and Wu Ching-yi
    (given, family), (other_given, other_family) = ((one.parts[0], one.parts[-1]) for one in (left, right))
    if (given, family) == (other_given, other_family) or is_syllabic(family) or is_syllabic(other_family):
        return False  # the middle names disagree, or every letter counts
    initial = given[0] == other_given[0] and min(len(given), len(other_given)) == 1
    return (initial or _similar(given, other_given)) and _similar(family, other_family)


def _similar(one: str, other: str) -> bool:
    return one == other or (max(len(one), len(other)) >= _SHORTEST and fuzz.ratio(one, other) >= _SIMILAR)
