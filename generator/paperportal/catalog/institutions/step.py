"""The step that finds each paper's institutions, as the owner's corrections have them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, combinations

import orjson
from rapidfuzz import process

from paperportal.catalog.corrections.schema import (
    Corrections,
    DifferentInstitutions,
    InstitutionEdit,
    SameInstitutions,
)
from paperportal.catalog.institutions.joining import Pair, pairs, places
from paperportal.catalog.institutions.names import key_of
from paperportal.catalog.institutions.splitting import Splitter
from paperportal.catalog.partition import Partition
from paperportal.catalog.people.renames import Contents
from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Work
from paperportal.model.entities import INSTITUTION
from paperportal.model.types import Group

_ACRONYM_LEAD = 3  # how much more often than the full name an acronym must be printed, to head the page


@dataclass(frozen=True)
class Institutions:
    """Institutions are known by their shown names, and their spellings by keys."""

    of_printed: Mapping[str, tuple[str, ...]]  # for each affiliation
    spellings: Mapping[str, tuple[str, ...]]  # the commonest first
    uses: Mapping[str, Counter[str]]  # by key: the papers of each spelling
    merges: tuple[Pair, ...]
    doubts: tuple[Pair, ...]

    def of(self, work: Work) -> list[str]:
        return [name for printed in printed_on(work) for name in self.of_printed.get(printed, ())]

    def described(self, groups: Iterable[Group]) -> list[Group]:
        printed: dict[str, list[str]] = defaultdict(list)
        for text, own in sorted(self.of_printed.items()):
            for name in own:
                printed[name].append(text)
        return [replace(g, variants=self.spellings[g.label], printed=tuple(printed[g.label])) for g in groups]


def printed_on(work: Work) -> list[str]:
    places = [place for author in work.authors if author.affiliations for place in author.affiliations]
    return list(dict.fromkeys((*work.institutions, *places))) if places or work.institutions else []


def find_institutions(
    contents: Contents, corrections: Corrections, report: Report, memory: Memory = NO_MEMORY
) -> Institutions:
    printed = [printed_on(draft.work) for draft in contents.drafts.values()]
    find = partial(_found, printed, contents, corrections, report, memory)
    if memory is NO_MEMORY:
        return find()
    kinds = DifferentInstitutions, SameInstitutions, InstitutionEdit
    entries = [(line, entry) for line, entry in corrections.entries if isinstance(entry, kinds)]
    inputs = (
        orjson.dumps((printed, [one.mentions for one in contents.people.values()])),
        corrections.file,
        entries,
    )
    return memory.recall("all", inputs, report, find)


def _found(
    printed: list[list[str]], contents: Contents, corrections: Corrections, report: Report, memory: Memory
) -> Institutions:
    counts = Counter(text for own in printed for text in own)
    whole = {key_of(ref) for _, entry in corrections.of(DifferentInstitutions) for ref in entry.refs}
    splitter = memory.recall(
        ("all", "splitter"), (counts, sorted(whole)), report, lambda: Splitter(counts, whole)
    )
    keys = {text: [key_of(one.text) for one in own] for text, own in splitter.namings.items()}
    uses: dict[str, Counter[str]] = {key: Counter() for key in sorted(set(chain(*keys.values())))}
    for text, namings in splitter.namings.items():
        for key, naming in zip(keys[text], namings, strict=True):
            uses[key][naming.text] += counts[text]

    authors = _authors(contents, [{key for text in own for key in keys[text]} for own in printed])
    placed = sorted(set(places(splitter, uses)))
    named = _Named(uses, splitter, corrections.file, report)
    partition, merges, doubts = _joined(
        [*pairs(uses, splitter.namesakes, authors), *placed], corrections, named
    )

    edits = {
        partition.root(number): edit
        for line, edit in corrections.of(InstitutionEdit)
        for number in named.numbers([edit.institution], line)
    }
    shown: dict[str, str] = {}
    spellings: dict[str, tuple[str, ...]] = {}
    all_keys, with_town = list(uses), {pair.full for pair in placed if pair.sure}
    for members in partition.groups(len(uses)):
        edit, own = edits.get(partition.root(members[0])), [all_keys[number] for number in members]
        if not (edit and edit.hide):
            ranked = _ranked({key: uses[key] for key in own}, with_town)
            name = edit.name if edit and edit.name else ranked[0]
            spellings[name] = tuple(dict.fromkeys((name, *spellings.get(name, ()), *ranked)))
            shown.update(dict.fromkeys(own, name))
    of_printed = {text: tuple({shown[k]: None for k in own if k in shown}) for text, own in keys.items()}
    doubts = [pair for pair in doubts if pair.short in shown and pair.full in shown]
    return Institutions(of_printed, spellings, uses, tuple(merges), tuple(doubts))


def _authors(contents: Contents, keys: Sequence[set[str]]) -> Callable[[str], set[str]]:
    """Gives the people on the papers that have a key. `keys` are those of each paper."""
    rows: dict[str, list[int]] = defaultdict(list)
    for row, own in enumerate(keys):
        for key in own:
            rows[key].append(row)
    bylines: dict[int, list[str]] = defaultdict(list)
    for person, one in contents.people.items() if rows else ():
        for row, _ in one.mentions:
            bylines[row].append(person)
    return cache(lambda key: {person for row in rows[key] for person in bylines[row]})


def _joined(
    candidates: Sequence[Pair], corrections: Corrections, named: _Named
) -> tuple[Partition, list[Pair], list[Pair]]:
    """The owner's word first, then the sure pairs. The rest are doubts, unless that has settled them."""
    partition = Partition(
        pair
        for line, entry in corrections.of(DifferentInstitutions)
        for pair in combinations(named.numbers(entry.refs, line, distinct=True), 2)
    )
    for line, entry in corrections.of(SameInstitutions):
        numbers = list(named.numbers(entry.refs, line))
        for number in numbers[1:]:
            if partition.kept_apart(numbers[0], number):
                named.warn_conflict("this joins what 'different_institutions' keeps apart", line)
            else:
                partition.join(numbers[0], number)
    merges, doubts = list[Pair](), list[Pair]()
    for pair in sorted(candidates, key=lambda pair: not pair.sure):
        ends = named.index[pair.short], named.index[pair.full]
        if partition.together(*ends) or partition.kept_apart(*ends):
            continue
        (merges if pair.sure else doubts).append(pair)
        if pair.sure:
            partition.join(*ends)
    return partition, merges, doubts


