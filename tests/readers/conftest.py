"""Reads a listing written by the test, in this process: the command line would cost a second a case."""

import json
from dataclasses import dataclass

import pytest

from paperportal.diagnostics import PortalError, Report
from paperportal.model import Listing
from paperportal.readers.listing import read_listings
from paperportal.settings import ListingSettings


@dataclass
class Reading:
    listing: Listing
    report: Report

    @property
    def records(self):
        return self.listing.records

    @property
    def first(self):
        return self.listing.records[0]

    @property
    def titles(self):
        return [record.title for record in self.records]

    @property
    def names(self):
        return [author.name.full for author in self.first.authors]

    @property
    def reasons(self):
        return [entry.reason for entry in self.listing.left_out]

    @property
    def warnings(self):
        return [(warning.code, warning.line) for warning in self.report.warnings]

    @property
    def notes(self):
        return [item.message for item in self.report.diagnostics if item.severity == "note"]


@pytest.fixture
def read(tmp_path):
    """read(NAME, CONTENT, **settings). Content that is neither text nor bytes is written as JSON."""

    def read_one(name, content, **settings):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        report = Report()
        chosen = {name: ListingSettings(**settings)}
        return Reading(read_listings([tmp_path / name], chosen, tmp_path, report)[0], report)

    return read_one


@pytest.fixture
def refusal(read):
    """The one error with which a listing is refused."""

    def refuse(name, content, **settings):
        with pytest.raises(PortalError) as raised:
            read(name, content, **settings)
        (error,) = raised.value.diagnostics
        assert error.file == name
        assert error.remedy
        return error

    return refuse


@pytest.fixture
def record(read):
    """The record that one JSON object with these keys gives."""
    return lambda **fields: read("one.json", [{"title": "Counting Moths", **fields}]).first
