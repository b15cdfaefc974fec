"""Evidence beyond the name: co-authors, affiliations, topics and position in the author list.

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

from paperportal.catalog.partition import Partition
from paperportal.catalog.people.affiliations import affiliation_words, institution_keys
from paperportal.catalog.people.mentions import MentionIndex
from paperportal.model import Work

_NO_COAUTHOR = -1.5  # most pairs of one person's papers share a co-author
_RECURRENCE = 0.25  # the chance that any one co-author is on the next paper too
_FURTHER_COAUTHOR = 0.5  # co-authors come in teams, so the second says less than the first
_SAME_AFFILIATION = 3.0
_OTHER_AFFILIATION = -3.0
_MOVED = -1.5  # another affiliation in another year
_OTHER_INSTITUTION = -2.5
_TOPIC = 0.25  # words of a title are far from independent
_TOPIC_MOST = 2.0
_PROLIFIC = 0.3  # a person with many papers is likelier to have one more
_LAST_AUTHORS = 1.0  # supervisors sign last, and write with ever new students
_OTHER_POSITION = -1.5

# Chance is reckoned as if the catalogue had this many more papers, since a small one shows nothing as rare.
_UNSEEN_WORKS = 200
# "T. Orr" stands for a co-author's full name when it could be at most this many spellings, itself included.
_MAX_EXPANSIONS = 3
_NEIGHBOURS = 30  # on each side; without a limit, a list of thousands would be quadratic
_MOST_AFFILIATIONS = 40  # of one group; each is compared with each of another's
_STEM = re.compile(r"\b[^\W\d_]{3,6}")

Key = TypeVar("Key")


@dataclass(slots=True)
class ContextProfile:
    """The context of a group of mentions, summed over its papers."""

    size: int
    position_sum: float  # the sum of their positions in the author list, from 0 for first to 1 for last
    coauthors: dict[int, int]  # and on how many of the papers
    words: set[str]
    affiliations: set[frozenset[str]]
    years: set[int | None]  # of the papers that give an affiliation
    institutions: dict[str, int]
    affiliated: int  # how many of the papers list institutions

    def add(self, other: ContextProfile) -> None:
        self.size += other.size
        self.position_sum += other.position_sum
        _tally(self.coauthors, other.coauthors)
        self.words |= other.words
        if len(self.affiliations) < _MOST_AFFILIATIONS:
            self.affiliations |= other.affiliations
        self.years |= other.years
        self.affiliated += other.affiliated
        _tally(self.institutions, other.institutions)


def _tally(counts: dict[Key, int], more: dict[Key, int]) -> None:
    for key, count in more.items():
        counts[key] = counts.get(key, 0) + count


class ContextWeights(NamedTuple):
    coauthors: float
    affiliation: float
    institution: float
    topic: float
    seniority: float


class ContextModel:
    """Counts over the whole catalogue, each made when first needed."""

    def __init__(self, index: MentionIndex) -> None:
        self._index = index
        self._works = len(index.works) + _UNSEEN_WORKS

    @cached_property
    def worst_odds(self) -> float:
        """The lowest log odds that context can give two mentions in this catalogue."""
        affiliations = any(author.affiliations for author in self._index.authors)
        institutions = any(work.institutions for work in self._index.works)
        elsewhere = min(affiliations * _OTHER_AFFILIATION, institutions * _OTHER_INSTITUTION)
        return _NO_COAUTHOR + _OTHER_POSITION + elsewhere

    def teams(self, mentions: Sequence[int], needed: float) -> list[list[int]]:
        """Splits one spelling's mentions into sets linked by co-authors rare enough for `needed` log odds."""
        most = self._works * _RECURRENCE / exp(needed - _NO_COAUTHOR)
        counts, teams = self._coauthor_counts, Partition()
        first: dict[int, int] = {}
        for mention in mentions:
            for key in self._coauthors_of(mention):
                if key not in first:
                    first[key] = mention
                elif counts[key] <= most:
                    teams.join(first[key], mention)
        return [team for mention in mentions if (team := teams.of(mention))[0] == mention]

    def profile(self, mentions: Sequence[int]) -> ContextProfile:
        index = self._index
        profile = ContextProfile(len(mentions), 0.0, {}, set(), set(), set(), {}, 0)
        coauthors, institutions = profile.coauthors, profile.institutions
        for mention in mentions:
            work = index.work_of[mention]
            start, end = index.starts[work], index.starts[work + 1]
            profile.position_sum += (mention - start) / (end - start - 1) if end - start > 1 else 0.5
            profile.words.update(self._words[work])
            for coauthor in self._coauthors_of(mention):
                coauthors[coauthor] = coauthors.get(coauthor, 0) + 1
            if affiliations := index.authors[mention].affiliations:
                if len(profile.affiliations) < _MOST_AFFILIATIONS:
                    profile.affiliations.update(filter(None, map(affiliation_words, affiliations)))
                profile.years.add(index.works[work].year)
            profile.affiliated += bool(self._institutions[work])
            for key in self._institutions[work]:
                institutions[key] = institutions.get(key, 0) + 1
        return profile

    def _coauthors_of(self, mention: int) -> list[int]:
        """The keys of a mention's co-authors."""
        work = self._index.work_of[mention]
        start, end = self._index.starts[work : work + 2]
        if end - start > _NEIGHBOURS:
            start, end = max(start, mention - _NEIGHBOURS), min(end, mention + _NEIGHBOURS + 1)
        return self._coauthor_keys[start:mention] + self._coauthor_keys[mention + 1 : end]

    def weigh(self, left: ContextProfile, right: ContextProfile) -> ContextWeights:
        if left.size < right.size:
            left, right = right, left
        # The more papers, the more is shared by accident.
        chances = self._works / left.size
        ours, theirs = left.position_sum / left.size, right.position_sum / right.size
        return ContextWeights(
            self._coauthors(left, right, chances),
            self._affiliation(left, right) if left.affiliations and right.affiliations else 0.0,
            self._institution(left, right) if left.affiliated and right.affiliated else 0.0,
            self._topic(left, right, chances),
            _PROLIFIC * log(left.size) + _LAST_AUTHORS * ours * theirs + _OTHER_POSITION * abs(ours - theirs),
        )

    def shared_coauthors(self, left: ContextProfile, right: ContextProfile) -> list[str]:
        """Their names, the rarest first."""
        shared = sorted(
            left.coauthors.keys() & right.coauthors.keys(), key=lambda one: (self._coauthor_counts[one], one)
        )
        return [self._index.names[key].full for key in shared]

    def _coauthors(self, left: ContextProfile, right: ContextProfile, chances: float) -> float:
        counts, ours = self._coauthor_counts, left.coauthors
        shared = ours.keys() & right.coauthors.keys()
        if not shared:
            return _NO_COAUTHOR if ours and right.coauthors else _NO_COAUTHOR / 2
        # How much more often this co-author is on the papers of `left` than on the others.
        weights = [
            log(1 + _RECURRENCE * chances * ours[one] / max(counts[one] - ours[one], 1)) for one in shared
        ]
        best = max(weights)
        return _NO_COAUTHOR + best + _FURTHER_COAUTHOR * (fsum(weights) - best)

    def _topic(self, left: ContextProfile, right: ContextProfile, chances: float) -> float:
        counts, most = self._word_counts, chances * _RECURRENCE
        weights = [log(most / counts[word]) for word in left.words & right.words if counts[word] < most]
        return min(_TOPIC * fsum(weights) / sqrt(right.size), _TOPIC_MOST) if weights else 0.0

    def _affiliation(self, left: ContextProfile, right: ContextProfile) -> float:
        """How much of the shorter affiliation the longer has, for the closest two."""
        weight = self._affiliation_weights.__getitem__
        best = 0.0
        for one in left.affiliations:
            for other in right.affiliations:
                if shared := one & other:
                    least = min(fsum(map(weight, one)), fsum(map(weight, other)))
                    best = max(best, fsum(map(weight, shared)) / least)
        unlike = _MOVED if left.years.isdisjoint(right.years) else _OTHER_AFFILIATION
        # Squared, because a shared city or field says much less than half.
        return unlike + (_SAME_AFFILIATION - unlike) * best**2

    def _institution(self, left: ContextProfile, right: ContextProfile) -> float:
        """A person's own institution is on all of their papers, and a partner's on only some."""
        counts, ours, theirs = self._institution_counts, left.institutions, right.institutions
        shared = ours.keys() & theirs.keys()
        if not shared:
            return _OTHER_INSTITUTION
        best = max([ours[key] * theirs[key] / counts[key] for key in shared])
        return _OTHER_INSTITUTION + log(1 + best * self._works / (left.affiliated * right.affiliated))

    @cached_property
    def _coauthor_keys(self) -> list[int]:
        """For each mention, a spelling's number that stands in for the person: "T. Orr" shares Tom Orr's."""
        names = self._index.short_names
        full_names: dict[tuple[str, str], set[str]] = {name: set() for name in names if len(name[0]) == 1}
        for given, family in names if full_names else ():
            if (given[:1], family) in full_names:
                full_names[given[:1], family].add(given)
        initialled = {
            (given, short[1]): short
            for short, givens in full_names.items()
            if len(givens) <= _MAX_EXPANSIONS
            for given in givens
        }
        first: dict[tuple[str, str], int] = {}
        keys = [first.setdefault(initialled.get(name, name), number) for number, name in enumerate(names)]
        return [keys[number] for number in self._index.spelling_of]

    @cached_property
    def _coauthor_counts(self) -> Counter[int]:
        return Counter(self._coauthor_keys)

    @cached_property
    def _words(self) -> list[Collection[str]]:
        return [_topic_words(work) for work in self._index.works]

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._words))

    @cached_property
    def _institutions(self) -> list[Collection[str]]:
        return [
            set[str]().union(*map(institution_keys, work.institutions)) if work.institutions else ()
            for work in self._index.works
        ]

    @cached_property
    def _institution_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._institutions))

    @cached_property
    def _affiliation_weights(self) -> dict[str, float]:
        found = [affiliation_words(text) for author in self._index.authors for text in author.affiliations]
        counts = Counter(chain.from_iterable(found))
        return {word: log((len(found) + _UNSEEN_WORKS) / count) for word, count in counts.items()}


def _topic_words(work: Work) -> set[str]:
    found = set(_STEM.findall(" ".join((work.title, *work.keywords)).lower()))
    if work.topic:
        found.add(work.topic)
    return found
