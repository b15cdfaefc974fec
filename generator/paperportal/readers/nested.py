"""Values deep in an object, where any step on the way may be missing, null or of another type."""

from __future__ import annotations

from collections.abc import Mapping

from paperportal.readers.values import items_of, text_of

Json = Mapping[str, object]


def value_at(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *path: str) -> str:
    return text_of(value_at(value, *path))


def objects_at(value: object, *path: str) -> list[Json]:
    """A lone object is a list of one."""
    return [item for item in items_of(value_at(value, *path)) if isinstance(item, dict)]


def given(**fields: object) -> dict[str, object]:
    """An entry's fields, less those that the source leaves empty."""
    return {name: value for name, value in fields.items() if value}
