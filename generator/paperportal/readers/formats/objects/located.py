"""The objects of a parsed document, each of which knows its line."""

from __future__ import annotations

from dataclasses import dataclass


class Located(dict[str, object]):
    """A JSON object, a YAML mapping or an XML element."""

    __slots__ = ("line",)
    line: int


@dataclass(frozen=True, slots=True)
class Broken:
    """Stands in a list of records for one that could not be parsed."""

    line: int
    problem: str
    remedy: str


def located(items: dict[str, object], line: int) -> Located:
    result = Located(items)
    result.line = line
    return result
