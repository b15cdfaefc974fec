"""Joins groups of mentions with compatible names, the likeliest pair first."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations, count
from math import exp, inf, log
from typing import NamedTuple

from paperportal.catalog.people.groups import Group, join
from paperportal.catalog.people.judge import Judge

# Log odds below which a pair is forgotten: about one in twenty.
_HOPELESS = -3.0
# Beyond this many groups, each is weighed only against the largest few with its name, and the largest few
# with each of its co-authors and places. That keeps the commonest names linear.
_ALL_PAIRS = 5
_LARGEST = 3
_CERTAIN = 700.0  # the most that exp takes

Pair = tuple[Group, Group]


class Verdict(NamedTuple):
    """Two groups that were joined, or nearly."""

    left: Group
    right: Group
    odds: float
    obstacle: str = ""


class Clustering(NamedTuple):
    people: list[Group]
    joins: list[Verdict]
    doubts: list[Verdict]


def cluster(groups: Sequence[Group], judge: Judge, contested: bool) -> Clustering:
    """`contested` says that some of the groups may exclude each other."""
    scores = _Scores(judge)
    pairs = [pair for pair in _pairs(groups, judge) if scores.offer(*pair) > _HOPELESS]
    near: dict[Group, list[Group]] = {group: [] for group in groups}
    for left, right in pairs if contested else ():
        near[left].append(right)
        near[right].append(left)
    joins = []
    refused: dict[Pair, float] = {}
    while scores.queue:
        left, right = heapq.heappop(scores.queue)[2:]
        if left.successor or right.successor:
            scores.offer(left.latest(), right.latest())
        else:
            rivals = _rivalry(left, right, near[left], scores) + _rivalry(right, left, near[right], scores)
            odds = scores.offer(left, right) - log(1 + rivals)
            if odds > 0:
                near[join(left, right, odds)] = near.pop(left) + near.pop(right)
                joins.append(Verdict(left, right, odds))
            else:
                refused[left, right] = odds
        if not scores.queue:
            # Groups have grown since these pairs were weighed.
            for left, right in pairs:
                scores.offer(left.latest(), right.latest())
    doubts = [
        Verdict(*pair, refused[pair], "another person fits as well")
        if pair in refused
        else Verdict(*pair, odds)
        for pair, odds in scores.known.items()
        if odds > _HOPELESS and not (pair[0].successor or pair[1].successor)
    ]
    return Clustering(list(near), joins, doubts)


class _Scores:
    """Weighs each pair once, and queues those that are more likely one person than two."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.known: dict[Pair, float] = {}
        self.queue: list[tuple[float, int, Group, Group]] = []
        self._turn = count()

    def offer(self, left: Group, right: Group) -> float:
        if left is right:
            return -inf
        pair = (left, right) if left.mentions[0] < right.mentions[0] else (right, left)
        odds = self.known.get(pair)
        if odds is None:
            weighed = self.judge.odds(*pair)
            odds = self.known[pair] = -inf if weighed is None else weighed
            if odds > 0:
                heapq.heappush(self.queue, (-odds, next(self._turn), *pair))
        return odds


def _rivalry(group: Group, suitor: Group, near: Sequence[Group], scores: _Scores) -> float:
    """The odds of the best other match that cannot be the suitor, as Jane is to John for "J. Orr"."""
    best = -inf
    for other in dict.fromkeys(map(Group.latest, near)):
        if other not in (group, suitor) and scores.judge.excludes(group, suitor, other):
            best = max(best, scores.offer(group, other))
    return exp(min(best, _CERTAIN))


def _pairs(groups: Sequence[Group], judge: Judge) -> Iterator[Pair]:
    if len(groups) <= _ALL_PAIRS:
        yield from combinations(groups, 2)
        return
    ranked = sorted(groups, key=lambda group: -len(group.mentions))
    by_spelling: dict[int, list[int]] = {}
    by_company: dict[Hashable, list[int]] = {}
    for rank, group in enumerate(ranked):
        others: set[int] = set()
        for spelling in group.spellings:
            for compatible in judge.compatible.get(spelling, ()):
                others.update(by_spelling.get(compatible, ())[:_LARGEST])
            earlier = by_spelling.setdefault(spelling, [])
            others.update(earlier[:_LARGEST])
            earlier.append(rank)
        profile = judge.profile(group)
        for company in chain(profile.coauthors, profile.institutions, group.ids, *profile.places):
            earlier = by_company.setdefault(company, [])
            if earlier:
                others.update(earlier[:_LARGEST])
            if rank not in earlier[-1:]:
                earlier.append(rank)
        others.discard(rank)
        yield from ((ranked[other], group) for other in sorted(others))
