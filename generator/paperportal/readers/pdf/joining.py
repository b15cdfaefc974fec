"""What ties a PDF's record to its file, and to the other listings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from paperportal.diagnostics import Report
from paperportal.model import LeftOut, Listing, Record
from paperportal.model.reasons import Fate
from paperportal.model.types import NamedFile
from paperportal.text.folding import text_key
from paperportal.text.titles import TitleIndex

PRIORITY = -1  # what was typed into a listing beats what is read from a layout
_ALIKE = 85  # of 100: a camera-ready title is often reworded a little


def with_own_file(record: Record) -> Record:
    own = NamedFile("pdf", PurePosixPath(record.source.file).name)
    source = replace(record.source, files=(own, *record.source.files))
    return replace(record, source=source, priority=record.priority or PRIORITY)


def without_refused_pdfs(listings: Sequence[Listing], report: Report) -> list[Listing]:
    """Keeps out a PDF with the number or nearly the title of a refused paper.

    The very title of an accepted paper clears it, and that of a refused one bars it as it does any record.
    """
    if not any(listing.format == "pdf" and listing.records for listing in listings):
        return list(listings)
    others = [listing for listing in listings if listing.format != "pdf"]
    refused = [
        (entry, fate)
        for listing in others
        for entry in listing.left_out
        if (fate := listing.fate_of(entry.source)).verdict != "accepted"
    ]
    by_title = {text_key(entry.title): (entry, fate) for entry, fate in reversed(refused)}
    titles = TitleIndex(text_key(entry.title) for entry, _ in refused)
    by_number = {entry.source.id.lstrip("#0"): (entry, fate) for entry, fate in refused if entry.source.id}
    accepted = {text_key(record.title) for listing in others for record in listing.records}

    def judged(listing: Listing) -> Listing:
        record = listing.records[0]
        if (title := text_key(record.title)) in accepted:
            return listing
        alike = titles.near(title, _ALIKE)
        found = by_title[alike[0]] if alike else by_number.get((record.source.id or "?").lstrip("0"))
        return _kept_out(listing, *found, report) if found else listing

    return [judged(one) if one.format == "pdf" and one.records and refused else one for one in listings]


def _kept_out(listing: Listing, refusal: LeftOut, fate: Fate, report: Report) -> Listing:
    record, where = listing.records[0], refusal.source
    report.warn(
        "pdf-refused",
        f"this PDF is not published: it has the number or title of {where.file_and_line} ({fate.reason})",
        "If it is another paper, list it under its title among the accepted ones.",
        listing.file,
    )
    entry = LeftOut(record.source, record.title, f"{fate.reason}, in {where.file}", fate.reason.cause)
    return replace(listing, records=(), left_out=(entry,), fates=(fate,))
