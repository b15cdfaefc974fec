"""Finds cards by their shape alone: a heading with one byline under it, again and again."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise

from paperportal.readers.pages.bare import names_papers
from paperportal.readers.pages.credits import CREDIT
from paperportal.readers.pages.labeller.grammar import AUTHORS_FIRST, State
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import role_of
from paperportal.text.names.bylines import looks_like_names

_MANY = 3  # cards
_CARD = 8  # lines at most
_NAMES = 0.6  # the score of a byline
_TITLE_WORDS = 4  # the heading of a committee or a session is shorter
_NOT_A_TITLE = (*(state for state in State if state < State.TITLE_OPENS), *AUTHORS_FIRST)
_NOT_A_BYLINE = (State.OUTSIDE, State.PEOPLE, State.TITLE_OPENS, State.TITLE_GOES_ON, *AUTHORS_FIRST)


def denied_in_cards(lines: list[Line]) -> dict[int, tuple[State, ...]]:
    """What the first phrase of a card's heading, and of its byline, cannot be; by the index of the line.

    The labeller goes much by words, and so may overlook cards in a language that it has seldom met.
    """
    headings = [index for index, line in enumerate(lines) if line.heading]
    alike: defaultdict[tuple[str, ...], list[range]] = defaultdict(list)
    for start, stop in pairwise([*headings, len(lines)]):
        if role_of(lines[start]) == "text":
            alike[lines[start].path[-1:]].append(range(start, stop))
    denied: dict[int, tuple[State, ...]] = {}
    for spans in alike.values():
        cards = [span.start for span in spans if _is_card(lines[span.start : span.stop])]
        worded = sum(len(lines[card].text.split()) >= _TITLE_WORDS for card in cards)
        # A byline above the first heading shows that each belongs to the heading below it.
        regular = worded >= max(_MANY, len(spans) / 2) and not _is_byline(lines[max(0, cards[0] - 1)])
        regular = regular and any(map(names_papers, lines[: cards[0]]))
        for card in cards:
            if CREDIT.match(lines[card + 1].text):
                denied[card], denied[card + 1] = _NOT_A_TITLE, (*_NOT_A_BYLINE, State.DETAIL, State.VENUE)
            elif regular:
                denied[card], denied[card + 1] = _NOT_A_TITLE, _NOT_A_BYLINE
    return denied


def _is_card(lines: list[Line]) -> bool:
    if not 1 < len(lines) <= _CARD or looks_like_names(lines[0].text) > _NAMES:
        return False
    return _is_byline(lines[1]) and "hr" not in lines[1].opens and not any(map(_is_byline, lines[2:]))


def _is_byline(line: Line) -> bool:
    if line.label or role_of(line) != "text":
        return False
    return bool(CREDIT.match(line.text)) or looks_like_names(line.text) > _NAMES
