"""Groups of mentions that are taken for one person."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Never

from paperportal.catalog.names.identifiers import ids_conflict
from paperportal.catalog.people.census import Census
from paperportal.catalog.people.context import Profile
from paperportal.catalog.people.facts import Facts

_NOTHING: frozenset[Never] = frozenset()


@dataclass(slots=True, eq=False)
class Group:
    """Joining two makes a third, so that each can still be shown as it was."""

    mentions: list[int]
    spellings: frozenset[int]
    works: set[int]
    ids: frozenset[str] = _NOTHING
    apart: frozenset[int] = _NOTHING  # the mentions that the owner says are somebody else
    weakest: float = inf  # the log odds of the least sure join
    profile: Profile | None = None
    successor: Group | None = None

    def latest(self) -> Group:
        """The group that this one is now part of."""
        group = self
        while group.successor:
            group = group.successor
        if group is not self:
            self.successor = group
        return group


def group_of(mentions: list[int], census: Census, facts: Facts) -> Group:
    spellings = {census.spelling_of[mention] for mention in mentions}
    if census.ties:
        spellings.update(tie for mention in mentions for tie in census.ties.get(mention, ()))
    group = Group(mentions, frozenset(spellings), {census.work_of[mention] for mention in mentions})
    if facts.ids:
        group.ids = frozenset(one for mention in mentions for one in facts.ids.get(mention, ()))
    if facts.apart:
        group.apart = frozenset(one for mention in mentions for one in facts.apart.get(mention, ()))
    return group


def join(left: Group, right: Group, odds: float) -> Group:
    """The larger profile is handed on rather than copied, which keeps a prolific author cheap."""
    if len(left.mentions) < len(right.mentions):
        left, right = right, left
    both = Group(
        left.mentions + right.mentions,
        left.spellings | right.spellings,
        left.works | right.works,
        left.ids | right.ids,
        left.apart | right.apart,
        min(odds, left.weakest, right.weakest),
    )
    if left.profile and right.profile:
        left.profile.add(right.profile)
        both.profile, left.profile = left.profile, None
    left.successor = right.successor = both
    return both


def barred(left: Group, right: Group) -> bool:
    """Whether a shared paper, their ids or the owner's word make these two people."""
    return (
        not left.works.isdisjoint(right.works)
        or ids_conflict(left.ids, right.ids)
        or (bool(left.apart) and not left.apart.isdisjoint(right.mentions))
    )


def undisputed(mentions: Sequence[int], census: Census, facts: Facts) -> bool:
    """Whether no fact says that these mentions are of several people."""
    if len({census.work_of[mention] for mention in mentions}) < len(mentions):
        return False
    if facts.apart and not facts.apart.keys().isdisjoint(mentions):
        return False
    if not facts.ids:
        return True
    ids = {facts.ids[mention] for mention in mentions if mention in facts.ids}
    return not any(ids_conflict(one, other) for one in ids for other in ids)
