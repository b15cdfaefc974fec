"""The one tokenising pass over the papers, which search and related papers share."""

from __future__ import annotations

import itertools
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

    terms: list[str]  # in the order first met
    counts: dict[str, csr_matrix]  # by field: texts × terms


def build_corpus(papers: Sequence[Paper]) -> Corpus:
    """The fields "title", "abstract" and "keywords", a row for each paper. Only titles keep stop words."""
    corpus = count_terms(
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


def count_terms(fields: Mapping[str, Iterable[str]]) -> Corpus:
    """Counts tokens and then maps them to terms, so that each distinct token is analysed once."""
    tokens = _numbering()
    by_token = {name: _Rows(map(_tokens, texts), tokens) for name, texts in fields.items()}
    terms = _numbering()
    analysed = _Rows((words + joined for words, joined in map(analyse, tokens)), terms).matrix(len(terms))
    counts = {name: rows.matrix(len(tokens)) @ analysed for name, rows in by_token.items()}
    for matrix in counts.values():
        matrix.sort_indices()
    return Corpus(list(terms), counts)


def count_as_given(field: str, rows: Iterable[Iterable[str]]) -> Corpus:
    """One field whose terms are already made."""
    terms = _numbering()
    matrix = _Rows(rows, terms).matrix(len(terms))
    matrix.sum_duplicates()
    return Corpus(list(terms), {field: matrix})


def _tokens(text: str) -> list[str]:
    # The analyzer would drop the case and these stops too; doing it here leaves a third fewer tokens.
    return text.lower().replace(", ", " ").replace(". ", " ").split()


def _numbering() -> defaultdict[str, int]:
    """Gives each new key the next number."""
    return defaultdict(itertools.count().__next__)


class _Rows:
    """The rows of a count matrix whose width is not known yet."""

    def __init__(self, rows: Iterable[Iterable[str]], columns: Mapping[str, int]) -> None:
        self.columns, self.ends = array("i"), array("i", [0])
        number = columns.__getitem__
        for row in rows:
            self.columns.fromlist(list(map(number, row)))
            self.ends.append(len(self.columns))

    def matrix(self, width: int) -> csr_matrix:
        ones = np.ones(len(self.columns), dtype=np.int32)
        return csr_matrix((ones, np.array(self.columns), np.array(self.ends)), (len(self.ends) - 1, width))
