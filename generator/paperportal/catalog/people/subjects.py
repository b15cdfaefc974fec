"""How people are named, and known again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from zlib import crc32

from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.ledger.book import numbered
from paperportal.catalog.ledger.file import Entries, LedgerEntry, follow
from paperportal.catalog.ledger.hashes import resemblance, short_hash
from paperportal.catalog.ledger.matching import Claims, Guess
from paperportal.catalog.names.identifiers import authority_of
from paperportal.text.folding import text_key
from paperportal.text.slugs import slugify

Mentions = tuple[Mention, ...]

_PAPER = 8  # a mention's hash is this many characters of a paper's feed id, and then a hash of the name on it


class PersonSubjects:
    """Groups of mentions, for `assign_ids`.

    `renames` has the old and new name of each correction: the listings may come to print either.
    """

    def __init__(
        self,
        drafts: Mapping[str, Draft],
        papers: Entries,
        individual: Callable[[Mentions], Individual],
        renames: Iterable[tuple[str, str]],
    ) -> None:
        self.drafts = list(drafts.values())
        self._other_name = {text_key(one): other for pair in renames for one, other in (pair, pair[::-1])}
        self.individual = individual
        self.paper_hashes = [papers[name].feed[:_PAPER] for name in drafts]
        self._hashes = cache(lambda row: _mention_hashes(self.drafts[row], self.paper_hashes[row]))
        self._has_ids = any(author.ids for draft in self.drafts for author in draft.work.authors)
        merged = (old for old in papers.values() if old.to and old.feed)
        self._merged = {old.feed[:_PAPER]: papers[follow(papers, old.id)].feed[:_PAPER] for old in merged}

    def record_hash(self, member: Mention) -> str:
        return self._hashes(member[0])[member[1]]

    def field_hashes(self, members: Sequence[Mention]) -> str:
        """The ids of registers such as ORCID, each as the first letters of its scheme and a hash."""
        if not self._has_ids:
            return ""
        ids = [one for draft, place in members for one in self.drafts[draft].work.authors[place].ids]
        return " ".join(sorted({one[:2] + short_hash(one) for one in ids if authority_of(one)}))

    def label(self, group: Mentions) -> str:
        return self.individual(group).name.full

    def ordered(self, groups: Iterable[Mentions]) -> list[Mentions]:
        """The most published first. Mentions are a fair tie-break, since drafts are in the order of ids."""
        return sorted(sorted(groups), key=len, reverse=True)

    def stem(self, group: Mentions) -> str:
        name = self.individual(group).name
        if name.given.isalpha() and name.family.isalpha() and not name.suffix:  # most names, and far quicker
            slug = f"{name.given}-{name.family}".lower()
            if slug.isascii() and len(slug) < 50:
                return slug
        return slugify(name.full, "author")

    def other_ids(self, group: Mentions, stem: str) -> Iterator[str]:
        return islice(numbered(stem), 1, None)

    def closeness(self, member: Mention, entry: LedgerEntry) -> float:
        return resemblance(self.name(member), entry.label)

    def name(self, member: Mention) -> str:
        return self.drafts[member[0]].work.authors[member[1]].name.full

    def guesses(
        self, lost: Sequence[LedgerEntry], groups: Sequence[Mentions], claims: Claims
    ) -> Iterator[Guess]:
        wanted = {
            self._paper(mention_hash)
            for entry in lost
            if not entry.state
            for mention_hash in entry.record_hashes.split()
        }
        bylines: defaultdict[str, list[tuple[int, Mention]]] = defaultdict(list)
        newcomers: defaultdict[str, list[int]] = defaultdict(list)
        for index, group in enumerate(groups):
            for member in group if wanted else ():
                if (paper := self.record_hash(member)[:_PAPER]) in wanted:
                    bylines[paper].append((index, member))
            if all(entry.state for entry in claims[index]):
                for key in (text_key(self.label(group)), *self.field_hashes(group).split()):
                    newcomers[key].append(index)

        for entry in lost:
            names = {entry.label, self._other_name.get(text_key(entry.label), entry.label)}
            # Their name was corrected on a paper, or the paper merged into one that spells it otherwise.
            for mention_hash in entry.record_hashes.split() if not entry.state else ():
                for index, member in bylines.get(self._paper(mention_hash), ()):
                    known = any(
                        self.record_hash(member) in claim.record_hashes
                        for claim in claims[index]
                        if not claim.state
                    )
                    likeness = max(resemblance(self.name(member), name) for name in names)
                    if likeness and (not known or mention_hash[:_PAPER] in self._merged):
                        yield Guess(2 + likeness, entry, index, may_merge=True)
            # None of their papers is left: look for the name or a profile id on new ones.
            for key in (*map(text_key, names), *entry.field_hashes.split()):
                for index in newcomers.get(key, ()):
                    old, new = set(entry.field_hashes.split()), set(self.field_hashes(groups[index]).split())
                    if old & new or not {one[:2] for one in old} & {one[:2] for one in new}:
                        yield Guess(4 if old & new else 1, entry, index, may_merge=False)

    def papers_of(self, entry: LedgerEntry) -> list[int]:
        """The drafts that had this person among their authors, whether or not they still do."""
        theirs = set(map(self._paper, entry.record_hashes.split()))
        pairs = enumerate(zip(self.drafts, self.paper_hashes, strict=True))
        return [row for row, (draft, paper) in pairs if draft.work.authors and paper in theirs]

    def _paper(self, mention_hash: str) -> str:
        return self._merged.get(mention_hash[:_PAPER], mention_hash[:_PAPER])


def _mention_hashes(draft: Draft, paper: str) -> list[str]:
    names = [text_key(author.name.given + author.name.family) for author in draft.work.authors]
    hashes = [f"{paper}{crc32(name.encode()) >> 16:04x}" for name in names]
    if len(set(hashes)) < len(hashes):  # namesakes on one paper
        hashes = [
            mention_hash + "+" * hashes[:place].count(mention_hash)
            for place, mention_hash in enumerate(hashes)
        ]
    return hashes
