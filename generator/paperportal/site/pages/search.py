"""The results page, and the files that the browser searches. docs/search.md describes them."""

from __future__ import annotations

import hashlib
import itertools
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

import orjson

from paperportal.model import Name, Paper, Person
from paperportal.site import packing
from paperportal.site.context import Site
from paperportal.site.facets import PLAIN_DECISIONS, Facet
from paperportal.site.page import Route, root_of
from paperportal.site.pages.namesakes import telling_facts
from paperportal.site.templating.richtext import title_html
from paperportal.text.folding import words
from paperportal.text.markup.spans import plain_title

if TYPE_CHECKING:
    from paperportal.search.corpus import Corpus

ADDRESS = "search/"
# Ten hits fetch up to ten of these files, which is a quarter of a first query's bytes on ICML 2026.
PAPERS_A_FILE = 4
MOST_PAPER_FILES = 8_000
NAMES_A_FILE = 200
# A filter with more data than this, as that of the institutions has, is fetched when a reader opens it.
LARGEST_EAGER_FACET = 25_000  # bytes
_FILES_A_PIECE = 50  # that a rebuild keeps together
PAGE_TEXT_SHOWN = 20_000  # characters of a hand-written page in which a snippet is looked for

# Named in the page's head, or the browser would find them one round trip after another.
_MODULES = (
    "page", "engine", "query", "analyzer", "concepts", "expansion", "postings", "spelling", "ranking",
    "hits", "filters", "readings", "telling",
)  # fmt: skip


def routes(site: Site) -> Iterator[Route]:
    root = root_of(ADDRESS)
    scripts = f"{root}assets/portal/search/"
    preloads = [f"{root}{ADDRESS}lunr.js", *(f"{scripts}{name}.js" for name in _MODULES)]
    head = [
        f'<script type="module" async src="{scripts}files.js"></script>',  # asks for the manifest at once
        *(f'<link rel="modulepreload" href="{href}">' for href in preloads),
    ]
    yield ADDRESS, lambda: site.page("search.md.j2", ADDRESS, site.t("search.title"), "\n".join(head))


