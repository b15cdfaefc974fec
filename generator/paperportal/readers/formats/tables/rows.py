"""Rows of cells, as every kind of table gives them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

LAST_COLUMN = 16_384  # of an Excel sheet


@dataclass(frozen=True, slots=True)
class TableRow:
    """A row that is not blank."""

    line: int
    cells: list[str]
    links: Mapping[int, str] = field(default_factory=dict)  # the targets of hyperlinks, by column
    problem: str = ""  # why its cells cannot be trusted
    hidden: bool = False  # by hand or by a filter
    struck: Collection[int] = ()  # the columns whose text is struck through

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: list[TableRow]
    hidden: bool = False


def column_letter(index: int) -> str:
    """What a spreadsheet calls the column at `index`, from 0."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
