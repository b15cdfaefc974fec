"""Cuts a printed affiliation into the institutions that it names, less departments and addresses.

A comma may stand before a campus, a town or a second institution, and after a department or a first one.
Which it is shows in how the portal's other affiliations use the same pieces.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from paperportal.catalog.institutions import names
from paperportal.catalog.institutions.names import key_of

_BETWEEN_AFFILIATIONS = re.compile(r"[/|;；]| [+@] ")
_BETWEEN_PIECES = re.compile(r"[,，、()\[\]]| [-–—] ?|[-–—] ")
_AND = re.compile(r" ?& ?| and | et ")
_EDGES = " \t.:\"'“”*-–—"
_MOST_PIECES = 24  # a longer line is no one's affiliation, and the rest of it is not read
# What follows a name this much more rarely than the name stands alone is a town or a remark. On ICML 2026,
# the rarest campus that is an institution of its own follows its name once in four times.
_RARE = 10
# A name seldom stands alone if it has company this much more often. It is then a part of another, or,
# with several towns, a system of campuses.
_SELDOM_BARE = 3


class Naming(NamedTuple):
    """One institution in an affiliation."""

    name: str
    place: str = ""  # what follows the name, and may be a campus
    in_address: bool = False  # more of an address follows that

    @property
    def text(self) -> str:
        return f"{self.name}, {self.place}" if self.place else self.name


class Splitter:
    """`uses` counts the papers of each printed affiliation. The keys in `whole` are never cut."""

    def __init__(self, uses: Mapping[str, int], whole: Collection[str] = ()) -> None:
        self._whole = whole
        self._alone: Counter[str] = Counter()  # how often a key is a whole affiliation
        self._beside: Counter[str] = Counter()  # and how often one piece of several
        for printed, count in uses.items():
            for part in _affiliations(printed):
                pieces = [piece for piece in _pieces(part) if not names.is_address(piece)]
                for key in (keys := set(map(key_of, pieces))):
                    (self._alone if len(keys) == 1 else self._beside)[key] += count
        self.namesakes = {
            names.namesake(piece) for printed in uses for piece in _pieces(printed) if names.is_body(piece)
        }
        self._bare: Counter[str] = Counter()
        self._places: dict[str, Counter[str]] = defaultdict(Counter)
        self._written_out: dict[str, Counter[str]] = defaultdict(Counter)  # places outside a postal address
        self.namings = {printed: list(self.split(printed)) for printed in uses}
        for printed, count in uses.items():
            for name, place, in_address in self.namings[printed]:
                if not place:
                    self._bare[key_of(name)] += count
                    continue
                self._places[key_of(name)][key_of(place)] += count
                self._written_out[key_of(name)][key_of(place)] += 0 if in_address else count

    @cached_property
    def with_campuses(self) -> set[str]:
        """The keys of the names that a place may turn into another institution."""
        found = set()
        for name, places in self._places.items():
            bare, own = self._bare[name], self._written_out[name]
            part_of_name = max(own[place] + self._bare[name + place] for place in places)
            if part_of_name * _RARE > bare or (len(places) > 1 and places.total() > _SELDOM_BARE * bare):
                found.add(name)
        return found

    def split(self, printed: str) -> Iterator[Naming]:
        for part in _affiliations(printed):
            if key_of(part) in self._whole:
                yield Naming(part)
                continue
            pieces = [one for piece in _pieces(part) for one in self._cut_at_and(piece)]
            pieces = [one for piece in pieces for one in self._cut_at_space(self._without_department(piece))]
            named = [at for at, piece in enumerate(pieces) if self._is_institution(piece, at)]
            for at in named or _likeliest(pieces):
                following = min((other for other in named if other > at), default=len(pieces))
                yield _placed(pieces[at], pieces[at + 1 : following], following < len(pieces))

    def _is_institution(self, piece: str, position: int) -> bool:
        key = key_of(piece)
        if names.is_department(piece) or names.is_address(piece) or (position and key in self.namesakes):
            return False
        return names.is_body(piece) or (
            self._alone[key] > 0 and self._beside[key] <= _SELDOM_BARE * self._alone[key]
        )

    def _cut_at_and(self, piece: str) -> list[str]:
        """ "Peking University & Tencent" names two, and "University of Science and Technology" one."""

        def is_usual(side: str) -> bool:
            key = key_of(side)
            return self._alone[key] > self._alone[key_of(piece)] and key not in self.namesakes

        for joint in _AND.finditer(piece):
            left, right = piece[: joint.start()], piece[joint.end() :]
            leads = is_usual(left) and not names.is_unit(left.partition(" ")[0])
            if leads or (is_usual(right) and (names.is_body(left) or not names.is_unit(left))):
                return [left, *self._cut_at_and(right)]
        return [piece]

    def _cut_at_space(self, piece: str) -> list[str]:
        """ "Princeton University NVIDIA" names two, if each stands alone more often than the whole.

        A second name that never stands alone may be a campus, as in "New York University Abu Dhabi".
        """
        own, parts = self._alone[key_of(piece)], piece.split()
        for at in range(2, len(parts)) if names.is_body(piece) else ():
            left, right = " ".join(parts[:at]), " ".join(parts[at:])
            if (
                self._alone[key_of(left)] > own
                and self._alone[key_of(right)] > own
                and all(map(names.terms, parts[at - 1 : at + 1]))  # no "of" joins them
                and names.is_body(left)
                and self._is_institution(right, 1)
            ):
                return [left, right]
        return [piece]

    def _without_department(self, piece: str) -> str:
        """For one that no comma sets off: "Department of Physics University of Oslo"."""
        if names.is_unit(piece.partition(" ")[0]):
            for space in re.finditer(" ", piece):
                rest = piece[space.end() :]
                usual = self._alone[key_of(rest)] > self._alone[key_of(piece)]
                is_led_to = piece.endswith((" of the", " at the", " at"), 0, space.start())
                if (usual or is_led_to) and rest[:1].isupper() and names.is_body(rest):
                    return rest
        return piece


def _affiliations(printed: str) -> Iterator[str]:
    if not names.is_nothing(printed):
        parts = (part.strip(_EDGES) for part in _BETWEEN_AFFILIATIONS.split(printed)[:_MOST_PIECES])
        yield from (part for part in parts if not names.is_nothing(part))


def _pieces(part: str) -> list[str]:
    pieces = (piece.strip(_EDGES) for piece in _BETWEEN_PIECES.split(part)[:_MOST_PIECES])
    return [piece for piece in pieces if not names.is_nothing(piece)]


def _likeliest(pieces: list[str]) -> list[int]:
    """Where no piece is known for an institution: the last that sounds like one, or else the first."""
    possible = [
        at for at, one in enumerate(pieces) if not (names.is_department(one) or names.is_address(one))
    ]
    return [at for at in possible if names.is_unit(pieces[at])][-1:] or possible[:1]


def _placed(name: str, after: list[str], before_another: bool) -> Naming:
    """A place is no country, department or acronym, nor the name again in other words or another script."""
    place = after[0] if after else ""
    if (
        not place
        or key_of(place) in key_of(name)
        or key_of(name) in names.short_forms(place)
        or key_of(name).isascii() != key_of(place).isascii()
        or any(test(place) for test in (names.is_address, names.is_unit, names.is_acronym))
    ):
        return Naming(name)
    return Naming(name, place, in_address=len(after) > 1 or before_another)
