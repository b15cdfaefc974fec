"""How each row of a programme was read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from paperportal.catalog.review.cases import Section
from paperportal.catalog.review.sides import Case, Side
from paperportal.model.programme import Row, RowKind


def programme_sections(rows: Sequence[Row]) -> Iterator[Section]:
    sheets = (list(sheet) for _, sheet in groupby(rows, lambda row: row.event.file))
    if cases := tuple(_case(sheet) for sheet in sheets if any(row.is_telling for row in sheet)):
        explanation = "To change a reading, give the row its paper's title, or Paper or Event as its 'Type'."
        yield Section("programmes", "Programmes", explanation, cases)


def _case(rows: Sequence[Row]) -> Case:
    lines: dict[str, list[str]] = {}
    for row in rows:
        lines.setdefault(f"Line {row.event.line}", []).extend(_readings(row))
    facts = {label: "\n".join(said) for label, said in lines.items()}
    side = Side("Each row, and what it was taken for", facts, rows[0].event.file)
    return Case(None, ("A slot is that of a listed paper",), side, None, ())


def _readings(row: Row) -> Iterator[str]:
    event, slot = row.event, row.slots[0]
    for title in row.papers or [event.title or ", ".join(event.chairs)]:
        beside = slot.session if row.papers else ", ".join(event.speakers) * (row.kind is RowKind.EVENT)
        said = row.kind.value, slot.start[:16].replace("T", " "), title or f"paper {row.paper_id}", beside
        yield " · ".join(filter(None, said))
