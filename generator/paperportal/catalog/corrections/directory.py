"""Looks up the paper or person that a correction names, and says so when there is none or more than one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal

from paperportal.catalog.corrections.schema import Ref
from paperportal.catalog.ledger.book import Addresses, Part
from paperportal.catalog.ledger.file import SEAL
from paperportal.catalog.ledger.hashes import DOI, short_hash
from paperportal.diagnostics import Report, failure
from paperportal.model.entities import PAPER, PERSON
from paperportal.text.folding import text_key
from paperportal.text.links import find_doi
from paperportal.text.slugs import slugify

_NEAR = 60  # of 100; below this a suggestion is more often a distraction
_RESPELT = 95  # a long title with a typo or two, where its id spells only the start
_IDS_SHOWN = 6

_BEFORE_ID = re.compile(rf"^(?:https?://\S+)?/?(?:{PAPER.folder}|{PERSON.folder})/")  # in a pasted address


@dataclass(frozen=True, slots=True)
class NamedPage(Generic[Part]):
    id: str  # of the page that it has now
    members: tuple[Part, ...]  # those that the reference names; none, if it is in no listing any more
    by_id: str = ""  # the entry that it named, which may have moved since


@dataclass(frozen=True)
class Directory(Generic[Part, Ref]):
    noun: Literal["paper", "person"]
    select: Callable[[Ref], list[Part]]
    renamed: Mapping[str, Ref]  # from the text key of a corrected title, name or id to what it corrects
    file: str
    report: Report
    book: Addresses[Part]

    @cached_property
    def first_owners(self) -> dict[Part, str]:
        """Each member's page when first asked. Later merges and new ids are followed from there."""
        return {member: name for name, group in self.book.groups.items() for member in group}

    def owner(self, member: Part) -> str:
        """The id of the page that has a record or a mention."""
        return self.book.current(self.first_owners[member])

    def find(self, ref: Ref) -> list[NamedPage[Part]]:
        """Everything that fits, by the first way of reading the reference that finds anything."""
        plain = len(ref.model_fields_set) == 1
        if plain and (found := self._by_id(ref.text)):
            return found
        members: dict[str, list[Part]] = {}
        for member in self.select(ref):
            members.setdefault(self.owner(member), []).append(member)
        if members or not plain:
            return [NamedPage(name, tuple(members[name])) for name in sorted(members)]
        if (original := self.renamed.get(text_key(ref.text))) and text_key(original.text) not in self.renamed:
            return self.find(original)
        return self._in_ledger(ref.text) or self._by_old_spelling(ref.text)

    def some(self, ref: Ref, line: int, vital: bool = False) -> list[NamedPage[Part]]:
        """As `find`. Nothing is an error for a `vital` correction, and a warning otherwise."""
        found = self.find(ref)
        if not found:
            near = self._nearest(ref.text)
            remedy = (
                f"Did you mean {near}? If not, remove the entry." if near else "Correct or remove the entry."
            )
            message = f"no {self.noun} matches {_shown(ref)}"
            if vital:
                message += ", so what this entry hides may be published under another spelling"
                raise failure("correction-unmatched", message, remedy, self.file, line)
            self.warn("correction-unmatched", message, remedy, line)
        return found

    def one(self, ref: Ref, line: int, vital: bool = False) -> NamedPage[Part] | None:
        """The single match. Several are an error for a `vital` correction, and a warning otherwise."""
        return self.only(self.some(ref, line, vital), ref, line, vital)

    def only(
        self, found: list[NamedPage[Part]], ref: Ref, line: int, vital: bool = False
    ) -> NamedPage[Part] | None:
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

    def warn_gone(self, found: NamedPage[Part], line: int) -> None:
        message = f"the {self.noun} '{found.id}' is in no listing any more"
        remedy = f"Remove the entry, or put the {self.noun} back."
        self.warn("correction-unmatched", message, remedy, line)

    def warn(self, code: str, message: str, remedy: str, line: int) -> None:
        self.report.warn(code, message, remedy, self.file, line)

    def _by_id(self, text: str) -> list[NamedPage[Part]]:
        entry = self.book.entry(_BEFORE_ID.sub("", text).strip("/"))
        if entry is None:
            return []
        name = self.book.current(entry.id)
        return [NamedPage(name, self.book.groups.get(name, ()), entry.id)]

    def _in_ledger(self, text: str) -> list[NamedPage[Part]]:
        key, doi = text_key(text), find_doi(text)
        hashed = DOI + short_hash(doi)
        names = {
            self.book.current(entry.id)
            for entry in self.book.entries.values()
            if hashed in entry.field_hashes
            or (doi and entry.doi.lower() == doi.lower())
            or text_key(entry.label) == key
        }
        return [found for name in sorted(names) for found in self._by_id(name)]

    def _by_old_spelling(self, text: str) -> list[NamedPage[Part]]:
        """The listing may have been corrected since, but the id still spells the old title or name."""
        from rapidfuzz.fuzz import ratio

        slug = slugify(text, "")
        whole = slug == slugify(text, "", limit=len(slug) * 2)
        return [
            found
            for found in self._by_id(slug)
            if whole or ratio(text, self.book.entries[found.id].label, processor=text_key) >= _RESPELT
        ]

    def _nearest(self, text: str) -> str:
        from rapidfuzz import fuzz, process

        names = sorted(name for name in self.book.groups if not name.startswith(SEAL))
        labels = [self.book.entries[name].label for name in names]
        choices = names if text == slugify(text, "", limit=len(text)) else labels
        best = process.extractOne(text, choices, scorer=fuzz.ratio, processor=text_key, score_cutoff=_NEAR)
        return f"'{labels[best[2]]}' ({names[best[2]]})" if best else ""


def _shown(ref: Ref) -> str:
    extra = [key for key in type(ref).model_fields if key in ref.model_fields_set][1:]
    return f"'{ref.text}'" + (f" with that {' and '.join(extra)}" if extra else "")
