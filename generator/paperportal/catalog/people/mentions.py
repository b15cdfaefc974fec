"""Every mention of an author, numbered in an order that does not depend on the order of the drafts."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.names.spellings import Spelling, spell
from paperportal.model import Author, Name, Source, Work

evidence_in = attrgetter("title", "authors", "institutions", "topic", "keywords", "year")  # all that is read


class MentionIndex:
    """Parallel lists, because an object for each mention would cost more than resolving it."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        self.works: list[Work] = []
        self.sources: list[Source | None] = []
        self.starts = [0]  # the mentions of works[n] are starts[n] up to starts[n + 1]
        self.spellings: list[Spelling] = []
        self.names: list[Name] = []  # for each spelling, its first printed form
        self.mentions_of: list[list[int]] = []  # for each spelling, the mentions that print it
        # For each mention:
        self.mentions: list[Mention] = []
        self.authors: list[Author] = []
        self.work_of: list[int] = []
        self.spelling_of: list[int] = []
        # For the mentions of papers with several records: the other names printed, and their spellings.
        self.other_names: dict[int, list[Name]] = {}
        self.other_spellings: dict[int, list[int]] = {}
        self._by_key: dict[str, int] = {}
        self._by_name: dict[tuple[str, str, str, str], int] = {}
        for index in _canonical_order(drafts):
            self._add(index, drafts[index])
        self.short_names = [(spelling.given, spelling.parts[-1]) for spelling in self.spellings]

    def _add(self, index: int, draft: Draft) -> None:
        start, authors = len(self.authors), draft.work.authors
        for mention, author in enumerate(authors, start):
            number = self._number(author.name)
            self.spelling_of.append(number)
            self.mentions_of[number].append(mention)
            self.mentions.append((index, mention - start))
        self.authors += authors
        self.work_of += [len(self.works)] * len(authors)
        self.works.append(draft.work)
        self.sources.append(draft.records[0].source if draft.records else None)
        self.starts.append(len(self.authors))
        for record, places in zip(draft.records, draft.places, strict=False):
            if record.authors is not authors:
                for author, place in zip(record.authors, places, strict=False):
                    if place is not None and place < len(authors) and author.name != authors[place].name:
                        self._add_other_name(start + place, author.name)

    def _add_other_name(self, mention: int, name: Name) -> None:
        self.other_names.setdefault(mention, []).append(name)
        number = self._number(name)
        if number != self.spelling_of[mention] and number not in self.other_spellings.get(mention, ()):
            self.other_spellings.setdefault(mention, []).append(number)

    def _number(self, name: Name) -> int:
        printed = (name.given, name.family, name.suffix, name.native)
        number = self._by_name.get(printed)
        if number is None:
            spelling = spell(name)
            number = self._by_name[printed] = self._by_key.setdefault(spelling.key, len(self.spellings))
            if number == len(self.spellings):
                self.spellings.append(spelling)
                self.names.append(name)
                self.mentions_of.append([])
            elif _detail(spelling) > _detail(self.spellings[number]):
                self.spellings[number] = spelling
        return number


def _detail(spelling: Spelling) -> tuple[int, ...]:
    """Ranks spellings with one key: Zhi-Ming is more informative than Zhi Ming, and Köthe than Kothe."""
    return len(spelling.hyphens), len(spelling.roman)


def _canonical_order(drafts: Sequence[Draft]) -> list[int]:
    by_title: dict[str, list[int]] = {}
    for index, draft in enumerate(drafts):
        by_title.setdefault(draft.work.title, []).append(index)
    order = []
    for title in sorted(by_title):
        alike = by_title[title]
        order += (
            sorted(alike, key=lambda index: repr(evidence_in(drafts[index].work)))
            if len(alike) > 1
            else alike
        )
    return order
