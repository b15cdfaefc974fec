"""What is indexed: the terms of every paper, page, person and institution, field by field."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from paperportal.model import Author, Paper, Person
from paperportal.search.analyzer import analyse, signature
from paperportal.search.corpus import TEXT_WEIGHTS, Corpus, Vocabulary, Wording
from paperportal.search.languages import Languages
from paperportal.search.names import Institution, institution_signatures, spellings_of, telling_words
from paperportal.search.parts import Divider, Part, Portion
from paperportal.search.sparse import Numbering, Sparse, as_given, of_columns, running_total, unpacked

# How many times a word counts in each field. The texts come first, and only they keep their words' places.
FIELDS = {
    **TEXT_WEIGHTS,
    "author": 1,
    "ids": 1,  # DOI, arXiv id, year and the venue's acronym
    "name": 1,  # of a person or an institution, in its own row
    "exact": 1,  # signatures of whole titles and identifiers
    "person": 1,  # signatures of names, in the rows of the papers and of the person
    "institution": 1,  # likewise
    "filter": 1,  # "year:2025", "venue:icml"
}
TEXT_FIELDS = tuple(TEXT_WEIGHTS)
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


class _Block(NamedTuple):
    """One field of the documents from row `first` on."""

    field: str
    first: int
    terms: list[str]
    parts: Iterable[Sparse]  # documents × terms. Texts come a few at a time, as they are needed.


# Takes what makes some portions, and what those depend on of the texts.
Remember = Callable[[Callable[[], list[list[Portion]]], object], list[list[Portion]]]


def collect_parts(
    documents: Documents, corpus: Corpus, languages: Languages, remember_names: Remember
) -> tuple[list[Part], str]:
    """All occurrences, and the lengths of the papers and pages.

    What `remember_names` is given depends otherwise only on the rows, their names and their identifiers.
    """
    papers, pages = documents.papers, documents.pages
    rows = len(papers) + len(pages) + len(documents.people) + len(documents.institutions)
    divider, lengths = Divider(len(papers), rows, len(FIELDS)), np.ones(len(papers) + len(pages), np.int64)

    def runs(blocks: Iterable[_Block]) -> Iterator[tuple[int, Sparse]]:
        for field, row, _, parts in blocks:
            for part in parts:
                if field in TEXT_WEIGHTS:
                    lengths[row : row + len(part)] += TEXT_WEIGHTS[field] * part.lengths
                yield list(FIELDS).index(field) * rows + row, part
                row += len(part)

    def divided(blocks: Iterable[_Block]) -> list[list[Portion]]:
        alike = (list(own) for _, own in groupby(blocks, key=lambda block: id(block.terms)))
        return [divider.portions(own[0].terms, runs(own)) for own in alike]

    own = Vocabulary().read({"title": (title for title, _ in pages), "abstract": (text for _, text in pages)})
    telling = telling_words(documents.institutions, corpus.uses)

    def names() -> list[list[Portion]]:
        signed = institution_signatures(documents.institutions, set(telling), languages.stop_words)
        return divided(chain(_names(documents), _identifiers(documents), _institutions(documents, signed)))

    portions = [
        *divided(_texts(corpus.wording, 0, documents.corpus_rows, languages)),
        *divided(_texts(own, len(papers), range(len(pages)), languages)),
        *divided([_whole_titles(documents, corpus.wording)]),
        *remember_names(names, (telling, sorted(languages.stop_words))),
    ]
    steps = np.rint(np.log2(lengths) * LENGTH_STEPS).astype(np.uint8) + ord("0")
    return divider.parts(portions, languages.families, languages.acronyms), steps.tobytes().decode("ascii")


def _texts(wording: Wording, first: int, rows: Sequence[int], languages: Languages) -> Iterator[_Block]:
    order = np.array(rows, dtype=np.int64)

    def parts(tokens: Sparse) -> Iterator[Sparse]:
        for start, part in tokens.blocks():
            yield wording.places(tokens.take(order[start : start + len(part)]))

    marked = [STOP_MARK + term if term in languages.stop_words else term for term in wording.terms]
    for field, tokens in wording.tokens.items():
        if len(tokens.columns):
            yield _Block(field, first, wording.terms if field == "title" else marked, parts(tokens))


def _names(documents: Documents) -> Iterator[_Block]:
    papers, people = documents.papers, documents.people
    known = {person.id: spellings_of(person.name, person.variants) for person in documents.everyone.values()}
    numbering = Numbering()
    of_person = {key: numbering.packed(names) for key, names in known.items()}

    def of_author(author: Author) -> bytes:
        name, own = author.name, of_person.get(author.person, b"")
        if name.native or name.full not in known.get(author.person, ()):
            return own + numbering.packed(filter(None, (name.full, name.native)))
        return own

    # An institution's longer spellings stay out, or "computer science" would suggest every university.
    bodies = ([one.label, *(v for v in one.variants if " " not in v)] for one in documents.institutions)
    bylines = [b"".join(map(of_author, paper.authors)) for paper in papers]
    bearers = unpacked([*bylines, *[of_person[one.id] for one in people], *map(numbering.packed, bodies)])
    wording = Vocabulary().read({"name": numbering.known})
    terms, words = wording.terms, wording.tokens["name"].through(wording.analysed)
    signatures, signed = as_given([signature(words)] for words in wording.words("name"))

    def each_once(first: int, stop: int, terms: Sparse) -> Iterator[Sparse]:
        """Neither a second spelling nor a second Wang makes a better hit."""
        return (part.through(terms).distinct() for _, part in bearers.span(first, stop).blocks())

    first_person = len(papers) + len(documents.pages)
    yield _Block("author", 0, terms, each_once(0, len(papers), words))
    yield _Block("name", first_person, terms, each_once(len(papers), len(bearers), words))
    yield _Block("person", 0, signatures, each_once(0, len(papers), signed))
    yield _Block(
        "person", first_person, signatures, each_once(len(papers), len(papers) + len(people), signed)
    )


def _whole_titles(documents: Documents, wording: Wording) -> _Block:
    titles = list(map(signature, wording.words("title")))
    rows = zip(documents.papers, documents.corpus_rows, strict=True)
    terms, given = as_given([titles[row]] if paper.title else () for paper, row in rows)
    return _Block("exact", 0, terms, [given])


def _identifiers(documents: Documents) -> Iterator[_Block]:
    papers, venues = documents.papers, documents.venues
    analysed = cache(analyse)
    venue_terms = cache(lambda venue: _venue_terms(f"{venue} {venues.get(venue, '')}"))
    for field, rows in {
        "ids": (chain(*analysed(_ids(paper, venues.get(paper.venue, "")))) for paper in papers),
        "exact": ([signature(analysed(text)[0]) for text in (p.doi, p.arxiv) if text] for p in papers),
        "filter": ([f"year:{paper.year or ''}", *venue_terms(paper.venue)] for paper in papers),
    }.items():
        terms, given = as_given(rows)
        yield _Block(field, 0, terms, [given.distinct()])


def _institutions(documents: Documents, signatures: list[list[str]]) -> Iterator[_Block]:
    terms, own = as_given(signatures)
    of_paper: list[list[int]] = [[] for _ in documents.papers]
    for number, one in enumerate(documents.institutions):
        for row in one.rows:
            of_paper[row].append(number)
    papers = of_columns(running_total(list(map(len, of_paper))), np.fromiter(chain(*of_paper), np.int32))
    yield _Block("institution", 0, terms, (part.through(own).distinct() for _, part in papers.blocks()))
    first = len(documents.papers) + len(documents.pages) + len(documents.people)
    yield _Block("institution", first, terms, [own])


def _ids(paper: Paper, venue: str) -> str:
    # A venue's long name stays out, or "machine learning" would find every paper.
    return f"{paper.doi} {paper.arxiv} {paper.year or ''} {'' if ' ' in venue else venue}"


def _venue_terms(text: str) -> list[str]:
    words, joined = analyse(text)
    return [f"venue:{term}" for term in dict.fromkeys(words + joined)]
