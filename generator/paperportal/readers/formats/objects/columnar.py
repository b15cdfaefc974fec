"""Tables written as JSON, as pandas and spreadsheet APIs write them."""

from __future__ import annotations


def as_objects(document: object) -> list[dict[str, object]]:
    """One object a row; none if `document` is no table."""
    if isinstance(document, dict):
        rows = document.get("data") or document.get("values") or document.get("rows")
        if isinstance(rows, list):
            return as_objects([document["columns"], *rows] if "columns" in document else rows)
        return _by_column(document)
    if not isinstance(document, list) or not document or not all(isinstance(row, list) for row in document):
        return []
    header, *body = document
    return [dict(zip(map(str, header), row, strict=False)) for row in body]


def _by_column(columns: dict[str, object]) -> list[dict[str, object]]:
    """{"title": {"0": …, "1": …}, "authors": {"0": …, "1": …}}"""
    rows: dict[str, dict[str, object]] = {}
    for name, column in columns.items():
        if not isinstance(column, dict) or not all(key.isdigit() for key in column):
            return []
        for index, value in column.items():
            rows.setdefault(index, {})[name] = value
    return list(rows.values())
