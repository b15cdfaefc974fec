"""A small network that scores each phrase for each state, from its own features and those of its peers.

In each layer a phrase hears the mean of some groups of phrases: its neighbours, its line, the lines above and
below, and its siblings, which are the phrases that the page sets in the same way. That is how the entries of
a list vote on where the title stands, and outvote the odd one.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from paperportal.readers.pages.labeller.features import GROUPS, Integers
from paperportal.readers.pages.labeller.words import Floats

Sparse = Any  # scipy has no types of its own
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
        count = len(groups)
        self.members = {name: groups[:, column] for column, name in enumerate(GROUPS)}
        self.means: dict[str, Sparse] = {}
        for name, members in self.members.items():
            sizes = np.bincount(members).astype(np.float32)
            # Rows of nothing are added for the groups before the first and after the last.
            shape = (len(sizes) + 2, count)
            self.means[name] = sparse.csr_array(
                (1 / sizes[members], (members, np.arange(count))), shape=shape
            )

    @property
    def breaks(self) -> NDArray[np.bool_]:
        """Which phrases open a line."""
        return np.not_equal(np.diff(self.members["line"], prepend=-1), 0)

    def heard(self, values: Floats, views: tuple[View, ...]) -> Floats:
        """Each phrase's own values, and beside them those of each view."""
        means = {name: self.means[name] @ values for name in {name for name, _ in views}}
        return np.hstack([values, *(means[name][self.members[name] + step] for name, step in views)])


def activations(features: Sparse, measures: Floats, peers: Peers, weights: Weights) -> list[Floats]:
    """What each layer gives, the scores last."""
    values = [np.maximum(features @ weights["features"] + measures @ weights["measures"], 0)]
    for number, views in enumerate(LAYERS):
        change = peers.heard(values[-1], views) @ weights[f"layer{number}"] + weights[f"bias{number}"]
        values.append(values[-1] + np.maximum(change, 0))
    return [*values, values[-1] @ weights["scores"]]


def feature_matrix(names: list[list[str]], vocabulary: Mapping[str, int]) -> Sparse:
    rows = [[vocabulary[name] for name in each if name in vocabulary] for each in names]
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(vocabulary))
    )
