"""Which records are one paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, partial

from paperportal.catalog.drafts import Grouping, Match
from paperportal.catalog.duplicates.candidates import candidate_pairs
from paperportal.catalog.duplicates.clusters import Clusters, Partition
from paperportal.catalog.duplicates.profiles import Profile, profile_records
from paperportal.catalog.duplicates.untitled import title_doubts
from paperportal.catalog.duplicates.venues import Venues, journal_and_meeting, same_name, year_in
from paperportal.catalog.duplicates.verdicts import Outcome, Verdict, judge
from paperportal.model import Record

_WORTH_A_LOOK = 0.25  # the least confidence at which a pair that stays apart is offered for review
_OVERRULED = 0.45  # the confidence of a pair that matches, while other records of the two papers do not

_Edge = tuple[Profile, Profile, Verdict]


def group_records(
    records: Sequence[Record],
    same: Iterable[tuple[int, int]] = (),
    different: Iterable[tuple[int, int]] = (),
) -> Grouping:
    """Groups the records into papers, with the same result in any order.

    `same` and `different` are the owner's word about pairs of indexes, and overrule all evidence. Where
    they contradict each other, `different` wins: a wrong merge hides a paper.
    """
    profiles = profile_records(records)
    judged = cache(partial(judge, venues=Venues(profiles)))

    def verdict(one: Profile, other: Profile) -> Verdict:
        return judged(one, other) if one.index < other.index else judged(other, one)

    papers = Partition(different)
    merges: list[Match[int]] = []
    forced = (_in_order(profiles[left], profiles[right]) for left, right in same)
    for one, other in sorted(forced, key=lambda pair: (pair[0].order, pair[1].order)):
        left, right = one.index, other.index
        if not papers.together(left, right) and not papers.barred(left, right):
            papers.join(left, right)
            merges.append(Match(left, right, 1.0, ("the corrections say so",)))

    edges = [
        (*_in_order(profiles[left], profiles[right]), found)
        for left, right in candidate_pairs(profiles)
        if (found := verdict(profiles[left], profiles[right])).confidence >= _WORTH_A_LOOK
    ]
    clusters = Clusters(verdict)
    doubts: list[Match[int]] = []
    for one, other, found in sorted(edges, key=_precedence):
        left, right = one.index, other.index
        if papers.barred(left, right):
            continue
        match = Match(left, right, round(found.confidence, 2), found.evidence)
        if found.outcome is not Outcome.SAME:
            doubts.append(match)
        elif objection := clusters.admit(one, other):
            evidence = (*found.evidence, f"but among their other records: {objection}")
            doubts.append(Match(left, right, _OVERRULED, evidence))
        elif not papers.together(left, right):
            papers.join(left, right)
            merges.append(match)
    doubts += title_doubts(profiles)
    return Grouping(papers.groups(len(records)), tuple(merges), _open_doubts(doubts, papers))


def _in_order(one: Profile, other: Profile) -> tuple[Profile, Profile]:
    return (one, other) if one.order <= other.order else (other, one)


def _precedence(edge: _Edge) -> tuple[object, ...]:
    """Dated records form the papers first, so that a vaguer record joins the one that it fits best."""
    one, other, found = edge
    years = [p.record.year or year_in(p.locator.venue) for p in (one, other)]
    distance = abs(years[0] - years[1]) if years[0] and years[1] else 0.5
    return (
        found.outcome is not Outcome.SAME,
        (not one.record.year) + (not other.record.year),
        (not one.locator.venue and bool(one.record.year))
        + (not other.locator.venue and bool(other.record.year)),
        distance > 0,
        -found.confidence,
        distance,
        journal_and_meeting(one.locator.venue, other.locator.venue),
        not same_name(one.locator.venue, other.locator.venue),
        one.order,
        other.order,
    )


def _open_doubts(doubts: list[Match[int]], papers: Partition) -> tuple[Match[int], ...]:
    """The strongest doubt for each two papers that stayed apart without the owner's saying so."""
    strongest: dict[frozenset[int], Match[int]] = {}
    for doubt in sorted(doubts, key=lambda doubt: -doubt.confidence):
        names = frozenset((papers.name(doubt.left), papers.name(doubt.right)))
        if len(names) == 2 and not papers.barred(doubt.left, doubt.right):
            strongest.setdefault(names, doubt)
    return tuple(strongest.values())
