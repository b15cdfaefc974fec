"""One case for review: its sides, and the corrections that would decide it."""

from __future__ import annotations

from dataclasses import dataclass

from paperportal.model import Record

_ABSTRACT_SHOWN = 320


@dataclass(frozen=True, slots=True)
class Side:
    heading: str
    facts: dict[str, str]  # by label; both sides have the same labels
    place: str  # a file and line, or an address


@dataclass(frozen=True, slots=True)
class Choice:
    caption: str
    lines: str  # to paste into corrections.yml


@dataclass(frozen=True, slots=True)
class Case:
    confidence: float | None  # none, like `right`, where there is nothing to compare
    evidence: tuple[str, ...]
    left: Side
    right: Side | None
    choices: tuple[Choice, ...]
    claim: str = "likely the same"  # what the confidence is in


def record_side(record: Record) -> Side:
    where = (
        record.venue or record.proceedings,
        record.date or record.year,
        record.volume and f"vol. {record.volume}",
    )
    abstract = " ".join(record.abstract.split())
    facts = {
        "Authors": ", ".join(author.name.full for author in record.authors) + " et al." * record.authors_cut,
        "Published": ", ".join(map(str, filter(None, (*where, record.pages and f"pp. {record.pages}")))),
        "Identifiers": ", ".join(
            filter(None, (record.doi, record.arxiv and f"arXiv:{record.arxiv}", record.openreview))
        ),
        "Abstract": abstract
        if len(abstract) <= _ABSTRACT_SHOWN
        else abstract[:_ABSTRACT_SHOWN].rpartition(" ")[0] + " …",
    }
    heading = record.title + " (working title)" * record.title_inferred
    return Side(heading, facts, record.source.file_and_line)
