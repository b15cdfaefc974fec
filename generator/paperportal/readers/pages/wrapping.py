"""Joins the lines that a mail program, an editor or a PDF broke at its margin."""

from __future__ import annotations

import re
from dataclasses import replace

from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.roles import text_role
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.vocabulary import FUNCTION_WORDS

_WIDTHS = range(50, 135)
_FULL_SHARE = 0.12  # in a list that was not wrapped, only the few longest lines are full
_OPENS_ITEM = re.compile(r"[-*•] |\[\d+\] |\d{1,4}[.)] |(?:Title|Authors?|Abstract|Keywords): ")
_OPEN_WORDS = FUNCTION_WORDS - {"it", "this", "you", "us", "them", "more", "less", "all", "not", "out", "up"}


def unwrappings(lines: list[Line], widths: list[int]) -> list[list[Line]]:
    """The lines as they may have been before they were wrapped: the likeliest way first.

    `widths` are the lines' lengths as they stood, indentation included. A line is full if the next word would
    not have fitted; whether it then goes on is left to the shapes, which try each way.
    """
    # An address that cannot be broken may stick out.
    margin = max(
        (width for line, width in zip(lines, widths, strict=True) if "://" not in line.text), default=0
    )
    if len(lines) < 3 or margin not in _WIDTHS:
        return [lines]
    joinable = [index for index in range(len(lines) - 1) if _may_go_on(lines[index], lines[index + 1])]
    full = {index for index in joinable if widths[index] + len(lines[index + 1].text.split()[0]) >= margin}
    # A PDF's letters differ in width, so there a line can be full well short of the longest.
    broken = {
        index
        for index in joinable
        if widths[index] > margin * 0.6 and _is_mid_phrase(lines[index].text, lines[index + 1].text)
    }
    sure = len(broken & full) >= max(1, len(full) * 0.15, len(lines) * 0.02)
    if not sure and len(full) < max(2, len(lines) * _FULL_SHARE):
        return [lines]
    ways = [_joined(lines, broken, full), _joined(lines, broken | full, set())]
    if len(ways[0]) == len(ways[1]):
        ways.pop()
    return ways if sure else [lines, *ways]


def _joined(lines: list[Line], surely: set[int], perhaps: set[int]) -> list[Line]:
    """Copies of the lines, each joined to the next where its index is in one of the sets."""
    runs = [[lines[0]]]
    for index, after in enumerate(lines[1:]):
        goes_on = index in surely
        if not goes_on and index in perhaps:
            follows = index + 2 < len(lines) and _may_go_on(after, lines[index + 2])
            before = _text(runs[-1][-12:])
            goes_on = not _starts_anew(before, after.text, lines[index + 2].text if follows else "")
        if goes_on:
            runs[-1].append(after)
        else:
            runs.append([after])
    return [replace(run[0], text=_text(run)) for run in runs]


def _text(run: list[Line]) -> str:
    """A hyphen at the margin stays, since "low-rank" cannot be told from "algo-rithm"."""
    return "".join(
        line.text + ("" if line.text.endswith("-") and line.text[-2:-1].isalpha() else " ") for line in run
    ).rstrip()


def _may_go_on(line: Line, after: Line) -> bool:
    apart = after.gap or after.heading or line.heading or line.row or after.row
    return not apart and not _OPENS_ITEM.match(after.text)


def _is_mid_phrase(before: str, after: str) -> bool:
    if before.endswith((",", "-")) or before.split()[-1] in _OPEN_WORDS:
        return True
    return after.split()[0].islower() and after[0].isalpha() and text_role(after) == "text"


def _starts_anew(before: str, after: str, next_after: str) -> bool:
    """A title that happens to fill its line is followed by a byline, and a full byline by a title."""
    if len(before) > 600:
        return before.endswith(".") and after.istitle()
    if text_role(after) in ("date", "slot", "venue", "heading"):
        return True
    before = re.sub(r"^\W?\d+[.)\]] ", "", before)
    names_after = looks_like_names(after)
    if end := _byline_end(before):
        return (
            end < len(before) - 1
            and " " in after[: _byline_end(after) or None]
            and (names_after > 0.8 or bool(_byline_end(after)))
        )
    if looks_like_names(before) > 0.6:
        whole = len(re.split(r",| and |;", before)[-1].split()) > 1
        return whole and names_after < 0.4 and not _byline_end(after) and not before.endswith(".")
    begun = (
        re.search(r"\w\w[.?](?: |$)|\(| [–-](?: |$)", before)
        and looks_like_names(before.rpartition(". ")[2]) > 0.25
    )
    if looks_like_names(re.split(r",| and |;", after)[0]) < 0.3:
        return False
    return (
        names_after > max(0.6, looks_like_names(next_after) - 0.15) and not begun and not before.endswith(".")
    )


def _byline_end(text: str) -> int:
    """Where a full stop or a colon closes the names that the text opens with; 0 if it does not."""
    end = re.search(r"(?<=\w\w)[.:](?: |$)", text)
    names = text[: end.start()] if end else ""
    if not end or (end[0][0] == ":" and " " not in names):
        return 0
    return len(names) if looks_like_names(names if " " in names else f"A. {names}") > 0.6 else 0
