"""Reads corrections from a spreadsheet: a row for each paper or person, or one for each change."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paperportal.catalog.corrections.schema import Correction, PaperEdit, PersonEdit
from paperportal.diagnostics import Diagnostic, LineIn, PortalError, Report, failure
from paperportal.readers.content import listing_text, read_bytes
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.tables.delimited import delimited_rows
from paperportal.readers.formats.tables.rows import TableRow
from paperportal.readers.formats.tables.xlsx import sheets_of
from paperportal.readers.values import flag_of
from paperportal.text.folding import words
from paperportal.validation import validate

CLEAR = "(none)"  # an empty cell changes nothing
_SUBJECTS = {"paper": "paper", "paper_id": "paper", "person": "person", "person_id": "person"}
_OTHER_NAMES = {"licence": "license", "new_value": "value", "new_id": "id", "organization": "organisation"}
_NESTED = ("revision", "erratum", "links", "files")  # "Revision date" is `date` under `revision`
_APPROVED = "approved"
_KNOWN = sorted({*PaperEdit.model_fields, *PersonEdit.model_fields, "field", "value", _APPROVED})
_LIKE_A_KEY = 0.75  # "hdie" is as close as this to "hide"
_HEADER = "Its first row names the columns: 'paper' or 'person', then the fields, or 'field' and 'value'."


def load_sheet(path: Path, name: str, report: Report) -> list[tuple[int, Correction]]:
    """Every fault is raised at once, with its row."""
    entries: list[tuple[int, Correction]] = []
    faults: list[Diagnostic] = []
    tables = [rows for rows in _tables(path, name, report) if rows]
    with_header = [rows for rows in tables if not {*_SUBJECTS, "id"}.isdisjoint(map(_key, rows[0].cells))]
    if tables and not with_header:
        raise failure("invalid-value", "no column says what a row corrects", _HEADER, name, tables[0][0].line)
    for header, *rows in with_header:
        keys = _columns(header, name, report)
        for row in rows:
            try:
                if entry := _entry(keys, row, name):
                    entries.append((LineIn(row.line, name), entry))
            except PortalError as error:
                faults += (replace(fault, line=row.line) for fault in error.diagnostics)
    if faults:
        raise PortalError(*faults)
    return entries


def _tables(path: Path, name: str, report: Report) -> Iterator[list[TableRow]]:
    data = read_bytes(ListingFile(path, name))
    if path.suffix.lower() == ".xlsx":
        yield from (sheet.rows for sheet in sheets_of(data, name))
    elif data.strip():
        text = listing_text(data, None, name, report)
        opening = text.lstrip().partition("\n")[0]
        yield list(delimited_rows(text, max(",;\t", key=opening.count)))


def _key(header: str) -> str:
    key = "_".join(words(header.replace("_", " ")))
    return _SUBJECTS.get(key) or _OTHER_NAMES.get(key, key)


def _columns(header: TableRow, name: str, report: Report) -> list[str]:
    """The key of each column; empty for one that is not read, such as a form's time and e-mail address."""
    keys = [_key(cell) for cell in header.cells]
    if {"paper", "person"}.isdisjoint(keys):  # as in our own CSV export
        keys[keys.index("id")] = "paper"
    unread = []
    for position, key in enumerate(keys):
        if key in _KNOWN or key.partition("_")[0] in _NESTED:
            if key in keys[:position]:
                raise failure(
                    "invalid-value", f"two columns are called '{key}'", "Remove one.", name, header.line
                )
        elif key:
            close = difflib.get_close_matches(key, _KNOWN, n=1, cutoff=_LIKE_A_KEY)
            if close and close[0] not in keys and not re.fullmatch("notes?", key):
                message = f"unknown column '{header.cells[position]}'"
                raise failure("invalid-value", message, f"Did you mean '{close[0]}'?", name, header.line)
            unread.append(header.cells[position])
            keys[position] = ""
    if unread:
        report.note("columns", f"these columns are not read: {', '.join(unread)}", file=name)
    return keys


def _entry(keys: Sequence[str], row: TableRow, name: str) -> Correction | None:
    if row.problem or any(row.cells[len(keys) :]):
        problem = row.problem or "the row has more cells than the header"
        raise failure("invalid-value", problem, "Put quotes round a cell that holds a comma.", name)
    cells = {key: row.cell(position) for position, key in enumerate(keys) if key and row.cell(position)}
    if _APPROVED in keys and not flag_of(cells.pop(_APPROVED, "")):
        return None
    if "field" in cells or "value" in cells:
        if not ("field" in cells and "value" in cells):
            remedy = f"To clear a field, write {CLEAR} as its value."
            raise failure("invalid-value", "this row needs both a field and a value", remedy, name)
        cells[_key(cells.pop("field"))] = cells.pop("value")
    if not cells.keys() - {"paper", "person"}:
        return None
    return validate(PersonEdit if "person" in cells else PaperEdit, _nested(cells), name, None)


def _nested(cells: Mapping[str, str]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, text in cells.items():
        value = "" if text.lower() == CLEAR else text.lower() if key in ("status", "kind") else text
        outer, _, inner = key.partition("_")
        if outer in _NESTED:
            data.setdefault(outer, {})[inner.replace("_", " ") or "file"] = value
        else:
            data[key] = value
    return data
