"""Cleans each field that comes from one input, as its row says. No e-mail address survives."""

import functools
import re
from collections.abc import Callable, Mapping
from typing import Any

from paperportal.model import FIELDS
from paperportal.model.entities import LEVELS
from paperportal.model.rows import Cleaning
from paperportal.readers.records.authors import read_editors
from paperportal.readers.records.volumes import read_revisions
from paperportal.readers.values import flag_of, is_blank, items_of, text_of
from paperportal.text.cleaning import clean_text
from paperportal.text.markup.prose import clean_title

WHOLE_NUMBER = re.compile(r"(\d+)\.0")  # as pandas writes a column of numbers that has a gap
_LONGEST_NUMBER = 40  # Embase puts the authors' addresses where an early article has no issue yet
_BETWEEN_LEVELS = re.compile(r" ?(?:->|→) ?| > ")
_clean_text = functools.lru_cache(maxsize=4096)(clean_text)


def clean_fields(fields: Mapping[str, object], tex: bool) -> dict[str, Any]:
    return {name: _BY_FIELD[name](value, tex) for name, value in fields.items() if name in _BY_FIELD}


@functools.lru_cache(maxsize=1 << 14)
def line(text: str, tex: bool = False) -> str:
    text = clean_title(text, tex=tex)
    return "" if is_blank(text) else whole[1] if (whole := WHOLE_NUMBER.fullmatch(text)) else text


def split(value: object, separators: str) -> list[str]:
    """The items of a list, or of a text split at the first of `separators` that it holds."""
    items = [item if type(item) is str else text_of(item) for item in items_of(value)]
    if len(items) != 1:
        return items
    text = _clean_text(items[0]).strip()
    separator = next((separator for separator in separators if separator in text), None)
    if separator is None:
        return [text]
    return re.split(r",(?![^()]{0,80}\))", text) if separator == "," else text.split(separator)


def _keywords(value: object, tex: bool) -> tuple[str, ...]:
    keywords: dict[str, str] = {}
    for item in split(value, ";|·,\n" if tex else ";|\n·,"):
        if keyword := line(item, tex).strip(" ,;"):
            keywords.setdefault(keyword.lower(), keyword)
    return tuple(keywords.values())


def _award(value: object, tex: bool) -> str:
    flag = flag_of(value)
    return "; ".join(map(line, map(text_of, items_of(value)))) if flag is None else "Award" if flag else ""


def _session(value: object, tex: bool) -> str:
    if isinstance(value, str) and "|" not in value and not value.startswith("["):
        return line(value)
    return "; ".join(filter(None, map(line, split(value, "|"))))


_CLEANERS: dict[Cleaning, Callable[[object, bool], object]] = {
    "line": lambda value, tex: line(text_of(value), tex),
    "number": lambda value, tex: text if len(text := line(text_of(value), tex)) <= _LONGEST_NUMBER else "",
    "flag": lambda value, tex: bool(flag_of(value)),
    "names": lambda value, tex: read_editors(value),
    "keywords": _keywords,
    "topic": lambda value, tex: _BETWEEN_LEVELS.sub(LEVELS, line(text_of(value))),
    "award": _award,
    "revisions": lambda value, tex: read_revisions(value),
    "session": _session,
    "board": lambda value, tex: line(text_of(value)).removeprefix("#"),
}
_BY_FIELD = {name: _CLEANERS[row.clean] for name, row in FIELDS.items() if row.clean != "composed"}
