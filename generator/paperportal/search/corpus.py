"""The one tokenising pass over the papers, which search and related papers share."""

from __future__ import annotations

import itertools
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from paperportal.model import Paper
from paperportal.search.analyzer import STOP_WORDS, analyse


@dataclass(frozen=True, slots=True)
class Corpus:
    """How often each term stands in each field of each text."""

    terms: list[str]
    counts: dict[str, csr_matrix]  # by field: texts × terms


def build_corpus(papers: Sequence[Paper], vocabulary: Vocabulary | None = None) -> Corpus:
    """The fields "title", "abstract" and "keywords", a row for each paper. Only titles keep stop words."""
    corpus = (vocabulary or Vocabulary()).count(
        {
            "title": (paper.title for paper in papers),
            "abstract": (paper.abstract for paper in papers),
            "keywords": (" ".join(paper.keywords) for paper in papers),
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
        self._lock = threading.Lock()  # a preview asks from the threads of its requests

    def count(self, fields: Mapping[str, Iterable[str]]) -> Corpus:
        """Terms are sorted, so that the result does not depend on what was asked before."""
        with self._lock:
            by_token = {name: [self._numbered(text) for text in texts] for name, texts in fields.items()}
            for words, joined in map(analyse, itertools.islice(self._tokens, len(self._analysed), None)):
                self._analysed.append([self._terms[term] for term in words + joined])
            terms = list(self._terms)
            analysed = _matrix(self._analysed, len(terms))
        counts = {name: _matrix(rows, analysed.shape[0]) @ analysed for name, rows in by_token.items()}
        uses = sum(np.bincount(matrix.indices, minlength=len(terms)) for matrix in counts.values())
        used = sorted(np.flatnonzero(uses).tolist(), key=terms.__getitem__)
        return Corpus(
            [terms[number] for number in used],
            {name: matrix[:, used].sorted_indices() for name, matrix in counts.items()},
        )

    def _numbered(self, text: str) -> array[int]:
        if (row := self._texts.get(text)) is None:
            row = self._texts[text] = array("i", list(map(self._tokens.__getitem__, _tokens(text))))
        return row


def count_as_given(field: str, rows: Iterable[Iterable[str]]) -> Corpus:
    """One field whose terms are already made."""
    terms = _numbering()
    numbered = [[terms[term] for term in row] for row in rows]
    matrix = _matrix(numbered, len(terms))
    matrix.sum_duplicates()
    return Corpus(list(terms), {field: matrix})


def _tokens(text: str) -> list[str]:
    # The analyzer would drop the case and these stops too; doing it here leaves a third fewer tokens.
    return text.lower().replace(", ", " ").replace(". ", " ").split()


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
