"""The one tokenising pass over the papers, which search and related papers share."""

from __future__ import annotations

import itertools
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from paperportal.model import Paper
from paperportal.search.analyzer import STOP_WORDS, analyse

LAST_PLACE = 60_000  # words beyond it are found, but not as a phrase
_FULL_STOP = "."  # a token without terms. It takes a place, so that no phrase runs across sentences.


@dataclass(frozen=True, slots=True)
class Corpus:
    """How often each term stands in each field of each text."""

    terms: list[str]
    counts: dict[str, csr_matrix]  # by field: texts × terms
    wording: Wording


@dataclass(frozen=True, slots=True)
class Wording:
    """The order of the words, which phrases need. The matrices keep entries in order, with repeats."""

    tokens: dict[str, csr_matrix]  # by field: texts × tokens
    terms: csr_matrix  # tokens × terms: a token's words, then the terms that join them
    widths: NDArray[np.int32]  # how many places each token takes

    def places(self, field: str, rows: Sequence[int] | None = None) -> csr_matrix:
        """Texts × terms, with an entry for each occurrence that holds its place in the text."""
        tokens = self.tokens[field] if rows is None else self.tokens[field][rows]
        before = np.concatenate([[0], np.cumsum(self.widths[tokens.indices])]).astype(np.int32)
        starts = before[:-1] - np.repeat(before[tokens.indptr[:-1]], np.diff(tokens.indptr))
        terms = self.terms[tokens.indices]
        places = np.minimum(np.repeat(starts, np.diff(terms.indptr)) + terms.data, LAST_PLACE)
        shape = (tokens.shape[0], terms.shape[1])
        return csr_matrix((places.astype(np.uint16), terms.indices, terms.indptr[tokens.indptr]), shape)


def build_corpus(papers: Sequence[Paper], vocabulary: Vocabulary | None = None) -> Corpus:
    """The fields "title", "abstract" and "keywords", a row for each paper. Only titles keep stop words."""
    corpus = (vocabulary or Vocabulary()).count(
        {
            "title": (paper.title for paper in papers),
            "abstract": (paper.abstract for paper in papers),
            "keywords": (". ".join(paper.keywords) for paper in papers),
        }
    )
    is_stop_word = np.array([term in STOP_WORDS for term in corpus.terms], dtype=bool)
    for field in ("abstract", "keywords"):
        counts = corpus.counts[field]
        counts.data[is_stop_word[counts.indices]] = 0
        counts.eliminate_zeros()
    return corpus


class Vocabulary:
    """Splits each distinct text and analyses each distinct token once, however often it is asked."""

    def __init__(self) -> None:
        self._tokens, self._terms = _numbering(), _numbering()
        self._texts: dict[str, array[int]] = {}
        self._analysed: list[list[int]] = []  # each token's terms
        self._offsets: list[Sequence[int]] = []  # their places in the token
        self._widths = array("i")
        self._lock = threading.Lock()  # a preview asks from the threads of its requests

    def count(self, fields: Mapping[str, Iterable[str]]) -> Corpus:
        """Terms are sorted, so that the result does not depend on what was asked before."""
        with self._lock:
            by_token = {name: [self._numbered(text) for text in texts] for name, texts in fields.items()}
            for token in itertools.islice(self._tokens, len(self._analysed), None):
                words, joined = analyse(token)
                self._analysed.append([self._terms[term] for term in words + joined])
                self._offsets.append(_offsets(words, joined))
                self._widths.append(len(words) or token == _FULL_STOP)
            terms = list(self._terms)
            analysed = _matrix(self._analysed, len(terms))
            offsets = np.fromiter(itertools.chain.from_iterable(self._offsets), np.int32)
            widths = np.array(self._widths)
        tokens = {name: _matrix(rows, analysed.shape[0]) for name, rows in by_token.items()}
        counts = {name: matrix @ analysed for name, matrix in tokens.items()}
        uses = sum(np.bincount(matrix.indices, minlength=len(terms)) for matrix in counts.values())
        used = sorted(np.flatnonzero(uses).tolist(), key=terms.__getitem__)
        column = np.zeros(len(terms), dtype=np.int32)
        column[used] = np.arange(len(used))
        placed = csr_matrix((offsets, column[analysed.indices], analysed.indptr), (len(widths), len(used)))
        return Corpus(
            [terms[number] for number in used],
            {name: matrix[:, used].sorted_indices() for name, matrix in counts.items()},
            Wording(tokens, placed, widths),
        )

    def _numbered(self, text: str) -> array[int]:
        if (row := self._texts.get(text)) is None:
            row = self._texts[text] = array("i", list(map(self._tokens.__getitem__, _tokens(text))))
        return row


def as_given(rows: Iterable[Iterable[str]]) -> tuple[list[str], csr_matrix]:
    """Terms that are already made, and which of them each row has."""
    terms = _numbering()
    numbered = [[terms[term] for term in row] for row in rows]
    return list(terms), _matrix(numbered, len(terms))


def _offsets(words: list[str], joined: list[str]) -> Sequence[int]:
    """A term that joins words stands where the token starts, unless it is one of the token's words too."""
    if not joined:
        return range(len(words))
    last = {word: at for at, word in enumerate(words)}
    return [*range(len(words)), *(last.get(term, 0) for term in joined)]


def _tokens(text: str) -> list[str]:
    # The analyzer would drop the case and these stops too; doing it here leaves a third fewer tokens.
    return text.lower().replace(", ", " ").replace(". ", f" {_FULL_STOP} ").split()


def _numbering() -> defaultdict[str, int]:
    """Gives each new key the next number."""
    return defaultdict(itertools.count().__next__)


def _matrix(rows: Iterable[Iterable[int]], width: int) -> csr_matrix:
    """A one in each row for each of its numbers."""
    columns, ends = array("i"), array("i", [0])
    for row in rows:
        columns.extend(row)
        ends.append(len(columns))
    ones = np.ones(len(columns), dtype=np.int32)
    return csr_matrix((ones, np.array(columns), np.array(ends)), (len(ends) - 1, width))
