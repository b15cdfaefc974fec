"""Finds the pairs of spellings worth comparing, by look-ups rather than by trying all pairs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from paperportal.catalog.people.likeness import TYPO, Likeness, compare, formal_names
from paperportal.catalog.people.rarity import COMMON_FAMILIES, Rarity
from paperportal.catalog.people.spellings import Spelling

# Slips and unlisted short forms are looked for only among this few names. In a larger crowd, names that
# differ by a letter are mostly different people's.
_SMALL_CROWD = 6
_LONGEST_NAME = 6  # words; more is a byline that was not split
_SLIP_FAMILY = 5

Index = dict[tuple[str, str], list[int]]


def compatible_pairs(spellings: Sequence[Spelling], rarity: Rarity) -> dict[tuple[int, int], Likeness]:
    """The pairs of different spellings that can name one person, lower index first, in order."""
    found = {}
    for left, right in sorted({(min(pair), max(pair)) for pair in _candidates(spellings)}):
        one, other = spellings[left], spellings[right]
        likeness = compare(one, other) if left != right else None
        if likeness and not (TYPO in likeness.changes and _both_real(one, other, rarity)):
            found[left, right] = likeness
    return found


def _both_real(one: Spelling, other: Spelling, rarity: Rarity) -> bool:
    """Whether other people bear both forms, as with Hiroshi and Hitoshi."""
    if one.parts[-1] != other.parts[-1]:
        return min(rarity.bearers(one.parts[-1]), rarity.bearers(other.parts[-1])) > 1
    return min(rarity.given_to(one.parts[0]), rarity.given_to(other.parts[0])) > 1 and rarity.bearers(one.parts[-1]) > 2


def _candidates(spellings: Sequence[Spelling]) -> Iterator[tuple[int, int]]:
    by_name: Index = {}
    by_initial: Index = {}
    by_end: Index = {}  # of the family name: a slip leaves its start or its end alone
    for number, spelling in enumerate(spellings):
        first, family = spelling.parts[0], spelling.parts[-1]
        by_name.setdefault((first, family), []).append(number)
        by_initial.setdefault((first[0], family), []).append(number)
        if len(family) >= _SLIP_FAMILY and len(first) > 1 and family not in COMMON_FAMILIES:
            by_end.setdefault((first, family[:3]), []).append(number)
            by_end.setdefault((first, family[-3:]), []).append(number)
    for group in by_name.values():
        if len(group) > 1:
            yield from combinations(group, 2)
    for index in (by_initial, by_end):
        for (_, family), group in index.items():
            if 1 < len(group) <= _SMALL_CROWD and family not in COMMON_FAMILIES:
                yield from combinations(group, 2)
    nicknames = formal_names() if len(by_initial) > len({family for _, family in by_initial}) else {}
    for number, spelling in enumerate(spellings):
        first, family = spelling.parts[0], spelling.parts[-1]
        if len(first) == 1:
            yield from ((number, other) for other in by_initial[first, family])
        if len(first) == 1 and spelling.roman:
            yield from ((number, other) for other in by_initial.get((spelling.roman[0], spelling.roman[-1]), ()))
        keys = [(family, first)] if spelling[3:] == _PLAIN and len(spelling.parts) == 2 else _keys(spelling)
        if first in nicknames:
            keys += [(formal, family) for formal in nicknames[first]]
        for key in keys:
            if key in by_name:
                yield from ((number, other) for other in by_name[key])


_PLAIN = Spelling("", ())[3:]


def _keys(spelling: Spelling) -> list[tuple[str, str]]:
    """The first and last words that a shorter, reordered or respelt form of this name would have."""
    keys = [(spelling.native, spelling.native), (spelling.aside, spelling.parts[-1])]
    for parts in filter(None, (spelling.parts, spelling.roman)):
        if len(parts) <= _LONGEST_NAME:
            keys += permutations(parts, 2)
            keys += [(parts[0][0], part) for part in parts[1:]]
        given, whole = "".join(parts[:-1]), "".join(parts)
        keys += [(given, parts[-1]), (parts[-1], given), (parts[0], "".join(parts[-2:])), (whole, whole)]
    return keys
