"""The blocks of text that may be the title, and how much each looks like one."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperportal.readers.pdf.abstract import is_heading
from paperportal.readers.pdf.lines import Line, same_size, spelled
from paperportal.readers.pdf.wrapping import unwrapped
from paperportal.text import lexicon
from paperportal.text.folding import words
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME, title_wording_score

_LOWEST = 0.6  # of the page's height
_LINE_PITCH = 1.75  # ems
_DOUBLE_SPACED = 2.6
_CANDIDATES = 6
_NOTE_SIGNS = "*∗⋆★†‡§¶ "
_MASTHEAD = re.compile(r"https?:|www\.|@|\bdoi\b|\bissn\b|\bvol(?:ume|\.) ?\d|©|arxiv:", re.IGNORECASE)

# A candidate's score is the sum of these.
_PER_DOUBLING = 4.0  # of its size over that of the running text
_LARGEST_COUNTED = 2.0  # a logo may be larger still
_WORDING = 2.0
_DEPTH = -3.0  # at the foot of the page
_NAMES_A_VENUE = -1.5
_IS_MASTHEAD = -3.0
_IS_NAMES = -1.5
_IS_STATED = 2.5  # in the PDF's properties


@dataclass(frozen=True, slots=True)
class Title:
    lines: Sequence[Line]
    text: str
    score: float
    is_stated: bool


def candidates(lines: Sequence[Line], height: float, stated: str, vocabulary: frozenset[str]) -> list[Title]:
    """The likeliest first."""
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.glyphs)
    body = max(sizes, key=sizes.__getitem__, default=1.0) or 1.0
    upper = [line for line in lines if line.baseline < _LOWEST * height and line.size > 0.95 * body]
    titles = []
    for block in _blocks(upper, body):
        text = title_text(block, vocabulary)
        is_stated = words(stated) == words(text)
        score = (
            _PER_DOUBLING * math.log2(min(block[0].size / body, _LARGEST_COUNTED))
            + _WORDING * title_wording_score(text)
            + _DEPTH * block[0].baseline / height
            + _NAMES_A_VENUE * (not lexicon.VENUE_WORDS.isdisjoint(words(text)))
            + _IS_MASTHEAD * bool(_MASTHEAD.search(text))
            + _IS_NAMES * (looks_like_names(text[:300]) >= KNOWN_NAME)
            + _IS_STATED * is_stated
        )
        if title_wording_score(text) and len(text) > 2:
            # The properties know the case of a title that is printed in capitals.
            titles.append(Title(block, stated if is_stated and text.isupper() else text, score, is_stated))
    return sorted(titles, key=lambda title: -title.score)[:_CANDIDATES]


def title_text(block: Sequence[Line], vocabulary: frozenset[str]) -> str:
    """A superscript that ends the title points to a footnote. One inside it is part of a word."""
    last = [*block[-1].glyphs]
    while last and block[-1].is_raised(last[-1]):
        last.pop()
    texts = [*(spelled(line.glyphs) for line in block[:-1]), spelled(last)]
    text = unwrapped(texts, vocabulary)
    return text if re.search(r"\b[A-Z]\*$", text) else text.rstrip(_NOTE_SIGNS)


def _blocks(lines: Sequence[Line], body: float) -> Iterator[list[Line]]:
    left = [line for line in lines if not is_heading(line)]
    while left:
        block = [left.pop(0)]
        for line in [*left]:
            if _continues(block, line, body):
                block.append(line)
                left.remove(line)
        yield block


def _continues(block: Sequence[Line], line: Line, body: float) -> bool:
    last = block[-1]
    # A line of small capitals that has no large one seems smaller than it is.
    is_small_capitals = line.font == last.font and line.text.isupper() and 0.78 < line.size / last.size < 0.82
    if not (same_size(line.size, block[0].size) or is_small_capitals):
        return False
    if not line.is_below(last):
        return line.font == last.font and 0 < line.left - last.right < 4 * line.size
    pitch = (line.baseline - last.baseline) / line.size
    if not any(map(line.overlaps, block)) or pitch > _DOUBLE_SPACED:
        return False
    is_alike = line.font in {glyph.font for one in block for glyph in one.glyphs}
    if line.size > 1.3 * body and pitch < _LINE_PITCH and is_alike:
        return True
    is_names = looks_like_names(line.text[:300]) >= (KNOWN_NAME if pitch < _LINE_PITCH else 0.6)
    return not is_names and (is_alike or (line.size > 1.3 * body and pitch < _LINE_PITCH))
