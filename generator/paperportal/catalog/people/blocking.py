"""Blocking: finds the pairs of spellings worth comparing by look-ups, without trying all pairs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, permutations, product

from paperportal.catalog.names.matching import TYPO, NameMatch, compare, formal_names
from paperportal.catalog.names.rarity import Rarity, is_syllabic
from paperportal.catalog.names.spellings import Spelling
from paperportal.text.lexicon import COMMON_FAMILIES

# Typos and unlisted short forms are looked for only in blocks this small. In a larger one, names that differ
# by a letter mostly belong to different people.
_MAX_TYPO_BLOCK = 6
_LONGEST_NAME = 6  # words; more is a byline that was not split
_MIN_TYPO_FAMILY = 5
_ALL_MIDDLES = 27  # no middle name, and each initial

FirstLast = tuple[str, str]  # a name's first and last word


def compatible_pairs(spellings: Sequence[Spelling], rarity: Rarity) -> dict[tuple[int, int], NameMatch]:
    """The pairs of different spellings that can name one person, lower index first, in order."""
    found = {}
    for left, right in sorted({(min(pair), max(pair)) for pair in _candidates(spellings)}):
        one, other = spellings[left], spellings[right]
        match = compare(one, other) if left != right else None
        if match and not (TYPO in match.changes and _both_in_use(one, other, rarity)):
            found[left, right] = match
    return found


def _both_in_use(one: Spelling, other: Spelling, rarity: Rarity) -> bool:
    """Whether other people bear both forms, as with Hiroshi and Hitoshi."""
    if one.parts[-1] != other.parts[-1]:
        return min(rarity.family_count(one.parts[-1]), rarity.family_count(other.parts[-1])) > 1
    return (
        min(rarity.given_count(one.parts[0]), rarity.given_count(other.parts[0])) > 1
        and rarity.family_count(one.parts[-1]) > 2
    )


def _candidates(spellings: Sequence[Spelling]) -> Iterator[tuple[int, int]]:
    by_name: dict[FirstLast, list[int]] = {}
    for number, spelling in enumerate(spellings):
        by_name.setdefault((spelling.parts[0], spelling.parts[-1]), []).append(number)
        if spelling.roman:
            by_name.setdefault((spelling.roman[0], spelling.roman[-1]), []).append(number)
    for group in by_name.values():
        if len(group) > 1:
            group.sort(key=lambda number: (len(spellings[number].key), spellings[number].key))
            yield from _namesakes(group, spellings)
    for one, other in _similar_names(by_name):
        yield from product(by_name[one][:_ALL_MIDDLES], by_name[other])
        yield from product(by_name[one][_ALL_MIDDLES:], by_name[other][:_ALL_MIDDLES])
    for number, spelling in enumerate(spellings):
        if len(spelling.parts) > 2 or spelling.roman or spelling.nickname or spelling.native:
            for key in by_name.keys() & _keys(spelling):
                yield from product((number,), by_name[key][:_ALL_MIDDLES])


def _namesakes(group: Sequence[int], spellings: Sequence[Spelling]) -> Iterator[tuple[int, int]]:
    """`group` has one first and last word, and is sorted by length. Two long forms need one middle name."""
    yield from product(group[:_ALL_MIDDLES], group)
    by_middle: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for number in group[_ALL_MIDDLES:]:
        alike = by_middle[spellings[number].parts[1:2]]
        yield from product(alike[:_ALL_MIDDLES], (number,))
        alike.append(number)


def _similar_names(names: Collection[FirstLast]) -> Iterator[tuple[FirstLast, FirstLast]]:
    """Pairs of first and last words that are swapped, or differ by an initial, a nickname or a typo."""
    givens: defaultdict[str, list[str]] = defaultdict(list)
    families: defaultdict[str, list[str]] = defaultdict(list)
    for first, family in names:
        givens[family].append(first)
        if len(family) >= _MIN_TYPO_FAMILY and len(first) > 1 and family not in COMMON_FAMILIES:
            families[first].append(family)
        if first < family and (family, first) in names:
            yield (first, family), (family, first)
    for family, firsts in givens.items():
        if len(firsts) > 1:
            for one, other in _similar_givens(firsts, family):
                yield (one, family), (other, family)
    for first, lasts in families.items():
        if len(lasts) > 1:
            # One typo leaves either the start or the end of a word intact.
            for one, other in chain(_alike(lasts, slice(3)), _alike(lasts, slice(-3, None))):
                yield (first, one), (first, other)


def _similar_givens(firsts: Sequence[str], family: str) -> Iterator[tuple[str, str]]:
    nicknames, present = formal_names(), set(firsts)
    for first in firsts:
        if len(first) == 1:
            yield from ((first, other) for other in firsts if other[0] == first)
        elif first in nicknames:
            yield from product((first,), nicknames[first] & present)
    if not is_syllabic(family):
        yield from _alike(firsts, slice(1))


def _alike(words: Sequence[str], part: slice) -> Iterator[tuple[str, str]]:
    """The pairs of words that have this part in common."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for word in words:
        groups[word[part]].append(word)
    if len(groups) < len(words):
        for group in groups.values():
            if 1 < len(group) <= _MAX_TYPO_BLOCK:
                yield from combinations(group, 2)


def _keys(spelling: Spelling) -> list[FirstLast]:
    """The first and last words that a shorter, reordered or respelt form of this name would have."""
    keys = [(spelling.native, spelling.native), (spelling.nickname, spelling.parts[-1])]
    for parts in filter(None, (spelling.parts, spelling.roman)):
        if len(parts) <= _LONGEST_NAME:
            keys += permutations(parts, 2)
            keys += [(parts[0][0], part) for part in parts[1:]]
        given, whole = "".join(parts[:-1]), "".join(parts)
        keys += [(given, parts[-1]), (parts[-1], given), (parts[0], "".join(parts[-2:])), (whole, whole)]
    return keys
