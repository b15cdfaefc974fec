"""Rows of differing lengths in three flat arrays. With this, the analysis needs NumPy and not SciPy."""

from __future__ import annotations

import itertools
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Whole = NDArray[Any]  # whole numbers, of the smallest type that holds them

# Work on about so many entries at a time stays in the processor's cache, and bounds the memory.
BLOCK_ENTRIES = 1 << 16


@dataclass(frozen=True, slots=True)
class Sparse:
    """Row `n` has the entries from `starts[n]` up to `starts[n + 1]`. A column may repeat in a row."""

    starts: Whole
    columns: Whole
    values: Whole

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Whole:
        return self.starts[1:] - self.starts[:-1]

    @property
    def rows(self) -> Whole:
        """The row of each entry."""
        return np.arange(len(self)).repeat(self.lengths)

    def take(self, rows: Whole) -> Sparse:
        firsts = self.starts.take(rows)
        lengths = self.starts[1:].take(rows) - firsts
        starts = running_total(lengths)
        entries = (firsts - starts[:-1]).repeat(lengths)
        entries += np.arange(len(entries))
        return Sparse(starts, self.columns.take(entries), self.values.take(entries))

    def span(self, first: int, stop: int) -> Sparse:
        """These rows, without a copy of their entries."""
        starts = self.starts[first : stop + 1]
        entries = slice(starts[0], starts[-1])
        return Sparse(starts - starts[0], self.columns[entries], self.values[entries])

    def blocks(self) -> Iterator[tuple[int, Sparse]]:
        """All rows in parts of about `BLOCK_ENTRIES`, each after the number of its first row."""
        firsts = self.starts[:-1].searchsorted(np.arange(0, self.starts[-1], BLOCK_ENTRIES))
        for first, stop in itertools.pairwise(sorted({0, *firsts.tolist(), len(self)})):
            yield first, self.span(first, stop)

    def where(self, kept: NDArray[np.bool_]) -> Sparse:
        """The same rows with only some of the entries."""
        entries = np.flatnonzero(kept)
        return Sparse(entries.searchsorted(self.starts), self.columns[entries], self.values[entries])

    def through(self, other: Sparse) -> Sparse:
        """Each entry replaced by the entries of the row of `other` that its column names."""
        taken = other.take(self.columns)
        return Sparse(taken.starts[self.starts], taken.columns, taken.values)

    def distinct(self) -> Sparse:
        """Each row's columns, once and in order."""
        keys = np.sort(self.rows << 32 | self.columns)
        keys = keys[run_starts(keys)]
        return of_columns(keys.searchsorted(np.arange(len(self) + 1) << 32), keys.astype(np.int32))

    def sums(self, numbers: ArrayLike) -> Whole:
        """Adds up a whole number for each entry, row by row."""
        return np.diff(running_total(numbers)[self.starts])


def of_columns(starts: Whole, columns: Whole) -> Sparse:
    """Rows whose values are all 0, and take no memory."""
    return Sparse(starts, columns, np.broadcast_to(np.uint16(0), len(columns)))


def stacked(parts: Iterable[Sparse]) -> Sparse:
    """The rows of all parts, with values of 16 bits. No part is held on to."""
    lengths, columns, values = bytearray(), bytearray(), bytearray()
    for part in parts:
        lengths += part.lengths.astype(np.int32).data
        columns += part.columns.astype(np.int32).data
        values += part.values.astype(np.uint16).data
    starts = running_total(np.frombuffer(lengths, np.int32))
    return Sparse(starts, np.frombuffer(columns, np.int32), np.frombuffer(values, np.uint16))


def running_total(numbers: ArrayLike) -> Whole:
    """0, and the sum up to each number."""
    totals = np.zeros(np.size(numbers) + 1, dtype=np.int64)
    totals[1:] = numbers
    return totals.cumsum(out=totals)


def run_starts(ordered: Whole) -> Whole:
    """The places at which a number differs from the one before it."""
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return np.flatnonzero(is_new)


class Numbering:
    """Gives each new text the next number."""

    def __init__(self, distinct: Iterable[str] = ()) -> None:
        # Joining numbers that are packed already is several times quicker than making an array of them.
        numbers = map(struct.Struct("i").pack, itertools.count())
        self.known: dict[str, bytes] = defaultdict(numbers.__next__, zip(distinct, numbers, strict=False))

    def __reduce__(self) -> tuple[type[Numbering], tuple[list[str]]]:
        return Numbering, (list(self.known),)

    def packed(self, texts: Iterable[str]) -> bytes:
        return b"".join(map(self.known.__getitem__, texts))


def unpacked(rows: Sequence[bytes]) -> Sparse:
    """Rows from `Numbering.packed`."""
    starts = running_total(np.fromiter(map(len, rows), np.int64, len(rows))) // 4
    return of_columns(starts, np.frombuffer(b"".join(rows), np.int32))


def as_given(rows: Iterable[Iterable[str]]) -> tuple[list[str], Sparse]:
    """The distinct texts, and which of them each row has."""
    numbering = Numbering()
    numbered = unpacked(list(map(numbering.packed, rows)))
    return list(numbering.known), numbered
