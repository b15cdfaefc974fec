"""Groups of mentions that are taken for one person."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Never

from paperportal.catalog.names.identifiers import authority_of, ids_conflict
from paperportal.catalog.people.constraints import Constraints
from paperportal.catalog.people.context import ContextProfile
from paperportal.catalog.people.mentions import MentionIndex

_NOTHING: frozenset[Never] = frozenset()


@dataclass(slots=True, eq=False)
class MentionGroup:
    """A join makes a new group and keeps both old ones, so that the review can show what was joined.

    The new group takes over the larger one's collections and adds to them, so a join costs only as much as
    the smaller one. Of a group that has been joined, `works` and `ids` are therefore no longer its own.
    """

    roster: list[int]  # its mentions, and after them those of the groups that it has since been joined to
    size: int
    spellings: frozenset[int]
    printed: frozenset[int]  # without the spellings that only other records of its papers have
    works: set[int]
    ids: set[str]
    authority_ids: frozenset[str] = _NOTHING
    cannot_link: frozenset[int] = _NOTHING  # the mentions that the owner says are somebody else
    weakest_join: float = inf  # the log odds of the least sure join
    profile: ContextProfile | None = None
    merged_into: MentionGroup | None = None

    @property
    def mentions(self) -> list[int]:
        return self.roster[: self.size]

    def current(self) -> MentionGroup:
        """The group that this one is now part of."""
        path, group = [], self
        while group.merged_into:
            path.append(group)
            group = group.merged_into
        for earlier in path:
            earlier.merged_into = group
        return group


def group_of(mentions: list[int], index: MentionIndex, constraints: Constraints) -> MentionGroup:
    spellings = printed = frozenset([index.spelling_of[mention] for mention in mentions])
    if index.other_spellings:
        spellings = printed.union(*(index.other_spellings.get(mention, ()) for mention in mentions))
    works = {index.work_of[mention] for mention in mentions}
    group = MentionGroup(list(mentions), len(mentions), spellings, printed, works, set())
    if constraints.ids:
        group.ids.update(one for mention in mentions for one in constraints.ids.get(mention, ()))
        group.authority_ids = frozenset(filter(authority_of, group.ids))
    if constraints.cannot_link:
        apart = constraints.cannot_link
        group.cannot_link = frozenset(one for mention in mentions for one in apart.get(mention, ()))
    return group


def join(left: MentionGroup, right: MentionGroup, odds: float) -> MentionGroup:
    if left.size < right.size:
        left, right = right, left
    both = MentionGroup(
        left.roster,
        left.size + right.size,
        left.spellings | right.spellings,
        left.printed | right.printed,
        left.works,
        left.ids,
        left.authority_ids | right.authority_ids,
        left.cannot_link | right.cannot_link,
        min(odds, left.weakest_join, right.weakest_join),
    )
    both.roster += right.roster
    both.works |= right.works
    both.ids |= right.ids
    if left.profile and right.profile:
        left.profile.add(right.profile)
        both.profile, left.profile = left.profile, None
    left.merged_into = right.merged_into = both
    return both


def cannot_be_one(left: MentionGroup, right: MentionGroup) -> bool:
    """Whether a shared paper, conflicting ids or a correction make these two people."""
    return (
        not left.works.isdisjoint(right.works)
        or ids_conflict(left.authority_ids, right.authority_ids)
        or (bool(left.cannot_link) and not left.cannot_link.isdisjoint(right.roster))
    )


def unconstrained(mentions: Sequence[int], index: MentionIndex, constraints: Constraints) -> bool:
    """Whether no shared paper, id or correction says that these mentions are of several people."""
    if len({index.work_of[mention] for mention in mentions}) < len(mentions):
        return False
    if constraints.cannot_link and not constraints.cannot_link.keys().isdisjoint(mentions):
        return False
    if not constraints.ids:
        return True
    ids = {frozenset(filter(authority_of, constraints.ids.get(mention, ()))) for mention in mentions}
    return not any(ids_conflict(one, other) for one in ids for other in ids)
