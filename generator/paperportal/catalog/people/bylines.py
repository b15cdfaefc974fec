"""Aligns the author lists of one paper's records."""

from __future__ import annotations

from collections.abc import Sequence

from paperportal.catalog.drafts import Byline
from paperportal.diagnostics import Report
from paperportal.model import Name, Record
from paperportal.text.folding import words


def _key(name: Name) -> tuple[str, ...]:
    parts = words(name.full) or [name.full]
    return parts[0][:1], parts[-1]


def align_bylines(records: Sequence[Record], report: Report) -> Byline:
    """The paper's author list, and where each record's names stand in it. Records come best first."""
    authors = next((record.authors for record in records if record.authors), ())
    where = {_key(author.name): place for place, author in enumerate(authors)}
    return Byline(
        authors,
        tuple(
            tuple(range(len(authors)))
            if record.authors is authors
            else tuple(where.get(_key(author.name)) for author in record.authors)
            for record in records
        ),
    )
