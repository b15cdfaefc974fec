"""The papers that a query names, for lists that are made when the site is built."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paperportal.model import Paper
from paperportal.search.analyzer import STOP_WORDS, analyse
from paperportal.search.corpus import Corpus
from paperportal.search.languages import study_languages

_PIECE = re.compile(r'(-|NOT\s+)?(?:["“]([^"”]*)["”]?|(\S+))')


def select(papers: Sequence[Paper], corpus: Corpus, query: str, language: str = "en") -> list[Paper]:
    """Those with every word, in any of its forms, in the title, abstract or keywords; most mentions first.

    Quotes make a phrase, a minus or NOT excludes, and OR separates whole alternatives.
    """
    languages = study_languages(papers, corpus, language)
    column = {term: at for at, term in enumerate(corpus.terms)}

    def mentions(terms: Sequence[str]) -> NDArray[np.int64]:
        wanted = np.zeros(len(column), dtype=bool)
        wanted[[column[term] for term in terms if term in column]] = True
        found = corpus.counts.where(wanted[corpus.counts.columns])
        return found.sums(found.values)

    def matches(quoted: str, bare: str) -> NDArray[np.int64] | None:
        words, joined = analyse(quoted or bare)
        if quoted and words:
            found = np.min(
                [mentions([word]) if word not in STOP_WORDS else mentions(corpus.terms) for word in words], 0
            )
            for row in np.flatnonzero(found).tolist():
                found[row] *= _has_phrase(papers[row], words)
            return np.asarray(found)
        forms = [[*languages.families.get(w, [w]), *joined] for w in words if w not in languages.stop_words]
        return np.min([mentions(terms) for terms in forms], axis=0) if forms else None

    scores = np.zeros(len(papers))
    for alternative in re.split(r"\s+OR\s+", query):
        score = np.ones(len(papers))
        for minus, quoted, bare in _PIECE.findall(alternative):
            if (found := matches(quoted, bare)) is not None:
                score *= found == 0 if minus else np.log1p(found)
        scores = np.maximum(scores, score)
    return [papers[row] for row in np.argsort(-scores, kind="stable").tolist() if scores[row]]


def _has_phrase(paper: Paper, words: list[str]) -> bool:
    sentences = (part for text in (paper.title, paper.abstract, *paper.keywords) for part in text.split(". "))
    return any(f" {' '.join(words)} " in f" {' '.join(analyse(sentence)[0])} " for sentence in sentences)
