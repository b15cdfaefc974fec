"""Completes the entries of a site generator's file from the files around it."""

from __future__ import annotations

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.files import ListingFile
from paperportal.readers.generators.bundles import complete_from_bundle
from paperportal.readers.generators.examples import mark_example
from paperportal.readers.generators.slugs import resolve_slugs
from paperportal.readers.site_folders import BUNDLE_PAGE, is_in_a_site

_FEATURED = ("selected",)  # for the home page: no decision on the paper
_FILE_FIELDS = ("pdf", "slides", "poster", "supplement")


def complete_from_site(entries: list[Entry], file: ListingFile, data: bytes, report: Report) -> None:
    """Front matter, even the empty one that al-folio puts before its BibTeX, shows a generator's file."""
    if not (is_in_a_site(file.path) or data.lstrip(b"\xef\xbb\xbf\r\n").startswith((b"---", b"+++"))):
        return
    for entry in entries:
        mark_example(entry)
        if entry.markup == "tex" or "paper" not in file.path.stem.lower():  # papers.yml may be a workshop's
            entry.unread = {key: value for key, value in entry.unread.items() if key not in _FEATURED}
        if file.path.name == BUNDLE_PAGE and len(entries) == 1:
            complete_from_bundle(entry, file.path)
        for name in _FILE_FIELDS:  # a path from the site's root
            if isinstance(path := entry.fields.get(name), str) and path[:1] == "/" != path[1:2]:
                entry.fields[name] = path[1:]
    resolve_slugs([entry for entry in entries if not entry.left_out and entry.markup != "tex"], file, report)
