"""Joins groups of mentions with compatible names, the likeliest pair first."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, inf, log
from typing import NamedTuple

from paperportal.catalog.people.census import Census
from paperportal.catalog.people.context import Context, Profile
from paperportal.catalog.people.identifiers import contradict
from paperportal.catalog.people.likeness import ORDER, Likeness, given_name
from paperportal.catalog.people.rarity import Rarity

_BASE = -0.5
_NAME = 1.0
_INITIALS = 0.0
SURE = 6.0
_DOUBT = -1.2


class Fit(NamedTuple):
    """Two spellings, and the log odds that they name one person when nothing else is known."""

    odds: float
    left: int
    right: int
    likeness: Likeness


@dataclass(slots=True, eq=False)
class Group:
    """Mentions that are taken for one person."""

    mentions: list[int]
    spellings: frozenset[int]
    works: set[int]
    ids: frozenset[str]
    apart: frozenset[int]  # the mentions that the owner says are somebody else
    weakest: float = inf  # the log odds of the least sure join
    profile: Profile | None = None
    odds: dict[Group, float] = field(default_factory=dict)  # with each group that it may yet join


class Verdict(NamedTuple):
    """Two groups that were joined, or nearly."""

    left: Group
    right: Group
    odds: float
    obstacle: str = ""


class Judge:
    """Weighs the names and the surroundings of two groups."""

    def __init__(self, census: Census, rarity: Rarity, pairs: Mapping[tuple[int, int], Likeness]) -> None:
        self.census, self.context = census, Context(census)
        self._rarity, self._pairs = rarity, pairs
        self._fits: dict[tuple[frozenset[int], frozenset[int]], Fit | None] = {}

    def own_odds(self, spelling: int) -> float:
        """The log odds that two mentions with this very spelling are one person."""
        own = self.census.spellings[spelling]
        return self._name_odds(Likeness(given_name(own), own.parts[-1]), own.parts, own.parts)

    def fit(self, left: Group, right: Group) -> Fit | None:
        """The closest two of their spellings, or None if their names contradict each other."""
        key = (left.spellings, right.spellings)
        if key not in self._fits:
            self._fits[key] = self._closest(*key)
        return self._fits[key]

    def barred(self, left: Group, right: Group) -> bool:
        """Whether a shared paper, their ids or the owner's word make these two people."""
        return (
            not left.works.isdisjoint(right.works)
            or contradict(left.ids, right.ids)
            or (bool(left.apart) and not left.apart.isdisjoint(right.mentions))
        )

    def profile(self, group: Group) -> Profile:
        if group.profile is None:
            group.profile = self.context.profile(group.mentions)
        return group.profile

    def odds(self, left: Group, right: Group) -> float | None:
        fit = self.fit(left, right)
        if fit is None or self.barred(left, right):
            return None
        odds = fit.odds + sum(self.context.weigh(self.profile(left), self.profile(right)))
        return odds if left.ids.isdisjoint(right.ids) else max(odds, SURE)

    def _closest(self, left: frozenset[int], right: frozenset[int]) -> Fit | None:
        for one in self._fullest(left) - right:
            if any(self._likeness(one, other) is None for other in self._fullest(right) - left):
                return None
        spellings = self.census.spellings
        fits = [
            Fit(self._name_odds(found, spellings[one].parts, spellings[other].parts), one, other, found)
            for one in left
            for other in right
            if (found := self._likeness(one, other))
        ]
        return max(fits, default=None)

    def _fullest(self, numbers: frozenset[int]) -> frozenset[int]:
        """The spellings that no other of the same person's spells out further."""
        if len(numbers) == 1:
            return numbers
        census = self.census
        parts = {number: census.spellings[number].parts for number in numbers}
        rank = {one: (len("".join(parts[one])), len(census.uses[one]), one) for one in numbers}
        return frozenset(
            one
            for one in numbers
            if not any(
                rank[other] > rank[one] and len(parts[other]) >= len(parts[one]) and self._likeness(one, other)
                for other in numbers
            )
        )

    def _likeness(self, one: int, other: int) -> Likeness | None:
        if one == other:
            own = self.census.spellings[one]
            return Likeness(given_name(own), own.parts[-1])
        return self._pairs.get((min(one, other), max(one, other)))

    def _name_odds(self, likeness: Likeness, left: Sequence[str], right: Sequence[str]) -> float:
        namesakes = self._rarity.namesakes(likeness.given, likeness.family)
        if ORDER in likeness.changes:
            namesakes = max(namesakes, self._rarity.namesakes(likeness.family, likeness.given))
        odds = _BASE - _NAME*log(namesakes) - likeness.cost
        if len(likeness.given) == 1:
            odds += _INITIALS
        if min(len(left), len(right)) > 2 and left[1][0] == right[1][0] and (likeness.given in (left[0],right[0])):
            odds += 2.0
        return odds


def joined(groups: Collection[Group], odds: float = inf) -> Group:
    return Group(
        sorted(mention for group in groups for mention in group.mentions),
        frozenset().union(*(group.spellings for group in groups)),
        set().union(*(group.works for group in groups)),
        frozenset().union(*(group.ids for group in groups)),
        frozenset().union(*(group.apart for group in groups)),
        min(odds, *(group.weakest for group in groups)),
    )


def cluster(groups: Sequence[Group], judge: Judge) -> tuple[list[Group], list[Verdict], list[Verdict]]:
    """The people among these groups, the joins that made them, and the pairs that were nearly joined."""
    alive: dict[Group, None] = {}
    queue: list[tuple[float, int, int, int, Group, Group]] = []
    joins, refused = [], {}

    def enter(new: Group) -> None:
        for old in alive:
            odds = judge.odds(old, new)
            if odds is not None and odds > _DOUBT:
                new.odds[old] = old.odds[new] = odds
                if odds > 0:
                    size = len(old.mentions) + len(new.mentions)
                    heapq.heappush(queue, (-odds, old.mentions[0], new.mentions[0], size, old, new))
        alive[new] = None

    for group in groups:
        enter(group)
    while queue:
        left, right = heapq.heappop(queue)[-2:]
        if left not in alive or right not in alive:
            continue
        odds = left.odds[right] - log(1 + _rivalry(left, right, judge) + _rivalry(right, left, judge))
        if odds <= 0:
            refused[left, right] = odds
            continue
        for group in (left, right):
            del alive[group]
            for other in group.odds:
                del other.odds[group]
            group.odds = {}
        joins.append(Verdict(left, right, odds))
        enter(joined((left, right), odds))
    doubts = [
        Verdict(left, right, refused[left, right], "another person fits as well")
        if (left, right) in refused
        else Verdict(left, right, odds)
        for left in alive
        for right, odds in left.odds.items()
        if (left, right) in refused or (odds <= 0 and left.mentions[0] < right.mentions[0])
    ]
    return list(alive), joins, doubts


def _rivalry(group: Group, suitor: Group, judge: Judge) -> float:
    """The odds of the best other match that cannot be the suitor, as Jane is to John for "J. Orr"."""
    return max(
        (
            exp(min(odds, 500))
            for other, odds in group.odds.items()
            if other is not suitor and other not in suitor.odds
            and (judge.fit(other, suitor) is None or judge.barred(other, suitor))
        ),
        default=0.0,
    )
