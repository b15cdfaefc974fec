"""Finds the names that stand for another: acronyms, short names, divisions and names with their town."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from rapidfuzz import fuzz

from paperportal.catalog.institutions import names
from paperportal.catalog.institutions.splitting import Splitter

# An initial tells about as much as a choice among this many letters, since U, I, S and T are so common.
_INITIALS = 8
_MOST_CHANCE = 0.05  # that some name of the portal has an acronym's initials by accident
_RESPELT = 93  # per cent alike; the Chinese and the City University of Hong Kong are 85


class Pair(NamedTuple):
    """Two names by their keys, the shorter first, and why they may be one institution."""

    short: str
    full: str
    confidence: float
    evidence: str
    sure: bool


def places(splitter: Splitter, keys: Collection[str]) -> Iterator[Pair]:
    """Each name beside itself with a place after it."""
    for naming in (one for own in splitter.namings.values() for one in own if one.place):
        if (name := names.key_of(naming.name)) in keys:
            if name in splitter.with_campuses:
                yield Pair(name, names.key_of(naming.text), 0.5, "the place may be a campus", sure=False)
            else:
                yield Pair(name, names.key_of(naming.text), 0.7, "the place seems to be its town", sure=True)


def pairs(
    spellings: Mapping[str, Collection[str]], namesakes: Collection[str], authors: Callable[[str], set[str]]
) -> Iterator[Pair]:
    """`spellings` are those of each key, and `authors` gives the people on the papers that have a key."""
    meanings: dict[str, dict[str, float]] = defaultdict(dict)
    for key, own in spellings.items():
        for name in own:
            for form, initials in names.short_forms(name).items():
                if form in spellings and not names.is_acronym(name):
                    meanings[form][key] = len(spellings) / _INITIALS ** min(initials, _INITIALS)
            if (called := names.namesake(name)) in spellings:
                meanings[called][key] = 1.0  # a town has other institutions than its university
        parent = next((key for key in names.parents(min(own)) if key in spellings), None)
        if parent and parent not in namesakes:
            yield Pair(parent, key, 0.9, "one is a division of the other", sure=True)
    for short, chances in sorted(meanings.items()):
        shared = {full: len(authors(short) & authors(full)) for full in chances}
        likely = [full for full in chances if shared[full]] or [f for f in chances if chances[f] <= 1]
        likely.sort(key=lambda full: (-shared[full], -len(authors(full)), full))
        # The likeliest name's own typing slips and short forms are no rivals of it.
        likely[1:] = [
            other
            for other in likely[1:]
            if fuzz.ratio(other, likely[0]) < _RESPELT and likely[0] not in meanings.get(other, ())
        ]
        for full in likely:
            evidence = "one is short for the other"
            if shared[full]:
                evidence += f"; their papers share {shared[full]} of their authors"
            if len(likely) > 1:
                evidence += f"; it fits {len(likely)} names"
            sure = len(likely) == 1 and (shared[full] > 0 or chances[full] < _MOST_CHANCE)
            confidence = (shared[full] + 1) / (sum(shared[other] + 1 for other in likely) + 1)
            yield Pair(short, full, max(confidence, 0.8 * sure), evidence, sure)
