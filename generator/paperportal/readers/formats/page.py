"""Web pages and pasted text. The reader is imported on first use, since it takes NumPy and its weights."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import replace

from paperportal.diagnostics import PortalError, Report
from paperportal.readers.entry import Entry
from paperportal.readers.formats.bibtex import read_bibtex
from paperportal.settings import ListingSettings


def read_text(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    return _read(text, False, file, settings, report)


def read_html(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    return _read(text, True, file, settings, report)


def _read(text: str, is_html: bool, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    from paperportal.readers.pages.embedded import completed, embedded_entries
    from paperportal.readers.pages.reading import read_page
    from paperportal.readers.pages.source import page_source

    page = page_source(text, is_html, settings.address or "")
    embedded = [] if page.root is None else list(embedded_entries(page.root))
    for line, block in page.bibtex:
        with contextlib.suppress(PortalError):  # a fault in a block that only repeats an entry harms nothing
            read = read_bibtex(block, file, ListingSettings(), Report())
            embedded += [replace(entry, line=line) for entry in read if isinstance(entry, Entry)]
    return completed(list(read_page(page, file, settings, report)), embedded, page.lines)
