"""Excel workbooks."""

from __future__ import annotations

import datetime
import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.tables.rows import LAST_COLUMN, Sheet, TableRow
from paperportal.readers.formats.tables.workbook import workbook_entries
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings

_PROLOGUE = 4096


def read_xlsx(data: bytes, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    return workbook_entries(sheets_of(data, file), file, settings, report)


def sheets_of(data: bytes, file: str) -> list[Sheet]:
    import openpyxl

    try:
        _check_archive(data, file)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not need
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [Sheet(s.title, list(_rows(s)), s.sheet_state != "visible") for s in book.worksheets]
    except PortalError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile, zlib and the XML parser raise
        message = "the workbook is damaged or incomplete"
        raise failure("damaged-listing", message, "Open it and save it again as .xlsx.", file) from error
    return sheets


def _check_archive(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            remedy = "Unpack an archive; save a spreadsheet as .xlsx or CSV, and a document as plain text."
            raise failure("binary-listing", "this is a zip file, but no Excel workbook", remedy, file)
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_BYTES:
            raise limits.too_large(file)
        for member in archive.infolist():
            with archive.open(member) as part:
                if b"<!DOCTYPE" in part.read(_PROLOGUE) and member.filename.endswith(".xml"):
                    raise limits.runaway("XML entities", file, None)


def _rows(sheet: Any) -> Iterator[TableRow]:
    """Only the cells that hold something.

    openpyxl's own sheets make a cell for each place in a merged or linked range, and a range may be a whole
    column; its read-only sheets know no ranges. So this calls the parser that both use.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    striking = {number for number, style in enumerate(book._cell_styles) if book._fonts[style.fontId].strike}
    texts: dict[int, dict[int, str]] = {}
    struck: dict[int, set[int]] = {}
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for cell in (cell for _, row in parser.parse() for cell in row):
            if text := _text(cell["value"]):
                texts.setdefault(cell["row"], {})[cell["column"] - 1] = text
                if cell["style_id"] in striking:
                    struck.setdefault(cell["row"], set()).add(cell["column"] - 1)
    hidden = {
        int(line)
        for line, row in parser.row_dimensions.items()
        if row.get("hidden") in ("1", "true") or float(row.get("ht") or 1) == 0
    }
    lines, links = sorted(texts), dict[int, dict[int, str]]()
    for reference, target in _hyperlinks(sheet, parser.hyperlinks.hyperlink):
        covered, columns = _area(reference, lines)
        for line in covered:
            links.setdefault(line, {}).update({index: target for index in texts[line] if index in columns})
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        # A session is named once beside all of its papers. What the merging hid stays hidden.
        covered, columns = _area(merged.ref, lines)
        text = texts.get(merged.min_row, {}).get(columns.start, "")
        for line in covered:
            texts[line] = {index: cell for index, cell in texts[line].items() if index not in columns}
            if text:
                texts[line][columns.start] = text
    for line, cells in sorted(texts.items()):
        filled = [cells.get(index, "") for index in range(max(cells, default=-1) + 1)]
        yield TableRow(line, filled, links.get(line, {}), hidden=line in hidden, struck=struck.get(line, ()))


def _area(reference: str, lines: Sequence[int]) -> tuple[Sequence[int], range]:
    """Those of the sorted `lines` that a range such as "B2:C9" covers, and its columns from 0."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(reference)
    covered = lines[bisect_left(lines, top or 1) : bisect_right(lines, bottom) if bottom else None]
    return covered, range((left or 1) - 1, right or LAST_COLUMN)


def _hyperlinks(sheet: Any, links: Sequence[Any]) -> list[tuple[str, str]]:
    """Each link's range and address. The addresses stand in a part of their own."""
    from openpyxl.packaging.relationship import get_dependents, get_rels_path

    if not (outward := [link for link in links if link.id]):
        return []
    parts = get_dependents(sheet.parent._archive, get_rels_path(sheet._worksheet_path))
    targets = {part.Id: part.Target for part in parts}
    return [(link.ref, targets[link.id]) for link in outward]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return text_of(value).strip()
