"""Clusters matching records, and refuses a join if other records of the two clusters conflict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.rules import Outcome, PairDecision
from paperportal.catalog.partition import Partition

# Records compared for each cluster. The limit keeps a join cheap among thousands of copies.
_MAX_REPRESENTATIVES = 8


class Clusters:
    """The records that the evidence alone has joined.

    The owner's joins are kept out of it: when they say that a journal version is the conference paper, a
    further copy of one must not be turned away for differing from the other.
    """

    def __init__(self, decide: Callable[[Profile, Profile], PairDecision]) -> None:
        self._decide = decide
        self._partition = Partition()
        self._representatives: dict[int, list[Profile]] = {}

    def try_join(self, left: Profile, right: Profile) -> str:
        """Joins the clusters of two matching records. Returns the reason if it refuses, else ""."""
        roots = self._partition.root(left.index), self._partition.root(right.index)
        if roots[0] == roots[1]:
            return ""
        ones = self._representatives.get(roots[0], [left])
        others = self._representatives.get(roots[1], [right])
        objection = self._objection(ones, others)
        if not objection:
            self._partition.join(*roots)
            self._representatives[self._partition.root(left.index)] = _representatives(ones + others)
        return objection

    def _objection(self, ones: list[Profile], others: list[Profile]) -> str:
        decisions = [self._decide(one, other) for one in ones for other in others]
        for decision in decisions:
            if decision.outcome is Outcome.CONFLICT:
                return decision.evidence[0]
        # Partial references ("J. Han, Mining freq") look unlike most records of their own paper, so one
        # matching pair is enough. Not so when both clusters are partial references of one year: those are
        # probably separate entries of one source.
        one, other = ones[0], others[0]
        partial = one.partial_reference, other.partial_reference
        if any(partial) and not (all(partial) and one.record.year and one.record.year == other.record.year):
            return ""
        outcomes = Counter(decision.outcome for decision in decisions)
        unlike = outcomes[Outcome.UNLIKELY]
        return "too little in common" if unlike and unlike >= outcomes[Outcome.MATCH] else ""


def _representatives(profiles: list[Profile]) -> list[Profile]:
    """The most complete records, copies counted once. Partial references only if there are no others."""
    distinct: dict[object, Profile] = {}
    for profile in sorted(profiles, key=lambda profile: (-profile.completeness, profile.sort_key)):
        record = profile.record
        facts = (profile.title_key, profile.first_author, record.year, profile.locator, profile.abstract)
        distinct.setdefault((facts, record.doi, record.arxiv, record.openreview), profile)
    complete = [profile for profile in distinct.values() if not profile.partial_reference]
    return (complete or list(distinct.values()))[:_MAX_REPRESENTATIVES]
