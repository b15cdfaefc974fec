"""Matches this build's papers, or people, to the ledger's entries, and finds free ids for the new ones.

An entry claims the group that holds one of its record hashes. If they all changed, it is sought by its field
hashes. Where several claim one group, one keeps its address and the others lead to it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol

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


@dataclass(frozen=True, slots=True)
class Described(Generic[Part]):
    """Groups in their order, and what the ledger is to say of each."""

    groups: Sequence[tuple[Part, ...]]
    record_hashes: Sequence[str]
    labels: Sequence[str]


def describe(subjects: Subjects[Part], unordered: Iterable[tuple[Part, ...]]) -> Described[Part]:
    groups = subjects.ordered(unordered)
    hashes = [_record_hashes(subjects, group) for group in groups]
    return Described(groups, hashes, [*map(subjects.label, groups)])


def assign_ids(subjects: Subjects[Part], described: Described[Part], before: Entries) -> AddressBook[Part]:
    """Gives each group an id, and says what has become of every other address."""
    groups, hashes = described.groups, described.record_hashes
    claims, others = _claim_unchanged(before, hashes)
    if lost := _claim_by_records(others, subjects, groups, hashes, claims):
        _claim_by_guesses(subjects.guesses(lost, groups, claims), claims)
    placed = set(map(attrgetter("id"), chain.from_iterable(claims)))
    if any(entry.to for entry in others):
        _inherit(before, claims, placed)

    book: AddressBook[Part] = AddressBook(before, dict(before), {}, {})
    for name in before.keys() - placed:
        if not before[name].state:
            book.update(name, state="gone", digest="")

    def add(name: str, group: tuple[Part, ...], text: str, label: str) -> None:
        book.entries[name], book.groups[name] = LedgerEntry(name, label, text), group
        book.pending[text] = partial(subjects.field_hashes, group)

    # Stems are given out first, so that a second "Net" cannot take the id of "Net 2".
    crowded = []
    has_seals = any(name[0] == SEAL for name in before)  # spares most portals a hash for each new id
    for group, text, label, claimants in zip(groups, hashes, described.labels, claims, strict=True):
        if len(claimants) == 1 and (old := claimants[0])[1:3] == (label, text) and not old.state:
            book.groups[old.id] = group
        elif claimants:
            _renew(book, subjects, group, text, label, claimants)
        elif (stem := subjects.stem(group)) in book.entries or (has_seals and book.entry(stem)):
            crowded.append((group, text, label, stem))
        else:
            add(stem, group, text, label)
    series: dict[str, Iterator[str]] = {}  # by their first id, so that each goes on from where it stopped
    for group, text, label, stem in crowded:
        first = next(subjects.other_ids(group, stem))
        add(book.free(series.setdefault(first, subjects.other_ids(group, stem))), group, text, label)
    return book


def _record_hashes(subjects: Subjects[Part], members: Sequence[Part]) -> str:
    if len(members) == 1:  # most groups
        return subjects.record_hash(members[0])
    return " ".join(sorted(map(subjects.record_hash, members)))


def _claim_unchanged(before: Entries, hashes: Sequence[str]) -> tuple[Claims, list[LedgerEntry]]:
    """The claims of published entries whose group is just as it was, and the others that have hashes."""
    published: dict[str, LedgerEntry] = {}
    others = []
    for entry in sorted(before.values()):
        if entry.state or published.setdefault(entry.record_hashes, entry) is not entry:
            others.append(entry)
    claims = [[entry] if entry else [] for entry in map(published.pop, hashes, repeat(None))]
    return claims, sorted(entry for entry in (*others, *published.values()) if entry.record_hashes)


def _claim_by_records(
    others: Sequence[LedgerEntry],
    subjects: Subjects[Part],
    groups: Sequence[tuple[Part, ...]],
    hashes: Sequence[str],
    claims: Claims,
) -> list[LedgerEntry]:
    """Adds the claims that record hashes support, and gives the entries that found none of theirs."""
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


def _inherit(before: Entries, claims: Claims, placed: set[str]) -> None:
    """A merged page that has lost its own members lives on in those merged into it, and is then `placed`."""
    for claimants, name in [(own, entry.id) for own in claims for entry in own if entry.to]:
        if (page := follow(before, name)) not in placed:
            claimants.append(before[page])
            placed.add(page)


def _renew(
    book: AddressBook[Part],
    subjects: Subjects[Part],
    group: tuple[Part, ...],
    hashes: str,
    label: str,
    claims: list[LedgerEntry],
) -> None:
    entry, own = claims[0], group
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
