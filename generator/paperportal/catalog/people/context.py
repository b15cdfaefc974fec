"""What surrounds a name, and how much it says that two groups of mentions are one person.

Weights are log odds. Whatever is shared counts by how unlikely it was to be shared by chance.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import fsum, log, sqrt
from typing import NamedTuple

from paperportal.catalog.people.census import Census
from paperportal.catalog.people.likeness import given_name
from paperportal.catalog.people.places import institution_keys, place_words
from paperportal.model import Work

_COAUTHOR = 0.8
_FURTHER = 0.5
_NO_COAUTHOR = -1.5
_WORDS = 0.15
_WORDS_MOST = 2.5
_SAME_PLACE = 5.0
_OTHER_PLACE = -2.0
_INSTITUTION = 0.8
_NO_INSTITUTION = -2.0
_SIZE = 0.5
_SENIOR = 1.0
_JUNIOR = -0.5
_CIRCLE = 0.0
_SMALLEST_CATALOGUE = 200
_FEW_READINGS = 3

_TITLE_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(slots=True)
class Profile:
    """What some mentions have around them."""

    size: int
    senior: float
    coauthors: set[int]
    words: set[str]
    places: set[frozenset[str]]
    institutions: dict[str, int]
    located: int  # how many of the papers list institutions
    circle: set[int]


class Weights(NamedTuple):
    coauthors: float
    affiliation: float
    institution: float
    topic: float
    standing: float


class Context:
    """Counts over the whole catalogue, each made when first needed."""

    def __init__(self, census: Census) -> None:
        self._census = census
        self._works = len(census.works) + _SMALLEST_CATALOGUE

    def profile(self, mentions: Sequence[int]) -> Profile:
        census, handles = self._census, self._handles
        profile = Profile(len(mentions), 0, set(), set(), set(), {}, 0, set())
        for mention in mentions:
            work = census.work_of[mention]
            start, end = census.starts[work], census.starts[work + 1]
            profile.coauthors.update(handles[start:mention], handles[mention + 1 : end])
            profile.words.update(self._words[work])
            profile.places.update(filter(None, map(place_words, census.authors[mention].affiliations)))
            profile.senior += (mention - start) / (end - start - 1) if end - start > 1 else 0.5
            if institutions := self._institutions[work]:
                profile.located += 1
                for key in institutions:
                    profile.institutions[key] = profile.institutions.get(key, 0) + 1
        if _CIRCLE:
            own={census.work_of[m] for m in mentions}
            for c in profile.coauthors:
                for w in self._by[c]:
                    if w not in own: profile.circle.update(handles[census.starts[w]:census.starts[w+1]])
            profile.circle -= {handles[m] for m in mentions}
        return profile

    @cached_property
    def _by(self):
        d={}
        for h,w in zip(self._handles,self._census.work_of): d.setdefault(h,[]).append(w)
        return d

    def weigh(self, left: Profile, right: Profile) -> Weights:
        if left.size < right.size:
            left, right = right, left
        chances = self._works / left.size
        a,b=left.senior/left.size, right.senior/right.size
        return Weights(
            self._coauthors(left, right, chances),
            self._affiliation(left, right) if left.places and right.places else 0.0,
            self._institution(left, right) if left.located and right.located else 0.0,
            self._topic(left, right, chances),
            _SIZE * log(left.size * right.size) + _SENIOR * a*b + _JUNIOR*abs(a-b),
        )

    def shared_coauthors(self, left: Profile, right: Profile) -> list[str]:
        """Their names, the most telling first."""
        shared = sorted(left.coauthors & right.coauthors, key=lambda one: (self._handle_counts[one], one))
        return [self._census.names(self._first_use[handle])[0].full for handle in shared]

    def _coauthors(self, left: Profile, right: Profile, chances: float) -> float:
        shared = left.coauthors & right.coauthors
        if not shared:
            base = _NO_COAUTHOR if left.coauthors and right.coauthors else 0.0
            if _CIRCLE:
                s=right.coauthors & left.circle
                if s: base+=_CIRCLE*max(max(0,log(self._works/self._handle_counts[x]/(len(left.circle)/5+1))) for x in s)
            return base
        counts = self._handle_counts
        weights = [log(1 + chances / counts[handle] / 4) for handle in shared]
        best = max(weights)
        return _NO_COAUTHOR + _COAUTHOR * (best + _FURTHER * (fsum(weights) - best))

    def _topic(self, left: Profile, right: Profile, chances: float) -> float:
        counts = self._word_counts
        weight = fsum([max(0.0, log(chances / counts[word]) - 1) for word in left.words & right.words])
        return min(_WORDS * weight / sqrt(right.size), _WORDS_MOST)

    def _affiliation(self, left: Profile, right: Profile) -> float:
        weights = self._place_weights
        best = 0.0
        for one in left.places:
            for other in right.places:
                if shared := one & other:
                    least = min(fsum(map(weights.__getitem__, place)) for place in (one, other))
                    best = max(best, fsum(map(weights.__getitem__, shared)) / least)
        return _OTHER_PLACE + (_SAME_PLACE - _OTHER_PLACE) * best

    def _institution(self, left: Profile, right: Profile) -> float:
        """A person's own institution is on all of their papers, and a partner's on only some."""
        counts, ours, theirs = self._institution_counts, left.institutions, right.institutions
        best = max((ours[key] * theirs[key] / counts[key] for key in ours.keys() & theirs.keys()), default=0)
        ratio = best / (left.located * right.located) * self._works / 4
        return _NO_INSTITUTION + _INSTITUTION * log(1 + ratio * 4)

    @cached_property
    def _handles(self) -> list[int]:
        """For each mention, a number that is mostly the same for one person's spellings."""
        spellings = self._census.spellings
        names = [(given_name(spelling), spelling.parts[-1]) for spelling in spellings]
        readings: dict[tuple[str, str], set[str]] = {name: set() for name in names if len(name[0]) == 1}
        for given, family in names if readings else ():
            if (given[:1], family) in readings:
                readings[given[:1], family].add(given)
        numbers: dict[tuple[str, str], int] = {}
        handles = []
        for name in names:
            short = (name[0][:1], name[1])
            plain = short in readings and len(readings[short]) <= _FEW_READINGS
            handles.append(numbers.setdefault(short if plain else name, len(numbers)))
        return [handles[number] for number in self._census.spelling_of]

    @cached_property
    def _first_use(self) -> dict[int, int]:
        return dict(zip(reversed(self._handles), reversed(range(len(self._handles))), strict=True))

    @cached_property
    def _handle_counts(self) -> Counter[int]:
        return Counter(self._handles)

    @cached_property
    def _words(self) -> list[Collection[str]]:
        return [_topic_words(work) for work in self._census.works]

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._words))

    @cached_property
    def _institutions(self) -> list[Collection[str]]:
        return [
            frozenset().union(*map(institution_keys, work.institutions)) if work.institutions else ()
            for work in self._census.works
        ]

    @cached_property
    def _institution_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._institutions))

    @cached_property
    def _place_weights(self) -> dict[str, float]:
        places = [place_words(place) for author in self._census.authors for place in author.affiliations]
        counts = Counter(chain.from_iterable(places))
        return {word: log((len(places) + _SMALLEST_CATALOGUE) / count) for word, count in counts.items()}


def _topic_words(work: Work) -> set[str]:
    text = " ".join((work.title, *work.keywords)).lower()
    found = {word[:6] for word in _TITLE_WORD.findall(text)}
    if work.topic:
        found.add(work.topic)
    return found