def files(site: Site, corpus: Corpus) -> Iterator[tuple[str, bytes]]:
    """Lunr, a folder of index files, and the manifest that points to it.

    The folder is named by what the rows stand for, so it keeps its name when a text is corrected.
    """
    from paperportal.search.fields import FIELDS, Documents, collect_parts
    from paperportal.search.index import make_index
    from paperportal.search.languages import study_languages
    from paperportal.search.library import lunr_module
    from paperportal.search.names import Institution

    papers, people, pages = indexed_papers(site), indexed_people(site), site.own_pages
    institutions = sorted(site.catalog.groups.get("institution", ()), key=lambda group: -len(group.papers))
    row = {paper.id: row for row, paper in enumerate(papers)}
    corpus_row = {paper.id: row for row, paper in enumerate(site.catalog.papers)}
    language = site.identity.language
    languages = site.studied.languages.get(language) or study_languages(site.catalog.papers, corpus, language)
    rows = [[one.id for one in kind] for kind in (papers, people, institutions)]
    documents = Documents(
        papers,
        [(page.title, page.text) for page in pages],
        people,
        [
            Institution(one.label, one.variants, one.printed, [row[key] for key in one.papers])
            for one in institutions
        ],
        [corpus_row[paper.id] for paper in papers],
        site.people,
        site.venues,
    )

    def names(of_texts: object) -> object:
        identifiers = [(paper.doi, paper.arxiv, paper.year, paper.venue) for paper in papers]
        bodies = [(one.label, one.variants, one.printed, one.papers) for one in institutions]
        return site.fingerprints.names.hex(), rows, len(pages), identifiers, site.venues, bodies, of_texts

    parts, lengths = collect_parts(
        documents,
        corpus,
        languages,
        lambda make, of_texts: site.remembered("search", "names", (), make, partial(names, of_texts)),
    )
    shards, word_lists, fillers, costly = make_index(
        parts,
        len(lengths),
        lambda start, make, inputs: site.remembered("search", ("terms", start), (), make, inputs),
    )
    del parts

    a_file = max(PAPERS_A_FILE, -(-len(papers) // MOST_PAPER_FILES))
    by_title = sorted(papers, key=lambda paper: words(plain_title(paper.title)))
    layout = {
        "ending": packing.ending(site),
        "papers": len(papers),
        "pages": len(pages),
        "people": len(people),
        "institutions": len(institutions),
        "papersAFile": a_file,
        "namesAFile": NAMES_A_FILE,
        "lexicons": len(word_lists),
        "fields": FIELDS,
        "stopWords": sorted(languages.stop_words),
        "requestWords": languages.request_words,
        "endings": languages.endings,
    }
    folder = hashlib.sha256(orjson.dumps([layout, rows, [page.address for page in pages]])).hexdigest()[:12]
    stamps = [f"{zlib.crc32(shard.places, zlib.crc32(shard.terms)) & 0xFFFF:04x}" for shard in shards]
    numbered = {
        "words": iter(word_lists),
        "papers": _papers(site, papers, a_file),
        "pages": _in_files(([page.address, page.title, page.text[:PAGE_TEXT_SHOWN]] for page in pages), 1),
        "people": (
            _people(site, people[at : at + NAMES_A_FILE], at) for at in range(0, len(people), NAMES_A_FILE)
        ),
        "institutions": _in_files(
            ([one.id, one.label, len(one.papers)] for one in institutions), NAMES_A_FILE
        ),
    }

    def contents() -> Iterator[tuple[str, bytes]]:
        for shard, stamp in zip(shards, stamps, strict=True):
            # Not by its number, which a new shard before it would change.
            name = f"{zlib.crc32(shard.start.encode()) & 0xFFFFFF:x}-{stamp}"
            yield from ((f"terms-{name}", shard.terms), (f"places-{name}", shard.places))
        yield from _facets(site, row).items()
        yield "lengths", orjson.dumps(lengths)
        yield "ids", orjson.dumps([paper.id for paper in papers])
        yield "by-title", orjson.dumps([row[paper.id] for paper in by_title])
        for kind, series in numbered.items():
            yield from ((f"{kind}-{number}", content) for number, content in enumerate(series))

    digest = hashlib.sha256(folder.encode())
    for name, content in contents():
        digest.update(content)
        yield f"{ADDRESS}{folder}/{name}{packing.ending(site)}", packing.packed(site, content)
    yield f"{ADDRESS}lunr.js", lunr_module()
    manifest = {
        "folder": folder,
        "version": digest.hexdigest()[:12],
        **layout,
        "fillers": fillers,
        "costly": costly,
        "starts": [shard.start for shard in shards],
        "stamps": "".join(stamps),
    }
    yield f"{ADDRESS}manifest.json", orjson.dumps(manifest)


def indexed_papers(site: Site) -> list[Paper]:
    """Newest first, then by facets, so that a filter is a few runs of rows and hits share files."""
    # By id and not by title, or a corrected title would renumber the rows in every shard.
    papers = sorted(site.catalog.papers, key=attrgetter("title_inferred", "id"))
    for facet in reversed(site.facets.values()):
        if facet.key != "institution":  # a paper has several, so they make no runs
            distinct = sorted({(), *facet.of_paper.values()}, key=lambda own: [one.slug for one in own])
            rank = {own: place for place, own in enumerate(distinct)}
            papers.sort(key=lambda paper: rank[facet.of_paper.get(paper.id, ())])
    return sorted(papers, key=lambda paper: (paper.year or 0, paper.date), reverse=True)


def indexed_people(site: Site) -> list[Person]:
    """Those with a page. The most published come first, and namesakes together, so that they share a file."""
    return [*itertools.chain(*site.namesakes.values())]


def _shown(name: Name) -> str:
    return f"{name.full} ({name.native})" if name.native else name.full


def _papers(site: Site, papers: list[Paper], a_file: int) -> Iterator[bytes]:
    def files_of(piece: list[Paper]) -> list[bytes]:
        return [*_in_files((_paper(site, paper) for paper in piece), a_file)]

    for at in range(0, len(papers), a_file * _FILES_A_PIECE):
        piece = papers[at : at + a_file * _FILES_A_PIECE]
        yield from site.remembered("search", ("papers", at), piece, partial(files_of, piece), a_file)


def _paper(site: Site, paper: Paper) -> list[object]:
    decision = "" if paper.decision.lower() in PLAIN_DECISIONS else paper.decision
    marks = [paper.status, "working_title" if paper.title_inferred else ""]
    entry: list[object] = [
        paper.id,
        title_html(paper.title),
        [_shown(author.name) for author in paper.authors],
        site.where(paper),
        site.texts().plain_text(paper.abstract),
        paper.keywords,
        paper.award,
        decision,
        [mark for mark in marks if mark],
        [at for at, author in enumerate(paper.authors) if author.person in site.members],
    ]
    while not entry[-1]:
        entry.pop()
    return entry


def _people(site: Site, people: list[Person], slot: int) -> bytes:
    return site.remembered(
        "search", slot, (), lambda: orjson.dumps([_person(site, one) for one in people]), people
    )


def _person(site: Site, person: Person) -> list[object]:
    alone = len(site.namesakes[person.name.full]) == 1
    facts = person.affiliations[:1] if alone else telling_facts(site, person)
    return [person.id, _shown(person.name), len(person.papers), *facts]


def _in_files(entries: Iterator[list[object]], size: int) -> Iterator[bytes]:
    while batch := list(itertools.islice(entries, size)):
        yield orjson.dumps(batch)


def _facets(site: Site, row: dict[str, int]) -> dict[str, bytes]:
    """The list of the filters, and a file for each that is too large to stand in it."""
    listed, apart = [], {}
    for facet in site.facets.values():
        groups = _groups(facet, row)
        entry: dict[str, object] = {"key": facet.key, "label": site.t(f"facets.{facet.key}")}
        if len(content := orjson.dumps(groups)) > LARGEST_EAGER_FACET:
            apart[f"facet-{facet.key}"] = content
        else:
            entry["groups"] = groups
        listed.append(entry)
    return {"facets": orjson.dumps(listed), **apart}


def _groups(facet: Facet, row: dict[str, int]) -> list[list[object]]:
    slugs = {group.label: group.slug for group in facet.groups}
    return [
        [group.slug, group.name, slugs.get(group.parent, ""), _runs(sorted(row[p.id] for p in group.papers))]
        for group in facet.groups
    ]


def _runs(rows: Sequence[int]) -> list[int]:
    """Run-length encodes sorted rows: how many to skip, how many to take, and so on."""
    runs: list[int] = []
    end = 0
    for row in rows:
        if runs and row == end:
            runs[-1] += 1
        else:
            runs += [row - end, 1]
        end = row + 1
    return runs
