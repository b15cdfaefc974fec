"""Ties this build's papers, or people, to the ledger's entries, and gives ids to the new ones.

An entry claims the group that holds one of its marks. An entry whose marks all changed is sought by its
clues. Where several claim one group, one keeps its address and the others lead to it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Protocol

from paperportal.catalog.addresses.ledger import SEAL, Entry, follow
from paperportal.catalog.addresses.roll import Member, Roll

Claims = list[list[Entry]]  # for each group, the entries that claim it


class Guess(NamedTuple):
    """A group that may be what a lost entry has become."""

    score: float
    entry: Entry
    group: int
    may_merge: bool  # sure enough even if the group has an address already


class Subjects(Protocol[Member]):
    """What enrolment needs to know about papers, or about people."""

    def mark(self, member: Member) -> str: ...

    def clues(self, members: Sequence[Member]) -> str: ...

    def label(self, group: tuple[Member, ...]) -> str: ...

    def ordered(self, groups: Iterable[tuple[Member, ...]]) -> list[tuple[Member, ...]]:
        """In an order that only their content decides. The first has the first choice of ids."""

    def stem(self, group: tuple[Member, ...]) -> str: ...

    def other_ids(self, group: tuple[Member, ...], stem: str) -> Iterator[str]:
        """Without end, for when the stem is taken."""

    def guesses(
        self, lost: Sequence[Entry], groups: Sequence[tuple[Member, ...]], claims: Claims
    ) -> Iterable[Guess]: ...


def enrol(
    subjects: Subjects[Member], unordered: Iterable[tuple[Member, ...]], before: Mapping[str, Entry]
) -> Roll[Member]:
    """Gives each group an id, and says what has become of every other address."""
    groups = subjects.ordered(unordered)
    marks = [_marks(subjects, group) for group in groups]
    claims: Claims = [[] for _ in groups]
    if before:
        lost = _claim_by_marks(before, subjects, groups, marks, claims)
        if lost:
            _claim_by_clues(subjects.guesses(lost, groups, claims), claims)
        _inherit(before, claims)

    roll: Roll[Member] = Roll(
        before, dict(before), {}, subjects.clues, any(name[0] == SEAL for name in before)
    )
    for group, text, claimants in zip(groups, marks, claims, strict=True):
        if claimants:
            _renew(roll, subjects, group, text, claimants)
    _retire(roll, {entry.id for claimants in claims for entry in claimants})
    _admit(roll, subjects, [new[:2] for new in zip(groups, marks, claims, strict=True) if not new[2]])
    return roll


def enrol_again(
    subjects: Subjects[Member], groups: Iterable[tuple[Member, ...]], first: Roll[Member]
) -> Roll[Member]:
    """After a split. The ids that were just given stay with their holders, as corrections may use them."""
    roll = enrol(subjects, groups, {**first.entries, **first.before})
    return replace(roll, before=first.before, unclued=first.unclued | roll.unclued)


def unseal(subjects: Subjects[Member], roll: Roll[Member]) -> None:
    """Gives a new address to a group that has only a forgotten one, as when a merge is undone."""
    for name in [name for name in roll.groups if name[0] == SEAL] if roll.has_seals else ():
        group = roll.groups[name]
        stem = subjects.stem(group)
        roll.move(name, roll.free(chain([stem], subjects.other_ids(group, stem))))


def _marks(subjects: Subjects[Member], members: Sequence[Member]) -> str:
    if len(members) == 1:
        return subjects.mark(members[0])
    return " ".join(sorted(map(subjects.mark, members)))


def _claim_by_marks(
    before: Mapping[str, Entry],
    subjects: Subjects[Member],
    groups: Sequence[tuple[Member, ...]],
    marks: Sequence[str],
    claims: Claims,
) -> list[Entry]:
    """Adds the claims that marks support, and gives the entries that found none of theirs."""
    unchanged = {text: index for index, text in reversed(list(enumerate(marks)))}
    others = []
    for name in sorted(before):
        entry = before[name]
        if not entry.state and entry.marks in unchanged:
            claims[unchanged.pop(entry.marks)].append(entry)
        elif entry.marks:
            others.append(entry)
    if not others:
        return []

    holders: defaultdict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(marks):
        for mark in text.split():
            holders[mark].append(index)
    offers = []
    for entry in others:
        shares = Counter(index for mark in entry.marks.split() for index in holders.get(mark, ()))
        for index, share in shares.items():
            renamed = entry.label != subjects.label(groups[index])
            fits = entry.id.startswith(subjects.stem(groups[index]))
            offers.append((bool(entry.state), renamed, -share, not fits, entry.id, index))
    offers.sort()
    waiting = {entry.id: entry for entry in others}
    for merging in (False, True):
        for *_, name, index in offers:
            if name in waiting and (merging or not claims[index]):
                claims[index].append(waiting.pop(name))
    return list(waiting.values())


def _claim_by_clues(guesses: Iterable[Guess], claims: Claims) -> None:
    placed = set()
    for _, entry, index, may_merge in sorted(guesses, key=_likeliest):
        # An address that is not in use does not stand in the way of one that is.
        taken = any(entry.state or not rival.state for rival in claims[index])
        if entry.id not in placed and (may_merge or not taken):
            claims[index].append(entry)
            placed.add(entry.id)


def _likeliest(guess: Guess) -> tuple[float, bool, str, int]:
    return -guess.score, bool(guess.entry.state), guess.entry.id, guess.group


def _inherit(before: Mapping[str, Entry], claims: Claims) -> None:
    """A merged page that has lost its own members lives on in those that were merged into it."""
    placed = {entry.id for claimants in claims for entry in claimants}
    for claimants in claims:
        for entry in claimants[:]:
            if entry.to and (page := follow(before, entry.id)) not in placed:
                claimants.append(before[page])
                placed.add(page)


def _renew(
    roll: Roll[Member], subjects: Subjects[Member], group: tuple[Member, ...], marks: str, claims: list[Entry]
) -> None:
    entry, own, label = claims[0], group, subjects.label(group)
    if len(claims) > 1:
        ids = {claim.id for claim in claims}
        entry, *merged = sorted(
            claims, key=lambda claim: (bool(claim.state), claim.to in ids, bool(claim.to))
        )
        for other in merged:
            roll.update(other.id, state="moved", to=entry.id, digest="", listings=())
        # Each address keeps the marks that it came with, so that a split gives each its own back.
        theirs = {mark for other in merged for mark in other.marks.split()}
        own = tuple(member for member in group if subjects.mark(member) not in theirs)
        marks = _marks(subjects, own) or entry.marks
    if marks != entry.marks:
        entry = entry._replace(marks=marks)
        roll.unclued[marks] = own
    if entry.state or entry.label != label:
        entry = entry._replace(label=label, state="", to="")
    roll.entries[entry.id] = entry
    roll.groups[entry.id] = group


def _retire(roll: Roll[Member], placed: set[str]) -> None:
    for name in roll.before.keys() - placed:
        if not roll.before[name].state:
            roll.update(name, state="gone", digest="")


def _admit(
    roll: Roll[Member], subjects: Subjects[Member], new: Sequence[tuple[tuple[Member, ...], str]]
) -> None:
    """Stems are given out first, so that a second "Net" cannot take the id of "Net 2"."""

    def admit(name: str, group: tuple[Member, ...], marks: str) -> None:
        roll.entries[name] = Entry(name, subjects.label(group), marks)
        roll.groups[name] = roll.unclued[marks] = group

    crowded = []
    for group, marks in new:
        stem = subjects.stem(group)
        if stem not in roll.entries and not (roll.has_seals and roll.entry(stem)):
            admit(stem, group, marks)
        else:
            crowded.append((stem, group, marks))
    for stem, group, marks in crowded:
        admit(roll.free(subjects.other_ids(group, stem)), group, marks)
