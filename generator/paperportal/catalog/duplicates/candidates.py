"""Picks the few pairs worth comparing, at a cost that grows with the records and not with their square."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from paperportal.catalog.duplicates.abstracts import nearest_abstracts
from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.titles import SMALL_WORDS

_BLOCK = 8  # more records than this with one key are not all compared with each other
_NEIGHBOURS = 4  # in a crowd, each record meets this many that sort next to it
_ENDS = 14  # letters at either end of a title, for those whose spaces were lost
_SNIPPET = 50  # characters of an abstract that no other has by chance

Pair = tuple[int, int]


def candidate_pairs(profiles: Sequence[Profile]) -> set[Pair]:
    """Pairs of indexes that share one strong key, or two weak ones."""
    strong: defaultdict[Hashable, list[int]] = defaultdict(list)
    weak: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, profile in enumerate(profiles):
        for key in _strong_keys(profile):
            strong[key].append(index)
        for key in _weak_keys(profile):
            weak[key].append(index)
    votes: Counter[Pair] = Counter()
    for block in weak.values():
        if len(block) > 1:
            votes.update(_weak_pairs(block, profiles))
    pairs = {pair for pair, count in votes.items() if count > 1}
    for block in strong.values():
        if len(block) > 1:
            pairs.update(_pairs(block, profiles))
    untitled = [profile.index for profile in profiles if profile.abstract and not profile.key]
    if untitled:
        abstracts = {profile.index: profile.abstract for profile in profiles if profile.abstract}
        pairs.update((min(pair), max(pair)) for pair in nearest_abstracts(abstracts, untitled))
    return pairs


def _strong_keys(profile: Profile) -> set[Hashable]:
    record = profile.record
    keys: set[Hashable] = {*profile.identifiers}
    if profile.key:
        keys.add(profile.key)
    if abstract := profile.abstract:
        second = abstract.find(". ") + 2
        keys.update((abstract[:_SNIPPET], abstract[second : second + _SNIPPET], abstract[-_SNIPPET:]))
        keys.discard("")
    if len(record.authors) > 1:
        keys.add(frozenset([author.name.family.lower() for author in record.authors]))
    if record.pages and profile.place.first_page:
        keys.add((profile.place.volume, profile.place.first_page, record.year))
    return keys


def _weak_keys(profile: Profile) -> set[Hashable]:
    telling = [word for word in profile.words if word not in SMALL_WORDS]
    keys: set[Hashable] = {first + second for first, second in pairwise(telling)}
    if len(profile.key) > _ENDS:
        keys.update((profile.key[:_ENDS] + "…", "…" + profile.key[-_ENDS:]))
    if authors := profile.record.authors:
        keys.add((profile.lead, authors[0].name.given[:1].lower()))
        keys.add((profile.lead, profile.key[:4], ""))
    return keys


def _weak_pairs(block: list[int], profiles: Sequence[Profile]) -> Iterable[Pair]:
    """A common phrase brings together only records with the same first author."""
    if len(block) <= _BLOCK:
        return combinations(block, 2)
    by_lead: defaultdict[str, list[int]] = defaultdict(list)
    for index in block:
        by_lead[profiles[index].lead].append(index)
    return [pair for part in by_lead.values() if len(part) > 1 for pair in _pairs(part, profiles)]


def _pairs(block: list[int], profiles: Sequence[Profile]) -> Iterator[Pair]:
    if len(block) <= _BLOCK:
        yield from combinations(block, 2)
        return
    ordered = sorted(block, key=lambda index: profiles[index].order)
    for position, index in enumerate(ordered, 1):
        for other in ordered[position : position + _NEIGHBOURS]:
            yield (index, other) if index < other else (other, index)
