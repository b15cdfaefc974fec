"""Splits, joins and readdresses pages as the corrections say, alike for papers and for people.

The automatic grouping runs once, without them. Only a group that a correction cuts through is grouped again.
Groups are matched to the ledger first, because a correction may name a page by its id, even a new one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from math import inf
from typing import Generic

from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.schema import Edit, Ref
from paperportal.catalog.drafts import Match
from paperportal.catalog.ledger.book import AddressBook, Addresses, Part
from paperportal.catalog.ledger.file import SEAL, Entries
from paperportal.catalog.ledger.matching import Described, Subjects, assign_ids, describe

# Divides a group so that no piece holds both members of a pair.
Regroup = Callable[[tuple[Part, ...], list[tuple[Part, Part]]], Iterable[Iterable[Part]]]


@dataclass(frozen=True, slots=True)
class Apart(Generic[Part]):
    """Members that the owner keeps from each other."""

    left: frozenset[Part]
    right: frozenset[Part]
    line: int
    firm: bool = True  # said of these very two, so that "same" may not join them again


@dataclass(frozen=True)
class Pages(Generic[Part, Ref, Edit]):
    """Which members are one page, by the id that is proposed for it. The last step may still change that."""

    directory: Directory[Part, Ref]
    edits: Mapping[str, Sequence[tuple[int, Edit]]]  # with their lines, in the file's order
    hidden: frozenset[str]
    merges: Sequence[Match[Part]]  # those that still stand
    joins: Sequence[Match[Part]]  # the owner's own merges
    doubts: Sequence[Match[Part]]  # the strongest for each two pages that the owner has said nothing about


class PageEditor(Generic[Part, Ref]):
    """Within one step, call `keep_apart`, `split`, `reserve`, `join` and `finish`, in this order."""

    def __init__(
        self,
        subjects: Subjects[Part],
        groups: Described[Part],
        before: Entries,
        directory_of: Callable[[Addresses[Part]], Directory[Part, Ref]],
    ) -> None:
        self.subjects = subjects
        self.book: AddressBook[Part] = assign_ids(subjects, groups, before)
        self.directory: Directory[Part, Ref] = directory_of(self.book)
        self.apart: list[Apart[Part]] = []
        self.joins: list[Match[Part]] = []

    def keep_apart(self, refs: Sequence[Ref], line: int) -> None:
        """Notes a "different". One reference alone sets apart all that it names."""
        refs = list(dict.fromkeys(refs))
        sides = self._sides(refs, line)
        if len(refs) == 1:
            alone = [frozenset({member}) for side in sides for member in sorted(side)]
            self.apart += (Apart(*pair, line, firm=False) for pair in combinations(alone, 2))
        for left, right in combinations(sides, 2):
            # Where one names a whole page and the other a part of it, the rest of the page is meant.
            left, right = (left if left < right else left - right), (right if right < left else right - left)
            if left and right:
                self.apart.append(Apart(left, right, line))
            else:
                message = f"two of these name one and the same {self.directory.noun}, in the same way"
                remedy = "'paperportal review' prints lines that tell them apart."
                self.directory.warn("correction-unmatched", message, remedy, line)

    def set_aside(self, member: Part, line: int) -> None:
        """Notes that a member does not belong with the rest of its page."""
        rest = frozenset(self.book.groups[self.directory.owner(member)]) - {member}
        self.apart.append(Apart(frozenset({member}), rest, line, firm=False))

    def split(self, regroup: Regroup[Part]) -> None:
        """Divides each page that holds members who must be apart."""
        first, owner = self.book, self.directory.owner
        barred: dict[str, list[tuple[Part, Part]]] = {}
        for item in self.apart:
            for left, right in product(sorted(item.left), sorted(item.right)):
                if owner(left) == owner(right):
                    barred.setdefault(owner(left), []).append((left, right))
        if barred:
            groups = [group for name, group in first.groups.items() if name not in barred]
            for name, pairs in barred.items():
                groups += _fewest(regroup(first.groups[name], pairs), pairs)
            # The ids that were just proposed stay with their holders, as corrections may use them.
            book = assign_ids(
                self.subjects, describe(self.subjects, groups), {**first.entries, **first.before}
            )
            self.book = replace(book, before=first.before, pending=first.pending | book.pending)
            self.directory = replace(self.directory, book=self.book)

    def reserve(self, ref: Ref, new: str) -> None:
        """Gives a new `id:` to the very page that it names, before that is joined to any other."""
        if new and self.book.entry(new) is None and len(found := self.directory.find(ref)) == 1:
            self.book.move(found[0].id, new)

    def join(self, refs: Sequence[Ref], line: int) -> None:
        """Carries out a "same". The first published address stays, and the others lead to it."""
        book = self.book
        found = [one for ref in refs if (one := self.directory.one(ref, line))]
        found.sort(key=lambda one: (not one.members, book.standing(one.id)))
        for other in found[1:]:
            into, name = book.current(found[0].id), book.current(other.id)
            if name == into:
                continue
            if objection := self._objection(set(book.groups.get(into, ())), set(book.groups.get(name, ()))):
                message = (
                    f"this joins '{name}' to '{into}', but line {objection} says that they are different"
                )
                remedy = "They stay apart. Remove one of the two entries."
                self.directory.warn("correction-conflict", message, remedy, line)
                continue
            book.join(name, into)
            if other.members:
                self._note_join(found[0].members[0], other.members[0], line)

    def transfer(self, member: Part, beside: Part, line: int) -> None:
        """Moves one member to the page of another. A page that is left empty leads there."""
        source = self.directory.owner(member)
        target: str = self.directory.owner(beside)
        groups: dict[str, tuple[Part, ...]] = self.book.groups
        self.set_aside(member, line)
        self._note_join(beside, member, line)
        groups[source] = tuple(other for other in groups[source] if other != member)
        groups[target] = tuple(sorted((*groups[target], member)))
        if not groups[source]:
            self.book.join(source, target)
        self.directory.first_owners[member] = target

    def finish(
        self,
        edits: Iterable[tuple[int, Ref, Edit]],
        merges: Iterable[Match[Part]],
        doubts: Iterable[Match[Part]],
    ) -> Pages[Part, Ref, Edit]:
        """Finds the page of each edit, and keeps the automatic `merges` and `doubts` that are still open."""
        book, owner = self.book, self.directory.owner
        for name in [name for name in book.groups if name[0] == SEAL]:  # as when a merge is undone
            stem = self.subjects.stem(book.groups[name])
            book.move(name, book.free(chain([stem], self.subjects.other_ids(book.groups[name], stem))))
        matched = self._match(edits)
        hidden = frozenset(name for name, own in matched.items() if any(edit.hide for _, edit in own))
        unseen = hidden if self.directory.noun == "paper" else ()  # hiding a person hides only a notice
        standing = [m for m in (*merges, *self.joins) if owner(m.left) == owner(m.right) not in unseen]
        settled = {
            frozenset(pair)
            for item in self.apart
            for pair in product(set(map(owner, item.left)), set(map(owner, item.right)))
        }
        strongest: dict[frozenset[str], Match[Part]] = {}
        for doubt in sorted(doubts, key=lambda doubt: -doubt.confidence):
            pair = frozenset((owner(doubt.left), owner(doubt.right)))
            if len(pair) == 2 and pair not in settled and pair.isdisjoint(unseen):
                strongest.setdefault(pair, doubt)
        directory = replace(self.directory, book=book.frozen())
        return Pages(directory, matched, hidden, standing, self.joins, list(strongest.values()))

    def _match(self, edits: Iterable[tuple[int, Ref, Edit]]) -> dict[str, list[tuple[int, Edit]]]:
        book, matched = self.book, []
        for line, ref, edit in edits:
            found = self.directory.one(ref, line, edit.vital)
            if found and (found.members or edit.outlasts_listing):
                matched.append((found.id, line, edit))
            elif found:
                self.directory.warn_gone(found, line)
        for name, line, edit in matched:
            if edit.id in ("", page := book.current(name)):
                continue
            if not book.entry(edit.id) or edit.id in book.aliases(page):
                book.move(page, edit.id)
            else:
                message = f"the id '{edit.id}' is, or once was, the address of something else"
                self.directory.warn("correction-conflict", message, "Choose another id.", line)
        by_page: dict[str, list[tuple[int, Edit]]] = {}
        for name, line, edit in matched:
            by_page.setdefault(book.current(name), []).append((line, edit))
        return by_page

    def _sides(self, refs: Sequence[Ref], line: int) -> list[frozenset[Part]]:
        found = [self.directory.some(ref, line) for ref in refs]
        named = [one for side in found for one in side if one.by_id]

        def fit(member: Part, name: str) -> float:
            entry = self.book.before.get(name) or self.book.entries[name]
            known = self.subjects.record_hash(member) in entry.record_hashes.split()
            return inf if known else self.subjects.closeness(member, entry)

        sides = []
        for side in filter(None, found):
            members = {member for one in side for member in one.members}
            if not members:
                self.directory.warn_gone(side[0], line)
                continue
            # Two addresses of one page: each takes the members that it once had alone.
            own = side[0].by_id
            rivals = [one.by_id for one in named if own and one.id == side[0].id and one.by_id != own]
            sides.append(
                frozenset(m for m in members if all(fit(m, own) >= fit(m, rival) for rival in rivals))
            )
        return sides

    def _objection(self, one: set[Part], other: set[Part]) -> int | None:
        """The line of a "different" that keeps these two pages apart."""
        pairs = product((item for item in self.apart if item.firm), ((one, other), (other, one)))
        return next((item.line for item, (a, b) in pairs if item.left & a and item.right & b), None)

    def _note_join(self, left: Part, right: Part, line: int) -> None:
        self.joins.append(Match(left, right, 1.0, (f"{self.directory.file} says so on line {line}",)))


def _fewest(pieces: Iterable[Iterable[Part]], barred: Sequence[tuple[Part, Part]]) -> list[tuple[Part, ...]]:
    """Seen without the rest of the catalogue, a group may fall into more pieces than the owner asked for."""
    parts: list[set[Part]] = []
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
