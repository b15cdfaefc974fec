"""How people are named, and known again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from zlib import crc32

from paperportal.catalog.addresses.enrolment import Claims, Guess
from paperportal.catalog.addresses.fingerprints import short_hash, text_key
from paperportal.catalog.addresses.ledger import Entry
from paperportal.catalog.addresses.roll import numbered
from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.names.identifiers import authority_of
from paperportal.text.folding import words
from paperportal.text.slugs import slugify

Group = tuple[Mention, ...]

_PAPER = 8  # a mark is this many characters of a paper's feed id, and then a hash of the name on it
_MISSPELT = 0.8  # "Jon Smiht" is as close as this to "John Smith"


class PersonSubjects:
    """Groups of mentions, for enrolment.

    `merged` leads from the papers that were merged to their heirs. `renames` has the two names of each
    correction, of which the ledger keeps one and the listings may come to print either.
    """

    def __init__(
        self,
        drafts: Sequence[Draft],
        papers: Sequence[Entry],
        merged: Mapping[Entry, Entry],
        individual: Callable[[Group], Individual],
        renames: Iterable[tuple[str, str]],
    ) -> None:
        self.drafts = drafts
        self._other_name = {text_key(one): other for pair in renames for one, other in (pair, pair[::-1])}
        self.individual = individual
        self._marks = [
            _marks(draft, paper.feed[:_PAPER]) for draft, paper in zip(drafts, papers, strict=True)
        ]
        self._has_ids = any(author.ids for draft in drafts for author in draft.work.authors)
        self._merged = {old.feed[:_PAPER]: new.feed[:_PAPER] for old, new in merged.items()}

    def mark(self, member: Mention) -> str:
        return self._marks[member[0]][member[1]]

    def clues(self, members: Sequence[Mention]) -> str:
        """The ids of registers such as ORCID, each as the first letters of its scheme and a hash."""
        if not self._has_ids:
            return ""
        ids = [one for draft, place in members for one in self.drafts[draft].work.authors[place].ids]
        return " ".join(sorted({one[:2] + short_hash(one) for one in ids if authority_of(one)}))

    def label(self, group: Group) -> str:
        return self.individual(group).name.full

    def ordered(self, groups: Iterable[Group]) -> list[Group]:
        """The most published first. Mentions are a fair tie-break, since drafts are in the order of ids."""
        return sorted(sorted(groups), key=len, reverse=True)

    def stem(self, group: Group) -> str:
        name = self.individual(group).name
        if name.given.isalpha() and name.family.isalpha() and not name.suffix:  # most names, and far quicker
            slug = f"{name.given}-{name.family}".lower()
            if slug.isascii() and len(slug) < 50:
                return slug
        return slugify(name.full, "author")

    def other_ids(self, group: Group, stem: str) -> Iterator[str]:
        return islice(numbered(stem), 1, None)

    def closeness(self, member: Mention, entry: Entry) -> float:
        """How well one mention fits an entry."""
        return (
            float("inf")
            if self.mark(member) in entry.marks.split()
            else resemblance(self.name(member), entry.label)
        )

    def name(self, member: Mention) -> str:
        return self.drafts[member[0]].work.authors[member[1]].name.full

    def guesses(self, lost: Sequence[Entry], groups: Sequence[Group], claims: Claims) -> Iterator[Guess]:
        wanted = {self._paper(mark) for entry in lost if not entry.state for mark in entry.marks.split()}
        bylines: defaultdict[str, list[tuple[int, Mention]]] = defaultdict(list)
        newcomers: defaultdict[str, list[int]] = defaultdict(list)
        for index, group in enumerate(groups):
            for member in group if wanted else ():
                if (paper := self.mark(member)[:_PAPER]) in wanted:
                    bylines[paper].append((index, member))
            if all(entry.state for entry in claims[index]):
                for key in (text_key(self.label(group)), *self.clues(group).split()):
                    newcomers[key].append(index)

        for entry in lost:
            names = {entry.label, self._other_name.get(text_key(entry.label), entry.label)}
            # Their name was corrected on a paper, or the paper merged into one that spells it otherwise.
            for mark in entry.marks.split() if not entry.state else ():
                for index, member in bylines.get(self._paper(mark), ()):
                    known = any(
                        self.mark(member) in claim.marks for claim in claims[index] if not claim.state
                    )
                    likeness = max(resemblance(self.name(member), name) for name in names)
                    if likeness and (not known or mark[:_PAPER] in self._merged):
                        yield Guess(2 + likeness, entry, index, may_merge=True)
            # They have other papers now.
            for key in (*map(text_key, names), *entry.clues.split()):
                for index in newcomers.get(key, ()):
                    old, new = set(entry.clues.split()), set(self.clues(groups[index]).split())
                    if old & new or not {clue[:2] for clue in old} & {clue[:2] for clue in new}:
                        yield Guess(4 if old & new else 1, entry, index, may_merge=False)

    def papers_of(self, entry: Entry) -> list[int]:
        """The drafts that had this person among their authors, whether or not they still do."""
        theirs = set(map(self._paper, entry.marks.split()))
        return [row for row, marks in enumerate(self._marks) if marks and marks[0][:_PAPER] in theirs]

    def _paper(self, mark: str) -> str:
        return self._merged.get(mark[:_PAPER], mark[:_PAPER])


def resemblance(one: str, other: str) -> float:
    """From 0 to 1, for two names on one paper. It is 0 if neither can be a correction of the other."""
    from rapidfuzz.fuzz import ratio

    left, right = sorted(words(one)), sorted(words(other))
    likeness = max(ratio(text_key(one), text_key(other)), ratio("".join(left), "".join(right))) / 100
    shared = any(len(word) > 1 for word in set(left) & set(right))
    return likeness if shared or likeness >= _MISSPELT else 0.0


def _marks(draft: Draft, paper: str) -> list[str]:
    names = [text_key(author.name.given + author.name.family) for author in draft.work.authors]
    marks = [f"{paper}{crc32(name.encode()) >> 16:04x}" for name in names]
    if len(set(marks)) < len(marks):  # namesakes on one paper
        marks = [mark + "+" * marks[:place].count(mark) for place, mark in enumerate(marks)]
    return marks
