"""From listings to a catalogue: the order of the stages, and what they leave for review."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from paperportal.catalog.addresses.ledger import Ledger
from paperportal.catalog.contradictions import report_contradictions
from paperportal.catalog.corrections.loading import Corrections
from paperportal.catalog.finishing import (
    by_final_id,
    finish_papers,
    finish_people,
    next_ledger,
    vanished_papers,
    vanished_people,
)
from paperportal.catalog.paper_stage import PaperStage, settle_papers
from paperportal.catalog.people_stage import PeopleStage, recall_people
from paperportal.catalog.renames import apply_renames
from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Catalog, Listing, Record


@dataclass(frozen=True, slots=True)
class Counts:
    """The figures of a build's closing summary."""

    records: int  # those left out included
    papers: int
    people: int
    duplicates: int  # records that joined another
    left_out: int
    doubtful_papers: int  # pairs
    doubtful_people: int


@dataclass(frozen=True)
class Assembly:
    """The catalogue, and the stages that led to it. Those hold old and hidden names, and are not public."""

    catalog: Catalog
    counts: Counts
    records: tuple[Record, ...]
    papers: PaperStage
    people: PeopleStage

    @cached_property
    def ledger(self) -> Ledger:
        """The one to keep once the catalogue is published. Only a portal asks for it."""
        return next_ledger(self.catalog, self.papers.directory.roll, self.people.directory.roll)


def assemble(
    listings: Sequence[Listing],
    corrections: Corrections,
    ledger: Ledger,
    report: Report,
    memory: Memory = NO_MEMORY,
) -> Assembly:
    """The result depends on what the records say, and never on their order or their files' names."""
    records = tuple(record for listing in listings for record in listing.records)
    papers = settle_papers(records, corrections, ledger.papers, report)
    people = recall_people(papers, corrections, ledger.people, report, memory)
    left_out = [*(entry for listing in listings for entry in listing.left_out), *papers.hidden]
    left_out.sort(key=lambda entry: (entry.source.file, entry.source.index))
    renamed = apply_renames(papers, people, left_out)

    paper_roll, people_roll = papers.directory.roll, people.directory.roll
    catalog = Catalog(
        papers=tuple(finish_papers(renamed, papers)),
        people=tuple(finish_people(renamed, by_final_id(people.edits, people_roll))),
        left_out=renamed.left_out,
        redirects=dict(sorted((*paper_roll.redirects("papers"), *people_roll.redirects("authors")))),
        vanished=(*vanished_papers(papers, renamed.left_out), *vanished_people(people_roll)),
    )
    report_contradictions(catalog, report)
    counts = Counts(
        records=len(records) + sum(len(listing.left_out) for listing in listings),
        papers=len(catalog.papers),
        people=len(catalog.people),
        duplicates=len(records) - len(papers.hidden) - len(catalog.papers),
        left_out=len(catalog.left_out),
        doubtful_papers=len(papers.decisions.doubts()),
        doubtful_people=len(people.decisions.doubts()),
    )
    return Assembly(catalog, counts, records, papers, people)
