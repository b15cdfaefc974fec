"""Runs the trained labeller on a page. `python -m training` makes its weights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from paperportal.readers.pages.labeller.features import describe
from paperportal.readers.pages.labeller.grammar import IMPOSSIBLE, State, best_states, marginals
from paperportal.readers.pages.labeller.network import Peers, Weights, activations, feature_matrix
from paperportal.readers.pages.labeller.phrases import Phrase, cut_phrases
from paperportal.readers.pages.labeller.words import Floats
from paperportal.readers.pages.line import Line

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
WORD_STEP = 1 / 32  # the words' weights are stored as multiples of this


@dataclass(frozen=True, slots=True)
class Labelled:
    phrases: list[Phrase]
    states: list[State]
    chances: Floats  # for each phrase, the probability of each state


def label_page(lines: list[Line], ruled_out: Callable[[Phrase], tuple[State, ...]]) -> Labelled:
    """`ruled_out` gives the states that the page's own labels or the owner's hints deny a phrase."""
    phrases = cut_phrases(lines)
    if not phrases:
        return Labelled([], [], np.zeros((0, len(State)), np.float32))
    weights, vocabulary = _trained()
    page = describe(lines, phrases, weights["words"])
    scores = activations(feature_matrix(page.names, vocabulary), page.measures, Peers(page.groups), weights)[-1]
    for row, phrase in zip(scores, phrases, strict=True):
        if states := ruled_out(phrase):
            row[list(states)] = row.min() + IMPOSSIBLE
    chances = marginals(scores[:, None], weights["transitions"])[0][:, 0]
    return Labelled(phrases, best_states(scores, weights["transitions"]), chances)


@cache
def _trained() -> tuple[Weights, dict[str, int]]:
    with np.load(WEIGHTS_FILE) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored.files if name != "vocabulary"}
        names = stored["vocabulary"].tobytes().decode().split("\n")
    weights["words"] *= WORD_STEP
    return weights, {name: row for row, name in enumerate(names)}
