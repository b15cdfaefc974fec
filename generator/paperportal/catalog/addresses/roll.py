"""One section of the ledger while a build works on it."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, Literal, TypeVar

from paperportal.catalog.addresses.ledger import SEAL, Entry, follow

Member = TypeVar("Member", bound="int | tuple[int, int]")  # a record of a paper, or a mention of a person


def sealed(name: str) -> str:
    """What the ledger keeps of an address that must be forgotten: enough never to give it out again."""
    return SEAL + hashlib.sha256(name.encode()).hexdigest()[:16]


def numbered(stem: str) -> Iterator[str]:
    """`stem`, `stem-2`, `stem-3` and so on."""
    yield stem
    for number in count(2):
        yield f"{stem}-{number}"


@dataclass(slots=True)
class Roll(Generic[Member]):
    """Every address, and the members of those that have any."""

    before: Mapping[str, Entry]  # as the last build left it
    entries: dict[str, Entry]
    groups: dict[str, tuple[Member, ...]]
    clues: Callable[[Sequence[Member]], str]
    has_seals: bool = False  # spares most portals a hash for each new id
    # The members behind marks that are new. Their clues are made only if the ledger is to be kept.
    unclued: dict[str, Sequence[Member]] = field(default_factory=dict)

    def entry(self, name: str) -> Entry | None:
        """The entry of any id that was ever given."""
        return self.entries.get(name) or (self.entries.get(sealed(name)) if self.has_seals else None)

    def follow(self, name: str) -> str:
        return follow(self.entries, name)

    def free(self, names: Iterable[str]) -> str:
        """The first of the names that was never an address."""
        return next(name for name in names if self.entry(name) is None)

    def standing(self, name: str) -> int:
        """A page's claim to keep its address in a merge: 0 if it is published, 1 if hidden, else 2."""
        states = {self.before[old].state for old in (name, *self.aliases(name)) if old in self.before}
        return 0 if "" in states else 1 if "hidden" in states else 2

    def aliases(self, name: str) -> list[str]:
        return sorted(
            entry.id for entry in self.entries.values() if entry.to and self.follow(entry.id) == name
        )

    def update(self, name: str, **changes: object) -> None:
        self.entries[name] = self.entries[name]._replace(**changes)  # type: ignore[arg-type]

    def join(self, name: str, into: str) -> None:
        """Makes one address lead to another. It keeps its marks, so that it can be taken up again."""
        if members := self.groups.pop(name, ()):
            self.groups[into] = tuple(sorted((*self.groups[into], *members)))
        self.update(name, state="moved", to=into, digest="", listings=())

    def move(self, name: str, new: str) -> None:
        """Gives a page a new address, or one of its own old ones, with its citation key and feed id."""
        entry, alias = self.entries[name], self.entries.get(new)
        if alias and alias.marks:
            self.entries[new] = entry._replace(
                id=new, label=alias.label, marks=alias.marks, clues=alias.clues
            )
            self.update(name, key=alias.key, feed=alias.feed)
        else:
            self.entries[new] = entry._replace(id=new)
            self.entries[name] = Entry(name)
        if name in self.groups:
            self.groups[new] = ()
        self.join(name, new)

    def seal(self, name: str) -> None:
        """Forgets an address that is no page's own."""
        entry, seal = self.entries.pop(name), name if name.startswith(SEAL) else sealed(name)
        state: Literal["moved", "hidden"] = "moved" if entry.to else "hidden"
        self.entries[seal] = entry._replace(id=seal, label="", key="", state=state)
        self.has_seals = True
        for alias in [entry.id for entry in self.entries.values() if entry.to == name]:
            self.update(alias, to=seal)

    def completed(self) -> dict[str, Entry]:
        """The entries as the ledger keeps them."""
        entries = dict(self.entries)
        for name, entry in self.entries.items():
            if (
                entry.marks in self.unclued
                and (clues := self.clues(self.unclued[entry.marks])) != entry.clues
            ):
                entries[name] = entry._replace(clues=clues)
            if entry.to and self._leads_as_before(name):
                entries[name] = entries[name]._replace(to=self.before[name].to)
        return entries

    def _leads_as_before(self, name: str) -> bool:
        """Merges are made anew in each build, perhaps by other steps, and that must not change the file."""
        page = self.follow(name)
        while name in self.before and self.before[name].to:
            if name == page or name not in self.entries or self.follow(name) != page:
                return False
            name = self.before[name].to
        return name == page

    def redirects(self, section: str) -> Iterator[tuple[str, str]]:
        """Each in one step."""
        for entry in self.entries.values():
            if entry.to and not entry.id.startswith(SEAL):
                target = self.entries[self.follow(entry.id)]
                if target.state != "hidden":
                    yield f"{section}/{entry.id}/", f"{section}/{target.id}/"
