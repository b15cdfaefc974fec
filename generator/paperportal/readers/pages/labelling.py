"""Says which part of a record each line is, in a list with one author a line.

Any part but the title may be missing, and nothing need stand between two records. A line alone cannot say
whether "Deep Sets" is a title or an author, so the cheapest labelling of the whole file is taken (Viterbi).
"""

from __future__ import annotations

import math
import re
from enum import IntEnum
from itertools import pairwise

from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.paragraphs import (
    SHORT_ABSTRACT,
    is_paragraph,
    is_sentence,
    opens_part,
    runs_into,
)
from paperportal.readers.pages.roles import STATUS, names_score, role_of, title_score
from paperportal.text.folding import words
from paperportal.text.lexicon import ORGANISATION_WORDS, PARTICLES, VENUE_WORDS
from paperportal.text.names.scores import KNOWN_NAME
from paperportal.text.vocabulary import FUNCTION_WORDS, is_ordinary_word


class Part(IntEnum):
    BEFORE = 0  # menus above the list
    TITLE = 1
    AUTHOR = 2
    ABSTRACT = 3
    MORE = 4  # a further line of the abstract
    DATE = 5
    VENUE = 6
    LINK = 7
    AFTER = 8


_BODY = re.compile(
    r"\b(?:(?:Study|Working|Advisory|Expert) (?:Group|Party)|Consortium|Task Force) (?:o[fn]|for) "
)
_TITLE_SIGN = re.compile(r"[:$]|\?(?!\w)")  # inside a word, "?" is a letter that an encoding lost
_LONGEST_NAME = 5  # words
_ODD_AUTHOR = 3.0  # the most that a line in the form of a name costs as an author, whatever its words
_LIKELY = 3.5  # a cost below this speaks for a part
_OPEN_END = 1.5  # a title right after an author, where every record ends so
_NEVER = 1000.0
# The cost of going from the row's part to the column's. Each part that is skipped costs something.
_STEPS = (
    # BEFORE TITLE   AUTHOR  ABSTRACT MORE   DATE    VENUE   LINK    AFTER
    (0.0,    0.0,    _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER),
    (_NEVER, 4.0,    0.0,    1.5,    _NEVER, 2.5,    3.0,    3.5,    4.0),
    (_NEVER, 2.5,    0.0,    0.0,    _NEVER, 0.5,    2.0,    1.5,    2.5),
    (_NEVER, 1.0,    _NEVER, _NEVER, 0.5,    0.0,    1.0,    1.0,    1.0),
    (_NEVER, 1.0,    _NEVER, _NEVER, 0.0,    0.0,    1.0,    1.0,    1.0),
    (_NEVER, 1.0,    _NEVER, 3.0,    _NEVER, 6.0,    0.0,    0.5,    2.2),
    (_NEVER, 0.0,    _NEVER, 3.0,    _NEVER, 2.0,    6.0,    0.0,    0.0),
    (_NEVER, 0.0,    _NEVER, 3.0,    _NEVER, 3.0,    3.0,    0.0,    0.0),
    (_NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, 0.0),
)  # fmt: skip
SKIPPED = ("furniture", "heading", "field", "slot", "room", "number", "decision", "award")


def label(lines: list[Line], signs: bool) -> list[Part]:
    """`signs` says that the lines are surely an institute's page."""
    # Blank lines part the records, unless they part all lines.
    gaps = 0 < sum(line.gap for line in lines[1:]) < len(lines) / 2
    # Where few records have anything after their authors, its absence says nothing.
    bare = sum(role_of(line) not in ("text", "place") for line in lines) < len(lines) * 0.1
    costs = [_costs(line, gaps, bare, signs) for line in lines]
    if signs:
        _weigh_by_neighbours(lines, costs)
    if any(line.folded for line in lines):
        _weigh_by_folds(lines, costs)
    return _labelled(costs, signs)


