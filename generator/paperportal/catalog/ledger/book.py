"""The addresses of one entity: frozen between the steps, and open to change within one."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from types import MappingProxyType
from typing import Generic, Literal, TypeVar

from paperportal.catalog.ledger.file import SEAL, Entries, LedgerEntry, follow

Part = TypeVar("Part", bound="int | tuple[int, int]")  # of a page: a paper's record, a person's mention


def sealed(name: str) -> str:
    """What the ledger keeps of an address that must be forgotten: enough never to give it out again."""
    return SEAL + hashlib.sha256(name.encode()).hexdigest()[:16]


def numbered(stem: str) -> Iterator[str]:
    """`stem`, `stem-2`, `stem-3` and so on."""
    yield stem
    for number in count(2):
        yield f"{stem}-{number}"


@dataclass(frozen=True)
class Addresses(Generic[Part]):
    """Every address, and the members of those that have any."""

    before: Entries  # as the last build left them
    entries: Entries
    groups: Mapping[str, tuple[Part, ...]]
    # By new record hashes, what makes their field hashes. That is slow, so it waits until a ledger is kept.
    pending: Mapping[str, Callable[[], str]]

    def edit(self) -> AddressBook[Part]:
        """A copy that may be changed."""
        return AddressBook(self.before, dict(self.entries), dict(self.groups), dict(self.pending))

    def entry(self, name: str) -> LedgerEntry | None:
        """The entry of any id that was ever given."""
        return self.entries.get(name) or self.entries.get(sealed(name))

    def current(self, name: str) -> str:
        """The id that a page has now, from any that it had, even a sealed one."""
        return follow(self.entries, name if name in self.entries else sealed(name))

    def free(self, names: Iterable[str]) -> str:
        """The first of the names that was never an address."""
        return next(name for name in names if self.entry(name) is None)

    def standing(self, name: str) -> int:
        """A page's claim to keep its address in a merge: 0 if it is published, 1 if hidden, else 2."""
        states = {self.before[old].state for old in (name, *self.aliases(name)) if old in self.before}
        return 0 if "" in states else 1 if "hidden" in states else 2

    def aliases(self, name: str) -> list[str]:
        return sorted(
            entry.id for entry in self.entries.values() if entry.to and self.current(entry.id) == name
        )

    def redirects_changed(self) -> bool:
        """Whether an address of the ledger leads somewhere else than it did."""
        now = self.entries
        moved = (name for name, old in self.before.items() if old.to or name not in now or now[name].to)
        return any(self.current(name) != follow(self.before, name) for name in moved)

    def completed(self) -> dict[str, LedgerEntry]:
        """The entries as the ledger keeps them."""
        entries = dict(self.entries)
        for name, entry in self.entries.items():
            if (make := self.pending.get(entry.record_hashes)) and (made := make()) != entry.field_hashes:
                entries[name] = entry._replace(field_hashes=made)
            if entry.to and self._leads_as_before(name):
                entries[name] = entries[name]._replace(to=self.before[name].to)
        return entries

    def _leads_as_before(self, name: str) -> bool:
        """Merges are made anew in each build, perhaps by other steps, and that must not change the file."""
        page = self.current(name)
        while name in self.before and self.before[name].to:
            if name == page or name not in self.entries or self.current(name) != page:
                return False
            name = self.before[name].to
        return name == page


@dataclass(frozen=True)
class AddressBook(Addresses[Part]):
    """One step's working copy. It hands on only what `frozen` gives."""

    entries: dict[str, LedgerEntry]
    groups: dict[str, tuple[Part, ...]]
    pending: dict[str, Callable[[], str]]

    def frozen(self) -> Addresses[Part]:
        return Addresses(
            self.before, MappingProxyType(self.entries), MappingProxyType(self.groups), self.pending
        )

    def update(self, name: str, **changes: object) -> None:
        self.entries[name] = self.entries[name]._replace(**changes)  # type: ignore[arg-type]

    def join(self, name: str, into: str) -> None:
        """Makes one address lead to another. It keeps its hashes, so that it can be taken up again."""
        if members := self.groups.pop(name, ()):
            self.groups[into] = tuple(sorted((*self.groups[into], *members)))
        self.update(name, state="moved", to=into, digest="", listings=())

    def move(self, name: str, new: str) -> None:
        """Gives a page a new address, or one of its own old ones, with its citation key and feed id."""
        entry, alias = self.entries[name], self.entries.get(new)
        if alias and alias.record_hashes:
            self.entries[new] = entry._replace(
                id=new, label=alias.label, record_hashes=alias.record_hashes, field_hashes=alias.field_hashes
            )
            self.update(name, key=alias.key, feed=alias.feed)
        else:
            self.entries[new] = entry._replace(id=new)
            self.entries[name] = LedgerEntry(name)
        if name in self.groups:
            self.groups[new] = ()
        self.join(name, new)

    def seal(self, name: str) -> None:
        """Forgets an address that is no page's own."""
        entry, seal = self.entries.pop(name), name if name.startswith(SEAL) else sealed(name)
        state: Literal["moved", "hidden"] = "moved" if entry.to else "hidden"
        self.entries[seal] = entry._replace(id=seal, label="", key="", state=state)
        for alias in [entry.id for entry in self.entries.values() if entry.to == name]:
            self.update(alias, to=seal)
