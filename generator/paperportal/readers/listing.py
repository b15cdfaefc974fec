"""Reads a portal's listings, and settles what one file says of another's papers."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from paperportal.diagnostics import Diagnostic, PortalError, Report, failure
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Listing
from paperportal.model.programme import Event
from paperportal.model.types import extras_of
from paperportal.model.volumes import VolumeRecord
from paperportal.readers.content import read_bytes
from paperportal.readers.decisions.labels import name_verdict
from paperportal.readers.decisions.other_files import heed_other_files
from paperportal.readers.files import ONE_PAPER_A_FILE, ListingFile, find_listings
from paperportal.readers.listing_settings import checked, settings_for
from paperportal.readers.pdf.joining import without_refused_pdfs
from paperportal.readers.programme.meanings import read_rows
from paperportal.readers.public_copy import originals_or_copy, unfolded, without_withheld
from paperportal.readers.site_folders import is_in_a_site
from paperportal.readers.stubs import FILL, complete_identifiers
from paperportal.settings import ListingSettings
from paperportal.text.filenames import suffix_of


def read_listings(
    paths: Sequence[Path],
    settings: Mapping[str, ListingSettings],
    base: Path | None,
    report: Report,
    memory: Memory = NO_MEMORY,
    parallel: bool = False,
) -> tuple[Listing, ...]:
    """Every listing at `paths`. If any cannot be read, one error names them all."""
    files, copy = originals_or_copy(find_listings(paths, base, report), report)
    listings, errors, named = dict[str, Listing](), list[Diagnostic](), set[str]()
    # In a checkout the settings of the originals match nothing, and the copy has them applied already.
    chosen = zip(files, settings_for(files, settings, Report() if copy else report), strict=True)
    pairs = ((file, ListingSettings() if file is copy else own) for file, own in chosen)
    # A file that another listing names, such as a paper's PDF, is no listing. So those come last.
    for file, own in sorted(pairs, key=lambda pair: bool(suffix_of(pair[0].name))):
        if os.path.normpath(file.name).lower() in named:
            continue
        try:
            listings[file.name] = read_listing(file, own, report, memory, parallel)
            named.update(_files_named(listings[file.name]))
        except PortalError as error:
            errors += error.diagnostics
    if errors:
        raise PortalError(*errors)
    read = [*unfolded([listings[file.name] for file in files if file.name in listings])]
    decided = without_refused_pdfs(heed_other_files(complete_identifiers(read, report), report), report)
    _require_papers(decided, files, report)
    decided = read_rows(decided, report)
    return tuple(without_withheld(decided, copy) if copy else decided)


def _require_papers(listings: Sequence[Listing], files: Sequence[ListingFile], report: Report) -> None:
    """A file of refusals or of decisions is in order beside the papers that were accepted."""
    any_papers = any(listing.records for listing in listings)
    by_name = {file.name: file for file in files}
    if not any_papers and listings and all(listing.format == "pdf" for listing in listings):
        reasons = Counter(listing.left_out[0].reason for listing in listings).most_common(3)
        message = "no PDF can be published: " + ", ".join(f"{reason} ({n})" for reason, n in reasons)
        raise failure("no-papers", message, "Give camera-ready PDFs that have text.", listings[0].file)
    for listing in listings:
        if listing.records or not listing.left_out or listing.file not in by_name:
            continue
        if listing.format in ONE_PAPER_A_FILE:
            continue
        if any_papers and (listing.rows or extras_of([listing], Event)):
            continue
        file = by_name[listing.file]
        reasons = Counter(entry.reason for entry in listing.left_out).most_common(3)
        message = "every entry is left out: " + ", ".join(f"{reason} ({n})" for reason, n in reasons)
        remedy = "To publish some, list their decisions under 'accept' for this listing in mkdocs.yml."
        remedy = FILL if all(entry.stub for entry in listing.left_out) else remedy
        if not (any_papers or file.in_folder):
            raise failure("nothing-accepted", message, remedy, file.name)
        if any_papers and listing.only_decisions and not any(entry.title for entry in listing.left_out):
            report.note("decisions", "read as the decisions on the other listings' papers", file=file.name)
            continue
        named = any(name_verdict(name) not in ("accepted", "unknown") for name in file.names(listing.format))
        say = report.note if any_papers and (named or listing.only_decisions) else report.warn
        say("nothing-accepted", message, remedy, file.name)


def _files_named(listing: Listing) -> list[str]:
    sources = [*(one.source for one in listing.records), *(one.source for one in listing.left_out)]
    books = [volume.facts for volume in extras_of([listing], VolumeRecord)]
    names = [file.name for source in sources for file in source.files]
    names += [name for book in books for name in (book.pdf, book.front_matter) if name]
    return [os.path.normpath(Path(listing.file).parent / name.replace("\\", "/")).lower() for name in names]


def read_listing(
    file: ListingFile,
    settings: ListingSettings,
    report: Report,
    memory: Memory = NO_MEMORY,
    parallel: bool = False,
) -> Listing:
    """One file's records, and what was left out of it. Raises `PortalError` if it yields nothing."""
    settings, data = checked(settings, file.name), read_bytes(file)
    memory = NO_MEMORY if is_in_a_site(file.path) else memory
    inputs = replace(file, path=Path(file.path.name)), settings, data  # a portal may move with its cache

    def read() -> Listing:
        from paperportal.readers.one_file import listing_of  # a remembered listing needs no reader

        return listing_of(file, data, settings, report, memory, parallel)

    return memory.recall(file.name, inputs, report, read)
