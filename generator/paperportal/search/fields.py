"""What is indexed: the terms of every paper, page, person and institution, field by field."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from paperportal.model import Paper, Person
from paperportal.search.acronyms import Meaning, learn_acronyms
from paperportal.search.analyzer import analyse, signature
from paperportal.search.corpus import Corpus, Vocabulary, as_given
from paperportal.search.languages import Languages
from paperportal.search.names import Institution, institution_signatures, spellings_of

# How many times a word counts in each field. The texts come first, and only they keep their words' places.
FIELDS = {
    "title": 2,
    "abstract": 1,
    "keywords": 2,
    "author": 1,
    "ids": 1,  # DOI, arXiv id, year and the venue's acronym
    "name": 1,  # of a person or an institution, in its own row
    "exact": 1,  # signatures of whole titles and identifiers
    "person": 1,  # signatures of names, in the rows of the papers and of the person
    "institution": 1,  # likewise
    "filter": 1,  # "year:2025", "venue:icml"
}
TEXT_FIELDS = ("title", "abstract", "keywords")
# Before a stop word of an abstract. Those lists are long, so they lie apart, where only phrases look.
STOP_MARK = "!"
# A text's length is sent as one character: the logarithm, in this many steps for each doubling.
LENGTH_STEPS = 4


@dataclass(frozen=True, slots=True)
class Documents:
    """What is searched, in the order of its rows."""

    papers: Sequence[Paper]
    pages: Sequence[tuple[str, str]]  # title and text
    people: Sequence[Person]
    institutions: Sequence[Institution]
    corpus_rows: Sequence[int]  # each paper's row in the corpus
    everyone: Mapping[str, Person]  # a paper is found by every spelling of its authors, with a page or not
    venues: Mapping[str, str]  # the short label of each


@dataclass(frozen=True, slots=True)
class Postings:
    """A column for each term, with an entry for each occurrence at `field × documents + row`."""

    terms: list[str]  # in the order in which JavaScript compares strings
    occurrences: csc_matrix  # the values are places in the text
    documents: int
    lengths: str  # of the papers and pages
    families: Mapping[str, tuple[str, ...]]
    acronyms: Mapping[str, Meaning]


class _Block(NamedTuple):
    """One field of the documents from row `first` on."""

    field: str
    first: int
    terms: list[str]
    occurrences: csr_matrix


def collect_postings(documents: Documents, corpus: Corpus, languages: Languages) -> Postings:
    papers, pages = documents.papers, documents.pages
    used = (corpus.counts["title"] + corpus.counts["abstract"]).getnnz(axis=0).tolist()
    uses = dict(zip(corpus.terms, used, strict=True))

    def papers_with(term: str) -> int:
        return int(uses.get(term, 0))

    own = Vocabulary().count(
        {"title": (title for title, _ in pages), "abstract": (text for _, text in pages)}
    )
    blocks = [
        *_texts(corpus, 0, documents.corpus_rows, languages),
        *_texts(own, len(papers), None, languages),
    ]
    lengths = np.ones(len(papers) + len(pages))
    for field, first, _, occurrences in blocks:
        lengths[first : first + occurrences.shape[0]] += FIELDS[field] * np.diff(occurrences.indptr)
    steps = np.rint(np.log2(lengths) * LENGTH_STEPS).astype(np.uint8) + ord("0")

    acronyms = learn_acronyms((paper.abstract for paper in papers), papers_with, languages.stop_words)
    signed = institution_signatures(documents.institutions, papers_with, languages.stop_words)
    blocks += [*_names(documents), *_institutions(documents, signed)]
    rows = len(papers) + len(pages) + len(documents.people) + len(documents.institutions)
    terms, stacked = _stack(blocks, rows, acronyms)
    return Postings(terms, stacked, rows, steps.tobytes().decode("ascii"), languages.families, acronyms)


def _texts(corpus: Corpus, first: int, rows: Sequence[int] | None, languages: Languages) -> Iterable[_Block]:
    marked = [STOP_MARK + term if term in languages.stop_words else term for term in corpus.terms]
    for field in corpus.counts:
        yield _Block(
            field, first, corpus.terms if field == "title" else marked, corpus.wording.places(field, rows)
        )


def _names(documents: Documents) -> Iterable[_Block]:
    papers, venues = documents.papers, documents.venues
    analysed = cache(analyse)

    @cache
    def read(text: str) -> tuple[list[str], str]:
        """Its terms and its signature."""
        tokens = list(map(analysed, text.split()))
        words = [word for own, _ in tokens for word in own]
        return words + [term for _, joined in tokens for term in joined], signature(words)

    def words_in(rows: Iterable[Iterable[str]]) -> tuple[list[str], csr_matrix]:
        """Each once: neither a second spelling nor a second Wang makes a better hit."""
        return as_given({term: None for text in texts for term in read(text)[0]} for texts in rows)

    def signatures_of(rows: Iterable[Iterable[str]]) -> tuple[list[str], csr_matrix]:
        return as_given({read(text)[1]: None for text in texts if text} for texts in rows)

    known = {person.id: spellings_of(person.name, person.variants) for person in documents.everyone.values()}
    bylines = [
        {name: None for a in p.authors for name in (a.name.full, a.name.native, *known.get(a.person, ()))}
        for p in papers
    ]
    spellings = [known[person.id] for person in documents.people]
    # An institution's longer spellings stay out, or "computer science" would suggest every university.
    bodies = [[one.label, *(v for v in one.variants if " " not in v)] for one in documents.institutions]
    first_person = len(papers) + len(documents.pages)
    yield _Block("author", 0, *words_in(bylines))
    yield _Block("ids", 0, *words_in([_ids(paper, venues.get(paper.venue, ""))] for paper in papers))
    yield _Block("name", first_person, *words_in(spellings + bodies))
    yield _Block("exact", 0, *signatures_of([paper.title, paper.doi, paper.arxiv] for paper in papers))
    yield _Block("person", 0, *signatures_of(bylines))
    yield _Block("person", first_person, *signatures_of(spellings))
    venue_terms = cache(lambda venue: _venue_terms(f"{venue} {venues.get(venue, '')}"))
    yield _Block("filter", 0, *as_given([f"year:{p.year or ''}", *venue_terms(p.venue)] for p in papers))


def _institutions(documents: Documents, signatures: list[list[str]]) -> Iterable[_Block]:
    terms, own = as_given(signatures)
    members = [row for one in documents.institutions for row in one.rows]
    ends = np.cumsum([0, *(len(one.rows) for one in documents.institutions)])
    papers = csc_matrix((np.ones(len(members)), members, ends), (len(documents.papers), len(signatures)))
    yield _Block("institution", 0, terms, (papers @ own).tocsr())
    first = len(documents.papers) + len(documents.pages) + len(documents.people)
    yield _Block("institution", first, terms, own)


def _ids(paper: Paper, venue: str) -> str:
    # A venue's long name stays out, or "machine learning" would find every paper.
    return f"{paper.doi} {paper.arxiv} {paper.year or ''} {'' if ' ' in venue else venue}"


def _venue_terms(text: str) -> list[str]:
    words, joined = analyse(text)
    return [f"venue:{term}" for term in dict.fromkeys(words + joined)]


def _stack(blocks: list[_Block], documents: int, more_terms: Iterable[str]) -> tuple[list[str], csc_matrix]:
    """All terms, and their occurrences. Turning the matrix sorts those by term and keeps their order."""
    blocks.sort(key=lambda block: (list(FIELDS).index(block.field), block.first))
    # Lists that are in order already stay so, which makes the sort quick.
    terms = sorted(
        dict.fromkeys(chain(*(block.terms for block in blocks if block.occurrences.nnz), more_terms))
    )
    if re.search("[^\0-\uffff]", "".join(terms)):  # JavaScript compares UTF-16 code units
        terms.sort(key=lambda term: term.encode("utf-16-be"))
    column = dict(zip(terms, range(len(terms)), strict=True))
    ends = np.zeros(len(FIELDS) * documents + 1, dtype=np.int32)
    columns = [np.empty(0, dtype=np.int32)]
    for field, first, own, occurrences in blocks:
        if not occurrences.nnz:
            continue
        start = list(FIELDS).index(field) * documents + first + 1
        ends[start : start + occurrences.shape[0]] = np.diff(occurrences.indptr)
        columns.append(np.fromiter(map(column.__getitem__, own), np.int32, len(own))[occurrences.indices])
    places = np.concatenate([block.occurrences.data.astype(np.uint16, copy=False) for block in blocks])
    blocks.clear()
    shape = (len(ends) - 1, len(terms))
    return terms, csr_matrix((places, np.concatenate(columns), ends.cumsum(dtype=np.int32)), shape).tocsc()
