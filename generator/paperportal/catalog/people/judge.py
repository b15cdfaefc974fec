"""The log odds that two groups are one person: what their names say, plus what their surroundings say."""

from __future__ import annotations

from collections.abc import Mapping
from math import log
from typing import NamedTuple

from paperportal.catalog.names.matching import ORDER, ROMANISED, SECOND_FAMILY, TYPO, Likeness
from paperportal.catalog.names.rarity import COMMON_FAMILIES, Rarity
from paperportal.catalog.people.census import Census
from paperportal.catalog.people.context import Context, Profile
from paperportal.catalog.people.groups import Group, barred

# The log odds of a name that one other person is expected to have. Most authors have a single paper, so a
# second mention is more likely the other person's.
_ONE_NAMESAKE = -0.6
_SAME_MIDDLE = 2.0  # about one name in eight has any one middle initial
_UNSUPPORTED_TYPO = -0.3  # just short of a join, and so offered for review
_SAME_ID = 6.0
_STRETCH = 3.0  # the cost from which two spellings look like two names
_BOTH_FAMILIES = 20  # Yang Yu and Yu Yang are each somebody's name in this order


class Fit(NamedTuple):
    """Two spellings, and the log odds that they name one person when nothing else is known."""

    odds: float
    left: int
    right: int
    likeness: Likeness


class Judge:
    """Spellings are the census's numbers; `pairs` holds the compatible ones, lower number first."""

    def __init__(self, census: Census, rarity: Rarity, pairs: Mapping[tuple[int, int], Likeness]) -> None:
        self.census, self.context = census, Context(census)
        self._rarity, self._pairs = rarity, pairs
        self._fits: dict[tuple[frozenset[int], frozenset[int]], Fit | None] = {}
        self.compatible: dict[int, list[int]] = {}
        for left, right in pairs:
            self.compatible.setdefault(left, []).append(right)
            self.compatible.setdefault(right, []).append(left)

    def own_odds(self, spelling: int) -> float:
        """The log odds that two mentions with this very spelling are one person."""
        own = self.census.spellings[spelling]
        odds = _ONE_NAMESAKE - log(self._rarity.namesakes(own.given, own.parts[-1]))
        return odds + _SAME_MIDDLE if len(own.parts) > 2 and own.given == own.parts[0] else odds

    def fit(self, left: Group, right: Group) -> Fit | None:
        """The closest two of their spellings, or None if their names contradict each other."""
        return self._fit(left.spellings, right.spellings)

    def excludes(self, group: Group, suitor: Group, other: Group) -> bool:
        """Whether `group`, once joined with `suitor`, could no longer be `other`."""
        return barred(other, suitor) or self._fit(group.spellings | suitor.spellings, other.spellings) is None

    def _fit(self, left: frozenset[int], right: frozenset[int]) -> Fit | None:
        key = (left, right)
        if key not in self._fits:
            self._fits[key] = None if self._contradict(*key) else self._closest(*key)
        return self._fits[key]

    def profile(self, group: Group) -> Profile:
        if group.profile is None:
            group.profile = self.context.profile(group.mentions)
        return group.profile

    def odds(self, left: Group, right: Group) -> float | None:
        """None where they cannot be one person."""
        fit = self.fit(left, right)
        if fit is None or barred(left, right):
            return None
        if not left.ids.isdisjoint(right.ids):
            return _SAME_ID
        weights = self.context.weigh(self.profile(left), self.profile(right))
        odds = fit.odds + sum(weights)
        if fit.likeness.cost >= _STRETCH:
            # A long record under one spelling is no reason to expect a quite different one.
            odds -= max(weights.standing, 0.0)
        if TYPO in fit.likeness.changes and weights.coauthors <= 0 and weights.affiliation <= 0:
            return min(odds, _UNSUPPORTED_TYPO)
        return odds

    def _contradict(self, left: frozenset[int], right: frozenset[int]) -> bool:
        """John and Jane stay two, though each also signs "J."."""
        if left == right:
            return False
        theirs = self._fullest(right) - left
        return any(not self._likeness(one, other) for one in self._fullest(left) - right for other in theirs)

    def _closest(self, left: frozenset[int], right: frozenset[int]) -> Fit | None:
        fits = []
        for one in left:
            for other in right:
                if one == other:
                    fits.append(Fit(self.own_odds(one), one, one, Likeness("", "")))
                elif likeness := self._likeness(one, other):
                    fits.append(Fit(self._variant_odds(likeness, one, other), one, other, likeness))
        return max(fits, default=None)

    def _fullest(self, numbers: frozenset[int]) -> frozenset[int]:
        return frozenset(one for one in numbers if not any(self._covers(other, one) for other in numbers))

    def _covers(self, full: int, short: int) -> bool:
        """Whether one of a person's spellings says all that another does."""
        likeness = self._likeness(full, short)
        if likeness is None:
            return False
        spellings, uses = self.census.spellings, self.census.uses
        if {ROMANISED, TYPO, ORDER}.issuperset(likeness.changes):
            return (len(uses[full]), full) > (len(uses[short]), short)
        ours, theirs = spellings[full].parts, spellings[short].parts
        return len(ours) >= len(theirs) and (len(" ".join(ours)), full) > (len(" ".join(theirs)), short)

    def _likeness(self, one: int, other: int) -> Likeness | None:
        return self._pairs.get((one, other) if one < other else (other, one))

    def _variant_odds(self, likeness: Likeness, one: int, other: int) -> float:
        given, family, changes = likeness
        namesakes = self._rarity.namesakes(given, family)
        if ORDER in changes:
            namesakes = max(namesakes, self._rarity.namesakes(family, given))
            if given in COMMON_FAMILIES and family in COMMON_FAMILIES:
                namesakes *= _BOTH_FAMILIES
        if SECOND_FAMILY in changes:  # the Paul of Ann Paul Orr may be a middle name
            namesakes *= 1 + self._rarity.given_to(family) / self._rarity.bearers(family)
        odds = _ONE_NAMESAKE - log(namesakes) - likeness.cost
        left, right = self.census.spellings[one].parts, self.census.spellings[other].parts
        if min(len(left), len(right)) > 2 and left[1][0] == right[1][0] and given in (left[0], right[0]):
            return odds + _SAME_MIDDLE
        return odds
