"""Grows papers from pairs, and refuses a join that the records on either side speak against."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.verdicts import Outcome, Verdict

# The records that speak for a cluster. The limit keeps a join cheap among thousands of copies.
_WITNESSES = 8


@dataclass(slots=True, eq=False)
class _Cluster:
    members: list[int]
    witnesses: list[Profile]
    barred: set[int] = field(default_factory=set)  # records that the owner has set apart from a member


class Clusters:
    """A partition of the records that starts with each alone."""

    def __init__(
        self,
        profiles: Sequence[Profile],
        verdict: Callable[[Profile, Profile], Verdict],
        different: Iterable[tuple[int, int]],
    ) -> None:
        self._profiles = profiles
        self._verdict = verdict
        self._of: dict[int, _Cluster] = {}
        for left, right in different:
            self._cluster(left).barred.add(right)
            self._cluster(right).barred.add(left)

    def _cluster(self, index: int) -> _Cluster:
        if index not in self._of:
            self._of[index] = _Cluster([index], [self._profiles[index]])
        return self._of[index]

    def name(self, index: int) -> int:
        """One member, the same for all the records of a cluster."""
        return self._of[index].members[0] if index in self._of else index

    def barred(self, left: int, right: int) -> bool:
        """Whether the corrections keep the two clusters apart."""
        other = self._cluster(right)
        return any(self._of[index] is other for index in self._cluster(left).barred)

    def objection(self, left: int, right: int) -> str:
        """Why the two records' clusters are not one paper; empty if nothing speaks against it."""
        ones, others = self._cluster(left).witnesses, self._cluster(right).witnesses
        verdicts = [self._verdict(one, other) for one in ones for other in others]
        for verdict in verdicts:
            if verdict.outcome is Outcome.CONFLICT:
                return verdict.evidence[0]
        # Scraps differ in every way, so one match with a sound or a dated record must do.
        one, other = ones[0], others[0]
        if one.scrap != other.scrap or (
            one.scrap and (one.record.year != other.record.year or not one.record.year)
        ):
            return ""
        outcomes = Counter(verdict.outcome for verdict in verdicts)
        unlike = outcomes[Outcome.UNLIKE]
        return "too little in common" if unlike and unlike >= outcomes[Outcome.SAME] else ""

    def join(self, left: int, right: int) -> None:
        large, small = self._cluster(left), self._cluster(right)
        if len(large.members) < len(small.members):
            large, small = small, large
        large.members += small.members
        large.barred |= small.barred
        large.witnesses = _witnesses(large.witnesses + small.witnesses)
        for index in small.members:
            self._of[index] = large

    def groups(self) -> tuple[tuple[int, ...], ...]:
        found: dict[int, list[int]] = {}
        for index in range(len(self._profiles)):
            found.setdefault(self.name(index), []).append(index)
        return tuple(map(tuple, found.values()))


def _witnesses(profiles: list[Profile]) -> list[Profile]:
    """The records that say most. Copies count once, or they would outvote the rest; scraps only alone."""
    distinct: dict[object, Profile] = {}
    for profile in sorted(profiles, key=lambda profile: (-profile.detail, profile.order)):
        facts = (profile.key, profile.lead, profile.record.year, profile.place, profile.abstract)
        distinct.setdefault(
            (facts, profile.record.doi, profile.record.arxiv, profile.record.openreview), profile
        )
    sound = [profile for profile in distinct.values() if not profile.scrap]
    return (sound or list(distinct.values()))[:_WITNESSES]
