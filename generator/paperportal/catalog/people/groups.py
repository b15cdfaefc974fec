"""Groups of mentions that are taken for one person."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Never

from paperportal.catalog.names.identifiers import ids_conflict
from paperportal.catalog.people.constraints import Constraints
from paperportal.catalog.people.context import ContextProfile
from paperportal.catalog.people.mentions import MentionIndex

_NOTHING: frozenset[Never] = frozenset()


@dataclass(slots=True, eq=False)
class MentionGroup:
    """A join makes a new group and keeps both old ones, so that the review can show what was joined."""

    mentions: list[int]
    spellings: frozenset[int]
    works: set[int]
    ids: frozenset[str] = _NOTHING
    cannot_link: frozenset[int] = _NOTHING  # the mentions that the owner says are somebody else
    weakest_join: float = inf  # the log odds of the least sure join
    profile: ContextProfile | None = None
    merged_into: MentionGroup | None = None

    def current(self) -> MentionGroup:
        """The group that this one is now part of."""
        group = self
        while group.merged_into:
            group = group.merged_into
        if group is not self:
            self.merged_into = group
        return group


def group_of(mentions: list[int], index: MentionIndex, constraints: Constraints) -> MentionGroup:
    spellings = {index.spelling_of[mention] for mention in mentions}
    if index.other_spellings:
        spellings.update(other for mention in mentions for other in index.other_spellings.get(mention, ()))
    group = MentionGroup(mentions, frozenset(spellings), {index.work_of[mention] for mention in mentions})
    if constraints.ids:
        group.ids = frozenset(one for mention in mentions for one in constraints.ids.get(mention, ()))
    if constraints.cannot_link:
        apart = constraints.cannot_link
        group.cannot_link = frozenset(one for mention in mentions for one in apart.get(mention, ()))
    return group


def join(left: MentionGroup, right: MentionGroup, odds: float) -> MentionGroup:
    """Joins two groups. The larger's profile is reused, not copied, which keeps a prolific author cheap."""
    if len(left.mentions) < len(right.mentions):
        left, right = right, left
    both = MentionGroup(
        left.mentions + right.mentions,
        left.spellings | right.spellings,
        left.works | right.works,
        left.ids | right.ids,
        left.cannot_link | right.cannot_link,
        min(odds, left.weakest_join, right.weakest_join),
    )
    if left.profile and right.profile:
        left.profile.add(right.profile)
        both.profile, left.profile = left.profile, None
    left.merged_into = right.merged_into = both
    return both


def cannot_be_one(left: MentionGroup, right: MentionGroup) -> bool:
    """Whether a shared paper, conflicting ids or a correction make these two people."""
    return (
        not left.works.isdisjoint(right.works)
        or ids_conflict(left.ids, right.ids)
        or (bool(left.cannot_link) and not left.cannot_link.isdisjoint(right.mentions))
    )


def unconstrained(mentions: Sequence[int], index: MentionIndex, constraints: Constraints) -> bool:
    """Whether no shared paper, id or correction says that these mentions are of several people."""
    if len({index.work_of[mention] for mention in mentions}) < len(mentions):
        return False
    if constraints.cannot_link and not constraints.cannot_link.keys().isdisjoint(mentions):
        return False
    if not constraints.ids:
        return True
    ids = {constraints.ids[mention] for mention in mentions if mention in constraints.ids}
    return not any(ids_conflict(one, other) for one in ids for other in ids)
