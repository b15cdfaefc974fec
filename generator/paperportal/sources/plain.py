"""Any listing at a plain address, such as a published sheet or a BibTeX file."""

from __future__ import annotations

import mimetypes
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from paperportal.diagnostics import Report
from paperportal.model import Listing
from paperportal.model.reasons import Cause
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.table import format_called
from paperportal.readers.listing_settings import checked
from paperportal.readers.one_file import listing_of
from paperportal.readers.programme.meanings import read_rows
from paperportal.settings import ListingSettings
from paperportal.sources.client import AGAIN, Client

PAUSE = 0.5  # seconds before the first retry


def fetch_listing(url: str, name: str, settings: ListingSettings, report: Report) -> Listing:
    """Messages name only the host, since the rest of a shared link may be its secret."""
    parts = urlsplit(url)
    client = Client(parts.hostname or "", url, PAUSE, {}, {}, anywhere=True)
    reply = client.get("")
    suffix = PurePosixPath(parts.path).suffix
    if not format_called(suffix[1:]):
        suffix = mimetypes.guess_extension(reply.content_type.partition(";")[0].strip()) or ""
    own, file = Report(), name + suffix
    listing = listing_of(ListingFile(Path(file), file), reply.body, checked(settings, file), own)
    damaged = listing.format == "json" and any(entry.cause is Cause.BROKEN for entry in listing.left_out)
    if damaged or any(item.code == "xml-syntax" for item in own.diagnostics):  # a program wrote it whole
        raise client.incomplete()
    if listing.format == "html" and not any(record.authors for record in listing.records):
        remedy = f"Give the address of the file itself, and make it public. {AGAIN}"
        raise client.fault("fetch-incomplete", "sent a web page that lists no papers", remedy)
    report.diagnostics += own.diagnostics
    return read_rows([listing], report)[0]
