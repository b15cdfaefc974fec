"""BibTeX's lists of names: parted by "and", turned round by commas, and held together by braces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from paperportal.readers.entry import RawAuthor
from paperportal.text.markup.prose import clean_title
from paperportal.text.names.bylines import split_authors
from paperportal.text.names.parsing import is_organisation, is_suffix

_AND = re.compile(r"\\.|[{}]|(?<=[\s}])(and)(?=[\s{])", re.IGNORECASE | re.DOTALL)
_AMPERSAND = re.compile(r"(\s(?:\\{0,2}&(?:amp;)?|\{\\&\})\s)|\\.|[{}]", re.DOTALL)
_COMMA = re.compile(r"\\.|[{}]|(,)", re.DOTALL)
_SPACE = re.compile(r"\\.|[{}]|([\s~]++)", re.DOTALL)
_NAMED_PART = re.compile(r"(family|given|prefix|suffix) ?= ?(.*)", re.DOTALL)  # biblatex's extended form


def read_names(text: str) -> list[str | RawAuthor]:
    names = [name for part in _split(text, _AND) for name in _round_ampersands(part)]
    return [person for name in names for person in _people(name, alone=len(names) == 1)]


def _round_ampersands(text: str) -> list[str]:
    """People write "&" for "and", but "Johnson & Johnson" is one firm."""
    parts = [part.rstrip(",") for part in _split(text, _AMPERSAND)] if "&" in text else []
    people = len(parts) > 1 and all(" " in part for part in parts) and not is_organisation(parts[0])
    if people and "," not in parts[-1]:  # then no name is turned round, and commas part the others
        return [name for part in parts for name in (split_authors(_plain(part)) if "," in part else [part])]
    return parts if people else [text]


def _split(text: str, marks: re.Pattern[str]) -> Iterator[str]:
    """The parts between the separators that no brace encloses."""
    start = depth = 0
    for mark in marks.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[1] and depth <= 0:
            if part := text[start : mark.start()].strip():
                yield part
            start = mark.end()
    if part := text[start:].strip():
        yield part


def _plain(tex: str) -> str:
    return clean_title(tex, tex=True) if re.search(r"[\\{}~]", tex) else " ".join(tex.split())


def _is_group(text: str) -> bool:
    """Whether one pair of braces holds all of `text`, and more than an accent."""
    if not text.startswith("{") or text.startswith("{\\") or not text.endswith("}"):
        return False
    return all(accumulate((letter == "{") - (letter == "}") for letter in text[:-1]))


def _people(name: str, alone: bool) -> list[str | RawAuthor]:
    if _is_group(name):
        return [RawAuthor(name=_plain(name), organisation=True)]
    parts = [_plain(part) for part in _split(name, _COMMA)]
    if named := {match[1]: match[2] for part in parts if (match := _NAMED_PART.fullmatch(part))}:
        family = f"{named.get('prefix', '')} {named.get('family', '')}".strip()
        return [RawAuthor(given=named.get("given", ""), family=family, suffix=named.get("suffix", ""))]
    if len(parts) == 1:
        *given, last = list(_split(name, _SPACE)) or [""]
        if given and _is_group(last) and " " in last:  # Lucia {Prieto Vega}
            return [RawAuthor(given=_plain(" ".join(given)), family=_plain(last))]
        return list(split_authors(parts[0])) if alone and ";" in parts[0] else [parts[0]]
    if len(parts) == 2 and not is_suffix(parts[1]) and ";" not in "".join(parts):
        return [RawAuthor(given=parts[1], family=parts[0])]
    if len(parts) == 3 and (is_suffix(parts[1]) or is_suffix(parts[2])):
        family, suffix, first = parts if is_suffix(parts[1]) else (parts[0], parts[2], parts[1])
        return [RawAuthor(given=first, family=family, suffix=suffix)]
    return list(split_authors(", ".join(parts)))  # written by hand, with commas for "and"
