"""Which records are one paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, partial

from paperportal.catalog.drafts import Grouping, Match
from paperportal.catalog.duplicates.blocking import candidate_pairs
from paperportal.catalog.duplicates.clusters import Clusters
from paperportal.catalog.duplicates.profiles import Profile, profile_records
from paperportal.catalog.duplicates.rules import Outcome, PairDecision, classify_pair
from paperportal.catalog.duplicates.templates import templated
from paperportal.catalog.duplicates.untitled import title_doubts
from paperportal.catalog.duplicates.venues import Venues, journal_and_meeting, same_name, year_in
from paperportal.catalog.partition import Partition
from paperportal.model import Record

_REVIEW_THRESHOLD = 0.25  # the least confidence at which a pair that stays apart is offered for review
_OVERRULED = 0.45  # the confidence of a pair that matches, while other records of the two papers do not

_Edge = tuple[Profile, Profile, PairDecision]


def group_records(
    records: Sequence[Record], same: Iterable[tuple[int, int]] = (), different: Iterable[tuple[int, int]] = ()
) -> Grouping:
    """Groups the records into papers, with the same result in any order.

    `same` and `different` are must-link and cannot-link pairs of indexes from the corrections, and overrule
    all evidence. Where they contradict each other, `different` wins: a wrong merge hides a paper.
    """
    profiles = profile_records(records)
    classified = cache(partial(classify_pair, venues=Venues(profiles)))

    def decide(one: Profile, other: Profile) -> PairDecision:
        return classified(one, other) if one.index < other.index else classified(other, one)

    papers = Partition(different)
    merges: list[Match[int]] = []
    forced = (_in_order(profiles[left], profiles[right]) for left, right in same)
    for one, other in sorted(forced, key=lambda pair: (pair[0].sort_key, pair[1].sort_key)):
        left, right = one.index, other.index
        if not papers.together(left, right) and not papers.kept_apart(left, right):
            papers.join(left, right)
            merges.append(Match(left, right, 1.0, ("a service or a correction says so",)))

    def weighed(pairs: Iterable[tuple[Profile, Profile]]) -> list[_Edge]:
        decided = ((pair, decide(*pair)) for pair in pairs)
        return [
            (*_in_order(*pair), found) for pair, found in decided if found.confidence >= _REVIEW_THRESHOLD
        ]

    edges = weighed((profiles[left], profiles[right]) for left, right in candidate_pairs(profiles))
    if formulaic := templated(profiles, (edge[:2] for edge in edges)):
        for profile in formulaic:
            profile.templated = True
        classified.cache_clear()
        edges = weighed(edge[:2] for edge in edges)
    clusters = Clusters(decide)
    doubts: list[Match[int]] = []
    for one, other, found in sorted(edges, key=_precedence):
        left, right = one.index, other.index
        if papers.kept_apart(left, right):
            continue
        match = Match(left, right, round(found.confidence, 2), found.evidence)
        if found.outcome is not Outcome.MATCH:
            doubts.append(match)
        elif objection := clusters.try_join(one, other):
            evidence = (*found.evidence, f"but among their other records: {objection}")
            doubts.append(Match(left, right, _OVERRULED, evidence))
        elif not papers.together(left, right):
            papers.join(left, right)
            merges.append(match)
    doubts += title_doubts(profiles)
    return Grouping(papers.groups(len(records)), tuple(merges), _open_doubts(doubts, papers))


def _in_order(one: Profile, other: Profile) -> tuple[Profile, Profile]:
    return (one, other) if one.sort_key <= other.sort_key else (other, one)


def _precedence(edge: _Edge) -> tuple[object, ...]:
    """Dated records form the papers first, so that a vaguer record joins the one that it fits best."""
    one, other, found = edge
    years = [p.record.year or year_in(p.locator.venue) for p in (one, other)]
    distance = abs(years[0] - years[1]) if years[0] and years[1] else 0.5
    return (
        found.outcome is not Outcome.MATCH,
        (not one.record.year) + (not other.record.year),
        (not one.locator.venue and bool(one.record.year))
        + (not other.locator.venue and bool(other.record.year)),
        distance > 0,
        -found.confidence,
        distance,
        journal_and_meeting(one.locator.venue, other.locator.venue),
        not same_name(one.locator.venue, other.locator.venue),
        one.sort_key,
        other.sort_key,
    )


def _open_doubts(doubts: list[Match[int]], papers: Partition) -> tuple[Match[int], ...]:
    """The likeliest possible match between each two papers, unless a correction keeps them apart."""
    strongest: dict[frozenset[int], Match[int]] = {}
    for doubt in sorted(doubts, key=lambda doubt: -doubt.confidence):
        roots = frozenset((papers.root(doubt.left), papers.root(doubt.right)))
        if len(roots) == 2 and not papers.kept_apart(doubt.left, doubt.right):
            strongest.setdefault(roots, doubt)
    return tuple(strongest.values())
