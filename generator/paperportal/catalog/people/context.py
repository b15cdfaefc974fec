"""What surrounds a name, and how much it says that two groups of mentions are one person.

Weights are log odds. Whatever is shared counts by how unlikely it was to be shared by chance. The round
figures below were checked on the three labelled sets of `benchmarks.people`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import exp, fsum, log, sqrt
from typing import NamedTuple, TypeVar

from paperportal.catalog.people.census import Census
from paperportal.catalog.people.partition import Partition
from paperportal.catalog.people.places import institution_keys, place_words
from paperportal.model import Work

_NO_COAUTHOR = -1.5  # most pairs of one person's papers share a co-author
_RETURNING = 0.25  # the chance that any one co-author is on the next paper too
_FURTHER = 0.5  # co-authors come in teams, so the second says less than the first
_SAME_AFFILIATION = 3.0
_OTHER_AFFILIATION = -3.0
_MOVED = -1.5  # another affiliation in another year
_OTHER_INSTITUTION = -2.5
_TOPIC = 0.25  # words of a title are far from independent
_TOPIC_MOST = 2.0
_PROLIFIC = 0.3  # who has many papers is likelier to have one more
_LAST_AUTHORS = 1.0  # supervisors sign last, and write with ever new students
_OTHER_END = -1.5

# Chance is reckoned as if the catalogue had this many more papers, since a small one shows nothing as rare.
_UNSEEN_WORKS = 200
# "T. Orr" stands for a co-author's full name when it could be at most this many spellings, itself included.
_FEW_READINGS = 3
_NEIGHBOURS = 30  # on each side; without a limit, a list of thousands would be quadratic
_STEM = re.compile(r"\b[^\W\d_]{3,6}")

Key = TypeVar("Key")


@dataclass(slots=True)
class Profile:
    """What some mentions have around them."""

    size: int
    lateness: float  # the sum of their positions in the author list, from 0 for first to 1 for last
    coauthors: dict[int, int]  # and on how many of the papers
    words: set[str]
    places: set[frozenset[str]]
    years: set[int | None]  # of the papers that give an affiliation
    institutions: dict[str, int]
    located: int  # how many of the papers list institutions

    def add(self, other: Profile) -> None:
        self.size += other.size
        self.lateness += other.lateness
        _tally(self.coauthors, other.coauthors)
        self.words |= other.words
        self.places |= other.places
        self.years |= other.years
        self.located += other.located
        _tally(self.institutions, other.institutions)


def _tally(counts: dict[Key, int], more: dict[Key, int]) -> None:
    for key, count in more.items():
        counts[key] = counts.get(key, 0) + count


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
        self._works = len(census.works) + _UNSEEN_WORKS

    @cached_property
    def worst(self) -> float:
        """The most that this catalogue's surroundings can say against two mentions."""
        affiliations = any(author.affiliations for author in self._census.authors)
        institutions = any(work.institutions for work in self._census.works)
        return (
            _NO_COAUTHOR
            + _OTHER_END
            + min(affiliations * _OTHER_AFFILIATION, institutions * _OTHER_INSTITUTION)
        )

    def teams(self, mentions: Sequence[int], needed: float) -> list[list[int]]:
        """Parts one spelling's mentions into those that a co-author, worth `needed` log odds, connects."""
        most = self._works * _RETURNING / exp(needed - _NO_COAUTHOR)
        counts, teams = self._handle_counts, Partition()
        first: dict[int, int] = {}
        for mention in mentions:
            for handle in self._company(mention):
                if handle not in first:
                    first[handle] = mention
                elif counts[handle] <= most:
                    teams.join(first[handle], mention)
        return [team for mention in mentions if (team := teams.of(mention))[0] == mention]

    def profile(self, mentions: Sequence[int]) -> Profile:
        census = self._census
        profile = Profile(len(mentions), 0.0, {}, set(), set(), set(), {}, 0)
        coauthors, institutions = profile.coauthors, profile.institutions
        for mention in mentions:
            work = census.work_of[mention]
            start, end = census.starts[work], census.starts[work + 1]
            profile.lateness += (mention - start) / (end - start - 1) if end - start > 1 else 0.5
            profile.words.update(self._words[work])
            for handle in self._company(mention):
                coauthors[handle] = coauthors.get(handle, 0) + 1
            if affiliations := census.authors[mention].affiliations:
                profile.places.update(filter(None, map(place_words, affiliations)))
                profile.years.add(census.works[work].year)
            profile.located += bool(self._institutions[work])
            for key in self._institutions[work]:
                institutions[key] = institutions.get(key, 0) + 1
        return profile

    def _company(self, mention: int) -> list[int]:
        """The handles of a mention's co-authors."""
        work = self._census.work_of[mention]
        start, end = self._census.starts[work : work + 2]
        if end - start > _NEIGHBOURS:
            start, end = max(start, mention - _NEIGHBOURS), min(end, mention + _NEIGHBOURS + 1)
        return self._handles[start:mention] + self._handles[mention + 1 : end]

    def weigh(self, left: Profile, right: Profile) -> Weights:
        if left.size < right.size:
            left, right = right, left
        # The more papers, the more is shared by accident.
        chances = self._works / left.size
        ours, theirs = left.lateness / left.size, right.lateness / right.size
        return Weights(
            self._coauthors(left, right, chances),
            self._affiliation(left, right) if left.places and right.places else 0.0,
            self._institution(left, right) if left.located and right.located else 0.0,
            self._topic(left, right, chances),
            _PROLIFIC * log(left.size) + _LAST_AUTHORS * ours * theirs + _OTHER_END * abs(ours - theirs),
        )

    def shared_coauthors(self, left: Profile, right: Profile) -> list[str]:
        """Their names, the most telling first."""
        shared = sorted(
            left.coauthors.keys() & right.coauthors.keys(), key=lambda one: (self._handle_counts[one], one)
        )
        return [self._census.names[handle].full for handle in shared]

    def _coauthors(self, left: Profile, right: Profile, chances: float) -> float:
        counts, ours = self._handle_counts, left.coauthors
        shared = ours.keys() & right.coauthors.keys()
        if not shared:
            return _NO_COAUTHOR if ours and right.coauthors else _NO_COAUTHOR / 2
        # How much more often this co-author is on the papers of `left` than on the others.
        weights = [
            log(1 + _RETURNING * chances * ours[one] / max(counts[one] - ours[one], 1)) for one in shared
        ]
        best = max(weights)
        return _NO_COAUTHOR + best + _FURTHER * (fsum(weights) - best)

    def _topic(self, left: Profile, right: Profile, chances: float) -> float:
        counts, most = self._word_counts, chances * _RETURNING
        weights = [log(most / counts[word]) for word in left.words & right.words if counts[word] < most]
        return min(_TOPIC * fsum(weights) / sqrt(right.size), _TOPIC_MOST) if weights else 0.0

    def _affiliation(self, left: Profile, right: Profile) -> float:
        """How much of the shorter affiliation the longer has, for the closest two."""
        weight = self._place_weights.__getitem__
        best = 0.0
        for one in left.places:
            for other in right.places:
                if shared := one & other:
                    least = min(fsum(map(weight, one)), fsum(map(weight, other)))
                    best = max(best, fsum(map(weight, shared)) / least)
        unlike = _MOVED if left.years.isdisjoint(right.years) else _OTHER_AFFILIATION
        # Squared, because a shared city or field says much less than half.
        return unlike + (_SAME_AFFILIATION - unlike) * best**2

    def _institution(self, left: Profile, right: Profile) -> float:
        """A person's own institution is on all of their papers, and a partner's on only some."""
        counts, ours, theirs = self._institution_counts, left.institutions, right.institutions
        shared = ours.keys() & theirs.keys()
        if not shared:
            return _OTHER_INSTITUTION
        best = max([ours[key] * theirs[key] / counts[key] for key in shared])
        return _OTHER_INSTITUTION + log(1 + best * self._works / (left.located * right.located))

    @cached_property
    def _handles(self) -> list[int]:
        """For each mention, the number of a spelling that is mostly the same for one person."""
        names = self._census.short_names
        readings: dict[tuple[str, str], set[str]] = {name: set() for name in names if len(name[0]) == 1}
        for given, family in names if readings else ():
            if (given[:1], family) in readings:
                readings[given[:1], family].add(given)
        initialled = {
            (given, short[1]): short
            for short, givens in readings.items()
            if len(givens) <= _FEW_READINGS
            for given in givens
        }
        first: dict[tuple[str, str], int] = {}
        handles = [first.setdefault(initialled.get(name, name), number) for number, name in enumerate(names)]
        return [handles[number] for number in self._census.spelling_of]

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
            set[str]().union(*map(institution_keys, work.institutions)) if work.institutions else ()
            for work in self._census.works
        ]

    @cached_property
    def _institution_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._institutions))

    @cached_property
    def _place_weights(self) -> dict[str, float]:
        places = [place_words(place) for author in self._census.authors for place in author.affiliations]
        counts = Counter(chain.from_iterable(places))
        return {word: log((len(places) + _UNSEEN_WORKS) / count) for word, count in counts.items()}


def _topic_words(work: Work) -> set[str]:
    found = set(_STEM.findall(" ".join((work.title, *work.keywords)).lower()))
    if work.topic:
        found.add(work.topic)
    return found
