"""Excel's XML spreadsheet, which is what the "Papers.xls" of CMT really is."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.formats.tables.rows import LAST_COLUMN, Sheet, TableRow
from paperportal.readers.formats.tables.workbook import workbook_entries
from paperportal.readers.formats.xml_tree import Element, parse_xml, text_in
from paperportal.settings import ListingSettings

_SPACE = "{urn:schemas-microsoft-com:office:spreadsheet}"


def read_spreadsheet_xml(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    book = parse_xml(text, file, report)
    striking = {
        font.getparent().get(f"{_SPACE}ID") for font in book.iter("{*}Font") if _number(font, "StrikeThrough")
    } - {None}
    sheets = []
    for sheet in book.iter("{*}Worksheet"):
        rows = (_row(row, striking) for row in sheet.iter("{*}Row"))
        sheets.append(Sheet(sheet.get(f"{_SPACE}Name", ""), [row for row in rows if any(row.cells)]))
    return workbook_entries(sheets, file, settings, report)


def _row(row: Element, striking: set[str]) -> TableRow:
    struck: set[int] = set()
    cells: list[str] = []
    links: dict[int, str] = {}
    for cell in row.iterfind("{*}Cell"):
        cells += [""] * (_number(cell, "Index") - 1 - len(cells))  # empty cells are skipped, not written
        if target := cell.get(f"{_SPACE}HRef"):
            links[len(cells)] = target
        if cell.get(f"{_SPACE}StyleID", row.get(f"{_SPACE}StyleID")) in striking:
            struck.add(len(cells))
        cells.append(text_in(cell.find("{*}Data")).strip().removesuffix("T00:00:00.000"))
        cells += [""] * min(_number(cell, "MergeAcross"), LAST_COLUMN - len(cells))
    return TableRow(row.sourceline, cells, links, hidden=bool(_number(row, "Hidden")), struck=struck)


def _number(cell: Element, attribute: str) -> int:
    text = cell.get(_SPACE + attribute, "")
    return min(int(text), LAST_COLUMN) if text.isascii() and text.isdigit() and len(text) < 6 else 0
