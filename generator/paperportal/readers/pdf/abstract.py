"""Finds the abstract, and with it the end of the title block."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from paperportal.readers.pdf.lines import Line, nearest_below, same_size, spelled
from paperportal.readers.pdf.wrapping import unwrapped

_NAMES = (
    "abstract résumé summary zusammenfassung kurzfassung resumen resumo riassunto sommario аннотация 摘要"
)
_SPACED_OUT = "|".join(map(" ?".join, _NAMES.split()))
_HEADING = re.compile(
    rf"(?:extended (?=abstract$))?(?:{_SPACED_OUT})(?![^\W\d_]) ?(?P<stop>[.:：—–-]+ ?|$)?", re.IGNORECASE
)
_AFTER = re.compile(
    r"(?:(?:additional )?key ?-?(?:words?|phrases)|index terms|ccs concepts|categories and subject|mots[ -]cl"
    r"|general terms|acm reference|(?:\d{4} )?(?:acm|mathematics) subject class|pacs|jel |palabras clave"
    r"|palavras.chave|schlüsselw|关键词|©|copyright ©|(?:acm |p?vldb )?reference format)",
    re.IGNORECASE,
)
_FIRST_SECTION = re.compile(r"(?:[1I]\.? ?)?(?:i ?ntroduc|einleitung)\S*$|[1I]\.? [A-Z][\w ]{3,40}$", re.I)
_CAPTION = re.compile(r"fig(?:ure|\.) ?\d", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?。][)”’\"]?$")
_PARAGRAPH_GAP = 2.1  # times the distance between lines, beyond which other text has begun
_UNDER_HEADING = 5  # ems
_PARAGRAPH_LINES = 3
_LONGEST = 5000  # characters; a longer text is a section


def is_heading(line: Line) -> bool:
    """It stands alone, or is set off from the text that follows by a sign or a font."""
    found = _HEADING.match(line.text)
    if not found or not (line.text[0].isupper() or found.end() == len(line.text)):
        return bool(found and found["stop"] and line.text[0] > "\u2e7f")
    return found["stop"] is not None or line.glyphs[0].font != line.font


def ends_title_block(line: Line, lines: Sequence[Line]) -> bool:
    if is_heading(line) or line.text.lower().endswith("introduction"):
        return True
    return _opens_paragraph(line, lines)


def _opens_paragraph(line: Line | None, lines: Sequence[Line]) -> bool:
    for _ in range(_PARAGRAPH_LINES):
        if not (line and line.is_prose):
            return False
        line = nearest_below(line, lines)
    return True


def read_abstract(pages: Sequence[Sequence[Line]], title: Line, vocabulary: frozenset[str]) -> str:
    """Empty unless a heading names it, or it stands just before the keywords or the first section."""
    lines = [line for line in pages[0] if line.is_below(title)]
    heading = min(filter(is_heading, lines), key=_precedence, default=None)
    opening = _HEADING.sub("", heading.text, count=1) if heading else ""
    if heading and _precedence(heading) < 2:
        first = heading if opening else nearest_below(heading, lines)
        is_near = first and first.baseline - heading.baseline < _UNDER_HEADING * heading.size
        block = _column(first, lines) if first and is_near else []
    else:
        block = _unnamed(lines)
    if block and not _SENTENCE_END.search(block[-1].text):
        block += _carried_over(block, pages)
    paragraphs = [[opening or _worded(block[0])]] if block else []
    right = max((line.right for line in block), default=0)
    for before, line in pairwise(block):
        room = right - before.right  # a line that is short by more than the next word ends a paragraph
        if _SENTENCE_END.search(before.text) and room > (len(line.text.split()[0]) + 2) * 0.6 * line.size:
            paragraphs.append([])
        paragraphs[-1].append(_worded(line))
    text = "\n\n".join(unwrapped(paragraph, vocabulary) for paragraph in paragraphs)
    return text if len(text) <= _LONGEST else ""


def _precedence(heading: Line) -> int:
    """ "Abstract" comes before a summary or a translation. "Extended Abstract" may name the whole paper."""
    return {"a": 0, "e": 2}.get(heading.text[0].lower(), 1)


def _unnamed(lines: Sequence[Line]) -> list[Line]:
    passed: set[Line] = set()
    for line in lines:
        if _FIRST_SECTION.match(line.text) or _AFTER.match(line.text):
            break
        if line not in passed and _opens_paragraph(line, lines):
            block = _column(line, lines)
            after = nearest_below(block[-1], lines)
            is_closed = after and (_AFTER.match(after.text) or _FIRST_SECTION.match(after.text))
            if is_closed and not _CAPTION.match(line.text):
                return block
            passed.update(block)
    return []


def _worded(line: Line) -> str:
    """Exponents stay, and footnote marks go: those follow a word or a stop."""
    kept, word = [], ""
    for glyph in line.glyphs:
        if not line.is_raised(glyph):
            word = glyph.text if glyph.spaced else word + glyph.text
            kept.append(glyph)
        elif word[-1:].isdigit() or (word[-1:].isalpha() and not word[-3:].isalpha()) or len(word) == 1:
            kept.append(glyph)
    return spelled(kept) or line.text


def _column(first: Line, lines: Sequence[Line]) -> list[Line]:
    """From `first` downward, until the size changes, or a gap, a heading or the keywords come."""
    block, pitch = [first], 1.3 * first.size
    lines = [line for line in lines if len(line.text) > 1]
    while line := nearest_below(block[-1], lines):
        last, step = block[-1], line.baseline - block[-1].baseline
        is_open = not _SENTENCE_END.search(last.text)
        if _AFTER.match(line.text) or step > _PARAGRAPH_GAP * pitch or is_heading(line):
            break
        is_tight = step < 1.15 * pitch
        if not same_size(line.size, last.size) and not (is_open and (is_tight or len(block) == 1)):
            break
        is_other = line.font != last.font or not line.is_prose or abs(line.left - last.left) > 2 * line.size
        if not (is_open or is_tight) and is_other:
            break
        pitch = step if len(block) == 1 else pitch
        block.append(line)
    return block


def _carried_over(block: Sequence[Line], pages: Sequence[Sequence[Line]]) -> list[Line]:
    """The rest of a sentence, in the next column or on the next page."""
    last = block[-1]
    if (below := nearest_below(last, pages[0])) and below.size > 0.97 * last.size and len(below.text) > 3:
        return []
    beside = [line for line in pages[0] if line.left > last.right - last.size and line.order > last.order]
    for lines in (beside, *pages[1:]):
        if first := next((line for line in lines if line.is_set_like(last) and line.is_prose), None):
            return _column(first, lines)
    return []
