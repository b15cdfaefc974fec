"""How many other people a name is likely to fit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from paperportal.text.lexicon import COMMON_FAMILIES

# One syllable of a romanised Chinese, Korean or Vietnamese name. Such names are built from few syllables, so
# that one letter, or one syllable more, makes another name.
SYLLABLE = re.compile(
    r"(?:[zcstkpn]h|ng|t[rs]|hs|[b-df-hj-np-tv-z])?[yw]?(?:[aeiou]{1,3}|v)(?:n[gh]|[nkmh])?|park|ng|nguyen|ahn"
)

_UNSEEN = 0.3  # added to each count: a name that nobody else in the listing has is still somebody's
_COMMON_FLOOR = 3.0  # the fewest other bearers that a common family name is taken to have
_SYLLABLE_FLOOR = 0.02  # the fewest namesakes of a common family name with a one-syllable given name
_INITIAL_SHARE = 1 / 15  # of people with any one of the usual initials
_UNSEEN_PEOPLE = 300


@lru_cache(maxsize=1 << 16)
def is_syllabic(family: str) -> bool:
    """Whether this family name goes with given names in which every letter counts."""
    return SYLLABLE.fullmatch(family) is not None


class Rarity:
    """Counts the distinct names of a catalogue, as (given name, family name)."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        distinct = set(names)
        full = [name for name in distinct if len(name[0]) > 1]
        if len(full) < len(distinct):
            # "K. Orr" beside "Kim Orr" is no sign of a second person.
            distinct -= {(given[0], family) for given, family in full}
        self._families = Counter([family for _, family in distinct])
        # Given and family names are not independent, so those of syllabic families are counted apart.
        syllabic = set(filter(is_syllabic, self._families))
        eastern = [given for given, family in full if family in syllabic]
        other = [given for given, family in full if family not in syllabic]
        self._givens = (Counter(other), Counter(eastern))
        self._totals = (len(other) + _UNSEEN_PEOPLE, len(eastern) + _UNSEEN_PEOPLE)

    def family_count(self, family: str) -> float:
        """How many other people have this family name."""
        others = self._families.get(family, 1) - 1 + _UNSEEN
        return max(others, _COMMON_FLOOR) if family in COMMON_FAMILIES else others

    def given_count(self, word: str) -> int:
        """How many people have this given name."""
        return self._givens[0][word] + self._givens[1][word]

    def namesakes(self, given: str, family: str) -> float:
        """How many other people are expected to share this given name, or initial, and family name."""
        bearers = 0 if given else self._families[family] - 1 + self.given_count(family)
        if not given and (bearers > 0 or family in COMMON_FAMILIES):
            # "Wang" alone fits all who bear it. "Mausam", which nobody else has, is a whole name.
            return max(bearers, self.family_count(family))
        if len(given) == 1:
            return self.family_count(family) * _INITIAL_SHARE
        syllabic = is_syllabic(family)
        share = (self._givens[syllabic].get(given, 1) - 1 + _UNSEEN) / self._totals[syllabic]
        expected = self.family_count(family) * share
        if expected < _SYLLABLE_FLOOR and family in COMMON_FAMILIES and SYLLABLE.fullmatch(given):
            return _SYLLABLE_FLOOR
        return expected
