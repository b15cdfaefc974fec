"""Grows papers from pairs, and refuses a join that the records on either side speak against."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.verdicts import Outcome, Verdict

# The records that speak for a cluster. The limit keeps a join cheap among thousands of copies.
_WITNESSES = 8


class Partition:
    """Groups of indexes that start with each alone, and the pairs that the owner has set apart."""

    def __init__(self, different: Iterable[tuple[int, int]] = ()) -> None:
        self._names: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}
        self._barred: dict[int, set[int]] = {}
        for left, right in different:
            self._barred.setdefault(left, set()).add(right)
            self._barred.setdefault(right, set()).add(left)

    def name(self, index: int) -> int:
        """One member, the same for all of a group."""
        return self._names.get(index, index)

    def together(self, left: int, right: int) -> bool:
        return self.name(left) == self.name(right)

    def barred(self, left: int, right: int) -> bool:
        """Whether any two members of the two groups were set apart."""
        return any(self.together(index, right) for index in self._barred.get(self.name(left), ()))

    def join(self, left: int, right: int) -> None:
        names = self.name(left), self.name(right)
        small, large = sorted((self._members.pop(name, [name]) for name in names), key=len)
        large += small
        self._members[large[0]] = large
        self._names.update(dict.fromkeys(small, large[0]))
        if small[0] in self._barred:
            self._barred.setdefault(large[0], set()).update(self._barred.pop(small[0]))

    def groups(self, count: int) -> tuple[tuple[int, ...], ...]:
        found: dict[int, list[int]] = {}
        for index in range(count):
            found.setdefault(self.name(index), []).append(index)
        return tuple(map(tuple, found.values()))


class Clusters:
    """The records that the evidence alone has joined.

    The owner's joins are kept out of it: when they say that a journal version is the conference paper, a
    further copy of one must not be turned away for differing from the other.
    """

    def __init__(self, verdict: Callable[[Profile, Profile], Verdict]) -> None:
        self._verdict = verdict
        self._partition = Partition()
        self._witnesses: dict[int, list[Profile]] = {}

    def admit(self, left: Profile, right: Profile) -> str:
        """Joins the clusters of two matching records, or else says what speaks against it."""
        names = self._partition.name(left.index), self._partition.name(right.index)
        if names[0] == names[1]:
            return ""
        ones, others = self._witnesses.get(names[0], [left]), self._witnesses.get(names[1], [right])
        objection = self._objection(ones, others)
        if not objection:
            self._partition.join(*names)
            self._witnesses[self._partition.name(left.index)] = _witnesses(ones + others)
        return objection

    def _objection(self, ones: list[Profile], others: list[Profile]) -> str:
        verdicts = [self._verdict(one, other) for one in ones for other in others]
        for verdict in verdicts:
            if verdict.outcome is Outcome.CONFLICT:
                return verdict.evidence[0]
        # Scraps differ in every way, so one match must do, unless they are all that one source gives.
        one, other = ones[0], others[0]
        one_source = one.scrap and other.scrap and one.record.year and one.record.year == other.record.year
        if (one.scrap or other.scrap) and not one_source:
            return ""
        outcomes = Counter(verdict.outcome for verdict in verdicts)
        unlike = outcomes[Outcome.UNLIKE]
        return "too little in common" if unlike and unlike >= outcomes[Outcome.SAME] else ""


def _witnesses(profiles: list[Profile]) -> list[Profile]:
    """The records that say most. Copies count once, or they would outvote the rest; scraps only alone."""
    distinct: dict[object, Profile] = {}
    for profile in sorted(profiles, key=lambda profile: (-profile.detail, profile.order)):
        facts = (profile.key, profile.lead, profile.record.year, profile.locator, profile.abstract)
        distinct.setdefault(
            (facts, profile.record.doi, profile.record.arxiv, profile.record.openreview), profile
        )
    sound = [profile for profile in distinct.values() if not profile.scrap]
    return (sound or list(distinct.values()))[:_WITNESSES]
