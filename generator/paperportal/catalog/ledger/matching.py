"""Matches this build's papers, or people, to the ledger's entries, and finds free ids for the new ones.

An entry claims the group that holds one of its record hashes. If they all changed, it is sought by its field
hashes. Where several claim one group, one keeps its address and the others lead to it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from paperportal.catalog.ledger.book import AddressBook, Part
from paperportal.catalog.ledger.file import SEAL, Entries, LedgerEntry, follow

Claims = list[list[LedgerEntry]]  # for each group, the entries that claim it


class Guess(NamedTuple):
    """A group that may be what a lost entry has become."""

    score: float
    entry: LedgerEntry
    group: int
    may_merge: bool  # sure enough even if the group has an address already


class Subjects(Protocol[Part]):
    """What `assign_ids` needs to know about papers, or about people."""

    def record_hash(self, member: Part) -> str: ...

    def field_hashes(self, members: Sequence[Part]) -> str: ...

    def label(self, group: tuple[Part, ...]) -> str: ...

    def ordered(self, groups: Iterable[tuple[Part, ...]]) -> list[tuple[Part, ...]]:
        """In an order that only their content decides. The first has the first choice of ids."""

    def stem(self, group: tuple[Part, ...]) -> str: ...

    def other_ids(self, group: tuple[Part, ...], stem: str) -> Iterator[str]:
        """Without end, for when the stem is taken."""

    def closeness(self, member: Part, entry: LedgerEntry) -> float:
        """How well one member fits an entry that does not have its record hash."""

    def guesses(
        self, lost: Sequence[LedgerEntry], groups: Sequence[tuple[Part, ...]], claims: Claims
    ) -> Iterable[Guess]: ...


def assign_ids(
    subjects: Subjects[Part], unordered: Iterable[tuple[Part, ...]], before: Entries
) -> AddressBook[Part]:
    """Gives each group an id, and says what has become of every other address."""
    groups = subjects.ordered(unordered)
    hashes = [_record_hashes(subjects, group) for group in groups]
    claims: Claims = [[] for _ in groups]
    if lost := _claim_by_records(before, subjects, groups, hashes, claims):
        _claim_by_guesses(subjects.guesses(lost, groups, claims), claims)
    placed = _inherit(before, claims)

    book: AddressBook[Part] = AddressBook(before, dict(before), {}, {})
    for name in before.keys() - placed:
        if not before[name].state:
            book.update(name, state="gone", digest="")

    def add(name: str, group: tuple[Part, ...], text: str) -> None:
        book.entries[name], book.groups[name] = LedgerEntry(name, subjects.label(group), text), group
        book.pending[text] = partial(subjects.field_hashes, group)

    # Stems are given out first, so that a second "Net" cannot take the id of "Net 2".
    crowded = []
    has_seals = any(name[0] == SEAL for name in before)  # spares most portals a hash for each new id
    for group, text, claimants in zip(groups, hashes, claims, strict=True):
        if claimants:
            _renew(book, subjects, group, text, claimants)
        elif (stem := subjects.stem(group)) in book.entries or (has_seals and book.entry(stem)):
            crowded.append((group, text, stem))
        else:
            add(stem, group, text)
    series: dict[str, Iterator[str]] = {}  # by their first id, so that each goes on from where it stopped
    for group, text, stem in crowded:
        first = next(subjects.other_ids(group, stem))
        add(book.free(series.setdefault(first, subjects.other_ids(group, stem))), group, text)
    return book


def _record_hashes(subjects: Subjects[Part], members: Sequence[Part]) -> str:
    if len(members) == 1:  # most groups
        return subjects.record_hash(members[0])
    return " ".join(sorted(map(subjects.record_hash, members)))


def _claim_by_records(
    before: Entries,
    subjects: Subjects[Part],
    groups: Sequence[tuple[Part, ...]],
    hashes: Sequence[str],
    claims: Claims,
) -> list[LedgerEntry]:
    """Adds the claims that record hashes support, and gives the entries that found none of theirs."""
    unchanged = dict(zip(reversed(hashes), reversed(range(len(hashes))), strict=True))
    others = []
    for entry in sorted(before.values()):
        if not entry.state and (index := unchanged.pop(entry.record_hashes, -1)) >= 0:
            claims[index].append(entry)
        elif entry.record_hashes:
            others.append(entry)
    if not others:
        return []

    holders: dict[str, list[int]] = {one: [] for entry in others for one in entry.record_hashes.split()}
    for index, text in enumerate(hashes):
        for one in text.split():
            if one in holders:
                holders[one].append(index)
    offers = []
    for entry in others:
        shares = Counter(index for one in entry.record_hashes.split() for index in holders[one])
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


def _claim_by_guesses(guesses: Iterable[Guess], claims: Claims) -> None:
    placed = set()
    likeliest = sorted(guesses, key=lambda one: (-one.score, bool(one.entry.state), one.entry.id, one.group))
    for _, entry, index, may_merge in likeliest:
        # An address that is not in use does not stand in the way of one that is.
        taken = any(entry.state or not rival.state for rival in claims[index])
        if entry.id not in placed and (may_merge or not taken):
            claims[index].append(entry)
            placed.add(entry.id)


def _inherit(before: Entries, claims: Claims) -> set[str]:
    """A merged page that has lost its own members lives on in those merged into it. Gives all that claim."""
    placed = {entry.id for claimants in claims for entry in claimants}
    for claimants, name in [(own, entry.id) for own in claims for entry in own if entry.to]:
        if (page := follow(before, name)) not in placed:
            claimants.append(before[page])
            placed.add(page)
    return placed


def _renew(
    book: AddressBook[Part],
    subjects: Subjects[Part],
    group: tuple[Part, ...],
    hashes: str,
    claims: list[LedgerEntry],
) -> None:
    entry, own, label = claims[0], group, subjects.label(group)
    if len(claims) > 1:
        ids = {claim.id for claim in claims}
        entry, *merged = sorted(
            claims, key=lambda claim: (bool(claim.state), claim.to in ids, bool(claim.to))
        )
        for other in merged:
            book.join(other.id, entry.id)
        # Each address keeps the hashes that it came with, so that a split gives each its own back.
        theirs = {one for other in merged for one in other.record_hashes.split()}
        own = tuple(member for member in group if subjects.record_hash(member) not in theirs)
        hashes = _record_hashes(subjects, own) or entry.record_hashes
    if hashes != entry.record_hashes:
        entry = entry._replace(record_hashes=hashes)
        book.pending[hashes] = partial(subjects.field_hashes, own)
    if entry.state or entry.label != label:
        entry = entry._replace(label=label, state="", to="")
    book.entries[entry.id] = entry
    book.groups[entry.id] = group
