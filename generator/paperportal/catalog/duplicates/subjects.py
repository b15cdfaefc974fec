"""How papers are named, and known again."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from paperportal.catalog.ledger import hashes
from paperportal.catalog.ledger.book import numbered
from paperportal.catalog.ledger.file import LedgerEntry
from paperportal.catalog.ledger.hashes import SAME_PAPER, agreement
from paperportal.catalog.ledger.matching import Claims, Guess
from paperportal.memory import Memory
from paperportal.model import Record, Work
from paperportal.text.folding import text_key
from paperportal.text.slugs import slugify

Rows = tuple[int, ...]  # the indexes of one paper's records

_DECISIVE = hashes.DOI + hashes.IDENTIFIER + hashes.OPENING + hashes.ENDING
_SEARCHABLE = _DECISIVE + hashes.TITLE + hashes.BYLINE
_TITLE_END = 12  # letters: a typo leaves one end of a title whole
_LARGEST_BLOCK = 100  # papers that share a field hash; more, and it says nothing
# The share of an abstract's longest words that another version of it keeps. Seven bare abstracts of ICML 2026
# share 0.83 or more with their own papers, and at most 0.33 with any of the other 5,861.
_REWORDED = 0.6
_FEWEST_WORDS = 10


class PaperSubjects:
    """Groups of records, for `assign_ids`."""

    def __init__(self, records: Sequence[Record], work: Callable[[Rows], Work], memory: Memory) -> None:
        self.records = records
        self.work = work
        self._hashes = memory.each("hashes", records, hashes.record_hash)

    def record_hash(self, member: int) -> str:
        return self._hashes[member]

    def field_hashes(self, members: Sequence[int]) -> str:
        return " ".join(sorted(self._field_hashes(members)))

    def label(self, group: Rows) -> str:
        return self.work(group).title

    def ordered(self, groups: Iterable[Rows]) -> list[Rows]:
        """The oldest first. Twins, which only a correction keeps apart, go by the rest of what they say."""
        copies = Counter(self._hashes)

        def order(group: Rows) -> tuple[int, list[str], str]:
            work, own = self.work(group), sorted(map(self.record_hash, group))
            return work.year or 9999, own, repr(work) if copies[own[0]] > 1 else ""

        return sorted(groups, key=order)

    def stem(self, group: Rows) -> str:
        kept = min(filter(None, (self.records[row].source.kept_id for row in group)), default="")
        return kept or slugify(self.label(group), "paper")

    def other_ids(self, group: Rows, stem: str) -> Iterator[str]:
        # Never an author's name: that may have to be forgotten one day.
        year = self.work(group).year
        return numbered(f"{stem}-{year}") if year else islice(numbered(stem), 1, None)

    def closeness(self, member: int, entry: LedgerEntry) -> float:
        fields = self._field_hashes((member,))
        return agreement(set(entry.field_hashes.split()), entry.label, fields, self.records[member].title)

    def guesses(self, lost: Sequence[LedgerEntry], groups: Sequence[Rows], claims: Claims) -> Iterator[Guess]:
        # What was lost in an earlier build has been compared with the known papers then.
        everywhere = any(not entry.state for entry in lost)
        searched = [index for index in range(len(groups)) if everywhere or not claims[index]]
        sought = {key for entry in lost for key in _search_keys(entry.field_hashes.split(), entry.label)}
        blocks: defaultdict[str, list[int]] = defaultdict(list)
        for index in searched:
            found = self._known_field_hashes(groups[index], claims[index])
            for key in sought.intersection(chain(found, _title_ends(self.label(groups[index])))):
                blocks[key].append(index)
        # A placeholder abstract or a whole volume's DOI belongs to no one paper.
        common = {key for key, block in blocks.items() if key[0] in _DECISIVE and len(block) > 1}
        grown = {
            i for i in searched if len(groups[i]) > sum(len(one.record_hashes.split()) for one in claims[i])
        }
        fields = cache(lambda index: self._field_hashes(groups[index]))

        for entry in lost:
            old = set(entry.field_hashes.split()) - common
            near = (blocks.get(key, ()) for key in _search_keys(old, entry.label))
            for index in {index for block in near if len(block) <= _LARGEST_BLOCK for index in block}:
                points = agreement(old, entry.label, fields(index), self.label(groups[index]))
                if points >= SAME_PAPER and not (entry.state and claims[index]):
                    # Unless the paper gained a record, a look-alike has gone, and has not merged with it.
                    decisive = any(one[0] in _DECISIVE for one in old & fields(index))
                    yield Guess(points, entry, index, not entry.state and (decisive or index in grown))
        yield from self._reworded(lost, {index: groups[index] for index in grown})

    def _reworded(self, lost: Sequence[LedgerEntry], groups: dict[int, Rows]) -> Iterator[Guess]:
        """Full records for bare abstracts, where the two are different versions of the text."""
        kept = {e: {one for one in e.field_hashes.split() if one[0] == hashes.WORD} for e in lost}
        bare = {entry: fields for entry, fields in kept.items() if len(fields) >= _FEWEST_WORDS}
        for index, group in groups.items() if bare else ():
            work = self.work(group)
            found = hashes.word_hashes(f"{work.title} {work.abstract}")
            for entry, fields in bare.items():
                if (share := len(fields & found) / len(fields)) >= _REWORDED:
                    yield Guess(SAME_PAPER - 1 + share, entry, index, not entry.state)

    def _known_field_hashes(self, group: Rows, claims: Sequence[LedgerEntry]) -> Iterable[str]:
        """The ledger has those of a paper whose one record is as it was."""
        for entry in claims if len(group) == 1 else ():
            if entry.field_hashes and entry.record_hashes == self._hashes[group[0]]:
                return entry.field_hashes.split()
        return self._field_hashes(group)

    def _field_hashes(self, members: Iterable[int]) -> set[str]:
        return {one for member in members for one in hashes.field_hashes(self.records[member])}


def _search_keys(fields: Iterable[str], title: str) -> list[str]:
    return [*(one for one in fields if one[0] in _SEARCHABLE), *_title_ends(title)]


def _title_ends(title: str) -> tuple[str, str]:
    key = text_key(title)
    return "^" + key[:_TITLE_END], "$" + key[-_TITLE_END:]
