"""Glyphs gathered into lines. Text on one baseline but in another column is another line."""

from __future__ import annotations

import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from paperportal.readers.pdf.glyphs import Glyph, Page

# Distances are in ems: multiples of the font's size.
_WORD_SPACE = 0.19
_COLUMN_GAP = 2.0  # between glyphs drawn one after the other
_SAME_BASELINE = 0.62  # a superscript is raised by up to 0.45
_RAISED = 0.17
_TOUCHING = 0.7  # between pieces of a line that are drawn at different times
_SAME_SIZE = 0.045  # as a share; 10 and 10.5 points differ
_MOST_LINES = 600  # of a page; the rest are the labels of some chart
_PROSE_WORDS = 6
_ACCENTS = {
    "´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "^": "\u0302", "˜": "\u0303", "~": "\u0303",
    "ˇ": "\u030c", "˘": "\u0306", "˚": "\u030a", "˝": "\u030b", "¯": "\u0304", "ˉ": "\u0304", "˙": "\u0307",
    "¸": "\u0327", "˛": "\u0328", ",": "\u0326",
}  # fmt: skip


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= _SAME_SIZE * max(one, other)


def main_font(glyphs: Iterable[Glyph]) -> str:
    fonts = Counter(glyph.font for glyph in glyphs if glyph.text.isalpha())
    return max(fonts, key=fonts.__getitem__, default="")


@dataclass(eq=False)
class Line:
    glyphs: list[Glyph]
    order: int  # of drawing

    def __post_init__(self) -> None:
        letters = [glyph for glyph in self.glyphs if glyph.text.isalpha()] or self.glyphs
        self.baseline = statistics.median_low(glyph.baseline for glyph in letters)
        level = [glyph for glyph in letters if abs(glyph.baseline - self.baseline) <= _RAISED * glyph.size]
        self.font = main_font(level)
        # The largest, since small capitals are often drawn as smaller ones.
        self.size = max(glyph.size for glyph in level if glyph.font == self.font or not self.font)
        self.left, self.right = self.glyphs[0].left, max(glyph.right for glyph in self.glyphs)

    def is_raised(self, glyph: Glyph) -> bool:
        return self.baseline - glyph.baseline > _RAISED * self.size and glyph.size < 0.95 * self.size

    def overlaps(self, other: Line) -> bool:
        return self.left < other.right and other.left < self.right

    def is_below(self, other: Line) -> bool:
        return self.baseline - other.baseline > _SAME_BASELINE * min(self.size, other.size)

    def is_set_like(self, other: Line) -> bool:
        return self.font == other.font and same_size(self.size, other.size)

    @cached_property
    def text(self) -> str:
        """Without superscripts."""
        return spelled(glyph for glyph in self.glyphs if not self.is_raised(glyph))

    @cached_property
    def is_prose(self) -> bool:
        words = self.text.split()
        small = sum(word.islower() and word[0].isalpha() and "@" not in word for word in words)
        return len(words) >= _PROSE_WORDS and small > 0.6 * len(words)


def spelled(glyphs: Iterable[Glyph]) -> str:
    text = "".join(f" {glyph.text}" if glyph.spaced else glyph.text for glyph in glyphs)
    return unicodedata.normalize("NFC", text.strip())


def nearest_below(line: Line, lines: Iterable[Line]) -> Line | None:
    below = (other for other in lines if other.is_below(line) and other.overlaps(line))
    return min(below, key=lambda other: other.baseline, default=None)


def nearest_above(line: Line, lines: Iterable[Line]) -> Line | None:
    above = (other for other in lines if line.is_below(other) and other.overlaps(line))
    return max(above, key=lambda other: other.baseline, default=None)


def lines_of(page: Page) -> list[Line]:
    """From the top down. Those without a letter, such as numbers in the margin, are dropped."""
    runs = [*_runs(_with_accents(page.glyphs))][:_MOST_LINES]
    lines: list[Line] = []
    for run in sorted((Line(glyphs, order) for order, glyphs in enumerate(runs)), key=lambda run: run.left):
        before = next((line for line in lines if _continues(line, run)), None)
        if before:
            lines.remove(before)
        lines.append(Line(before.glyphs + run.glyphs, min(before.order, run.order)) if before else run)
    for line in lines:
        _set_spaces(line)
        _lower_small_capitals(line)
    worded = (line for line in lines if any(glyph.text.isalpha() for glyph in line.glyphs))
    return sorted(worded, key=lambda line: (round(line.baseline), line.left))


def _with_accents(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """TeX draws an accent apart from its letter, and some programs draw bold text twice."""
    columns: defaultdict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        if glyph.text.isalpha() and glyph.text not in _ACCENTS:
            columns[int(glyph.left // 20)].append(glyph)
    kept = []
    for glyph in glyphs:
        mark = _ACCENTS.get(glyph.text) or (glyph.text if unicodedata.combining(glyph.text[0]) else "")
        middle = (glyph.left + glyph.right) / 2
        near = (one for step in (0, -1) for one in columns[int(middle // 20) + step][:400]) if mark else ()
        bearer = next((one for one in near if _bears(one, glyph, middle)), None)
        if bearer:
            bearer.text = unicodedata.normalize("NFC", bearer.text.replace("ı", "i") + mark)
            bearer.spaced = bearer.spaced or glyph.spaced
        else:
            kept.append(glyph)
    return kept


def _bears(letter: Glyph, accent: Glyph, middle: float) -> bool:
    drop = accent.baseline - letter.baseline
    if accent.text == "," and drop < 0.1 * letter.size:  # only a lowered comma is the one of ș
        return False
    return letter.left < middle < letter.right - 0.02 * letter.size and abs(drop) < 0.4 * letter.size


def _runs(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    for glyph in glyphs:
        if run:
            last = run[-1]
            em = max(glyph.size, last.size, run[0].size)
            is_level = abs(glyph.baseline - last.baseline) < _SAME_BASELINE * em
            is_initial = len(run) == 1 and last.size > 2 * glyph.size  # a drop capital
            if is_initial or not (is_level and -1.5 * em < glyph.left - last.right < _COLUMN_GAP * em):
                yield run
                run = []
        run.append(glyph)
    if run:
        yield run


def _continues(line: Line, run: Line) -> bool:
    em = max(line.size, run.size)
    if em > 2 * min(line.size, run.size) or abs(line.baseline - run.baseline) > 0.5 * em:
        return False
    return -0.2 * em < run.left - line.right < _TOUCHING * em


def _set_spaces(line: Line) -> None:
    """Letters may be spaced out, so a space is a gap beyond the usual one."""
    gaps = [after.left - before.right for before, after in pairwise(line.glyphs)]
    usual = max(0.0, statistics.median_low(gaps or [0.0]))
    line.glyphs[0].spaced = False
    for gap, glyph in zip(gaps, line.glyphs[1:], strict=True):
        glyph.spaced = gap - usual > (0.04 if glyph.spaced else _WORD_SPACE) * line.size


def _lower_small_capitals(line: Line) -> None:
    level = [glyph for glyph in line.glyphs if glyph.text.isalpha() and not line.is_raised(glyph)]
    if all(glyph.text.isupper() for glyph in level if glyph.font == line.font):
        for glyph in level:
            if glyph.font == line.font and glyph.size < 0.88 * line.size:
                glyph.text, glyph.size = glyph.text.lower(), line.size
