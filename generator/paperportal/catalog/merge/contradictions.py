"""Finds papers that one listing accepts and another refuses, as with an old export beside a new one."""

from __future__ import annotations

from collections import defaultdict

from paperportal.catalog.ledger.hashes import text_key
from paperportal.diagnostics import Report
from paperportal.model import Catalog, LeftOut, Source
from paperportal.model.reasons import Cause


def report_contradictions(catalog: Catalog, report: Report) -> None:
    refused: dict[str, list[LeftOut]] = defaultdict(list)
    for entry in catalog.left_out:
        if entry.cause in (Cause.WITHDRAWN, Cause.REJECTED):
            refused[text_key(entry.title)].append(entry)
    if not refused:
        return
    for paper in catalog.papers:
        rivals = (
            (record.source, entry)
            for record in (() if paper.status else paper.records)
            for entry in refused.get(text_key(record.title), ())
            if _same_submission(record.source, entry)
        )
        if found := next(rivals, None):
            source, entry = found
            report.warn(
                "decision-conflict",
                f"this paper is {entry.reason}, but is published from {source.file}:{source.line}",
                f"Remove the older listing, or give '{paper.id}' a `status` or `hide` in corrections.yml.",
                entry.source.file,
                entry.source.line,
            )


def _same_submission(accepted: Source, entry: LeftOut) -> bool:
    """A paper may be rejected at one venue and accepted at the next, or be sent twice and withdrawn once."""
    if accepted.file == entry.source.file:
        return False
    if accepted.id and entry.source.id:
        return accepted.id == entry.source.id
    return entry.cause is Cause.WITHDRAWN
