"""Pasted text and saved web pages, whose repeating shape is inferred from the file itself."""

from collections.abc import Iterable

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings


# These import on first use, since compiling this folder's regular expressions takes a tenth of a second.
def read_text(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    from paperportal.readers.pages.text import read_text

    return read_text(text, file, settings, report)


def read_html(text: str, file: str, settings: ListingSettings, report: Report) -> Iterable[Entry]:
    from paperportal.readers.pages.html import read_html

    return read_html(text, file, settings, report)
