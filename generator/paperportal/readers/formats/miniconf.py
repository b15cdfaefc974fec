"""The programme of MiniConf's sitedata/: its calendar, and its lists of speakers, workshops and the like."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qs

from paperportal.diagnostics import Report
from paperportal.model.programme import Event
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.json_file import json_document
from paperportal.readers.formats.tables.delimited import read_delimited
from paperportal.readers.programme.events import make_event
from paperportal.readers.records.cleaning import line
from paperportal.readers.records.timing import Clock
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings

_KINDS = {"speakers": "keynote", "workshops": "workshop", "tutorials": "tutorial", "socials": "social"}


def read_calendar(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Event]:
    """A poster session links to `papers.html?session=NAME`, with the name that papers.csv has for it."""
    clock = Clock(file, report, settings.date_order)
    for item in items_of(json_document(text, file)):
        if isinstance(item, dict) and item.get("title"):
            link, place = text_of(item.get("link")), text_of(item.get("location"))
            fields = {name: item.get(name) for name in ("title", "start", "end")}
            fields |= {"page": link, "room": "" if ".htm" in place else place}
            sessions = parse_qs(link.partition("?")[2]).get("session", [""])
            yield replace(make_event(fields, clock, 1), session=line(sessions[0]))


def read_events(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Event]:
    """The file's name says what its rows are."""
    name = file.rpartition("/")[2].lower().partition(".")[0]
    entries = [item for item in read_delimited(text, file, settings, Report()) if isinstance(item, Entry)]
    clock = Clock.of(entries, settings.date_order, file, report)
    for entry in entries:
        if not entry.left_out and entry.fields.get("title"):
            yield make_event({**entry.fields, "type": _KINDS[name]}, clock, entry.line)
