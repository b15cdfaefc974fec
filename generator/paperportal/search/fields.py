"""What is indexed: the terms of every paper and person, field by field."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix, vstack

from paperportal.model import Author, Name, Paper, Person
from paperportal.search.analyzer import analyse, signature
from paperportal.search.corpus import Corpus, Vocabulary, count_as_given

# Lunr's field boosts. BM25 lets a word count at most 2.2 times in a field, so a person's page beats a paper
# that has the name as an author and in its abstract, but not a paper that has the word in its title.
FIELDS = {
    "abstract": 1.0,
    "title": 8.0,
    "author": 5.0,
    "name": 7.5,
    "exact": 40.0,  # signatures of whole titles, names and identifiers
    "keywords": 3.0,
    "ids": 0.5,  # DOI, arXiv id, year and the venue's acronym
    "filter": 0.0,  # "year:2025", "venue:icml"
}


@dataclass(frozen=True, slots=True)
class Postings:
    """A column of counts for each term. Entry `field × documents + row` is one field of one document."""

    terms: list[str]  # in the order in which JavaScript compares strings
    counts: csc_matrix
    documents: int  # the papers, then the people


def collect_postings(
    papers: Sequence[Paper],
    corpus: Corpus,
    corpus_rows: Sequence[int],
    people: Sequence[Person],
    everyone: Mapping[str, Person],
    venues: Mapping[str, str],
) -> Postings:
    """Indexes `papers`, whose rows in `corpus` are `corpus_rows`, and then `people`.

    A paper is found by every spelling that `everyone` knows of its authors.
    """
    venue_terms = cache(lambda venue: _venue_terms(f"{venue} {venues.get(venue, '')}"))
    known = {person.id: _spellings(person.name, *person.variants) for person in everyone.values()}
    bylines = [[name for author in paper.authors for name in _printed(author, known)] for paper in papers]
    spellings = [known[person.id] for person in people]

    names = Vocabulary().count(
        {
            "author": map(_each_word_once, bylines),
            "name": [""] * len(papers) + [_each_word_once(names) for names in spellings],
            "ids": (_ids(paper, venues.get(paper.venue, "")) for paper in papers),
        }
    )
    words = cache(lambda token: analyse(token)[0])
    signed = cache(lambda text: signature([word for token in text.split() for word in words(token)]))
    wholes = [[p.title, p.doi, p.arxiv, *byline] for p, byline in zip(papers, bylines, strict=True)]
    exact = count_as_given(
        "exact", (dict.fromkeys(map(signed, filter(None, texts))) for texts in wholes + spellings)
    )
    filters = count_as_given("filter", ([f"year:{p.year or ''}", *venue_terms(p.venue)] for p in papers))
    texts = Corpus(corpus.terms, {field: counts[corpus_rows] for field, counts in corpus.counts.items()})
    return _stack([texts, names, exact, filters], len(papers) + len(people))


def _spellings(name: Name, *variants: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (name.full, name.native, *variants))))


def _printed(author: Author, known: Mapping[str, list[str]]) -> list[str]:
    return [author.name.full, author.name.native, *known.get(author.person, ())]


def _each_word_once(names: list[str]) -> str:
    """Neither a second spelling nor a second Wang makes a better hit."""
    return " ".join(dict.fromkeys(" ".join(names).split()))


def _ids(paper: Paper, venue: str) -> str:
    # A venue's long name stays out, or "machine learning" would find every paper.
    return f"{paper.doi} {paper.arxiv} {paper.year or ''} {'' if ' ' in venue else venue}"


def _venue_terms(text: str) -> list[str]:
    words, joined = analyse(text)
    return [f"venue:{term}" for term in dict.fromkeys(words + joined)]


def _stack(parts: Sequence[Corpus], documents: int) -> Postings:
    terms = sorted(set().union(*(part.terms for part in parts)))
    if re.search("[^\0-\uffff]", "".join(terms)):  # JavaScript compares UTF-16 code units
        terms.sort(key=lambda term: term.encode("utf-16-be"))
    column = dict(zip(terms, range(len(terms)), strict=True))
    blocks = {}
    for part in parts:
        columns = np.fromiter(map(column.__getitem__, part.terms), np.int32, len(part.terms))
        for field, counts in part.counts.items():
            ends = np.pad(counts.indptr, (0, documents - counts.shape[0]), mode="edge")
            blocks[field] = csr_matrix((counts.data, columns[counts.indices], ends), (documents, len(terms)))
    stacked = vstack([blocks[field] for field in FIELDS], format="csr").tocsc()
    return Postings(terms, stacked, documents)
