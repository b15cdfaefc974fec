"""One paper from its records."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields

from paperportal.catalog.drafts import Draft
from paperportal.catalog.people.bylines import align_bylines
from paperportal.diagnostics import Report
from paperportal.model import Record, Work


def merge_records(records: Sequence[Record], report: Report) -> Draft:
    """Takes each field from the best record that has it."""
    ranked = tuple(sorted(records, key=lambda r: (-r.priority, r.title_inferred, r.abstract_cut, r.title)))
    byline = align_bylines(ranked, report)
    values = {
        field.name: next(filter(None, found), found[0])
        for field in fields(Work)
        for found in [[getattr(record, field.name) for record in ranked]]
    }
    values |= {"authors": byline.authors, "title_inferred": ranked[0].title_inferred}
    return Draft(Work(**values), ranked, byline.places)
