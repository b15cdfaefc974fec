"""The papers of each volume, in page order, and who its editors are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from paperportal.model import Author, Paper, Person
from paperportal.model.volumes import VolumeFacts
from paperportal.text.folding import text_key

_NUMBER = re.compile(r"[0-9]{1,9}")
_ROMAN = re.compile(r"[ivxlc]+", re.IGNORECASE)
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_FRONT, _BODY, _UNNUMBERED = range(3)


def in_page_order(papers: Iterable[Paper], volume: VolumeFacts) -> list[Paper]:
    """Papers without pages come last, section by section, as their listing has them."""
    listed = sorted(papers, key=lambda paper: min((r.source.file, r.source.index) for r in paper.records))
    tracks = dict.fromkeys([*(name for name, _ in volume.sections), *(paper.track for paper in listed)])
    rank = {track: position for position, track in enumerate(tracks)}
    return sorted(listed, key=lambda paper: (_first_page(paper.pages), rank[paper.track]))


def _first_page(pages: str) -> tuple[int, ...]:
    """Also of "xi-xiv", and of "11/1-26" or "3:1-3:20", where each paper counts its own pages."""
    first = pages.partition("-")[0].strip()
    if _ROMAN.fullmatch(first):
        digits = [_ROMAN_DIGITS[letter] for letter in first.lower()]
        return _FRONT, sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))
    numbers = [int(number) for number in _NUMBER.findall(first)]
    return (_BODY, *numbers) if numbers else (_UNNUMBERED,)


class EditorFinder:
    """Finds an editor among the authors: by an id, or by a name that one person has."""

    def __init__(self, people: Iterable[Person], printed: Mapping[str, Iterable[str]]) -> None:
        """`printed` has the spellings that the listings give of each person who was renamed."""
        self._renamed = printed.keys()
        self._known: defaultdict[str, list[Person]] = defaultdict(list)
        for person in people:
            names = {*person.variants, *printed.get(person.id, ())}
            for key in {*map(text_key, names), *person.ids}:
                self._known[key].append(person)

    def __call__(self, editor: Author, papers: Collection[str]) -> Author:
        found = [person for one in editor.ids for person in self._known.get(one, ())][:1]
        if not found:
            bearers = self._known.get(text_key(editor.name.full), [])
            found = [person for person in bearers if not _contradict(editor.ids, person.ids)]
        if len(found) > 1:  # of several namesakes, the one who has a paper in the volume
            found = [person for person in found if any(paper in papers for paper in person.papers)]
        if len(found) != 1:
            return editor
        return replace(
            editor, person=found[0].id, name=found[0].name if found[0].id in self._renamed else editor.name
        )


def _contradict(one: Sequence[str], other: Sequence[str]) -> bool:
    """Two different ids of one register, given that the lists share none."""
    return not {key.partition(":")[0] for key in one}.isdisjoint(key.partition(":")[0] for key in other)
