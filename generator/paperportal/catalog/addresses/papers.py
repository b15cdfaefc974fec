"""How papers are named, and known again."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from paperportal.catalog.addresses import fingerprints
from paperportal.catalog.addresses.enrolment import Claims, Guess
from paperportal.catalog.addresses.fingerprints import SAME_PAPER, agreement, record_clues, text_key
from paperportal.catalog.addresses.ledger import Entry
from paperportal.catalog.addresses.roll import numbered
from paperportal.model import Record, Work
from paperportal.text.slugs import slugify

Group = tuple[int, ...]

_DECISIVE = fingerprints.DOI + fingerprints.IDENTIFIER + fingerprints.OPENING + fingerprints.ENDING
_SEARCHABLE = _DECISIVE + fingerprints.TITLE + fingerprints.BYLINE
_TITLE_END = 12  # letters: a typo leaves one end of a title whole
_LARGEST_BLOCK = 100  # papers that share a clue; more, and it says nothing
# The share of an abstract's longest words that another version of it keeps. Seven bare abstracts of ICML 2026
# share 0.83 or more with their own papers, and at most 0.33 with any of the other 5,861.
_REWORDED = 0.6
_FEWEST_WORDS = 10


class PaperSubjects:
    """Groups of records, for enrolment."""

    def __init__(self, records: Sequence[Record], work: Callable[[Group], Work]) -> None:
        self.records = records
        self.work = work
        self._marks = [fingerprints.record_mark(record) for record in records]

    def mark(self, member: int) -> str:
        return self._marks[member]

    def clues(self, members: Sequence[int]) -> str:
        return " ".join(sorted(self._clues(members)))

    def label(self, group: Group) -> str:
        return self.work(group).title

    def ordered(self, groups: Iterable[Group]) -> list[Group]:
        """The oldest first. Twins, which only a correction keeps apart, go by the rest of what they say."""
        copies = Counter(self._marks)

        def order(group: Group) -> tuple[int, list[str], str]:
            work, marks = self.work(group), sorted(map(self.mark, group))
            return work.year or 9999, marks, repr(work) if copies[marks[0]] > 1 else ""

        return sorted(groups, key=order)

    def stem(self, group: Group) -> str:
        return slugify(self.label(group), "paper")

    def other_ids(self, group: Group, stem: str) -> Iterator[str]:
        # Never an author's name: that may have to be forgotten one day.
        year = self.work(group).year
        return numbered(f"{stem}-{year}") if year else islice(numbered(stem), 1, None)

    def closeness(self, member: int, entry: Entry) -> float:
        """How well one record fits an entry."""
        if self.mark(member) in entry.marks.split():
            return float("inf")
        clues = self._clues((member,))
        return agreement(set(entry.clues.split()), entry.label, clues, self.records[member].title)

    def guesses(self, lost: Sequence[Entry], groups: Sequence[Group], claims: Claims) -> Iterator[Guess]:
        # What was lost in an earlier build has been compared with the known papers then.
        everywhere = any(not entry.state for entry in lost)
        clues = {
            index: self._clues(group) for index, group in enumerate(groups) if everywhere or not claims[index]
        }
        blocks: defaultdict[str, list[int]] = defaultdict(list)
        for index, found in clues.items():
            for key in _search_keys(found, self.label(groups[index])):
                blocks[key].append(index)
        # A placeholder abstract or a whole volume's DOI belongs to no one paper.
        common = {key for key, block in blocks.items() if key[0] in _DECISIVE and len(block) > 1}
        grown = {i for i in clues if len(groups[i]) > sum(len(entry.marks.split()) for entry in claims[i])}

        for entry in lost:
            old = set(entry.clues.split()) - common
            near = (blocks.get(key, ()) for key in _search_keys(old, entry.label))
            for index in {index for block in near if len(block) <= _LARGEST_BLOCK for index in block}:
                points = agreement(old, entry.label, clues[index], self.label(groups[index]))
                if points >= SAME_PAPER and not (entry.state and claims[index]):
                    # Unless the paper gained a record, a look-alike has gone, and has not merged with it.
                    decisive = any(clue[0] in _DECISIVE for clue in old & clues[index])
                    yield Guess(points, entry, index, not entry.state and (decisive or index in grown))
        yield from self._reworded(lost, {index: groups[index] for index in grown})

    def _reworded(self, lost: Sequence[Entry], groups: dict[int, Group]) -> Iterator[Guess]:
        """Full records for bare abstracts, where the two are different versions of the text."""
        kept = {e: {clue for clue in e.clues.split() if clue[0] == fingerprints.WORD} for e in lost}
        bare = {entry: clues for entry, clues in kept.items() if len(clues) >= _FEWEST_WORDS}
        for index, group in groups.items() if bare else ():
            work = self.work(group)
            found = fingerprints.word_clues(f"{work.title} {work.abstract}")
            for entry, clues in bare.items():
                if (share := len(clues & found) / len(clues)) >= _REWORDED:
                    yield Guess(SAME_PAPER - 1 + share, entry, index, not entry.state)

    def _clues(self, members: Iterable[int]) -> set[str]:
        return {clue for member in members for clue in record_clues(self.records[member])}


def _search_keys(clues: set[str], title: str) -> list[str]:
    key = text_key(title)
    return [
        *(clue for clue in clues if clue[0] in _SEARCHABLE),
        "^" + key[:_TITLE_END],
        "$" + key[-_TITLE_END:],
    ]
