"""Reduces plain text to lines, and a table that was copied with its tabs to cells."""

from __future__ import annotations

import html
import re
import unicodedata

from paperportal.readers.pages.line import Line, tidy
from paperportal.readers.pages.markers import without_markers

_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]{2,8});")
_HEADING = re.compile(r"(#{2,6}|#(?= )) *")
_RULE = re.compile(r"[-=_*~+|: ]{3,}")
_TAB_IN_SENTENCE = re.compile(r"^[^\t]{301}|^[^\t]{40,}+(?<=[a-z, ])\t ?[a-z]+ [a-z]")
_BREAK = re.compile(r"(?i)<br ?/?>|(?<!\S)\\$|\\\\$")
_PARAGRAPH_TAG = re.compile(r"</?p>")


def text_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    gap = True
    printed = [
        Line(number, raw)
        for number, raw in enumerate(_PARAGRAPH_TAG.sub("", text.replace("</p><p>", " ")).split("\n"), 1)
    ]
    for whole in without_markers(printed):
        number, raw = whole.number, unicodedata.normalize("NFC", whole.text.rstrip())
        if not tidy(raw) or _RULE.fullmatch(raw):
            if lines and not gap and raw.strip()[:3] in ("===", "---") and not lines[-1].row:
                underlined = lines[-1].gap and abs(len(raw.strip()) - len(lines[-1].text)) < 4
                lines[-1].heading = (1 if "=" in raw else 2) if underlined else 0
            gap = True
            continue
        cells = _cells(raw)
        for column, cell in enumerate(cells):
            for part in _BREAK.split(cell) if len(cell) < 600 else [cell]:
                if part := tidy(_ENTITY.sub(_entity, part) if len(part) < 600 else part):
                    line = Line(number, part, gap=gap, row=number if len(cells) > 1 else 0, column=column)
                    line.opens = ("newline",)
                    line.folded = whole.folded and len(cells) == 1
                    if heading := _HEADING.match(part):
                        line.heading, line.text = len(heading[1]), part[heading.end() :]
                    lines.append(line)
                    gap = False
    return lines


def _entity(found: re.Match[str]) -> str:
    """An entity's semicolon would part authors. Those that would make a tag wait for the shared cleaning."""
    decoded = html.unescape(re.sub(r"^&(?:amp;)+(?=.)", "&", found[0]))
    return found[0] if decoded in "<>" else decoded


def _cells(raw: str) -> list[str]:
    """The cells of a row copied from a table. A tab after a bullet is only a space."""
    text = raw.strip(" ")
    cells = text.split("\t")
    filled = [cell for cell in cells if cell.strip()]
    if (
        len(filled) < 2
        or _TAB_IN_SENTENCE.search(text)
        or (len(filled) == 2 and re.fullmatch(r"\W|\d+[.)]|\[\d+\]|\w+:", filled[0].strip()))
    ):
        return [text]
    return cells
