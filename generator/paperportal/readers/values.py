"""Text and lists out of values of any shape: a source may give a number, a list or an object for anything."""

from __future__ import annotations

import datetime
import math
import re

from paperportal.text.folding import fold

_TEXT_KEYS = ("value", "name", "display_name", "title", "text", "rendered", "label", "term", "url", "en")
_YES = frozenset(
    {"true", "yes", "y", "1", "1.0", "x", "✓", "✔", "✅", "☑", "👍", "oui", "o", "vrai", "ja", "wahr", "si"}
)
_NO = frozenset({"false", "no", "n", "0", "0.0", "✗", "✘", "❌", "👎", "non", "faux", "nein", "falsch"})
# What spreadsheets and programs write for a value that is not there.
_NOTHING = frozenset(
    {"", "-", "--", "–", "—", "?", "n/a", "N/A", "n.a.", "NA", "#N/A", "NaN", "nan", "None", "none", "null"}
    | {"NULL", "\\N", "[]", "TBA", "TBD", "tba", "tbd", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "undefined"}
)
_QUOTED_ITEM = re.compile(r"""\s*+(?:'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)")\s*+(?:,|$)""")


def text_of(value: object) -> str:
    """One piece of text, not yet cleaned. Of a list, the first that says something."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or value is None:
        return ""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return "" if not math.isfinite(value) else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return next(filter(None, map(text_of, value)), "")
    if isinstance(value, dict):
        return text_of([value[key] for key in _TEXT_KEYS if key in value])
    return ""


def items_of(value: object) -> list[object]:
    """A list as it is, even one that Python printed into a cell, and anything else as a list of one."""
    if isinstance(value, list):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, str) and value.startswith(("['", '["')) and value.endswith("]"):
        items, position = [], 1
        while match := _QUOTED_ITEM.match(value, position, len(value) - 1):
            items.append(_unquoted(match[1] or match[2] or ""))
            position = match.end()
        if position == len(value) - 1:
            return list(items)
    return [] if value is None else [value]


def _unquoted(item: str) -> str:
    item = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), item)
    return re.sub(r"""\\(['"\\])""", r"\1", item)


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.strip() in _NOTHING if len(value) < 16 else value.isspace()
    return value is None or (isinstance(value, (list, dict)) and not value)


def flag_of(value: object) -> bool | None:
    """Yes or no, as a tick, a word or a number says it; None for anything else."""
    if isinstance(value, bool):
        return value
    word = fold(text_of(value)).strip()
    return True if word in _YES else False if word in _NO else None
