"""CSV and TSV, with any of the usual separators."""

from __future__ import annotations

import csv
import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from paperportal.diagnostics import Report
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.tables.entries import table_entries
from paperportal.readers.formats.tables.layout import HEADER_ROWS, Layout, find_header, find_layout
from paperportal.readers.formats.tables.rows import TableRow
from paperportal.settings import ListingSettings

_SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)  # Excel's hint
_RULE = re.compile(r":?-+:?")  # under the header of a Markdown table
_LINKED_CELL = re.compile(r"\**\[(\[?[^\[\]]*+\]?)\]\(([^\s()]*+)\)\**")
_SAMPLE = 1 << 18
_SAMPLE_ROWS = 2 * HEADER_ROWS
_REGULAR_SHARE = 0.9  # of a table's rows have its usual number of cells

csv.field_size_limit(limits.MAX_BYTES)


def read_delimited(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    separator = _separator(text, settings)[0]
    rows = list(itertools.islice(delimited_rows(text, separator), limits.MAX_RECORDS + HEADER_ROWS + 1))
    if separator == "|":
        rows = [_without_markdown_links(row) for row in rows]
    return table_entries(_checked(find_layout(rows, settings), separator), file, report)


def is_table(text: str) -> bool:
    """Whether text that claims no format has a known header, or regular columns of titles and names."""
    settings = ListingSettings()
    separator, named, regularity = _separator(text, settings)
    if named > 1 and regularity > _REGULAR_SHARE / 2:
        return True
    rows = _sample(text, separator)
    # Prose has commas, and lists of names have semicolons: only tabs and quotes are no accident.
    deliberate = separator == "\t" or f'{separator}"' in text[:_SAMPLE] or f'"{separator}' in text[:_SAMPLE]
    return (
        deliberate
        and len(rows) > 1
        and regularity >= _REGULAR_SHARE
        and find_layout(rows, settings).lists_papers
    )


def _sample(text: str, separator: str) -> list[TableRow]:
    return list(itertools.islice(delimited_rows(text[:_SAMPLE], separator), _SAMPLE_ROWS))


def _separator(text: str, settings: ListingSettings) -> tuple[str, int, float]:
    """The best separator, the fields that its header names, and the share of rows with its usual width."""
    declared = _DECLARED.match(text)
    trials = []
    for separator in declared[1] if declared else _SEPARATORS:
        if separator not in text[:_SAMPLE] and separator != ",":
            continue
        rows = _sample(text, separator)
        position, named = find_header(rows, settings) or (0, 0)
        widths = Counter(len(row.cells) for row in rows[position:] if len(row.cells) > 1 and not row.problem)
        regularity = max(widths.values(), default=0) / max(1, len(rows) - position)
        trials.append((separator, named, regularity))
    return max(trials, key=lambda trial: trial[1:], default=(",", 0, 0.0))


def delimited_rows(text: str, separator: str) -> Iterator[TableRow]:
    lines = text.replace("\x00", "").split("\n")
    position, width = (1 if _DECLARED.match(text) else 0), 0
    while position < len(lines):
        start = position
        feed = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader = csv.reader(feed, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = [cell.strip().lstrip("\ufeff") for cell in cells]
                if any(cells) and not all(_RULE.fullmatch(cell) for cell in cells if cell):
                    width = max(width, len(cells))
                    yield TableRow(position + 1, cells)
                position = start + reader.line_num
        except csv.Error:
            # A stray quote must cost one line, not every line up to the next quote.
            yield _with_loose_quotes(lines[position], position + 1, separator, width)
            position += 1


def _without_markdown_links(row: TableRow) -> TableRow:
    """A cell that is one link is read as a spreadsheet's hyperlink is."""
    found = {index: link for index, cell in enumerate(row.cells) if (link := _LINKED_CELL.fullmatch(cell))}
    if not found:
        return row
    cells = [found[index][1] if index in found else cell for index, cell in enumerate(row.cells)]
    return dataclasses.replace(row, cells=cells, links={index: link[2] for index, link in found.items()})


def _with_loose_quotes(line: str, number: int, separator: str, width: int) -> TableRow:
    """A line whose quotes break the rules, if a looser reading gives it the usual number of cells."""
    escaped = line.replace('\\"', '""')
    readings = [
        [re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in line.split(separator)],
        next(csv.reader([escaped], delimiter=separator, skipinitialspace=True), []),
    ]
    for cells in readings[::-1] if escaped != line else readings:
        if len(cells) == width or not width:
            return TableRow(number, [cell.strip() for cell in cells])
    return TableRow(number, readings[0][:width], problem="a quote is not closed")


def _checked(layout: Layout, separator: str) -> Layout:
    """A row with more cells than the header has a separator loose in it, and its cells have shifted."""
    if layout.header is None:
        return layout
    width = len(layout.header.cells)
    plan = layout.mapper.plan(layout.names)
    last = layout.names[width - 1]
    runs_on = last in (*plan.keys.get("authors", ()), *plan.keys.get("keywords", ()))
    glue = "; " if runs_on else ""
    if last in plan.keys.get("abstract", ()):
        glue = f"{separator} "
    return dataclasses.replace(layout, body=[_fitted_to_header(row, width, glue) for row in layout.body])


def _fitted_to_header(row: TableRow, width: int, glue: str) -> TableRow:
    extra: Sequence[str] = row.cells[width:]
    if not any(extra):
        return row
    if glue:
        return TableRow(row.line, [*row.cells[: width - 1], glue.join(filter(None, row.cells[width - 1 :]))])
    return TableRow(
        row.line, row.cells[:width], problem=f"the row has {len(row.cells)} cells, the header {width}"
    )
