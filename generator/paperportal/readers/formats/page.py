"""Web pages and pasted text. The reader is imported on first use, since it takes NumPy and its weights."""

from __future__ import annotations

from collections.abc import Iterable

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings


def read_text(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    return _read(text, False, file, settings, report)


def read_html(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    return _read(text, True, file, settings, report)


def _read(text: str, is_html: bool, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    from paperportal.readers.pages.reading import read_page
    from paperportal.readers.pages.source import page_source

    page = page_source(text, is_html, settings.address or "")
    return read_page(page, file, settings, report)
