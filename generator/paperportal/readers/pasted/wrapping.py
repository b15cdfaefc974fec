"""Joins the lines that a mail program, an editor or a PDF broke at its margin."""

from __future__ import annotations

import re

from paperportal.readers.pasted.lines import Line
from paperportal.readers.pasted.roles import text_role
from paperportal.text.bylines import looks_like_names
from paperportal.text.vocabulary import FUNCTION_WORDS

_WIDTHS = range(50, 135)
_OPENS_ITEM = re.compile(r"[-*•] |\[\d+\] |\d{1,4}[.)] |(?:Title|Authors?|Abstract|Keywords): ")
_OPEN_WORDS = FUNCTION_WORDS - {"it", "this", "you", "us", "them", "more", "less", "all", "not", "out", "up"}


def unwrap(lines: list[Line], widths: list[int]) -> list[Line]:
    """`widths` are the lines' lengths as they stood, indentation included."""
    if len(lines) < 3:
        return lines
    # An address that cannot be broken may stick out.
    margin = max(
        (width for line, width in zip(lines, widths, strict=True) if "://" not in line.text), default=0
    )
    if margin not in _WIDTHS:
        return lines
    room = [
        margin - width - len(after.text.split()[0]) for width, after in zip(widths, lines[1:], strict=False)
    ]
    joinable = [_may_go_on(line, after) for line, after in zip(lines, lines[1:], strict=False)]
    full = [index for index, left in enumerate(room) if left <= 0 and joinable[index]]
    broken = sum(_is_mid_phrase(lines[index].text, lines[index + 1].text) for index in full)
    if broken < max(1, len(full) * 0.15, len(lines) * 0.02):
        return lines
    joined = [lines[0]]
    for index, after in enumerate(lines[1:]):
        before = lines[index].text
        beyond = lines[index + 2].text if index + 2 < len(lines) and joinable[index + 1] else ""
        # A PDF's letters differ in width, so there a line can be full well short of the longest.
        goes_on = _is_mid_phrase(before, after.text) and widths[index] > margin * 0.6
        if joinable[index] and (
            goes_on or (room[index] <= 0 and not _starts_anew(joined[-1].text, after.text, beyond))
        ):
            _append(joined[-1], after)
        else:
            joined.append(after)
    return joined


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


def _append(line: Line, after: Line) -> None:
    space = "" if line.text.endswith("-") and line.text[-2:-1].isalpha() else " "
    if line.markdown or after.markdown:
        line.markdown = (line.markdown or line.text) + space + (after.markdown or after.text)
    line.text += space + after.text
    line.marked += after.marked
    line.links += after.links
