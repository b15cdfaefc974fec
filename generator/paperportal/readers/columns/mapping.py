"""Renames a source's keys or columns to our fields, by synonym or by the owner's `columns` setting."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from paperportal.diagnostics import failure
from paperportal.messages import did_you_mean
from paperportal.model import FIELDS, Work
from paperportal.readers.columns.authors import author_columns, authors_in
from paperportal.readers.columns.questions import name_of
from paperportal.readers.columns.synonyms import (
    AMBIGUOUS_HEADERS,
    FOREIGN_SUMMARIES,
    GENERAL,
    INPUTS,
    ONLY_BESIDE,
    REVIEW_HEADER,
    Synonyms,
    key_of,
)
from paperportal.readers.entry import Entry
from paperportal.readers.values import is_blank, items_of, text_of
from paperportal.settings import ListingSettings
from paperportal.text.names.bylines import split_authors

_GATHERED = frozenset(name for name, row in INPUTS.items() if row.gathered)
# Where the owner maps several columns to one of these, each gives items. For other fields they are joined.
_LISTS = {"affiliations", *(name for name in FIELDS if getattr(Work(), name) == ())}
_SHOWN_COLUMNS = 20


@dataclass(frozen=True, slots=True)
class Plan:
    """Which keys give which fields, for records with one set of keys."""

    keys: dict[str, list[str]]  # each field's keys, the best first
    people: list[dict[str, str]]  # where each author has columns of their own: their parts' keys
    chosen: frozenset[str]  # the fields that the owner mapped
    unread: tuple[str, ...]
    columns: dict[str, list[str]]  # `keys`, and those of `people`

    def has(self, field: str) -> bool:
        return field in self.keys or (field == "authors" and bool(self.people))

    def rivals(self) -> dict[str, list[str]]:
        """The fields that take one value and that several keys claim."""
        settled = _GATHERED | self.chosen | {"presentation"}
        return {field: keys for field, keys in self.keys.items() if len(keys) > 1 and field not in settled}


class Mapper:
    """Maps the records of one listing."""

    def __init__(
        self, settings: ListingSettings, synonyms: Synonyms = GENERAL, misnamed: Collection[str] = ()
    ) -> None:
        """`misnamed` are keys that do not hold what their names say."""
        self._misnamed = misnamed
        self._synonyms = synonyms
        self._chosen = {
            field: [names] if isinstance(names, str) else names for field, names in settings.columns.items()
        }
        self._plans: dict[tuple[str, ...], Plan] = {}
        self._found: set[str] = set()

    @property
    def chosen_names(self) -> list[str]:
        return [name for names in self._chosen.values() for name in names]

    def plan(self, keys: tuple[str, ...]) -> Plan:
        if (plan := self._plans.get(keys)) is None:
            plan = self._plans[keys] = self._make_plan(keys)
        return plan

    def entry(self, line: int, raw: Mapping[str, object]) -> Entry:
        plan = self.plan(tuple(raw))
        return Entry(
            line, self.fields(raw), unread={key: raw[key] for key in plan.unread}, columns=plan.columns
        )

    def fields(self, raw: Mapping[str, object]) -> dict[str, object]:
        plan = self.plan(tuple(raw))
        fields: dict[str, object] = {}
        for field, keys in plan.keys.items():
            if len(keys) == 1 and field != "presentation":
                if not is_blank(value := raw[keys[0]]):
                    fields[field] = value
            elif present := [key for key in keys if not is_blank(raw[key])]:
                fields.update(_combined(field, present, raw, field in plan.chosen))
        if plan.people:
            fields["authors"] = authors_in(plan.people, raw)
        for field in ("decision", "accepted", "stage"):
            if field in plan.keys:  # an empty cell means "undecided", where no such column means "accepted"
                fields.setdefault(field, "")
        return fields

    def check(self, file: str) -> None:
        """Once every record is mapped: refuses a `columns` setting that names what no record has."""
        known = list(dict.fromkeys(key for keys in self._plans for key in keys))
        for name in self.chosen_names:
            if name not in self._found:
                listed = f"The listing has: {', '.join(known[:_SHOWN_COLUMNS])}." if known else ""
                remedy = did_you_mean(name, known) or listed or "Correct the name."
                message = f"'columns' names '{name}', which this listing does not have"
                raise failure("unknown-column", message, remedy, file)

    def _make_plan(self, keys: tuple[str, ...]) -> Plan:
        chosen = {field: self._resolve(names, keys) for field, names in self._chosen.items()}
        taken = {key for found in chosen.values() for key in found}
        free = [key for key in keys if key not in taken and key not in self._misnamed]
        general = self._synonyms is GENERAL
        called = name_of if general else key_of
        people = author_columns(free) if general and "authors" not in chosen else []
        taken.update(key for parts in people for key in parts.values())
        ranks = sorted(
            (self._synonyms[called(key)], position, key)
            for position, key in enumerate(free)
            if key not in taken and called(key) in self._synonyms
        )
        present = {field for (field, _), _, _ in ranks} | set(chosen)
        if len(people) > 1:  # one set of name parts beside a "name" describes a person, not a paper
            present.add("authors")
        reviewed = any(REVIEW_HEADER.search(key_of(key)) for key in keys)
        # In a review system tags are the committee's own remarks, such as "discuss".
        judged = "pid" in keys or (
            not present.isdisjoint(("decision", "stage")) and present.isdisjoint(("venue", "proceedings"))
        )
        private = {"summary", "description", "desc", "tags"} if reviewed else {"tags"} if judged else set()
        after_reviews = itertools.dropwhile(lambda key: not REVIEW_HEADER.search(key_of(key)), keys)
        private |= FOREIGN_SUMMARIES.intersection(map(name_of, after_reviews))
        if "decision" in present:
            private.add("summary")
        planned: dict[str, list[str]] = {}
        for (field, _), _, key in ranks:
            name = name_of(key) if general else ""
            if name in private or (field == "stage" and "decision" in chosen):
                continue
            if name in ONLY_BESIDE and present.isdisjoint(ONLY_BESIDE[name]):
                if name == "number":
                    planned.setdefault("id", []).append(key)
            elif field not in chosen and not (name in AMBIGUOUS_HEADERS and field in planned):
                planned.setdefault(field, []).append(key)
        planned.update({field: found for field, found in chosen.items() if found})
        taken.update(key for found in planned.values() for key in found)
        columns = planned | (
            {"authors": [key for parts in people for key in parts.values()]} if people else {}
        )
        unread = tuple(key for key in keys if key not in taken)
        return Plan(planned, people, frozenset(chosen), unread, columns)

    def _resolve(self, names: Sequence[str], keys: tuple[str, ...]) -> list[str]:
        found = []
        for name in names:
            alike = (key for key in keys if key_of(key) == key_of(name))
            if (key := name if name in keys else next(alike, None) or _by_position(name, keys)) is not None:
                self._found.add(name)
                found.append(key)
        return found


def _by_position(name: str, keys: tuple[str, ...]) -> str | None:
    """The column that a spreadsheet calls "B", or that is number 2."""
    number = int(name) if re.fullmatch("[0-9]{1,4}", name) else 0
    if re.fullmatch("[A-Z]{1,2}", name):
        number = sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(name[::-1]))
    return keys[number - 1] if 0 < number <= len(keys) else None


def _combined(field: str, keys: list[str], raw: Mapping[str, object], chosen: bool) -> dict[str, object]:
    values = [raw[key] for key in keys]
    if field == "presentation":  # a tick under "Oral" means "Oral"
        return {field: list(zip(keys, values, strict=True))}
    if field == "authors" and chosen:
        return {field: [name for value in values for name in split_authors(text_of(value))]}
    if field == "authors" and len(values) > 1:  # CMT prints names once split, and once with affiliations
        return {field: values[0], "byline": values[1]}
    if field in _GATHERED or (chosen and field in _LISTS):
        return {field: [item for value in values for item in items_of(value)]}
    return {field: " ".join(map(text_of, values)) if chosen else values[0]}
