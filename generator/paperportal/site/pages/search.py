"""The results page, and the files that the browser searches. docs/search.md describes them."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import orjson

from paperportal.model import Name, Paper, Person
from paperportal.site.context import Route, Site, root_of
from paperportal.site.facets import PLAIN_DECISIONS, Facet
from paperportal.site.templating.richtext import title_html
from paperportal.text.folding import words
from paperportal.text.markup.spans import plain_text, plain_title

if TYPE_CHECKING:
    from paperportal.search.corpus import Corpus

ADDRESS = "search/"
# Ten hits fetch up to ten of these files. At eight papers each, that was half of a first query on ICML 2026.
PAPERS_A_FILE = 6
MOST_PAPER_FILES = 3_000
PEOPLE_A_FILE = 400

# Named in the page's head, or the browser would find them one round trip after another.
_MODULES = ("page", "engine", "query", "analyzer", "expansion", "spelling", "ranking", "hits", "filters")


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
    """Lunr, a folder named by the hash of all that it holds, and the manifest that points to it."""
    from paperportal.search.fields import FIELDS, collect_postings
    from paperportal.search.library import lunr_module
    from paperportal.search.shards import lexicons, term_shards

    papers, people = indexed_papers(site), indexed_people(site)
    corpus_row = {paper.id: row for row, paper in enumerate(site.catalog.papers)}
    postings = collect_postings(
        papers, corpus, [corpus_row[paper.id] for paper in papers], people, site.people, site.venues
    )
    shards, word_lists = list(term_shards(postings)), lexicons(postings)
    del postings

    row = {paper.id: row for row, paper in enumerate(papers)}
    a_file = max(PAPERS_A_FILE, -(-len(papers) // MOST_PAPER_FILES))
    by_title = sorted(papers, key=lambda paper: words(plain_title(paper.title)))
    contents = {
        "facets": orjson.dumps([_facet(site, facet, row) for facet in site.facets.values()]),
        "ids": orjson.dumps([paper.id for paper in papers]),
        "by-title": orjson.dumps([row[paper.id] for paper in by_title]),
    }
    numbered = {
        "terms": (shard.content for shard in shards),
        "words": iter(word_lists),
        "papers": _in_files((_paper(site, paper) for paper in papers), a_file),
        "people": _in_files(map(_person, people), PEOPLE_A_FILE),
    }
    for kind, series in numbered.items():
        contents.update((f"{kind}-{number}", content) for number, content in enumerate(series))

    digest = hashlib.sha256()
    for content in contents.values():
        digest.update(content)
    folder = digest.hexdigest()[:12]
    for name in list(contents):
        yield f"{ADDRESS}{folder}/{name}.json", contents.pop(name)
    yield f"{ADDRESS}lunr.js", lunr_module()
    manifest = {
        "folder": folder,
        "papers": len(papers),
        "people": len(people),
        "papersAFile": a_file,
        "peopleAFile": PEOPLE_A_FILE,
        "lexicons": len(word_lists),
        "fields": FIELDS,
        "starts": [shard.start for shard in shards],
    }
    yield f"{ADDRESS}manifest.json", orjson.dumps(manifest)


def indexed_papers(site: Site) -> list[Paper]:
    """Newest first, then by facets, so that a filter is a few runs of rows and hits share files."""

    def groups(paper: Paper) -> list[list[str]]:
        return [[group.slug for group in facet.of_paper.get(paper.id, ())] for facet in site.facets.values()]

    papers = sorted(site.listed, key=groups)
    return sorted(papers, key=lambda paper: (paper.year or 0, paper.date), reverse=True)


def indexed_people(site: Site) -> list[Person]:
    """Those with a page, the most published first, since the earlier row wins a tie."""
    people = (person for person in site.catalog.people if site.has_page(person.id))
    return sorted(people, key=lambda person: -len(person.papers))


def _shown(name: Name) -> str:
    return f"{name.full} ({name.native})" if name.native else name.full


def _paper(site: Site, paper: Paper) -> list[object]:
    decision = "" if paper.decision.lower() in PLAIN_DECISIONS else paper.decision
    marks = [paper.status, "working_title" if paper.title_inferred else ""]
    return [
        paper.id,
        title_html(paper.title),
        [_shown(author.name) for author in paper.authors],
        site.where(paper),
        " · ".join(filter(None, [plain_text(paper.abstract), *paper.keywords])),
        paper.award,
        decision,
        [mark for mark in marks if mark],
    ]


def _person(person: Person) -> list[object]:
    return [person.id, _shown(person.name), len(person.papers), *person.affiliations[:1]]


def _in_files(entries: Iterator[list[object]], size: int) -> Iterator[bytes]:
    while batch := list(itertools.islice(entries, size)):
        yield orjson.dumps(batch)


def _facet(site: Site, facet: Facet, row: dict[str, int]) -> dict[str, object]:
    slugs = {group.label: group.slug for group in facet.groups}
    groups = [
        [group.slug, group.name, slugs.get(group.parent, ""), _runs(sorted(row[p.id] for p in group.papers))]
        for group in facet.groups
    ]
    return {"key": facet.key, "label": site.t(f"facets.{facet.key}"), "groups": groups}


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
