"""Joins printed lines into running text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from paperportal.text.names.parsing import is_caseless

_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_BROKEN = re.compile(r"(?<![\w-])([\w-]{1,60})[-‐]$")
_BROKEN_ADDRESS = re.compile(r"(?:https?:|www\.)(?:\S*[/_=-])?$|https?://[^\s/]*\.$")
_LIGATURE_OR_MATHS = re.compile("[\ufb00-\ufb06\U0001d400-\U0001d7ff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_SHORTEST_HALF = 4  # "in-" and "to" are words too, but far more often syllables
_SECOND_HALVES = frozenset({"based", "aware", "driven", "specific", "level", "scale", "like", "free", "wise"})


def plain(text: str) -> str:
    text = _LIGATURE_OR_MATHS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _UNPRINTABLE.sub("", text)


def vocabulary_of(lines: Iterable[str]) -> frozenset[str]:
    """The words that stand whole somewhere, which show whether a hyphen at a line's end is the word's own."""
    text = re.sub(r"\S*[-‐]\n\S*", " ", "\n".join(lines))
    return frozenset(_WORD.findall(plain(text).lower()))


def unwrapped(lines: Iterable[str], vocabulary: frozenset[str]) -> str:
    text = ""
    for line in filter(None, map(plain, lines)):
        tail = text[-200:]
        if _BROKEN_ADDRESS.search(tail) or (tail and is_caseless(tail[-1] + line[0]) and line[0] > "\u2e7f"):
            text += line
        elif broken := _BROKEN.search(tail):
            text = (text if _is_compound(broken[1], line, vocabulary) else text[:-1]) + line
        else:
            text += line if re.search(r"\w[—–/]$", tail) else f" {line}"
    return text.strip()


def _is_compound(first: str, line: str, vocabulary: frozenset[str]) -> bool:
    if not (word := _WORD.match(line)):
        return True
    start, end = first.lower().rpartition("-")[2], word[0].lower().partition("-")[0]
    if f"{first}-{word[0]}".lower() in vocabulary or f"{start}-{end}" in vocabulary:
        return True
    if start + end in vocabulary:
        return False
    if first[-1].isupper() != line[0].isupper() or "-" in first + word[0] or not first[-1].isalpha():
        return True
    return end in _SECOND_HALVES or all(
        len(half) >= _SHORTEST_HALF and half in vocabulary for half in (start, end)
    )
