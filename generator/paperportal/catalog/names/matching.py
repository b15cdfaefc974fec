"""Whether two spellings can name one person, and at what cost in log odds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from paperportal.catalog.names.rarity import SYLLABLE, is_syllabic
from paperportal.catalog.names.spellings import Spelling
from paperportal.text.lexicon import COMMON_FAMILIES

Parts = tuple[str, ...]


class Change(NamedTuple):
    """One way in which a person's spellings differ. The rarer it is, the more log odds it costs."""

    cost: float
    reason: str


PUNCTUATION = Change(1.5, "the names differ only in spaces or hyphens")  # people keep to one way
BRACKETS = Change(0.0, "the names are the same but for an addition in brackets")
ROMANISED = Change(0.0, "one name is a transliteration or a closed-up form of the other")
INITIAL = Change(0.0, "an initial fits the full name")
MIDDLE = Change(1.0, "one spelling leaves out a middle name")
SUFFIX = Change(1.0, "one spelling has a suffix")
SHORT_FORM = Change(2.0, "one given name is a short form of the other")
GOES_BY = Change(2.0, "one spelling uses the other's second given name")
NICKNAME = Change(3.5, "one given name may be a nickname for the other")
SECOND_FAMILY = Change(4.0, "one spelling leaves out a second family name")
FIRST = Change(5.0, "one spelling leaves out the first given name")
ORDER = Change(4.5, "the same names in another order")
HALF = Change(5.0, "one spelling has only half of a double given name")
TYPO = Change(5.5, "the names differ as a typing slip would")
OTHER_SCRIPT = Change(8.0, "the names differ in their own script")

# Below these lengths one letter tells real names apart: Li and Lu, Jan and Ian, Meier and Maier.
_TYPO_GIVEN = 5
_TYPO_FAMILY = 6
_SHORT_FORM = 3
_FEMININE = re.compile(r"[ae]|i[ae]|in[ae]|ett[ae]")
_SOUNDS = re.compile(r"(.)(?=\1)|(?<=[tk])h")
_SAME_SOUND = str.maketrans("yjwzc", "iivsk")


class NameMatch(NamedTuple):
    """`given` and `family` are what both spellings share, which a namesake would have too."""

    given: str
    family: str
    changes: tuple[Change, ...] = ()

    @property
    def cost(self) -> float:
        return sum(change.cost for change in self.changes)


def compare(left: Spelling, right: Spelling) -> NameMatch | None:
    """None if the spellings contradict each other. The order of the two does not matter."""
    if left.key == right.key:
        return NameMatch(left.given, left.parts[-1])
    if left.suffix and right.suffix and left.suffix != right.suffix:
        return None
    if left.key > right.key:
        left, right = right, left
    if left.native == right.key or right.native == left.key:
        latin = left if left.native else right
        return NameMatch(latin.given, latin.parts[-1], (ROMANISED,))
    best = min(_interpretations(left, right), key=lambda match: match.cost, default=None)
    if best is None:
        return None
    changes = best.changes
    if left.suffix != right.suffix:
        changes += (SUFFIX,)
    if left.native and right.native and left.native != right.native:
        changes += (OTHER_SCRIPT,)
    return NameMatch(best.given, best.family, changes or (BRACKETS,))


@cache
def formal_names() -> Mapping[str, frozenset[str]]:
    """The given names that a nickname can stand for."""
    from nicknames import name_triplets

    found: dict[str, set[str]] = {}
    for formal, relationship, short in name_triplets():
        if relationship == "has_nickname" and len(short) < len(formal):
            found.setdefault(short, set()).add(formal)
    return {short: frozenset(formal) for short, formal in found.items()}


def is_short_form(short: str, full: str, family: str) -> bool:
    """Chris for Christopher. Not Daniel for Daniela, nor Jian for Jianwei, which are other names."""
    if len(full) - len(short) < 2 and short[-1:] not in ("e", "y"):  # but Steve and Dave are
        return False
    if len(short) > _SHORT_FORM and _gendered(short, full):  # but Ann is, for Annette
        return False
    prefix = _SHORT_FORM <= len(short) < len(full) - 1 and full.startswith(short) and not is_syllabic(family)
    if prefix and not (SYLLABLE.fullmatch(short) and SYLLABLE.fullmatch(full, len(short))):
        return True
    return full in formal_names().get(short, ())


def _interpretations(left: Spelling, right: Spelling) -> Iterator[NameMatch]:
    if left.parts == right.parts:
        yield NameMatch(left.given, left.parts[-1])
        return
    if "".join(left.parts) == "".join(right.parts) and _initials(left) == _initials(right):
        yield NameMatch(left.given or right.given, left.parts[-1], (PUNCTUATION,))
        return
    if min(len(left.parts), len(right.parts)) == 1:
        return
    yield from _in_order(left, right)
    for one, other in ((left, right), (right, left)):
        if one.roman:
            for found in _in_order(one._replace(parts=one.roman), other):
                yield found._replace(changes=(*found.changes, ROMANISED))
        if one.nickname and one.nickname == other.parts[0] and one.parts[-1] == other.parts[-1]:
            yield NameMatch(one.nickname, one.parts[-1], (GOES_BY,))
        if reordered := _reordered(one, other):
            yield reordered


def _initials(spelling: Spelling) -> list[str]:
    return [part for part in spelling.parts if len(part) == 1]


