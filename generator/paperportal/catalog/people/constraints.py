"""Must-link and cannot-link constraints on mentions: the owner's corrections, then the sources' ids."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperportal.catalog.drafts import Mention
from paperportal.catalog.names.identifiers import authority_of
from paperportal.catalog.partition import Partition
from paperportal.catalog.people.mentions import MentionIndex
from paperportal.diagnostics import Report

Pairs = Sequence[tuple[Mention, Mention]]

_CORRECTED = "corrections.yml says so"


@dataclass(slots=True)
class Constraints:
    """Mentions are given by their numbers in the `MentionIndex`."""

    ids: dict[int, tuple[str, ...]]  # without those that proved unreliable
    people: Partition
    cannot_link: dict[int, set[int]] = field(default_factory=dict)
    joins: list[tuple[int, int, str]] = field(default_factory=list)  # and why

    def join(self, left: int, right: int, reason: str) -> bool:
        """Makes two mentions one person, unless the owner keeps them apart."""
        if self.people.together(left, right):
            return True
        if self.people.kept_apart(left, right):
            return False
        self.people.join(left, right)
        self.joins.append((left, right, reason))
        return True


def gather_constraints(index: MentionIndex, same: Pairs, different: Pairs, report: Report) -> Constraints:
    separate = _numbered(different, index)
    constraints = Constraints(_reliable_ids(index, report), Partition(separate))
    for left, right in separate:
        constraints.cannot_link.setdefault(left, set()).add(right)
        constraints.cannot_link.setdefault(right, set()).add(left)
    for left, right in _numbered(same, index):
        if not constraints.join(left, right, _CORRECTED):
            names = " and ".join(f"“{index.authors[one].name.full}”" for one in (left, right))
            report.warn(
                "people-contradiction",
                f"The corrections make {names} both one person and two. They stay apart.",
                "Remove one of the two entries from corrections.yml.",
            )
    holders: dict[str, list[int]] = {}  # one mention for each person who has the id
    for mention, ids in constraints.ids.items():
        for identifier in filter(authority_of, ids):
            known = holders.setdefault(identifier, [])
            reason = f"the same {authority_of(identifier)}"
            if not any(constraints.join(other, mention, reason) for other in known):
                known.append(mention)
    return constraints


def _numbered(pairs: Pairs, index: MentionIndex) -> list[tuple[int, int]]:
    numbers = {mention: number for number, mention in enumerate(index.mentions)} if pairs else {}
    found = ((numbers[left], numbers[right]) for left, right in pairs if left != right)
    return sorted((min(pair), max(pair)) for pair in found)


def _reliable_ids(index: MentionIndex, report: Report) -> dict[int, tuple[str, ...]]:
    """The ids, less any that two authors of one paper share: that is a placeholder or an error."""
    ids = {mention: author.ids for mention, author in enumerate(index.authors) if author.ids}
    seen: dict[tuple[int, str], int] = {}
    shared: dict[str, tuple[int, int]] = {}
    for mention, own in ids.items():
        for identifier in own:
            if (first := seen.setdefault((index.work_of[mention], identifier), mention)) != mention:
                shared.setdefault(identifier, (first, mention))
    for identifier, pair in shared.items():
        source = index.sources[index.work_of[pair[0]]]
        names = " and ".join(f"“{index.authors[one].name.full}”" for one in pair)
        report.warn(
            "author-id-shared",
            f"{names}, authors of one paper, both have the id {identifier}, so it is not used.",
            "Give each author their own id in the listing.",
            source.file if source else "",
            source.line if source else None,
        )
    if not shared:
        return ids
    return {mention: tuple(one for one in own if one not in shared) for mention, own in ids.items()}
