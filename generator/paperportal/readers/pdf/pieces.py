"""Cuts a line of the title block wherever one name could end and the next begin."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from paperportal.readers.pdf.glyphs import Glyph
from paperportal.readers.pdf.lines import Line, main_font, spelled
from paperportal.readers.pdf.wrapping import plain
from paperportal.text.names.parsing import is_degree, is_suffix

_WIDE_GAP = 0.42  # ems, and...
_WIDER = 1.55  # ...times the line's narrowest space
_SEPARATORS = ",;·•|&，、∙⋅/"
_IN_NAMES = ".-‐‑'’‘`´\"“”()"
_AND = frozenset({"and", "und", "et", "with", "by"})
_ADDRESS = re.compile(r"[@{}]|https?:|www\.")
_ORCID = re.compile(r"\d{4}-\d{3}X")  # its check digit may be a letter
_GRADE = re.compile(r"(?:(?:graduate|student|senior|life|associate) )*(?:member|fellow)|ieee|acm|id", re.I)
_LABEL = re.compile(r"^(?:authors?|auteurs?)\b ?:? ?", re.IGNORECASE)
_CLOSING_REMARK = re.compile(r" ?\([^()]*\)?$|^\)")


@dataclass(slots=True)
class Piece:
    text: str
    font: str
    size: float
    marked: bool = False  # a superscript or a sign such as † follows it
    closed: bool = False  # a separator follows it


def opens_with_mark(line: Line) -> bool:
    first = line.glyphs[0]
    return _is_mark(first, line) and first.text != "{" and not opens_with_last_mark(line)


def opens_with_last_mark(line: Line) -> bool:
    """With the mark or ORCID of the name that ends the line above. An affiliation's has no comma after it."""
    before = takewhile(lambda cut: not any(glyph.text.isalpha() for glyph in cut[0]), _cut(line))
    endings = [ending for _, ending in before]
    return "mark" in endings and endings[-1] == "separator" and not _ADDRESS.search(line.text)


def pieces_of(line: Line) -> list[Piece]:
    pieces: list[Piece] = []
    for glyphs, ending in _cut(line):
        text = _LABEL.sub("", _CLOSING_REMARK.sub("", plain(spelled(glyphs)))).lstrip(" -").removesuffix(" -")
        if pieces and is_suffix(text):
            pieces[-1].text += f" {text}"
        elif any(map(str.isalpha, text)) and not (_GRADE.fullmatch(text) or is_degree(text, True)):
            size = max((glyph.size for glyph in glyphs if glyph.text.isalpha()), default=glyphs[0].size)
            pieces.append(Piece(text, main_font(glyphs), size))
        if pieces:
            pieces[-1].marked |= ending == "mark"
            pieces[-1].closed |= ending == "separator"
    return pieces


def _is_mark(glyph: Glyph, line: Line) -> bool:
    if line.is_raised(glyph):
        return True
    is_letter = unicodedata.category(glyph.text[0]) in ("Lu", "Ll", "Lo", "Lt", "Mn", "Mc")
    return not is_letter and glyph.text not in _IN_NAMES + _SEPARATORS


def _cut(line: Line) -> Iterator[tuple[list[Glyph], str]]:
    """Runs of glyphs, each with what ends it."""
    words: list[list[Glyph]] = []
    for glyph in line.glyphs:
        if glyph.spaced or not words:
            words.append([])
        words[-1].append(glyph)
    gaps = [0.0, *(after[0].left - before[-1].right for before, after in pairwise(words))]
    inner = [
        gap
        for gap, (before, after) in zip(gaps[1:], pairwise(words), strict=True)
        if not (_is_mark(before[-1], line) or _is_mark(after[0], line))
    ]
    wide = max(_WIDE_GAP * line.size, _WIDER * min(inner, default=0))
    run: list[Glyph] = []
    for gap, word in zip(gaps, words, strict=True):
        text = spelled(glyph for glyph in word if not line.is_raised(glyph))
        if text.lower() in _AND or _ADDRESS.search(text):
            yield run, "separator"
            run = []
            continue
        if gap > wide:
            yield run, "gap"
            run = []
        is_orcid = _ORCID.search(spelled(word))
        for glyph in word:
            # An icon, such as an envelope, is a lone letter of a font of its own.
            is_icon = glyph.font != line.font and glyph.text.isascii() and len(text.strip("(),")) == 1
            is_mark = _is_mark(glyph, line) or (is_icon and glyph.text.isalpha())
            is_mark |= bool(is_orcid) and glyph.text == "X" and not run
            if is_mark or glyph.text in _SEPARATORS:
                yield run, "mark" if is_mark else "separator"
                run = []
            else:
                run.append(glyph)
    yield run, ""