def _in_order(left: Spelling, right: Spelling) -> Iterator[NameMatch]:
    """Finds the family name of one spelling in the other, and compares what stands before it."""
    family, other_family = left.parts[-1], right.parts[-1]
    if family == other_family:
        yield from _given_names(left, right, family)
        return
    if left.parts[:-1] == right.parts[:-1] and _is_typo(family, other_family, _TYPO_FAMILY):
        yield NameMatch(left.given, min(family, other_family), (TYPO,))
    for short, long in ((left, right), (right, left)):
        family = short.parts[-1]
        if len(family) > 1 and family in long.parts[1:-1]:
            end = long.parts.index(family, 1) + 1
            # Wei Li Zhang is no Wei Li, and Jean-Paul Orr no Jean Paul.
            if end >= len(short.parts) and end - 1 not in long.hyphens and not is_syllabic(long.parts[-1]):
                for found in _given_names(short, long._replace(parts=long.parts[:end]), family):
                    yield found._replace(changes=(*found.changes, SECOND_FAMILY))


def _given_names(left: Spelling, right: Spelling, family: str) -> Iterator[NameMatch]:
    if found := _from_start(left, right, family, 0):
        yield found
        return
    for short, long in ((left, right), (right, left)):
        if len(long.parts) > len(short.parts) and 1 not in long.hyphens:
            found = _from_start(short, long, family, 1)
            if found and {SHORT_FORM, NICKNAME, TYPO}.isdisjoint(found.changes):
                # Someone who signs "H. Harry" goes by Harry.
                usual = len(long.parts[0]) == 1 and len(long.parts[1]) > 1
                yield found._replace(changes=(*found.changes, GOES_BY if usual else FIRST))


def _from_start(left: Spelling, right: Spelling, family: str, skip: int) -> NameMatch | None:
    """Compares given names word by word, from the first of `left` and from word `skip` of `right`."""
    one, other = left.parts[0], right.parts[skip]
    short, full = (one, other) if (len(one), one) < (len(other), other) else (other, one)
    changes: tuple[Change, ...]
    if one == other:
        changes = ()
    elif len(short) == 1 and full[0] == short:
        changes = (INITIAL,)
    elif is_short_form(short, full, family):
        usual = full.startswith(short[:_SHORT_FORM]) and full in formal_names().get(short, ())
        changes = (SHORT_FORM if usual else NICKNAME,)
    elif _is_typo(short, full, _TYPO_GIVEN) and not (is_syllabic(family) or _gendered(short, full)):
        changes = (TYPO,)
    else:
        return None
    fewer, more, start = left.parts[1:-1], right.parts[skip + 1 : -1], one
    longer = right
    if len(fewer) > len(more):
        fewer, more, start, longer = more, fewer, other, left
    spare = _extra_middle_names(fewer, more)
    if spare is None:
        return None
    if spare and spare[0] == more[0]:
        if len(short) > 1 and len(spare[0]) > 1 and not skip and longer.given != longer.parts[0]:
            if 1 in longer.hyphens and is_syllabic(family):
                return None  # Yu-Xiang is not Yu
            changes, spare = (*changes, HALF), spare[1:]
        elif len(short) == 1 and len(spare[0]) == 1 and spare[0] in start[2:]:
            spare = spare[1:]  # Y. H. for Yunhui
    if spare:
        changes += (MIDDLE,)
    elif fewer != more and not changes:
        changes += (INITIAL,)
    return NameMatch(
        min(left.given, right.given, key=len) if one == other and not skip else short, family, changes
    )


def _extra_middle_names(fewer: Parts, more: Parts) -> Parts | None:
    """The middle names that only one spelling has, or None if each has one that the other lacks."""
    spare, wanted = [], list(fewer)
    for part in more:
        if wanted and _same_middle(part, wanted[0]):
            del wanted[0]
        else:
            spare.append(part)
    return None if wanted else tuple(spare)


def _same_middle(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    return short == full or (full.startswith(short) and (len(short) == 1 or not SYLLABLE.fullmatch(full)))


def _reordered(short: Spelling, long: Spelling) -> NameMatch | None:
    """Family name first, or some of a long name's words in any order."""
    words = short.parts
    if len(words) == 2 and words[0] == long.parts[-1] and words[1] == "".join(long.parts[:-1]):
        changes: tuple[Change, ...] = (ORDER,)
    elif sorted(words) == sorted(long.parts):
        changes = (ORDER,)
    elif min(map(len, words)) > 3 and len(set(words)) > 1 and set(words) < set(long.parts):
        if sorted(words, key=long.parts.index) == list(words) and (
            words[0] == long.parts[0] or words[-1] == long.parts[-1]
        ):
            return None  # in order, so already judged
        changes = (ORDER, MIDDLE)
    else:
        return None
    if len(words) > 2 and all(len(word) == 1 for word in words[:-1]):
        return None  # J. K. Orr is not K. J. Orr
    return NameMatch(words[0], words[-1], changes)


def _is_typo(one: str, other: str, shortest: int) -> bool:
    """One letter wrong, or two transliterations of one sound: Sergey and Sergej, -skii and -sky."""
    if max(len(one), len(other)) < shortest or one in COMMON_FAMILIES or other in COMMON_FAMILIES:
        return False
    one_edit = one[0] == other[0] and OSA.distance(one, other, score_cutoff=1) == 1
    return one_edit or _phonetic_key(one) == _phonetic_key(other)


def _phonetic_key(word: str) -> str:
    return _SOUNDS.sub("", word.replace("ph", "f").replace("ff", "v").translate(_SAME_SOUND))


def _gendered(short: str, full: str) -> bool:
    """Mario and Maria, Christian and Christina, Daniel and Danielle. But Sarah is Sara."""
    if full.startswith(short):
        return bool(_FEMININE.fullmatch(full[len(short) :].removeprefix(short[-1])))
    return len(short) == len(full) and short.endswith("a") != full.endswith("a")
