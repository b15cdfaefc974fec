"""Excel workbooks."""

from __future__ import annotations

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.tables.rows import Sheet, TableRow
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
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
        # By number, since asking each cell for its font makes an object a cell.
        striking = {number for number, font in enumerate(book._fonts) if font.strike}
        sheets = [
            Sheet(s.title, list(_rows(s, striking)), s.sheet_state != "visible") for s in book.worksheets
        ]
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


def _rows(sheet: Any, striking: set[int]) -> Iterator[TableRow]:
    # Only the cells that exist: iter_rows would make a million rows up to one stray bit of formatting.
    texts: dict[int, dict[int, str]] = {}
    links: dict[int, dict[int, str]] = {}
    struck: dict[int, set[int]] = {}
    hidden = {line for line, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    for (line, column), cell in sheet._cells.items():
        if text := _text(cell.value):
            texts.setdefault(line, {})[column - 1] = text
            if striking and cell._style and cell._style.fontId in striking:
                struck.setdefault(line, set()).add(column - 1)
            if cell.hyperlink and cell.hyperlink.target:
                links.setdefault(line, {})[column - 1] = cell.hyperlink.target
    for merged in sheet.merged_cells.ranges:  # a session named once beside all of its papers
        if text := texts.get(merged.min_row, {}).get(merged.min_col - 1, ""):
            for line in range(merged.min_row + 1, merged.max_row + 1):
                if line in texts:
                    texts[line][merged.min_col - 1] = text
    for line, cells in sorted(texts.items()):
        filled = [cells.get(index, "") for index in range(max(cells) + 1)]
        yield TableRow(line, filled, links.get(line, {}), hidden=line in hidden, struck=struck.get(line, ()))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return text_of(value).strip()
