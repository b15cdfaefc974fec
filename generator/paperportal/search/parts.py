"""Divides the occurrences by the first letters of their terms, so that a rebuild inverts only a few parts."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

import numpy as np
import orjson

from paperportal.search.acronyms import Meaning
from paperportal.search.sparse import Sparse, Whole

Value = TypeVar("Value")

FEWEST_TO_DIVIDE = 500  # papers. No shard spans two parts, which would give a small site needless files.
_PLACE_BITS = 16


@dataclass(frozen=True, slots=True)
class Postings:
    """A row for each term, with an entry for each occurrence in column `field × documents + row`."""

    terms: list[str]  # in the order in which JavaScript compares strings
    occurrences: Sparse  # the values are places in the text
    documents: int
    families: Mapping[str, tuple[str, ...]]
    acronyms: Mapping[str, Meaning]


class Portion(NamedTuple):
    """What some fields add to one part. One number holds an occurrence's term, column and place."""

    terms: str  # a line each
    keys: Whole


@dataclass(frozen=True, slots=True)
class Part:
    """The terms from `start` up to the next part's."""

    start: str
    portions: list[Portion]
    documents: int
    shift: int  # the bits of a key below its term
    families: Mapping[str, tuple[str, ...]]
    acronyms: Mapping[str, Meaning]

    def digest(self) -> str:
        terms = [(one.terms, len(one.keys)) for one in self.portions]
        digest = hashlib.sha256(orjson.dumps((terms, self.documents, self.families, self.acronyms)))
        for one in self.portions:
            digest.update(one.keys.data)
        return digest.hexdigest()

    def postings(self) -> Postings:
        lists = [one.terms.split("\n") for one in self.portions]
        # Lists that are in order already stay so, which makes the sort quick.
        terms = sorted(dict.fromkeys(chain(*lists, self.acronyms)))
        if re.search("[^\0-\uffff]", "".join(terms)):  # JavaScript compares UTF-16 code units
            terms.sort(key=lambda term: term.encode("utf-16-be"))
        number, below = dict(zip(terms, range(len(terms)), strict=True)), (1 << self.shift) - 1
        renumbered = [np.zeros(0, np.int64)]
        for own, (_, keys) in zip(lists, self.portions, strict=True):
            numbers = np.fromiter(map(number.__getitem__, own), np.int64, len(own)) << self.shift
            renumbered.append(numbers.take(keys >> self.shift) | keys & below)
        keys = np.concatenate(renumbered)
        keys.sort()
        starts = keys.searchsorted(np.arange(len(terms) + 1) << self.shift)
        occurrences = Sparse(starts, ((keys & below) >> _PLACE_BITS).astype(np.int32), keys.astype(np.uint16))
        return Postings(terms, occurrences, self.documents, self.families, self.acronyms)


class Divider:
    """For an index with so many papers, rows and fields."""

    def __init__(self, papers: int, documents: int, fields: int) -> None:
        self._starts = ["", *(ascii_lowercase if papers >= FEWEST_TO_DIVIDE else "")]
        self._documents, self._shift = documents, (documents * fields).bit_length() + _PLACE_BITS

    def portions(self, terms: list[str], runs: Iterable[tuple[int, Sparse]]) -> list[Portion]:
        """One for each part. A run is some documents × `terms`, after the column of the first."""
        parts = self._parts_of(terms)
        order = parts.argsort(kind="stable")
        rank, packed = order.argsort() << self._shift, bytearray()
        for column, run in runs:
            packed += (rank.take(run.columns) | (run.rows + column) << _PLACE_BITS | run.values).data
        keys = np.frombuffer(packed, np.int64)
        keys.sort()
        firsts = parts[order].searchsorted(np.arange(len(self._starts) + 1))
        spans = pairwise(keys.searchsorted(firsts << self._shift))
        portions = []
        for (first, stop), (start, end) in zip(pairwise(firsts), spans, strict=True):
            keys[start:end] -= first << self._shift
            own = "\n".join(map(terms.__getitem__, order[first:stop].tolist()))
            portions.append(Portion(own, keys[start:end]))
        return portions

    def parts(
        self,
        portions: Sequence[list[Portion]],
        families: Mapping[str, tuple[str, ...]],
        acronyms: Mapping[str, Meaning],
    ) -> list[Part]:
        """There is always a first."""
        rows = zip(self._starts, self._divided(families), self._divided(acronyms), *portions, strict=True)
        parts = (
            Part(start, [one for one in own if one.terms], self._documents, self._shift, kin, meanings)
            for start, kin, meanings, *own in rows
        )
        return [part for part in parts if part.portions or part.acronyms or not part.start]

    def _divided(self, by_term: Mapping[str, Value]) -> list[dict[str, Value]]:
        divided: list[dict[str, Value]] = [{} for _ in self._starts]
        for part, (term, value) in zip(self._parts_of([*by_term]).tolist(), by_term.items(), strict=True):
            divided[part][term] = value
        return divided

    def _parts_of(self, terms: list[str]) -> Whole:
        return np.array(self._starts).searchsorted(np.array(terms, dtype="U1"), "right") - 1
