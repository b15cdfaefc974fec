"""Gives finished records, such as fetched ones, the `defaults` of their listing."""

from __future__ import annotations

from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model import FIELDS, Listing, Record
from paperportal.model.reasons import Fate
from paperportal.readers.entry import Entry
from paperportal.readers.records.making import make_records
from paperportal.settings import ListingSettings


def with_defaults(listing: Listing, settings: ListingSettings, report: Report) -> Listing:
    if not settings.defaults:
        return listing
    entry = Entry(1, {**settings.defaults, "title": "Defaults"})
    made, _ = make_records([entry], [Fate("accepted")], listing.file, settings, report)
    given = {name: value for one in made for name in FIELDS if (value := getattr(one, name))}

    def filled(record: Record) -> Record:
        lacking = {name: value for name, value in given.items() if not getattr(record, name)}
        if record.year and record.year != given.get("year"):
            lacking.pop("date", None)
        return replace(record, **lacking)

    return replace(listing, records=tuple(map(filled, listing.records)))
