"""The one tokenising pass over the papers, which search and related papers share."""

from __future__ import annotations

import itertools
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from paperportal.model import Work
from paperportal.search.analyzer import STOP_WORDS, analyse_token
from paperportal.search.sparse import Numbering, Sparse, Whole, run_starts, running_total, stacked, unpacked

# How many words of an abstract one word of each field counts for, in search and among related papers.
TEXT_WEIGHTS = {"title": 2, "abstract": 1, "keywords": 2}
LAST_PLACE = 60_000  # words beyond it are found, but not as a phrase
_FULL_STOP = "."  # a token without terms. It takes a place, so that no phrase runs across sentences.
_LEARNING = threading.Lock()  # a preview asks from the threads of its requests


@dataclass(frozen=True, slots=True)
class Corpus:
    """How often each term stands in each paper."""

    wording: Wording
    counts: Sparse  # papers × terms, by `TEXT_WEIGHTS`. Only titles keep stop words.
    papers_with: Whole  # for each term, how many have it in their title or abstract

    @property
    def terms(self) -> list[str]:
        return self.wording.terms

    def uses(self, term: str) -> int:
        """How many papers have a term in their title or abstract."""
        at = bisect_left(self.terms, term)
        return int(self.papers_with[at]) if self.terms[at : at + 1] == [term] else 0


@dataclass(frozen=True, slots=True)
class Wording:
    """Texts word by word, as phrases need them."""

    terms: list[str]  # sorted
    tokens: dict[str, Sparse]  # by field: texts × tokens, in order
    analysed: Sparse  # tokens × terms: its words, then the terms that join them, with their places in it
    widths: Whole  # how many places each token takes

    def places(self, tokens: Sparse) -> Sparse:
        """Those texts × terms, with an entry for each occurrence that holds its place in the text."""
        before = running_total(self.widths.take(tokens.columns))
        firsts = before[:-1] - before[tokens.starts[:-1]].repeat(tokens.lengths)
        terms = self.analysed.take(tokens.columns)
        places = np.minimum(firsts.repeat(terms.lengths) + terms.values, LAST_PLACE)
        return Sparse(terms.starts[tokens.starts], terms.columns, places)

    def words(self, field: str) -> Iterator[list[str]]:
        """The words of each text, without the terms that join them."""
        terms, rows = np.array(self.terms, dtype=object), self.analysed.rows
        own = self.analysed.where(np.arange(len(rows)) - self.analysed.starts[rows] < self.widths[rows])
        for _, tokens in self.tokens[field].blocks():
            texts = tokens.through(own)
            words = terms[texts.columns].tolist()
            yield from (words[start:stop] for start, stop in itertools.pairwise(texts.starts.tolist()))


def texts_of(works: Sequence[Work]) -> dict[str, Iterator[str]]:
    """The fields of `TEXT_WEIGHTS`."""
    return {
        "title": (work.title for work in works),
        "abstract": (work.abstract for work in works),
        "keywords": (". ".join(work.keywords) for work in works),
    }


def build_corpus(papers: Sequence[Work], vocabulary: Vocabulary | None = None) -> Corpus:
    """A row for each paper."""
    wording = (vocabulary or Vocabulary()).read(texts_of(papers))
    is_stop_word = np.fromiter(map(STOP_WORDS.__contains__, wording.terms), bool)
    content = wording.analysed.where(~is_stop_word[wording.analysed.columns])
    weights = np.array(list(TEXT_WEIGHTS.values()))
    papers_with = np.zeros(len(wording.terms), dtype=np.int64)

    def counted(first: int, stop: int) -> Sparse:
        """Sorts the occurrences by paper, term and field, and adds up each paper's run of a term."""
        parts = []
        for number, field in enumerate(TEXT_WEIGHTS):
            tokens = wording.tokens[field].span(first, stop)
            found = tokens.through(wording.analysed if field == "title" else content)
            parts.append((found.rows << 32 | found.columns) << 2 | number)
        keys = np.sort(np.concatenate(parts))
        fields, pairs = keys & 3, keys >> 2
        runs = run_starts(pairs)
        pairs = pairs[runs]
        terms = pairs & 0xFFFFFFFF
        np.add.at(papers_with, terms[fields[runs] != list(TEXT_WEIGHTS).index("keywords")], 1)
        counts = np.diff(running_total(weights[fields])[np.append(runs, len(keys))])
        return Sparse(pairs.searchsorted(np.arange(stop - first + 1) << 32), terms, counts.clip(max=0xFFFF))

    blocks = wording.tokens["abstract"].blocks()
    return Corpus(wording, stacked(counted(first, first + len(part)) for first, part in blocks), papers_with)


class Vocabulary:
    """Splits each distinct text and analyses each distinct token once, however often it is asked."""

    def __init__(self) -> None:
        self._tokens, self._terms = Numbering(), Numbering()
        self._texts: dict[str, bytes] = {}  # each text's tokens
        self._analysed: list[bytes] = []  # each token's terms
        self._offsets: list[int] = []  # the places of all those in their tokens
        self._widths: list[int] = []

    def learn(self, fields: Mapping[str, Iterable[str]]) -> dict[str, list[bytes]]:
        """Gives each text's tokens."""
        rows = {name: list(map(self._numbered, texts)) for name, texts in fields.items()}
        self._analyse_new_tokens()
        return rows

    def read(self, fields: Mapping[str, Iterable[str]]) -> Wording:
        """Terms are sorted, so that their numbers do not depend on what was asked before."""
        with _LEARNING:
            tokens = {name: unpacked(rows) for name, rows in self.learn(fields).items()}
            terms, analysed = list(self._terms.known), unpacked(self._analysed)
            offsets, widths = np.array(self._offsets, np.int32), np.array(self._widths, np.int32)
        is_used = np.zeros(len(widths), dtype=bool)
        for texts in tokens.values():
            for _, part in texts.blocks():
                is_used[part.columns] = True
        uses = np.bincount(analysed.take(np.flatnonzero(is_used)).columns)
        used = sorted(np.flatnonzero(uses).tolist(), key=terms.__getitem__)
        column = np.zeros(len(terms), dtype=np.int32)
        column[used] = np.arange(len(used))
        placed = Sparse(analysed.starts, column[analysed.columns], offsets)
        return Wording([terms[number] for number in used], tokens, placed, widths)

    def _numbered(self, text: str) -> bytes:
        if (row := self._texts.get(text)) is None:
            row = self._texts[text] = self._tokens.packed(_tokens(text))
        return row

    def _analyse_new_tokens(self) -> None:
        for token in itertools.islice(self._tokens.known, len(self._analysed), None):
            words, joined = analyse_token(token)
            self._analysed.append(self._terms.packed(words + joined))
            self._widths.append(len(words) or token == _FULL_STOP)
            self._offsets += range(len(words))
            # A term that joins words stands where the token starts, unless it is one of its words too.
            for term in joined:
                self._offsets.append(len(words) - 1 - words[::-1].index(term) if term in words else 0)


def _tokens(text: str) -> list[str]:
    # The analyzer would drop the case and these stops too; doing it here leaves a third fewer tokens.
    return text.lower().replace(", ", " ").replace(". ", f" {_FULL_STOP} ").split()
