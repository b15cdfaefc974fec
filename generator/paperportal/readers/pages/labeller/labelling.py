"""Runs the trained labeller on a page. `python -m training` makes its weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

import numpy as np

from paperportal.readers.pages.labeller.features import describe
from paperportal.readers.pages.labeller.grammar import (
    AFFILIATIONS,
    AUTHORS,
    IMPOSSIBLE,
    TITLES,
    State,
    best_states,
    marginals,
)
from paperportal.readers.pages.labeller.network import Peers, Weights, activations, feature_rows, feature_sums
from paperportal.readers.pages.labeller.order import impose_order, is_out_of_step, outvoted
from paperportal.readers.pages.labeller.phrases import Phrase, cut_phrases
from paperportal.readers.pages.labeller.words import Floats
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import role_of, title_score
from paperportal.text.folding import words
from paperportal.text.lexicon import TEAM_WORDS, VENUE_WORDS
from paperportal.text.names.parsing import is_organisation
from paperportal.text.names.scores import person_score

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WORD_STEP = 1 / 32  # the words' weights are stored as multiples of this
_AGAINST_THE_PAGE = -1.0  # log odds for each phrase; a section that is plainly in the other order keeps it
_PLACES_SHARE = 0.1  # of the lines of a page that prints affiliations
_PLAIN_TITLE = 0.6  # the score of its wording
# Inside a list, a line of words that no rule explains is more likely an entry's than a stray.
_STRAYS = [State.OUTSIDE, State.PEOPLE]
_STRAY = -3.0
_STRAY_IN_A_KNOWN_LIST = -8.0
_SMALL_WORD = 4  # letters
_LINES_OF_AN_ENTRY = 2  # so far below the last entry, the list may go on


@dataclass(frozen=True, slots=True)
class Labelled:
    phrases: list[Phrase]
    states: list[State]
    chances: Floats  # for each phrase, the probability of each state


@dataclass(frozen=True, slots=True)
class _Model:
    networks: list[Weights]  # trained from different starts, they seldom make the same slip
    transitions: Floats  # the mean of theirs
    words: Floats
    vocabulary: dict[str, int]  # each feature's row in a network's weights


def label_page(
    lines: list[Line],
    ruled_out: Callable[[Phrase], tuple[State, ...]],
    is_regular: bool = False,
    order: str | None = None,
) -> Labelled:
    """`ruled_out` gives the states that the page's own labels or the owner's hints deny a phrase.

    `is_regular` says that entries hold no free remarks, as on an institute's page.
    `order` is the owner's hint.
    """
    phrases = cut_phrases(lines)
    if not phrases:
        return Labelled([], [], np.zeros((0, len(State)), np.float32))
    model = _trained()
    page = describe(lines, phrases, model.words)
    peers, rows = Peers(page.groups), feature_rows(page.names, model.vocabulary)
    scores = np.mean(
        [activations(feature_sums(rows, one), page.measures, peers, one)[-1] for one in model.networks],
        axis=0,
    )
    if order in ("title, authors", "authors, title") or is_out_of_step(scores, lines, phrases):
        impose_order(scores, title_first=order != "authors, title")
    for row, phrase in zip(scores, phrases, strict=True):
        if denied := ruled_out(phrase):
            row[list(denied)] = row.min() + IMPOSSIBLE
    if is_regular and sum(role_of(line) == "place" for line in lines) < len(lines) * _PLACES_SHARE:
        scores[:, list(AFFILIATIONS)] += IMPOSSIBLE  # the odd institution among authors is an author
    states = best_states(scores, model.transitions, peers.breaks)
    scores[:, list(outvoted(states))] += _AGAINST_THE_PAGE
    _hear_repeats(scores, phrases, states)
    inside = _extent(lines, phrases, states)
    for row, phrase in zip(scores, phrases, strict=True):
        line = lines[phrase.line]
        if is_regular and _is_plainly_an_author(line):
            row[State.AUTHORS_SECOND] -= _STRAY_IN_A_KNOWN_LIST
        if (phrase.line in inside or line.time) and _may_be_of_an_entry(line, phrase):
            plain_title = (
                not line.path and len(phrase.text) * 2 > len(line.text) and title_score(line) > _PLAIN_TITLE
            )
            row[_STRAYS] += (
                _STRAY_IN_A_KNOWN_LIST
                if is_regular or plain_title or (line.item and not line.path)
                else _STRAY
            )
            headline = is_regular and line.text.istitle() and line.text.count(" ") > 3
            if plain_title and (line.item or headline) and not line.text.endswith("."):
                row[State.TITLE_OPENS] -= _STRAY * (phrase.start == 0)
                row[[State.PROSE, State.DETAIL]] += _STRAY
            if is_regular and phrase.start == 0 and not lines[phrase.line - 1].full:
                row[State.TITLE_GOES_ON] += _STRAY_IN_A_KNOWN_LIST
                if plain_title and line.text.count(" ") > 2 and not is_organisation(line.text):
                    row[State.AUTHORS_SECOND] += 2 * _STRAY
            if is_regular:
                row[State.DETAIL] += _STRAY_IN_A_KNOWN_LIST
                row[State.VENUE] += _STRAY * (1 + plain_title) * VENUE_WORDS.isdisjoint(words(line.text))
    states = best_states(scores, model.transitions, peers.breaks)
    chances = marginals(scores[:, None], model.transitions, peers.breaks[:, None])[0][:, 0]
    return Labelled(phrases, states, chances)


def _hear_repeats(scores: Floats, phrases: list[Phrase], states: list[State]) -> None:
    """A name or a venue that comes back on the page is likely to be in each place what it is in the others.

    Each part of an entry gains the log of the number of other places that vote for it, plus one.
    """
    parts = [(state in TITLES) + 2 * (state in AUTHORS) for state in State]
    votes: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    inside = [at for at, state in enumerate(states) if state >= State.VENUE and _is_telling(phrases[at].text)]
    for at in inside:
        votes[phrases[at].text][parts[states[at]]] += 1
    counts = np.array([votes[phrases[at].text] for at in inside], int).reshape(-1, 3)
    counts[np.arange(len(inside)), [parts[states[at]] for at in inside]] -= 1
    scores[inside] += np.log1p(counts[:, parts])


def _is_telling(text: str) -> bool:
    """Initials, numbers and small words stand in any field."""
    return sum(map(str.isalpha, text[:20])) > _SMALL_WORD or text[0] > "\u2e7f"


def _extent(lines: list[Line], phrases: list[Phrase], states: list[State]) -> range:
    used = [phrase.line for phrase, state in zip(phrases, states, strict=True) if state >= State.VENUE]
    if not used:
        return range(0)
    below = takewhile(lambda line: role_of(line) == "text", lines[used[-1] + 1 :][:_LINES_OF_AN_ENTRY])
    return range(used[0], used[-1] + 1 + len(list(below)))


def _is_plainly_an_author(line: Line) -> bool:
    """A team, a name that opens with an initial, or one in lower case."""
    said = words(line.text) if len(line.text) < 50 else []
    return (
        1 < len(said) < 5
        and (
            line.text[1] == "."
            or said[-1] in TEAM_WORDS
            or (line.text.islower() and person_score(line.text) > 0.5)
        )
        and role_of(line) == "text"
    )


def _may_be_of_an_entry(line: Line, phrase: Phrase) -> bool:
    return role_of(line) == "text" and " " in phrase.text and not line.heading


@cache
def _trained() -> _Model:
    with np.load(WEIGHTS_FILE) as stored:
        arrays = {name: stored[name].astype(np.float32) for name in stored.files if name != "vocabulary"}
        names = stored["vocabulary"].tobytes().decode().split("\n")
    word_weights = arrays.pop("words") * WORD_STEP
    # Each of the other arrays holds one matrix for each network.
    networks: list[Weights] = [
        dict(zip(arrays, own, strict=True)) for own in zip(*arrays.values(), strict=True)
    ]
    vocabulary = {name: row for row, name in enumerate(names)}
    return _Model(networks, arrays["transitions"].mean(axis=0), word_weights, vocabulary)
