"""Finds a title among many, when it was typed again with slips or stands inside a longer text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from paperportal.text.folding import words

_RUN = 5  # letters; two titles that are 85% alike share many runs of this length
_MOST_COMPARED = 500  # titles for one look-up
SHORTEST_QUOTED = 15  # letters; a shorter title may stand in another text by chance
_NUMERAL = re.compile(r"[ivx]{1,4}|\w*\d\w*")


def numerals(title: str) -> set[str]:
    """Part II is no slip for Part I."""
    return set(filter(_NUMERAL.fullmatch, words(title)))


class TitleIndex:
    """Of titles as `text_key` gives them. A look-up costs the same however many there are."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(dict.fromkeys(keys))

    def near(self, key: str, likeness: int) -> list[str]:
        """Those that are at least so alike, of 100. The likest comes first."""
        from rapidfuzz import fuzz, process

        found = process.extract(
            key, self.candidates(key), scorer=fuzz.ratio, score_cutoff=likeness, limit=None
        )
        return [title for title, _, _ in found]

    def within(self, key: str) -> list[str]:
        """Those that a longer text holds whole."""
        openings = self._by_opening.keys() & _runs(key, SHORTEST_QUOTED)
        return sorted(title for opening in openings for title in self._by_opening[opening] if title in key)

    def nearly_within(self, key: str, likeness: int) -> dict[str, range]:
        """Those that a longer text holds but for a slip, and where. The likest and longest comes first."""
        from rapidfuzz import fuzz

        found = [
            (-match.score, -len(title), title, range(match.dest_start, match.dest_end))
            for title in self.candidates(key)
            if len(title) < len(key)
            and (match := fuzz.partial_ratio_alignment(title, key, score_cutoff=likeness))
        ]
        return {title: place for _, _, title, place in sorted(found)}

    def candidates(self, key: str) -> list[str]:
        """Those that share its rarest runs of letters."""
        if len(self._keys) <= _MOST_COMPARED:
            return self._keys
        sharing = sorted(filter(None, map(self._by_run.get, _runs(key, _RUN))), key=len)
        return [self._keys[row] for row in sorted(set(islice(chain.from_iterable(sharing), _MOST_COMPARED)))]

    @cached_property
    def _by_run(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, key in enumerate(self._keys):
            for run in _runs(key, _RUN):
                rows[run].append(row)
        return rows

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        titles = defaultdict(list)
        for key in (key for key in self._keys if len(key) >= SHORTEST_QUOTED):
            titles[key[:SHORTEST_QUOTED]].append(key)
        return titles


def _runs(key: str, length: int) -> Iterator[str]:
    return (key[start : start + length] for start in range(max(1, len(key) - length + 1)))