def _ranked(uses: Mapping[str, Counter[str]], with_town: Collection[str]) -> list[str]:
    """The commonest spelling of the commonest name first. One in a single case counts less."""
    ranks: dict[str, tuple[bool, float, float, str]] = {}
    for key, own in uses.items():
        weights = {
            name: n / _ACRONYM_LEAD if name.isupper() or name.islower() else n for name, n in own.items()
        }
        ranks |= {name: (key in with_town, -sum(weights.values()), -w, name) for name, w in weights.items()}
    return sorted(ranks, key=ranks.__getitem__)


class _Named:
    """Finds the institutions that corrections name, by any spelling or by the end of an address."""

    def __init__(
        self, uses: Mapping[str, Counter[str]], splitter: Splitter, file: str, report: Report
    ) -> None:
        self.index = {key: number for number, key in enumerate(uses)}
        self._uses, self._splitter, self._file, self._report = uses, splitter, file, report

    def numbers(self, refs: Sequence[str], line: int, distinct: bool = False) -> Iterator[int]:
        seen = set()
        for ref in refs:
            spelt = [
                ref.strip("/").rpartition(f"{INSTITUTION.folder}/")[2],
                *(one.text for one in self._splitter.split(ref)),
            ]
            number = next((self.index[key] for key in map(key_of, spelt) if key in self.index), None)
            if number is None:
                close = process.extractOne(ref, [min(own) for own in self._uses.values()])
                remedy = f"Did you mean '{close[0]}'?" if close else "Remove the entry."
                message = f"no institution matches '{ref}'"
                self._report.warn("correction-unmatched", message, remedy, self._file, line)
            elif number not in seen:
                seen.add(number)
                yield number
            elif distinct:
                self.warn_conflict("these spellings differ too little to be told apart", line)

    def warn_conflict(self, message: str, line: int) -> None:
        remedy = "Remove the entry, or correct the 'institutions' of the papers."
        self._report.warn("correction-conflict", message, remedy, self._file, line)
