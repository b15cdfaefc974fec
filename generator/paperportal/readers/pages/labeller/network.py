"""A small network that scores each phrase for each state, from its own features and those of its peers.

In each layer a phrase hears the mean of some groups of phrases: its neighbours, its line, the lines above and
below, and its siblings, which are the phrases that the page sets in the same way. That is how the entries of
a list vote on where the title stands, and outvote the odd one.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from paperportal.readers.pages.labeller.features import GROUPS, Integers
from paperportal.readers.pages.labeller.words import Floats

View = tuple[str, int]  # one of `GROUPS`, and how many groups further on
Weights = Mapping[str, Floats]

_NEAR = (("phrase", -1), ("phrase", 1))
_LINES = (("line", -1), ("line", 0), ("line", 1))
_SIBLINGS = (("markup", 0), ("slot", 0), ("punctuation", 0))
LAYERS: tuple[tuple[View, ...], ...] = (
    (*_NEAR, ("run", 0)),
    (("phrase", -2), ("phrase", 2), *_LINES),
    (*_NEAR, *_SIBLINGS),
    (*_NEAR, ("line", -2), *_LINES, ("line", 2), ("run", 0)),
    _SIBLINGS,
)


class Peers:
    """Averages values over the groups that phrases hear from."""

    def __init__(self, groups: Integers) -> None:
        self.members = {name: groups[:, column] for column, name in enumerate(GROUPS)}

    def means(self, name: str, values: Floats) -> Floats:
        """A row for each group, and two rows of nothing for those before the first and after the last."""
        members, width = self.members[name], values.shape[1]
        sizes = np.pad(np.bincount(members), (0, 2), constant_values=1)
        cells = members[:, None] * width + np.arange(width)
        sums = np.bincount(cells.ravel(), values.ravel(), len(sizes) * width).reshape(-1, width)
        return (sums / sizes[:, None]).astype(np.float32)

    @property
    def breaks(self) -> NDArray[np.bool_]:
        """Which phrases open a line."""
        return np.not_equal(np.diff(self.members["line"], prepend=-1), 0)

    def heard(self, values: Floats, views: tuple[View, ...]) -> Floats:
        """Each phrase's own values, and beside them those of each view."""
        means = {name: self.means(name, values) for name in {name for name, _ in views}}
        return np.hstack([values, *(means[name][self.members[name] + step] for name, step in views)])


def activations(features: Floats, measures: Floats, peers: Peers, weights: Weights) -> list[Floats]:
    """What each layer gives, the scores last. `features` are as `feature_sums` gives them."""
    values = [np.maximum(features + measures @ weights["measures"], 0)]
    for number, views in enumerate(LAYERS):
        change = peers.heard(values[-1], views) @ weights[f"layer{number}"] + weights[f"bias{number}"]
        values.append(values[-1] + np.maximum(change, 0))
    return [*values, values[-1] @ weights["scores"]]


def feature_rows(names: list[list[str]], vocabulary: Mapping[str, int]) -> list[list[int]]:
    return [[vocabulary[name] for name in each if name in vocabulary] for each in names]


def feature_sums(rows: list[list[int]], weights: Weights) -> Floats:
    """For each phrase, the sum of the weights of its features."""
    return np.array([weights["features"].take(row, axis=0).sum(axis=0) for row in rows])
