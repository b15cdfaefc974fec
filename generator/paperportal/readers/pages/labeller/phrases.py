"""Cuts lines into phrases, at every place where one field may end and the next begin."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paperportal.readers.pages.credits import CREDIT
from paperportal.readers.pages.line import Line

# Dashes that stand for the authors of the entry above. Without a sign after them, they may be a bullet.
_DITTO = re.compile(r"(?:[-–—―_]{2,}+|[―⸺⸻])(?=[,.:]| \(?\d{4}| and | & | ['\"‘“])|[—―]{3,}|[⸺⸻]")
_UNCUT = re.compile(r"(?:https?://|www\.|\b10\.\d{4,9}/)[^\s\])]*[\w/]|\$[^$]{1,100}+\$")
_GAP = re.compile(r"[^\w\u0300-\u036f\u0900-\u0dff]+")
_CUTTING = re.compile(
    r"[,;:?!()\[\]{}\"“”„«»「」『』《》（）【】|｜·⋅•∙；，、。：．—…*†‡]|\.\W|\s[^\s&+=<>]|[^\s&+=<>]\s|--"
)
_WORDS_APART = re.compile(
    r"(?<![^ (])(?:(?:19|20)\d\d[a-z]?|(?:by|with|With|par|por)(?= [^\Wa-z\d])|et al)(?= |$)|^[Bb]y(?= )"
)
# A title may follow "I. Noor" with nothing between them.
_FAMILY_NAME = re.compile(r"(?<![^\s.])[^\W\d_]\. ?([^\W\d_][\w-]++) (\w)[\w-]*+ \w++ \w")
_AFTER_INITIAL = re.compile(r"(?<!\w)[^\W\d_]\.[ -]{0,2}[^\W\d_]\.")
_PROSE_AFTER = 450  # characters of a line; what follows is one phrase, if it is running text


@dataclass(slots=True)
class Phrase:
    line: int  # the index of its line
    start: int
    end: int
    text: str
    before: str  # the spaces and punctuation on either side
    after: str
    mark: str  # its inline markup
    run: int  # the same for the phrases of one stretch of markup in a line

    @property
    def is_ditto(self) -> bool:
        return self.start == 0 and _DITTO.match(f"{self.text}.") is not None


def cut_phrases(lines: list[Line]) -> list[Phrase]:
    return [phrase for index, line in enumerate(lines) for phrase in _of_line(index, line)]


def _of_line(index: int, line: Line) -> Iterator[Phrase]:
    text = line.text
    shift = line.printed.find(text) if line.runs else -1
    runs = [(start - shift, mark) for start, mark in line.runs] if shift >= 0 else [(0, "")]
    starts = [start for start, _ in runs]
    gaps = _gaps(text, starts)
    for (gap_start, start), (end, gap_end) in pairwise(gaps):
        if start < end:
            run = max(0, bisect_right(starts, start) - 1)
            yield Phrase(
                index,
                start,
                end,
                text[start:end],
                text[gap_start:start],
                text[end:gap_end],
                runs[run][1],
                run,
            )


def _gaps(text: str, changes: list[int]) -> list[tuple[int, int]]:
    """Where the line is cut: the stretches between phrases, with one at either end."""
    masked = _UNCUT.sub(lambda found: "x" * len(found[0]), text)
    if ditto := _DITTO.match(text):
        masked, changes = "x" * ditto.end() + masked[ditto.end() :], [*changes, ditto.end()]
    limit = _PROSE_AFTER if _is_running_text(text[_PROSE_AFTER // 2 :]) else len(text)
    apart = [edge for found in _WORDS_APART.finditer(masked, 0, limit) for edge in found.span()]
    for credit in CREDIT.finditer(masked, 0, limit):
        apart += credit.span()
        masked = masked[: credit.start()] + "x" * len(credit[0]) + masked[credit.end() :]
    apart += [
        edge for found in _UNCUT.finditer(text, 0, limit) if found[0][0] != "$" for edge in found.span()
    ]
    if text[1:2] == ".":
        apart += [found.end(1) for found in _FAMILY_NAME.finditer(masked, 0, limit) if found[2].isupper()]
    apart += [at - len("in ") for at in changes if text.endswith(" in ", 0, at)]
    edges = sorted({*changes, *apart, len(text) + 1})
    gaps = {(0, 0), (len(text), len(text))}
    for found in _GAP.finditer(masked, 0, limit):
        start, end = found.span()
        at_edge = edges[bisect_right(edges, start - 1)] <= end
        if start == 0 or end == len(text) or (at_edge and found[0] != "-") or _cuts(masked, found):
            gaps.add((start, end))
    # Two elements may touch with only a stylesheet's room between them.
    gaps.update(
        (at, at)
        for at in changes
        if 2 < at < min(limit, len(text) - 2)
        and masked[at - 2 : at + 2].isalnum()
        and not masked[at].islower()
    )
    return sorted(gaps)


def _cuts(text: str, gap: re.Match[str]) -> bool:
    start, end = gap.span()
    if gap[0] in (" ", "-"):
        return False
    if gap[0][0] == "." and _AFTER_INITIAL.match(text, start - 1):
        return False
    if gap[0] in (".", ".-"):  # "Noor.Title" is cut; "J.Noor" and "2.5" are not
        return text[max(0, start - 3) : start].islower() and text[end].isupper()
    if gap[0] in (":", ",") and text[start - 1].isdigit() and text[end].isdigit():
        return False
    return _CUTTING.search(gap[0]) is not None or (gap[0] == "–" and text[end].isupper())


def _is_running_text(text: str) -> bool:
    if len(text) < _PROSE_AFTER:
        return False
    tokens = text[:2000].split()
    return sum(map(str.islower, tokens)) > len(tokens) * 0.6
