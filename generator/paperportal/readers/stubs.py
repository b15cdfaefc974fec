"""Entries that give only a DOI or an arXiv number, and wait for `fetch` to find the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model import Listing

FILL = "Run `paperportal fetch --fill` in a portal, which looks it up. If it did, check the identifier."


def complete_identifiers(listings: Sequence[Listing], report: Report) -> list[Listing]:
    """Such an entry becomes a record once another has its identifier. Its own values then count too."""
    if not any(entry.stub for listing in listings for entry in listing.left_out):
        return list(listings)
    titles = {
        key: one.title for each in listings for one in each.records for key in (one.doi, one.arxiv) if key
    }
    completed = []
    for listing in listings:
        records, left_out = list(listing.records), []
        for entry in listing.left_out:
            if entry.stub and (title := titles.get(entry.stub.arxiv) or titles.get(entry.stub.doi)):
                records.append(replace(entry.stub, title=title, title_inferred=True))
                continue
            left_out.append(entry)
            if entry.stub:
                message = f"{entry.stub.doi or entry.stub.arxiv} has no title, so it is left out"
                report.warn("no-title", message, FILL, entry.source.file, entry.source.line)
        records.sort(key=lambda record: record.source.index)
        completed.append(replace(listing, records=tuple(records), left_out=tuple(left_out)))
    return completed
