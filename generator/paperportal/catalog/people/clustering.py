"""Agglomerative clustering of mention groups with compatible names, the likeliest pair first."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, combinations, count
from math import exp, inf, log
from typing import NamedTuple

from paperportal.catalog.people.groups import MentionGroup, join
from paperportal.catalog.people.scoring import Scorer

# Log odds below which a pair is forgotten: about one in twenty.
_MIN_ODDS = -3.0
# Beyond this many groups, each is scored only against the largest few with its name, and the largest few with
# each of its co-authors and affiliations. That keeps the commonest names linear.
_ALL_PAIRS = 5
_LARGEST = 3
_MOST_FITTING = 60  # spellings; one that fits more, as "W. Wang" may, is placed by its context alone
_MOST_RIVALS = 12  # of one group; the commonest names have thousands, and only the best counts
_MAX_ODDS = 700.0  # the most that exp takes

Pair = tuple[MentionGroup, MentionGroup]


class ScoredPair(NamedTuple):
    """Two groups that were joined, or nearly."""

    left: MentionGroup
    right: MentionGroup
    odds: float
    has_rival: bool = False  # refused because another person fits as well
    shared_id: bool = False


class Clustering(NamedTuple):
    people: list[MentionGroup]
    joins: list[ScoredPair]
    doubts: list[ScoredPair]


def cluster(groups: Sequence[MentionGroup], scorer: Scorer, contested: bool) -> Clustering:
    """`contested` says that some of the groups may exclude each other."""
    scores = _Scores(scorer)
    pairs = [pair for pair in _pairs(groups, scorer) if scores.score(*pair) > _MIN_ODDS]
    near: dict[MentionGroup, list[MentionGroup]] = {group: [] for group in groups}
    for pair in sorted(pairs, key=lambda pair: -scores.score(*pair)) if contested else ():
        for group, other in (pair, pair[::-1]):
            if len(near[group]) < _MOST_RIVALS:
                near[group].append(other)
    joins = []
    refused: dict[Pair, float] = {}
    while scores.queue:
        left, right = heapq.heappop(scores.queue)[2:]
        if left.merged_into or right.merged_into:
            scores.score(left.current(), right.current())
        else:
            rivals = _rivals(left, right, near[left], scores) + _rivals(right, left, near[right], scores)
            odds = scores.score(left, right) - log(1 + rivals)
            if odds > 0:
                joins.append(ScoredPair(left, right, odds, shared_id=not left.ids.isdisjoint(right.ids)))
                both = join(left, right, odds)
                others = map(MentionGroup.current, near.pop(left) + near.pop(right))
                near[both] = [other for other in dict.fromkeys(others) if other is not both][:_MOST_RIVALS]
            else:
                refused[left, right] = odds
        if not scores.queue:
            # Groups have grown since these pairs were weighed.
            for left, right in pairs:
                scores.score(left.current(), right.current())
    doubts = [
        ScoredPair(*pair, refused.get(pair, odds), pair in refused, not pair[0].ids.isdisjoint(pair[1].ids))
        for pair, odds in scores.known.items()
        if odds > _MIN_ODDS and not (pair[0].merged_into or pair[1].merged_into)
    ]
    return Clustering(list(near), joins, doubts)


class _Scores:
    """Weighs each pair once, and queues those that are more likely one person than two."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.known: dict[Pair, float] = {}
        self.queue: list[tuple[float, int, MentionGroup, MentionGroup]] = []
        self._turn = count()

    def score(self, left: MentionGroup, right: MentionGroup) -> float:
        if left is right:
            return -inf
        pair = (left, right) if left.roster[0] < right.roster[0] else (right, left)
        odds = self.known.get(pair)
        if odds is None:
            weighed = self.scorer.odds(*pair)
            odds = self.known[pair] = -inf if weighed is None else weighed
            if odds > 0:
                heapq.heappush(self.queue, (-odds, next(self._turn), *pair))
        return odds


def _rivals(group: MentionGroup, match: MentionGroup, near: Sequence[MentionGroup], scores: _Scores) -> float:
    """The odds of the best alternative that excludes `match`, as Jane Orr is to John Orr for "J. Orr"."""
    best = -inf
    for other in dict.fromkeys(map(MentionGroup.current, near)):
        if other not in (group, match) and scores.scorer.excludes(group, match, other):
            best = max(best, scores.score(group, other))
    return exp(min(best, _MAX_ODDS))


def _pairs(groups: Sequence[MentionGroup], scorer: Scorer) -> Iterator[Pair]:
    if len(groups) <= _ALL_PAIRS:
        yield from combinations(groups, 2)
        return
    ranked = sorted(groups, key=lambda group: -group.size)
    by_spelling: dict[int, list[int]] = {}
    by_feature: dict[Hashable, list[int]] = {}
    for rank, group in enumerate(ranked):
        others: set[int] = set()
        for spelling in group.spellings:
            fitting = scorer.compatible.get(spelling, [])
            for compatible in fitting if len(fitting) <= _MOST_FITTING else ():
                others.update(by_spelling.get(compatible, ())[:_LARGEST])
            earlier = by_spelling.setdefault(spelling, [])
            others.update(earlier[:_LARGEST])
            earlier.append(rank)
        profile = scorer.profile(group)
        for feature in chain(profile.coauthors, profile.institutions, group.ids, *profile.affiliations):
            earlier = by_feature.setdefault(feature, [])
            if earlier:
                others.update(earlier[:_LARGEST])
            if rank not in earlier[-1:]:
                earlier.append(rank)
        others.discard(rank)
        yield from ((ranked[other], group) for other in sorted(others))