def _costs(line: Line, gaps: bool, bare: bool, signs: bool) -> list[float]:
    """What it costs to take the line for each part."""
    role = "prose" if is_paragraph(line) or (line.folded and names_score(line) < 0.5) else role_of(line)
    costs = [0.5, *[_NEVER] * 7, 0.5]
    if role in ("prose", "date", "links"):
        costs[{"prose": Part.ABSTRACT, "date": Part.DATE, "links": Part.LINK}[role]] = 0.0
        costs[Part.TITLE] = 9.0 if len(line.text) < 300 and not line.folded else 30.0
        costs[Part.BEFORE] = costs[Part.AFTER] = 12.0 if line.folded else 3.0
        if role == "links" and signs:  # a user name may have a dot, and an abstract may end in an address
            costs[Part.ABSTRACT if "://" in line.text else Part.AUTHOR] = 1.5 if "://" in line.text else 5.0
    elif role == "venue":
        costs[Part.VENUE], costs[Part.TITLE] = 0.0, 12.0 if STATUS.search(line.text) else 4.0
        costs[Part.ABSTRACT] = 0.5 if is_sentence(line.text) else _NEVER
        costs[Part.BEFORE] = costs[Part.AFTER] = 3.0
    else:
        title, names, size = title_score(line), names_score(line), len(line.text.split())
        title = 1.0 if role in SKIPPED and size > 1 else title
        costs[Part.TITLE] = 4 * (1 - title) - (1.5 if bare and size > 1 else 0)
        costs[Part.AUTHOR] = (
            0.5
            if role == "place"
            else max(0.0, 3.5 - 6 * names) + (size > 4) * (size > 8 or title) * 4 * (1 - names)
        )
        if role == "text" and size > 1 and names < 0.12:  # a name may hold one everyday word, hardly two
            costs[Part.AUTHOR] += 2.0
        costs[Part.VENUE] = 2.5 + 2 * names + (size > 6)
        if line.text.endswith((".", "…")) and size > 3:
            costs[Part.ABSTRACT] = 1.0 + 4 * names
        elif size > 8 and sum(map(str.islower, line.text.split())) > size / 2:  # a sentence without its stop
            costs[Part.ABSTRACT] = 3.0
        costs[Part.BEFORE] = costs[Part.AFTER] = 0.5 + 2 * names + (4.5 * title if size > 3 else 0)
        if signs:
            _weigh_by_form(line, costs)
    costs[Part.MORE] = costs[Part.ABSTRACT]
    costs[Part.TITLE] += 6.0 * (signs and "://" in line.text and role == "text")
    if line.item or (gaps and line.gap) or line.heading:
        for part in range(Part.AUTHOR, Part.AFTER):
            # Authors may be bulleted, and an abstract may hold a list or a blank line.
            usual = (line.item and part == Part.AUTHOR) or (signs and part == Part.MORE and costs[part] < 1)
            costs[part] += 0.0 if usual else 2.5
        costs[Part.TITLE] -= 1.0
    elif gaps:
        costs[Part.TITLE] += 1.0
    return costs


def _weigh_by_form(line: Line, costs: list[float]) -> None:
    """On an institute's page every line is a part of a record, so its form says more than its words."""
    text, tokens, said = line.text, line.text.split(), words(line.text)
    names = names_score(line)
    plain = not _TITLE_SIGN.search(text) and all(t in PARTICLES or not t.islower() for t in tokens)
    collective = not ORGANISATION_WORDS.isdisjoint(said[-1:]) or said[:1] in (["consortium"], ["groupe"])
    everyday = sum(is_ordinary_word(word) and word not in FUNCTION_WORDS for word in said)
    if collective or _BODY.search(text) or (everyday < 2 and len(tokens) <= (_LONGEST_NAME if plain else 2)):
        costs[Part.AUTHOR] = min(costs[Part.AUTHOR], _ODD_AUTHOR)
    elif names < 0.1:
        costs[Part.AUTHOR] += 4.0
    if names > KNOWN_NAME:
        costs[Part.TITLE] += 2.0
        costs[Part.BEFORE] = costs[Part.AFTER] = 5.5
    if VENUE_WORDS.isdisjoint(said):
        costs[Part.VENUE] += min(4.0, 1.5 * max(0, len(tokens) - 3)) + 3.0 * text.islower()
    elif ":" not in text:
        costs[Part.VENUE] = min(costs[Part.VENUE], 2.0)
    if is_sentence(text) or (line.item and names < 0.3) or "://" in text:
        costs[Part.ABSTRACT] = 0.0
    elif opens_part(text) or tokens[0].islower() or text.endswith((".", ":", ",", ";")):
        costs[Part.ABSTRACT] = min(costs[Part.ABSTRACT], 0.5 + 6 * names * (not opens_part(text)))
    elif sum(map(str.islower, tokens)) * 2 > len(tokens) or not text[0].isalpha():
        costs[Part.ABSTRACT] = min(costs[Part.ABSTRACT], 3.0 + 4 * names)
    else:
        costs[Part.ABSTRACT] = min(costs[Part.ABSTRACT], 7.0 + 8 * names)


