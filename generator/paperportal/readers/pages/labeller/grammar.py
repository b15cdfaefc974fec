"""The states that a phrase can be in, the orders in which an entry may pass through them, and decoding."""

from __future__ import annotations

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from paperportal.readers.pages.labeller.words import Floats

Flags = NDArray[np.bool_]


class State(IntEnum):
    OUTSIDE = 0  # headings, menus, and the time or number before an entry
    PROSE = 1
    PEOPLE = 2  # names without a title: a committee, or a citation that prints none
    VENUE = 3
    DETAIL = 4  # anything else after the title and the authors: pages, dates, links, editors
    # An entry that gives its title first.
    TITLE_OPENS = 5
    TITLE_GOES_ON = 6
    BEFORE_AUTHORS = 7
    AUTHORS_SECOND = 8
    AFFILIATION_SECOND = 9
    # An entry that gives its authors first.
    AUTHORS_FIRST = 10
    AFFILIATION_FIRST = 11
    BEFORE_TITLE = 12
    TITLE_SECOND = 13


TITLES = (State.TITLE_OPENS, State.TITLE_GOES_ON, State.TITLE_SECOND)
AUTHORS = (State.AUTHORS_FIRST, State.AUTHORS_SECOND)
AFFILIATIONS = (State.AFFILIATION_FIRST, State.AFFILIATION_SECOND)
TITLE_FIRST = tuple(state for state in State if State.TITLE_OPENS <= state <= State.AFFILIATION_SECOND)
AUTHORS_FIRST = tuple(state for state in State if state >= State.AUTHORS_FIRST)
IMPOSSIBLE = -30.0  # in log odds, like the next
_RESTART = -8.0

_ANYWHERE = (*(state for state in State if state <= State.TITLE_OPENS), State.AUTHORS_FIRST)
_IN_TITLE = (*_ANYWHERE, State.TITLE_GOES_ON, State.BEFORE_AUTHORS, State.AUTHORS_SECOND)
_IN_BYLINE = (*_ANYWHERE, State.AUTHORS_SECOND, State.AFFILIATION_SECOND)
_NEXT = {
    State.TITLE_OPENS: _IN_TITLE,
    State.TITLE_GOES_ON: _IN_TITLE,
    State.BEFORE_AUTHORS: (State.BEFORE_AUTHORS, State.AUTHORS_SECOND),
    State.AUTHORS_SECOND: _IN_BYLINE,
    State.AFFILIATION_SECOND: _IN_BYLINE,
    State.AUTHORS_FIRST: AUTHORS_FIRST,
    State.AFFILIATION_FIRST: AUTHORS_FIRST,
    State.BEFORE_TITLE: (State.BEFORE_TITLE, State.TITLE_SECOND),
    State.TITLE_SECOND: (*_ANYWHERE, State.TITLE_SECOND),
}
ALLOWED = np.array([[after in _NEXT.get(state, _ANYWHERE) for after in State] for state in State])
# Inside a line, an entry begins only after a number, a time or the like, and it lasts to the line's end.
_RESTARTS = np.array(
    [
        [
            after in (State.OUTSIDE, State.PEOPLE, State.TITLE_OPENS, State.AUTHORS_FIRST)
            and state not in (State.OUTSIDE, State.PEOPLE, State.AUTHORS_FIRST, State.AFFILIATION_FIRST)
            for after in State
        ]
        for state in State
    ]
)
_PRIOR = np.where(ALLOWED, np.stack([_RESTARTS * _RESTART, np.zeros(ALLOWED.shape)]), -np.inf)


def best_states(scores: Floats, transitions: Floats, breaks: Flags) -> list[State]:
    """The likeliest sequence (Viterbi), on a page that begins outside any entry and leaves none half done.

    `breaks` says which phrases open a line. `transitions` has one matrix for within lines and one for across.
    """
    steps = transitions + _PRIOR
    best, came_from = steps[1, State.OUTSIDE] + scores[0], []
    for row, opens in zip(scores[1:], breaks[1:].tolist(), strict=True):
        ways = best[:, None] + steps[int(opens)]
        came_from.append(ways.argmax(axis=0))
        best = ways.max(axis=0) + row
    path = [int((best + _PRIOR[1, :, State.OUTSIDE]).argmax())]
    for before in reversed(came_from):
        path.append(int(before[path[-1]]))
    return [State(state) for state in reversed(path)]


def marginals(scores: Floats, transitions: Floats, breaks: Flags) -> tuple[Floats, Floats]:
    """Each state's probability at each place, and each transition's expected count (forward-backward).

    `scores` has a row for each place, and in it a row for each of the sequences that are decoded together.
    """
    within, across = steps = np.exp(transitions + _PRIOR)
    opens = breaks[:, :, None]
    odds = np.exp(np.maximum(scores - scores.max(axis=2, keepdims=True), 2 * IMPOSSIBLE).astype(np.float64))
    forward, backward = odds.copy(), np.ones_like(odds)
    for place in range(1, len(odds)):
        before = forward[place - 1] / forward[place - 1].sum(axis=1, keepdims=True)
        forward[place] *= np.where(opens[place], before @ across, before @ within)
    for place in range(len(odds) - 1, 0, -1):
        after = backward[place] * odds[place]
        after /= after.sum(axis=1, keepdims=True)
        backward[place - 1] = np.where(opens[place], after @ across.T, after @ within.T)
    pairs = []
    for step, chosen in zip(steps, (~breaks[1:], breaks[1:]), strict=True):
        behind, ahead = forward[:-1][chosen], (backward * odds)[1:][chosen]
        pairs.append((behind / ((behind @ step) * ahead).sum(axis=1, keepdims=True)).T @ ahead * step)
    both = forward * backward
    return (both / both.sum(axis=2, keepdims=True)).astype(np.float32), np.array(pairs, np.float32)
