"""The log odds that two groups are one person: the score of their names plus that of their context."""

from __future__ import annotations

from math import log
from typing import NamedTuple

from paperportal.catalog.names.matching import ORDER, ROMANISED, SECOND_FAMILY, TYPO, NameMatch
from paperportal.catalog.names.rarity import Rarity
from paperportal.catalog.people.context import ContextModel, ContextProfile
from paperportal.catalog.people.groups import MentionGroup, cannot_be_one
from paperportal.catalog.people.mentions import MentionIndex
from paperportal.text.lexicon import COMMON_FAMILIES

# The log odds of one person when one namesake is expected. They are negative because most authors have a
# single paper, so a second mention is more likely the namesake's.
_ONE_NAMESAKE = -0.6
_SAME_MIDDLE = 2.0  # about one name in eight has any one middle initial
_UNSUPPORTED_TYPO = -0.3  # just short of a join, and so offered for review
_SAME_ID = 6.0
_DISTANT_SPELLING = 3.0  # the cost from which two spellings look like two names
_BOTH_FAMILIES = 20  # Yang Yu and Yu Yang are each somebody's name in this order


class SpellingPair(NamedTuple):
    """Two spellings, and the log odds that they name one person when nothing else is known."""

    odds: float
    left: int
    right: int
    match: NameMatch


class Scorer:
    """Spellings are numbers in the `MentionIndex`; `pairs` holds the compatible ones, lower number first."""

    def __init__(self, index: MentionIndex, rarity: Rarity, pairs: dict[tuple[int, int], NameMatch]) -> None:
        self.index, self.context = index, ContextModel(index)
        self._rarity, self._pairs = rarity, pairs
        self._best_pairs: dict[tuple[frozenset[int], frozenset[int]], SpellingPair | None] = {}
        self.compatible: dict[int, list[int]] = {}
        for left, right in pairs:
            self.compatible.setdefault(left, []).append(right)
            self.compatible.setdefault(right, []).append(left)

    def same_spelling_odds(self, spelling: int) -> float:
        """The log odds that two mentions with this very spelling are one person."""
        own = self.index.spellings[spelling]
        odds = _ONE_NAMESAKE - log(self._rarity.namesakes(own.given, own.parts[-1]))
        return odds + _SAME_MIDDLE if len(own.parts) > 2 and own.given == own.parts[0] else odds

    def best_pair(self, left: MentionGroup, right: MentionGroup) -> SpellingPair | None:
        """The closest two of their spellings, or None if their names contradict each other."""
        return self._best_pair(left.spellings, right.spellings)

    def excludes(self, group: MentionGroup, candidate: MentionGroup, other: MentionGroup) -> bool:
        """Whether `group`, once joined with `candidate`, could no longer be `other`."""
        joined = group.spellings | candidate.spellings
        return cannot_be_one(other, candidate) or self._best_pair(joined, other.spellings) is None

    def _best_pair(self, left: frozenset[int], right: frozenset[int]) -> SpellingPair | None:
        key = (left, right)
        if key not in self._best_pairs:
            self._best_pairs[key] = None if self._contradict(*key) else self._closest(*key)
        return self._best_pairs[key]

    def profile(self, group: MentionGroup) -> ContextProfile:
        if group.profile is None:
            group.profile = self.context.profile(group.mentions)
        return group.profile

    def odds(self, left: MentionGroup, right: MentionGroup) -> float | None:
        """None where they cannot be one person."""
        best_pair = self.best_pair(left, right)
        if best_pair is None or cannot_be_one(left, right):
            return None
        if not left.ids.isdisjoint(right.ids):
            return _SAME_ID
        weights = self.context.weigh(self.profile(left), self.profile(right))
        odds = best_pair.odds + sum(weights)
        if best_pair.match.cost >= _DISTANT_SPELLING:
            # Many papers under one spelling are no reason to expect a quite different one.
            odds -= max(weights.seniority, 0.0)
        if TYPO in best_pair.match.changes and weights.coauthors <= 0 and weights.affiliation <= 0:
            return min(odds, _UNSUPPORTED_TYPO)
        return odds

    def _contradict(self, left: frozenset[int], right: frozenset[int]) -> bool:
        """Whether the fullest spellings are incompatible, as John and Jane are though both also sign "J."."""
        if left == right:
            return False
        theirs = self._fullest(right) - left
        return any(not self._match(one, other) for one in self._fullest(left) - right for other in theirs)

    def _closest(self, left: frozenset[int], right: frozenset[int]) -> SpellingPair | None:
        pairs = []
        for one in left:
            for other in right:
                if one == other:
                    pairs.append(SpellingPair(self.same_spelling_odds(one), one, one, NameMatch("", "")))
                elif match := self._match(one, other):
                    pairs.append(SpellingPair(self._variant_odds(match, one, other), one, other, match))
        return max(pairs, default=None)

    def _fullest(self, numbers: frozenset[int]) -> frozenset[int]:
        return frozenset(one for one in numbers if not any(self._covers(other, one) for other in numbers))

    def _covers(self, full: int, short: int) -> bool:
        """Whether one of a person's spellings says all that another does."""
        match = self._match(full, short)
        if match is None:
            return False
        spellings, uses = self.index.spellings, self.index.mentions_of
        if {ROMANISED, TYPO, ORDER}.issuperset(match.changes):
            return (len(uses[full]), full) > (len(uses[short]), short)
        ours, theirs = spellings[full].parts, spellings[short].parts
        return len(ours) >= len(theirs) and (len(" ".join(ours)), full) > (len(" ".join(theirs)), short)

    def _match(self, one: int, other: int) -> NameMatch | None:
        return self._pairs.get((one, other) if one < other else (other, one))

    def _variant_odds(self, match: NameMatch, one: int, other: int) -> float:
        given, family, changes = match
        namesakes = self._rarity.namesakes(given, family)
        if ORDER in changes:
            namesakes = max(namesakes, self._rarity.namesakes(family, given))
            if given in COMMON_FAMILIES and family in COMMON_FAMILIES:
                namesakes *= _BOTH_FAMILIES
        if SECOND_FAMILY in changes:  # the Paul of Ann Paul Orr may be a middle name
            namesakes *= 1 + self._rarity.given_count(family) / self._rarity.family_count(family)
        odds = _ONE_NAMESAKE - log(namesakes) - match.cost
        left, right = self.index.spellings[one].parts, self.index.spellings[other].parts
        if min(len(left), len(right)) > 2 and left[1][0] == right[1][0] and given in (left[0], right[0]):
            return odds + _SAME_MIDDLE
        return odds
