"""What fetching leaves for the editor to decide, and where each value of a paper came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.review.sides import Case, Choice, Side, record_side
from paperportal.catalog.review.suggestions import paper_entry
from paperportal.model.entities import PAPER
from paperportal.model.fetched import origin_of


def held_cases(assembly: Assembly) -> Iterator[Case]:
    for held in assembly.held:
        if not held.completes_nothing:
            work = held.draft.work
            name = work.doi or work.arxiv or held.id  # an identifier outlasts a change of title
            choices = (
                Choice("It is ours; publish it", paper_entry(name, hide=False)),
                Choice("It is not; keep it out for good", paper_entry(name, hide=True)),
            )
            yield Case(None, (held.reason,), record_side(held.draft.records[0]), None, choices)


def match_cases(assembly: Assembly) -> Iterator[Case]:
    """A correction that sets a paper's DOI, even to what it was, settles its matches."""
    papers, settled = {paper.id: paper for paper in assembly.catalog.papers}, with_set_doi(assembly)
    for found in assembly.candidates:
        if not (paper := papers.get(found.paper)) or paper.id in settled:
            continue
        own = record_side(paper.records[0])
        facts = {
            "Authors": found.authors,
            "Published": found.published,
            "Identifiers": found.doi or found.arxiv,
        }
        other = Side(found.title, dict.fromkeys(own.facts, "") | facts, "a service")
        same = {"doi": found.doi} | ({"arxiv": found.arxiv} if found.arxiv else {})
        is_new = found.doi != paper.doi or found.arxiv not in ("", paper.arxiv)
        choices = (
            Choice("They are one paper", paper_entry(paper.id, **same)),
            Choice("They are two; do not ask again", paper_entry(paper.id, doi=paper.doi if is_new else "")),
        )
        yield Case(found.confidence, found.evidence, own, other, choices)


def with_set_doi(assembly: Assembly) -> set[str]:
    """The ids of the papers whose DOI a correction sets."""
    edits = assembly.papers.edits
    named = (name for name, own in edits.items() if any("doi" in edit.model_fields_set for _, edit in own))
    return set(map(assembly.books[PAPER].current, named))


def filled_cases(assembly: Assembly) -> Iterator[Case]:
    for paper in assembly.catalog.papers:
        if any(origin_of(record.source.file).fills_gaps for record in paper.records):
            by_file = defaultdict(list)
            for name, file in paper.value_sources().items():
                by_file[file or "Several listings, or a correction"].append(name.replace("_", " "))
            facts = {file: ", ".join(names) for file, names in by_file.items()}
            yield Case(None, ("each value's listing",), Side(paper.title, facts, paper.address), None, ())
