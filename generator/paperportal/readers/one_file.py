"""Reads one listing: bytes, text, format, entries, records."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Listing
from paperportal.model.extras import Extra
from paperportal.model.programme import Event, Row
from paperportal.model.reasons import Cause
from paperportal.readers import limits
from paperportal.readers.columns.bylines import take_bylines
from paperportal.readers.columns.usage import column_usage
from paperportal.readers.content import listing_text
from paperportal.readers.decisions.judge import judge
from paperportal.readers.entry import BROKEN_RECORD, Entry
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.objects.decision_lists import refuse_bare_ids
from paperportal.readers.formats.objects.post import FRONT_MATTER
from paperportal.readers.formats.side_files import SIDE_FILES, side_file_kind
from paperportal.readers.formats.sniffing import sniff, sniff_binary
from paperportal.readers.formats.table import FORMATS, Binary, format_called
from paperportal.readers.formats.titles import mark_retraction
from paperportal.readers.generators.completing import complete_from_site
from paperportal.readers.pdf.joining import with_own_file
from paperportal.readers.programme.days import report_lost_days
from paperportal.readers.programme.rows import prepare_rows, programme_in, report_unread_times
from paperportal.readers.public_copy import holds_records, read_records
from paperportal.readers.records.defaults import with_defaults
from paperportal.readers.records.making import make_records
from paperportal.readers.records.timing import Clock
from paperportal.readers.site_folders import is_publication_page
from paperportal.readers.values import is_blank
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line

_FREE_FORM = ("text", "html")
_ERROR_PAGE = re.compile(
    r"(?:<(?:title|h1)[^<>]*+>|\A)\s*+(?P<words>(?:http\S* )?(?:error:? )?[45]\d\d\b[ :–-]*+"
    r"(?:error|not |forbid|unauth|bad |internal|service|gateway|too many|(?=<))[^<>\n]{0,60}"
    r"|(?:(?:page|file|site) not found|not found|access denied|forbidden|just a moment|attention required"
    r"|(?:internal )?server error|service unavailable|bad gateway|too many requests|(?:sign|log) ?in|error"
    r"|page introuvable)(?= ?[<|·:.!–-]|\s*\Z)[^<>\n]{0,60})",
    re.IGNORECASE,
)
_ERROR_ANSWER = re.compile(r'(?P<words>"status(?:_?[Cc]ode)?" ?: ?"?[45]\d\d)\b')  # an API's, in JSON
_ERROR_PAGE_RECORDS = 3  # what the menus of such a page may pass for


def listing_of(
    file: ListingFile,
    data: bytes,
    settings: ListingSettings,
    report: Report,
    memory: Memory = NO_MEMORY,
    parallel: bool = False,
) -> Listing:
    """As `read_listing`, for bytes at hand and settings that are checked."""
    if holds_records(data):
        return with_defaults(read_records(data, file.name, settings.priority), settings, report)
    own = Report()
    extension = file.plain_name.lower().rpartition(".")[2]
    name, found = _contents(data, extension, file.name, settings, own)
    entries = [item for item in found if isinstance(item, Entry)]
    extras = tuple(item for item in found if isinstance(item, Extra))
    if name in SIDE_FILES or (extras and not entries):
        report.diagnostics += own.diagnostics
        return Listing(file.name, name, (), (), extras)
    if "abstract" not in settings.columns:
        take_bylines(entries, file.name, own)
    complete_from_site(entries, file, data, own)
    for entry in entries:
        mark_retraction(entry)
    is_timetable = prepare_rows(entries, settings, file.name)
    report_unread_times(entries, file.name, own)
    for field, value in settings.defaults.items():
        for entry in entries:
            if is_blank(entry.fields.get(field)):
                entry.fields[field] = value
    fates = judge(entries, file.names(name), file.name, settings, own)
    records, left_out = make_records(entries, fates, file.name, settings, own, memory, parallel)
    clock = Clock.of(entries, settings.date_order, file.name, own)
    programme = list(programme_in(entries, fates, [*records, *left_out], is_timetable, clock))
    extras += tuple(one for one in programme if isinstance(one, Event))
    rows = sorted((one for one in programme if isinstance(one, Row)), key=lambda row: row.index)
    report_lost_days(rows, own)
    if name == "pdf":
        report.diagnostics += own.diagnostics
        return Listing(file.name, name, tuple(map(with_own_file, records)), left_out, (), tuple(fates))
    # A file without papers is no error if it holds rejected ones, or is one broken post among many.
    understood = any(entry.cause not in (Cause.BROKEN, Cause.NO_TITLE) for entry in left_out)
    if not (records or understood or (left_out and name == "post" and file.in_folder)):
        raise _no_papers(file.name, name, entries, own)
    bare = not any(entry.fields.get("authors") or entry.fields.get("abstract") for entry in entries)
    columns = column_usage(entries, file.name, settings, own)
    report.diagnostics += own.diagnostics
    return Listing(file.name, name, records, left_out, extras, tuple(fates), bare, columns, tuple(rows))


def _contents(
    data: bytes, extension: str, file: str, settings: ListingSettings, report: Report
) -> tuple[str, list[Entry | Extra]]:
    name, promised = settings.format or sniff_binary(data), format_called(extension)
    name = name or ("pdf" if promised == "pdf" else None)  # a failed download is one more damaged PDF
    is_binary = name and isinstance(FORMATS[name].read, Binary)
    text = "" if is_binary else listing_text(data, settings.encoding, file, report)
    if not name and (side := side_file_kind(file, text)):
        return side, list(SIDE_FILES[side].read(text, file, settings, report))
    refuse_bare_ids(text, file)
    is_post = promised in ("post", "html") and is_publication_page(file) and FRONT_MATTER.match(text)
    name = name or ("post" if is_post else sniff(text, promised))
    row = FORMATS[name]
    if isinstance(row.read, Binary):
        read = row.read.read(data, file, settings, report)
    else:
        read = row.read(text, file, settings, report)
    try:
        entries = list(itertools.islice(read, limits.MAX_RECORDS + 1))
    except PortalError:
        _refuse_error_page(text, file)
        raise
    if len(entries) > limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    if len(entries) <= _ERROR_PAGE_RECORDS and (name == "html" or not _has_authors(entries)):
        _refuse_error_page(text, file)
    if not settings.format and promised not in (None, "text", "post") and extension not in row.extensions:
        if name in _FREE_FORM and not _has_authors(entries):
            remedy = "Export or download it again."
            raise failure(
                "wrong-format", f"this is not the .{extension} file that its name says", remedy, file
            )
        report.note("format", f"read as {row.label}, whatever its name says", file=file)
    return name, entries


def _has_authors(entries: Sequence[Entry | Extra]) -> bool:
    return any(isinstance(entry, Entry) and entry.fields.get("authors") for entry in entries)


def _refuse_error_page(text: str, file: str) -> None:
    if match := _ERROR_PAGE.search(text[: 1 << 16]) or _ERROR_ANSWER.search(text[:2000]):
        message = f"this is a web server's error page (“{clean_line(match['words'])}”), not a listing"
        raise failure("error-page", message, "Download the listing again, signed in if need be.", file)


def _no_papers(file: str, name: str, entries: Sequence[Entry], report: Report) -> PortalError:
    """The first broken record, if there is one, is the likeliest cause."""
    message = f"no paper was found in this file, read as {FORMATS[name].label}"
    for entry in entries:
        if entry.left_out and entry.left_out.cause is Cause.BROKEN:
            remedy = next(fault.remedy for fault in report.warnings if fault.code == BROKEN_RECORD)
            return failure("no-papers", f"{message}: {entry.left_out.detail}", remedy, file, entry.line)
    remedy = (
        "Each paper needs a title. If the guess is wrong, set 'format' or 'columns' for it in mkdocs.yml."
    )
    return failure("no-papers", message, remedy, file)
