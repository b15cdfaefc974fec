"""Looks up the paper or person that a correction names, and says so when there is none or more than one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal

from paperportal.catalog.addresses.fingerprints import DOI, short_hash, text_key
from paperportal.catalog.addresses.ledger import SEAL
from paperportal.catalog.addresses.roll import Member, Roll
from paperportal.catalog.corrections.schema import Edit, Ref
from paperportal.diagnostics import Report, failure
from paperportal.text.links import find_doi
from paperportal.text.slugs import slugify

_NEAR = 60  # of 100; below this a suggestion is more often a distraction
_RESPELT = 95  # a long title with a typo or two, where its id spells only the start
_IDS_SHOWN = 6

_BEFORE_ID = re.compile(r"^(?:https?://\S+)?/?(?:papers|authors)/")  # an address may be pasted whole


@dataclass(frozen=True, slots=True)
class Found(Generic[Member]):
    id: str  # of the page that it has now
    members: tuple[Member, ...]  # those that the reference names; none, if it is in no listing any more
    by_id: str = ""  # the entry that it named, which may have moved since


@dataclass(slots=True)
class Directory(Generic[Member, Ref]):
    noun: Literal["paper", "person"]
    roll: Roll[Member]
    select: Callable[[Ref], list[Member]]
    renamed: Mapping[str, Ref]  # from the text key of a corrected title, name or id to what it corrects
    file: str
    report: Report
    _owners: dict[Member, str] = field(default_factory=dict)

    def owners(self) -> dict[Member, str]:
        return {member: name for name, group in self.roll.groups.items() for member in group}

    def owner(self, member: Member) -> str:
        # A private rename takes an id out of the roll altogether.
        if self._owners.get(member) not in self.roll.entries:
            self._owners = self.owners()
        return self.roll.follow(self._owners[member])

    def reassign(self, member: Member, target: str) -> None:
        """Moves one member. A page that is left empty leads to where its last member went."""
        source = self.owner(member)
        groups: dict[str, tuple[Member, ...]] = self.roll.groups
        if source == target:
            return
        groups[source] = tuple(other for other in groups[source] if other != member)
        groups[target] = tuple(sorted((*groups[target], member)))
        self._owners[member] = target
        if not groups[source]:
            self.roll.join(source, target)

    def find(self, ref: Ref) -> list[Found[Member]]:
        """Everything that fits, by the first way of reading the reference that finds anything."""
        plain = len(ref.model_fields_set) == 1
        if plain and (found := self._by_id(ref.text)):
            return found
        members: dict[str, list[Member]] = {}
        for member in self.select(ref):
            members.setdefault(self.owner(member), []).append(member)
        if members or not plain:
            return [Found(name, tuple(members[name])) for name in sorted(members)]
        if (original := self.renamed.get(text_key(ref.text))) and text_key(original.text) not in self.renamed:
            return self.find(original)
        return self._in_ledger(ref.text) or self._by_old_spelling(ref.text)

    def some(self, ref: Ref, line: int) -> list[Found[Member]]:
        """As `find`, with a warning if that is nothing."""
        found = self.find(ref)
        if not found:
            near = self._nearest(ref.text)
            remedy = (
                f"Did you mean {near}? If not, remove the entry." if near else "Correct or remove the entry."
            )
            self.warn("correction-unmatched", f"no {self.noun} matches {_shown(ref)}", remedy, line)
        return found

    def one(self, ref: Ref, line: int, vital: bool = False) -> Found[Member] | None:
        """The single match. Several are an error for a `vital` correction, and a warning otherwise."""
        return self.only(self.some(ref, line), ref, line, vital)

    def only(
        self, found: list[Found[Member]], ref: Ref, line: int, vital: bool = False
    ) -> Found[Member] | None:
        if len(found) < 2:
            return found[0] if found else None
        plural = "papers" if self.noun == "paper" else "people"
        ids = ", ".join(one.id for one in found[:_IDS_SHOWN]) + (", …" if len(found) > _IDS_SHOWN else "")
        message = f"{_shown(ref)} matches {len(found)} {plural}: {ids}"
        remedy = f"Name the one that you mean by its id, or join them with 'same_{plural}'."
        if vital:
            raise failure("correction-ambiguous", message, remedy, self.file, line)
        self.warn("correction-ambiguous", message, remedy, line)
        return None

    def reserve(self, ref: Ref, new: str) -> None:
        """Gives a new `id:` to the very page that it names, before that is joined to any other."""
        if new and self.roll.entry(new) is None and len(found := self.find(ref)) == 1:
            self.roll.move(found[0].id, new)

    def edits(self, entries: Iterable[tuple[int, Ref, Edit]]) -> dict[str, list[tuple[int, Edit]]]:
        """Each page's edits with their lines, in the file's order. A new `id:` is carried out here."""
        matched = []
        for line, ref, edit in entries:
            found = self.one(ref, line, edit.vital)
            if found and (found.members or edit.outlasts_listing):
                matched.append((found.id, line, edit))
            elif found:
                self.warn_gone(found, line)
        for name, line, edit in matched:
            if edit.id:
                self._readdress(name, edit.id, line)
        edits: dict[str, list[tuple[int, Edit]]] = {}
        for name, line, edit in matched:
            edits.setdefault(self.roll.follow(name), []).append((line, edit))
        return edits

    def _readdress(self, name: str, new: str, line: int) -> None:
        name, holder = self.roll.follow(name), self.roll.entry(new)
        if new == name:
            return
        if holder is None or (holder.id == new and self.roll.follow(new) == name):
            self.roll.move(name, new)
        else:
            message = f"the id '{new}' is, or once was, the address of something else"
            self.warn("correction-conflict", message, "Choose another id.", line)

    def warn_gone(self, found: Found[Member], line: int) -> None:
        message = f"the {self.noun} '{found.id}' is in no listing any more"
        remedy = f"Remove the entry, or put the {self.noun} back."
        self.warn("correction-unmatched", message, remedy, line)

    def warn(self, code: str, message: str, remedy: str, line: int) -> None:
        self.report.warn(code, message, remedy, self.file, line)

    def _by_id(self, text: str) -> list[Found[Member]]:
        entry = self.roll.entry(_BEFORE_ID.sub("", text).strip("/"))
        if entry is None:
            return []
        name = self.roll.follow(entry.id)
        return [Found(name, self.roll.groups.get(name, ()), entry.id)]

    def _in_ledger(self, text: str) -> list[Found[Member]]:
        key, doi = text_key(text), DOI + short_hash(find_doi(text))
        entries = self.roll.entries.values()
        names = {self.roll.follow(e.id) for e in entries if doi in e.clues or text_key(e.label) == key}
        return [found for name in sorted(names) for found in self._by_id(name)]

    def _by_old_spelling(self, text: str) -> list[Found[Member]]:
        """The listing may have been corrected since, but the id still spells the old title or name."""
        from rapidfuzz.fuzz import ratio

        slug = slugify(text, "")
        whole = slug == slugify(text, "", limit=len(slug) * 2)
        return [
            found
            for found in self._by_id(slug)
            if whole or ratio(text, self.roll.entries[found.id].label, processor=text_key) >= _RESPELT
        ]

    def _nearest(self, text: str) -> str:
        from rapidfuzz import fuzz, process

        names = sorted(name for name in self.roll.groups if not name.startswith(SEAL))
        labels = [self.roll.entries[name].label for name in names]
        choices = names if text == slugify(text, "", limit=len(text)) else labels
        best = process.extractOne(text, choices, scorer=fuzz.ratio, processor=text_key, score_cutoff=_NEAR)
        return f"'{labels[best[2]]}' ({names[best[2]]})" if best else ""


def _shown(ref: Ref) -> str:
    extra = [key for key in type(ref).model_fields if key in ref.model_fields_set][1:]
    return f"'{ref.text}'" + (f" with that {' and '.join(extra)}" if extra else "")
