"""Whether a page gives titles or authors first, where that is known better than the network knows it."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

import numpy as np

from paperportal.readers.pages.labeller.grammar import (
    AUTHORS,
    AUTHORS_FIRST,
    TITLE_FIRST,
    TITLES,
    State,
)
from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.labeller.words import Floats
from paperportal.readers.pages.line import Line

_MAJORITY = 2  # times as many entries in one order as in the other
_WITHOUT_TITLE = -3.0  # log odds that a byline belongs to no entry
# The same part of an entry, where the title is first and where the authors are.
_COUNTERPARTS = (
    (State.TITLE_OPENS, State.TITLE_SECOND),
    (State.TITLE_GOES_ON, State.TITLE_SECOND),
    (State.AUTHORS_SECOND, State.AUTHORS_FIRST),
    (State.AFFILIATION_SECOND, State.AFFILIATION_FIRST),
)


def outvoted(states: list[State]) -> tuple[State, ...]:
    """The states of the order of title and authors that few of the page's entries have, if there is one."""
    runs = Counter(state for state, _ in groupby(states))
    title_first, authors_first = runs[State.AUTHORS_SECOND], runs[State.TITLE_SECOND]
    if authors_first > _MAJORITY * (title_first + 1):
        return TITLE_FIRST
    return AUTHORS_FIRST if title_first > _MAJORITY * (authors_first + 1) else ()


def is_out_of_step(scores: Floats, lines: list[Line], phrases: list[Phrase]) -> bool:
    """Whether lines were taken for authors first, though they run "title, authors, …, title, authors".

    Each title would then get the authors of the one above.
    """
    best = [State(state) for state in scores.argmax(axis=1).tolist()]
    if best.count(State.TITLE_SECOND) <= best.count(State.TITLE_OPENS):
        return False
    said = [(phrase.line, state) for phrase, state in zip(phrases, best, strict=True)]
    titled = {line for line, state in said if state in TITLES}
    signed = {line for line, state in said if state in AUTHORS}
    if titled & signed:
        return False
    # A line that is set like no other title is a heading or a banner.
    blocks = Counter(lines[line].path[-1:] for line in titled)
    titled = {line for line in titled if blocks[lines[line].path[-1:]] > 1}
    return bool(titled and signed) and min(signed) == min(titled) + 1 and max(signed) > max(titled)


def impose_order(scores: Floats, title_first: bool) -> None:
    """A title or a byline in the other order is still a title or a byline."""
    for pair in _COUNTERPARTS:
        kept, other = pair if title_first else pair[::-1]
        scores[:, kept] = np.maximum(scores[:, kept], scores[:, other])
    byline = scores[:, State.AUTHORS_FIRST if title_first else State.AUTHORS_SECOND]
    scores[:, State.PEOPLE] = np.maximum(scores[:, State.PEOPLE], byline + _WITHOUT_TITLE)
    scores[:, list(AUTHORS_FIRST if title_first else TITLE_FIRST)] = scores.min(axis=1, keepdims=True)
