"""Joins the lines that a mail program, an editor or a PDF broke at its margin."""

from __future__ import annotations

import re
from itertools import pairwise

from paperportal.readers.pages.line import Line
from paperportal.text.vocabulary import FUNCTION_WORDS

_WIDTHS = range(50, 135)
_FULL_SHARE = 0.12  # in a list that was not wrapped, only the few longest lines are full
_OPENS_ITEM = re.compile(r"[-*•] |\[\d+\] |\d{1,4}[.)] |(?:Title|Authors?|Abstract|Keywords): ")
_OPEN_WORDS = FUNCTION_WORDS - {"it", "this", "you", "us", "them", "more", "less", "all", "not", "out", "up"}
_SURELY_PROSE = 250  # characters


def unwrapped(lines: list[Line], source: list[str]) -> list[Line]:
    """Joins the lines that break in mid-phrase. Other full lines are marked, and left to the labeller.

    A line is full if the next word would not have fitted.
    """
    pairs = [(line, after) for line, after in pairwise(lines) if _may_go_on(line, after, len(source))]
    # An address that cannot be broken may stick out.
    margin = max((len(raw.rstrip()) for raw in source if "://" not in raw), default=0)
    if len(lines) < 3 or margin not in _WIDTHS:
        return lines
    full, broken = set(), set()
    for line, after in pairs:
        width = len(source[line.number - 1].rstrip())
        if width + len(after.text.split()[0]) >= margin:
            full.add(id(line))
        # A PDF's letters differ in width, so there a line can be full well short of the longest.
        widow = id(line) in full and " " not in after.text and after.text[:-1].isalpha()
        if widow or (width > margin * 0.6 and _is_mid_phrase(line.text, after.text)):
            broken.add(id(line))
    sure = len(broken & full) >= max(1, len(full) * 0.15, len(lines) * 0.02)
    if not sure and len(full) < max(2, len(lines) * _FULL_SHARE):
        return lines
    runs: list[list[Line]] = []
    for line in lines:
        line.full = id(line) in full
        last = runs[-1][-1] if runs else line
        if runs and ((sure and id(last) in broken) or (last.full and _is_paragraph(runs[-1]))):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [_joined(run) for run in runs]


def joint(before: str) -> str:
    """What a break at the margin stood for. A hyphen stays: "low-rank" cannot be told from "algo-rithm"."""
    return "" if before.endswith("-") and before[-2:-1].isalpha() else " "


def _joined(run: list[Line]) -> Line:
    first, *others = run
    pieces, length = [first.text], len(first.text)
    for line in others:
        pieces.append(joint(pieces[-1]) + line.text)
        length += len(pieces[-1])
        first.runs += tuple(
            (start + length - len(line.text), mark) for start, mark in line.runs if len(run) < 20
        )
        first.links += line.links
    if others:
        first.text = first.printed = "".join(pieces)
        first.full = others[-1].full
    return first


def _may_go_on(line: Line, after: Line, source_lines: int) -> bool:
    apart = after.gap or after.heading or line.heading or line.row or after.row or after.opens != ("newline",)
    return not apart and line.number <= source_lines and not _OPENS_ITEM.match(after.text)


def _is_mid_phrase(before: str, after: str) -> bool:
    if before.endswith((",", "-")) or before.split()[-1] in _OPEN_WORDS:
        return True
    return after.split()[0].rstrip(",.").isalpha() and after.split()[0].islower()


def _is_paragraph(run: list[Line]) -> bool:
    text = " ".join(line.text for line in run[-8:])
    tokens = text.split()
    return len(text) > _SURELY_PROSE and sum(map(str.islower, tokens)) > len(tokens) * 0.7
