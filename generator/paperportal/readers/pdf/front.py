"""Puts a first page's title, authors and abstract together, and says how sure that is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paperportal.readers.pdf.abstract import ends_title_block, is_heading, read_abstract
from paperportal.readers.pdf.byline import Byline, name_hints, read_byline
from paperportal.readers.pdf.glyphs import Document
from paperportal.readers.pdf.lines import Line, lines_of, nearest_below
from paperportal.readers.pdf.title import Title, candidates, title_text
from paperportal.readers.pdf.wrapping import plain, vocabulary_of
from paperportal.text import lexicon
from paperportal.text.folding import words
from paperportal.text.names.scores import is_affiliation, title_wording_score

_BYLINE_FOLLOWS = 2.5  # added to a title's score, as those of `title` are
_CLEAR_LEAD = 1.0  # over the next best title
_MOST_BLOCK_LINES = 150
# Each doubt multiplies the confidence. These are not fitted: they order the cases of `review`.
_NO_DOUBT = 0.97
_DOUBT = 0.7
_SLIGHT_DOUBT = 0.88


@dataclass(frozen=True, slots=True)
class FrontPage:
    """What a paper's first page says."""

    title: str
    authors: list[str]
    abstract: str
    confidence: float
    above: list[str]  # the printed lines before the title...
    block: list[str]  # ...and between it and the text
    has_prose: bool


def read_front(document: Document) -> FrontPage | None:
    """Of the first page or, where that is a cover, the second. None if no text could be a title."""
    pages = [lines_of(page) for page in document.pages]
    first = _front(document, pages, 0)
    if len(pages) > 1 and not (first and (first.authors or first.abstract)):
        second = _front(document, pages, 1)
        if second and second.authors and second.abstract:
            return second
    return first


def _front(document: Document, pages: Sequence[Sequence[Line]], number: int) -> FrontPage | None:
    lines = pages[number]
    drawn = [line for page in pages for line in sorted(page, key=lambda line: line.order)]
    vocabulary, hints = vocabulary_of(line.text for line in drawn), name_hints(drawn, document.authors)
    endings = [line for line in lines if ends_title_block(line, lines)]
    readings = []
    for title in candidates(lines, document.pages[number].height, document.title, vocabulary):
        block = _block_under(title, lines, endings)
        byline = read_byline(block, title.lines, hints)
        between = [line for line in block if byline.lines and byline.lines[0].is_below(line)]
        follows = bool(byline.names) and all(line.size < 0.95 * title.lines[0].size for line in between)
        readings.append((title.score + _BYLINE_FOLLOWS * follows, title, block, byline))
    if not readings:
        return None
    (score, title, block, byline), *rivals = sorted(readings, key=lambda reading: -reading[0])
    above = [line for line in lines if title.lines[0].is_below(line)]
    stands_above = not byline.names
    if stands_above:
        byline = read_byline(above[-2:], title.lines, hints)
    subtitle = _subtitle(title, block, byline, vocabulary)
    abstract = read_abstract(pages[number:], title.lines[-1], vocabulary)
    doubts = (
        (_DOUBT, not title.is_stated and any(score - rival[0] < _CLEAR_LEAD for rival in rivals)),
        (_DOUBT, not byline.is_sure),
        (_DOUBT, stands_above),
        (_DOUBT, bool(subtitle) and not title.text.endswith(":")),
        (_DOUBT, any(plain(line.text) != line.text and "\ufffd" in line.text for line in title.lines)),
        (_SLIGHT_DOUBT, not abstract),
        (_SLIGHT_DOUBT, not set(words(" ".join(byline.names))) & set(hints.split())),
    )
    confidence = _NO_DOUBT
    for factor, holds in doubts:
        confidence *= factor if holds else 1
    return FrontPage(
        f"{title.text.rstrip(':')}: {subtitle}" if subtitle else title.text,
        byline.names,
        abstract,
        round(confidence, 2),
        [plain(line.text) for line in above],
        [plain(line.text) for line in block],
        any(line.is_prose for line in drawn),
    )


def _block_under(title: Title, lines: Sequence[Line], endings: Sequence[Line]) -> list[Line]:
    """Each column has its own end, since a licence or the text may run beside the authors."""
    last = title.lines[-1]
    below = [line for line in endings if line.is_below(last)]
    heading = next((line for line in below if is_heading(line) or not line.is_prose), None)
    block = [
        line
        for line in lines
        if line.is_below(last) and (heading is None or heading.is_below(line))
        if not any(end.overlaps(line) and not end.is_below(line) for end in below)
    ]
    return block[:_MOST_BLOCK_LINES]


def _subtitle(title: Title, block: Sequence[Line], byline: Byline, vocabulary: frozenset[str]) -> str:
    """Text between the title and the authors, unless it only says what kind of paper this is, or where."""
    first = nearest_below(title.lines[-1], block)
    if not (first and byline.lines and byline.lines[0].is_below(first)):
        return ""
    lines = [line for line in block if line.is_set_like(first) and byline.lines[0].is_below(line)]
    text = title_text(lines, vocabulary)
    if title.text.endswith(":"):
        return text
    is_remark = re.search(r"^[(\[]|\d{4}|@|\b(?:paper|abstract|track|submission)\b", text, re.IGNORECASE)
    is_venue = not lexicon.VENUE_WORDS.isdisjoint(words(text))
    is_worded = title_wording_score(text) >= 0.8 and not is_affiliation(text)
    return (
        text if is_worded and not (is_remark or is_venue) and first.size > 0.97 * byline.lines[0].size else ""
    )