def _weigh_by_neighbours(lines: list[Line], costs: list[list[float]]) -> None:
    # A sentence may run over several lines.
    for line, after, own in zip(lines, lines[1:], costs, strict=False):
        if runs_into(line.text, after.text) and names_score(line) < 0.3 and names_score(after) < 0.3:
            own[Part.ABSTRACT] = own[Part.MORE] = 0.0
    # What stands between a date and a link is a venue, there and wherever else it stands.
    venues = {
        line.text
        for above, line, below in zip(lines, lines[1:], lines[2:], strict=False)
        if (role_of(above), role_of(below)) == ("date", "links")
    }
    for line, own in zip(lines, costs, strict=True):
        if line.text in venues and own[Part.VENUE] < _LIKELY:
            own[Part.VENUE] = 0.5


def _weigh_by_folds(lines: list[Line], costs: list[list[float]]) -> None:
    """A page that folds abstracts folds each once, near its start."""
    ahead = math.inf  # the letters from the start of a line to the next line that is folded
    for line, own in zip(reversed(lines), reversed(costs), strict=True):
        ahead = 0 if line.folded else ahead + len(line.text) if own[Part.MORE] < _LIKELY else math.inf
        if ahead > SHORT_ABSTRACT:
            own[Part.ABSTRACT] += _LIKELY
    lead = 0
    for line, own in zip(lines, costs, strict=True):
        if line.folded and not 0 < lead < SHORT_ABSTRACT:
            own[Part.MORE] += 6.0
        lead = lead + len(line.text) if own[Part.MORE] < _LIKELY or line.folded else 0


def _labelled(costs: list[list[float]], signs: bool) -> list[Part]:
    """The fewer of a file's records end with their authors, the dearer is a title right after an author."""
    steps = [list(row) for row in _STEPS]
    if not signs:
        return _cheapest(costs, steps)
    steps[Part.AUTHOR][Part.TITLE] = _OPEN_END + 3.0
    parts = _cheapest(costs, steps)
    ends = [before for before, part in pairwise([*parts, Part.TITLE]) if part == Part.TITLE and before]
    steps[Part.AUTHOR][Part.TITLE] = _OPEN_END - math.log((ends.count(Part.AUTHOR) + 0.1) / (len(ends) + 1))
    return _cheapest(costs, steps)


def _cheapest(costs: list[list[float]], steps: list[list[float]]) -> list[Part]:
    parts = range(len(Part))
    totals = [0.0, *[_NEVER * 1000] * (len(parts) - 1)]
    trail = []
    for line_costs in costs:
        best = [
            min((totals[before] + steps[before][part], before) for before in parts)
            if line_costs[part] < _NEVER
            else (float("inf"), 0)
            for part in parts
        ]
        totals = [total + cost for (total, _), cost in zip(best, line_costs, strict=True)]
        trail.append(bytes(before for _, before in best))
    part = min(parts, key=lambda last: totals[last] + (steps[last][Part.AFTER] if last else 0))
    path = []
    for step in reversed(trail):
        path.append(Part(part))
        part = step[part]
    return path[::-1]
