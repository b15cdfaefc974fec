"""Reads a query's pages into records, and makes sure that they are all there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lxml import etree

from paperportal.diagnostics import PortalError, Report
from paperportal.model import Listing, Record
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.xml_tree import Element
from paperportal.readers.nested import Json, value_at
from paperportal.readers.one_file import listing_of
from paperportal.settings import ListingSettings
from paperportal.sources.client import AGAIN, Client, Reply
from paperportal.sources.service import Page

MAX_ITEMS = 50_000  # of one source
_LEAST_SHARE = 0.99  # of the promised items: a service's count may drift while its pages are read


def items_at(client: Client, reply: object, *path: str) -> list[Json]:
    """The list that every good reply has, even where it is empty."""
    items = value_at(reply, *path)
    if not isinstance(items, list):
        raise client.incomplete()
    return [item for item in items if isinstance(item, dict)]


def whole_xml(client: Client, reply: Reply) -> Element:
    """The readers of listings would make the best of a reply that is cut short."""
    try:
        return etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise client.incomplete() from None


def number(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() else None


def records_in(page: Page) -> Sequence[Record]:
    """What is no paper, or has no title, is the service's to mend, so the owner is not warned of it."""
    if not page.ids:
        return ()
    try:
        return _listing(page).records
    except PortalError as error:
        if error.diagnostics[0].code != "no-papers":
            raise
        return ()


def _listing(page: Page) -> Listing:
    name = f"reply.{page.extension}"
    return listing_of(ListingFile(Path(name), name), page.body, ListingSettings(), Report())


def all_records(
    client: Client, pages: Iterable[Page], progress: Callable[[str], None]
) -> tuple[list[Record], int]:
    """The records of every page, and how many items the service sent."""
    records: list[Record] = []
    seen: set[str] = set()
    promised = None
    for page in pages:
        promised = promised or page.total
        if page.ids and seen.issuperset(page.ids):
            raise client.fault("fetch-incomplete", "sent one page again and again", AGAIN)
        seen.update(page.ids)
        if (count := max(promised or 0, len(seen))) > MAX_ITEMS:
            words = f"has {count:,} items for this, and at most {MAX_ITEMS:,} are fetched"
            raise client.fault("fetch-limit", words, "Narrow the source, as with 'since'.")
        records += records_in(page)
        if promised and page.ids and len(seen) < promised:
            progress(f"  {len(seen):,} of {promised:,}")
    if promised and len(seen) < promised * _LEAST_SHARE:
        raise client.fault("fetch-incomplete", f"promised {promised:,} items, and sent {len(seen):,}", AGAIN)
    return records, len(seen)
