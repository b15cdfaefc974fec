"""Carries out "same" and "different", alike for papers and for people.

The automatic grouping runs once, without them. Only a group that a verdict cuts through is grouped again.
Joining comes after enrolment, so that each side has an id to be named by, and an address to redirect.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Generic

from paperportal.catalog.addresses.ledger import Entry
from paperportal.catalog.addresses.roll import Member
from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.schema import Ref, Verdict
from paperportal.catalog.drafts import Match


@dataclass(frozen=True, slots=True)
class Apart(Generic[Member]):
    """Members that the owner keeps from each other."""

    left: frozenset[Member]
    right: frozenset[Member]
    line: int
    firm: bool = True  # said of these very two, so that "same" may not join them again


@dataclass(frozen=True, slots=True)
class Decisions(Generic[Member]):
    """What was joined or nearly joined, before and after the owner's word."""

    owners: Mapping[Member, str]  # each member's page, by the id that a correction can name it with
    all_merges: Sequence[Match[Member]]
    joins: Sequence[Match[Member]]  # the owner's own
    all_doubts: Sequence[Match[Member]]
    apart: Sequence[Apart[Member]]
    hidden: frozenset[str] = frozenset()  # of the owners

    def merges(self) -> list[Match[Member]]:
        """Those that still stand."""
        standing = (m for m in (*self.all_merges, *self.joins) if self.owners[m.left] == self.owners[m.right])
        return [merge for merge in standing if self.owners[merge.left] not in self.hidden]

    def doubts(self) -> list[Match[Member]]:
        """The strongest doubt for each two pages that the owner has said nothing about."""
        owners = self.owners
        settled = {
            frozenset(pair)
            for item in self.apart
            for pair in product({owners[one] for one in item.left}, {owners[one] for one in item.right})
        }
        strongest: dict[frozenset[str], Match[Member]] = {}
        for doubt in sorted(self.all_doubts, key=lambda doubt: -doubt.confidence):
            pair = frozenset((owners[doubt.left], owners[doubt.right]))
            if len(pair) == 2 and pair not in settled and pair.isdisjoint(self.hidden):
                strongest.setdefault(pair, doubt)
        return list(strongest.values())


def read_apart(
    directory: Directory[Member, Ref],
    verdicts: Iterable[Verdict[Ref]],
    closeness: Callable[[Member, Entry], float],
) -> list[Apart[Member]]:
    """What the "different" verdicts keep apart. One reference alone sets apart all that it names."""
    apart: list[Apart[Member]] = []
    for verdict in verdicts:
        refs = list(dict.fromkeys(verdict.refs))
        sides = _sides(directory, refs, verdict.line, closeness)
        if len(refs) == 1:
            alone = [frozenset({member}) for side in sides for member in sorted(side)]
            apart += (Apart(*pair, verdict.line, firm=False) for pair in combinations(alone, 2))
            continue
        for left, right in combinations(sides, 2):
            # Where one names a whole page and the other a part of it, the rest of the page is meant.
            left, right = (left if left < right else left - right), (right if right < left else right - left)
            if left and right:
                apart.append(Apart(left, right, verdict.line))
            else:
                message = f"two of these name one and the same {directory.noun}, in the same way"
                remedy = "'paperportal review' prints lines that tell them apart."
                directory.warn("correction-unmatched", message, remedy, verdict.line)
    return apart


def _sides(
    directory: Directory[Member, Ref],
    refs: Sequence[Ref],
    line: int,
    closeness: Callable[[Member, Entry], float],
) -> list[frozenset[Member]]:
    roll = directory.roll
    found = [directory.some(ref, line) for ref in refs]
    named = [one for side in found for one in side if one.by_id]

    def fit(member: Member, name: str) -> float:
        return closeness(member, roll.before.get(name) or roll.entries[name])

    sides = []
    for side in filter(None, found):
        members = {member for one in side for member in one.members}
        if not members:
            directory.warn_gone(side[0], line)
            continue
        # Two addresses of one page: each takes the members that it once had alone.
        own = side[0].by_id
        rivals = [one.by_id for one in named if own and one.id == side[0].id and one.by_id != own]
        sides.append(frozenset(m for m in members if all(fit(m, own) >= fit(m, rival) for rival in rivals)))
    return sides


def separate(
    directory: Directory[Member, Ref],
    apart: Iterable[Apart[Member]],
    regroup: Callable[[tuple[Member, ...], list[tuple[Member, Member]]], Iterable[Iterable[Member]]],
) -> list[tuple[Member, ...]] | None:
    """All the groups, with none that holds members who must be apart. None if that is so already."""
    barred: dict[str, list[tuple[Member, Member]]] = {}
    for item in apart:
        for left, right in product(sorted(item.left), sorted(item.right)):
            if directory.owner(left) == directory.owner(right):
                barred.setdefault(directory.owner(left), []).append((left, right))
    if not barred:
        return None
    groups = [group for name, group in directory.roll.groups.items() if name not in barred]
    for name, pairs in barred.items():
        groups += _fewest(regroup(directory.roll.groups[name], pairs), pairs)
    return groups


def _fewest(
    pieces: Iterable[Iterable[Member]], barred: Sequence[tuple[Member, Member]]
) -> list[tuple[Member, ...]]:
    """Seen without the rest of the catalogue, a group may fall into more pieces than the owner asked for."""
    parts: list[set[Member]] = []
    for piece in sorted(map(set, pieces), key=len, reverse=True):
        shunned = {right for left, right in barred if left in piece} | {
            left for left, right in barred if right in piece
        }
        home = next((part for part in parts if part.isdisjoint(shunned)), None)
        if home is None:
            parts.append(piece)
        else:
            home.update(piece)
    return [tuple(sorted(part)) for part in parts]


def unite(
    directory: Directory[Member, Ref], verdicts: Iterable[Verdict[Ref]], apart: Sequence[Apart[Member]]
) -> list[Match[Member]]:
    """Carries out the "same" verdicts. The first published address stays, and the others lead to it."""
    roll, joins = directory.roll, []
    for verdict in verdicts:
        found = [one for ref in verdict.refs if (one := directory.one(ref, verdict.line))]
        found.sort(key=lambda one: (not one.members, roll.standing(one.id)))
        for other in found[1:]:
            into, name = roll.follow(found[0].id), roll.follow(other.id)
            if name == into:
                continue
            if line := _forbidden(apart, set(roll.groups.get(into, ())), set(roll.groups.get(name, ()))):
                message = f"this joins '{name}' to '{into}', but line {line} says that they are different"
                remedy = "They stay apart. Remove one of the two entries."
                directory.warn("correction-conflict", message, remedy, verdict.line)
                continue
            roll.join(name, into)
            if other.members:
                evidence = (f"{directory.file} says so on line {verdict.line}",)
                joins.append(Match(found[0].members[0], other.members[0], 1.0, evidence))
    return joins


def _forbidden(apart: Iterable[Apart[Member]], one: set[Member], other: set[Member]) -> int | None:
    for item in apart:
        if item.firm and (
            (item.left & one and item.right & other) or (item.left & other and item.right & one)
        ):
            return item.line
    return None
