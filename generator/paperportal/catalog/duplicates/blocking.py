"""Blocking: picks the pairs worth comparing, at a cost linear in the number of records."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from operator import add

from rapidfuzz import fuzz

from paperportal.catalog.duplicates.profiles import Profile, conflicting_id, one_team_soon_after
from paperportal.catalog.duplicates.titles import SMALL_WORDS
from paperportal.text.folding import fold

_MAX_BLOCK = 8  # more records than this with one key are not all compared with each other
_WINDOW = 4  # in a larger block, each record is paired with this many that sort next to it
_AFFIX = 14  # letters at either end of a title, for those whose spaces were lost
_SNIPPET = 80  # characters; hundreds of abstracts open with the same 50
_CLOSE_LETTERS = 75  # per cent; titles by different authors need this much in common
_CLOSE_WORDS = 0.55  # of the shorter title's words; titles with an author in common need this much
_CLOSE_ABSTRACTS = 0.4  # of the distinct words, well below what any rule accepts
_NGRAM = 7  # letters of a title, few enough to fall between two misprints
# `_nearest` looks up a record's rarest tokens, leaving out those that very many records have.
_QUERY_TOKENS = 24
_MAX_POSTINGS = 50
_MIN_SHARED_TOKENS = 3
_MAX_RESULTS = 4

Pair = tuple[int, int]


def candidate_pairs(profiles: Sequence[Profile]) -> set[Pair]:
    """Pairs of indexes that share a strong key, or share weaker keys and pass a cheap filter."""
    votes: Counter[Pair] = Counter()
    for block in _blocks(profiles, _weak_keys):
        votes.update(_weak_pairs(block, profiles))
    repeated = (pair for pair, count in votes.items() if count > 1)
    pairs = {pair for pair in repeated if _passes_filter(profiles[pair[0]], profiles[pair[1]])}
    for block in _blocks(profiles, _strong_keys):
        pairs.update(_pairs(block, profiles))
    versions = {pair for block in _blocks(profiles, _version_keys) for pair in _pairs(block, profiles)}
    pairs.update([pair for pair in versions - pairs if _retitled(profiles[pair[0]], profiles[pair[1]])])
    untitled = [profile for profile in profiles if profile.abstract and not profile.title_key]
    pairs.update(_nearest(untitled, (profile for profile in profiles if profile.abstract), _abstract_words))
    partial = [profile for profile in profiles if profile.partial_reference]
    pairs.update(_nearest(partial, (p for p in profiles if p.record.year and p.title_key), _title_ngrams))
    return pairs


def _blocks(profiles: Sequence[Profile], keys: Callable[[Profile], Iterable[Hashable]]) -> list[list[int]]:
    """The indexes under each key that several records have. Most keys are one record's, and get no list."""
    first: dict[Hashable, int] = {}
    blocks: dict[Hashable, list[int]] = {}
    for index, profile in enumerate(profiles):
        for key in keys(profile):
            if (earlier := first.setdefault(key, index)) != index:
                if key in blocks:
                    blocks[key].append(index)
                else:
                    blocks[key] = [earlier, index]
    return list(blocks.values())


def _passes_filter(one: Profile, other: Profile) -> bool:
    """A cheap test that saves the full comparison for most pairs that only share a phrase."""
    if _years_apart(one, other):
        return False
    if fuzz.ratio(one.title_key, other.title_key, score_cutoff=_CLOSE_LETTERS):
        return True
    if conflicting_id(one, other):
        return False
    if one.family_names and other.family_names and _few_shared_authors(one, other):
        return one.title_key in other.title_key or other.title_key in one.title_key
    mine, theirs = set(one.words) - SMALL_WORDS, set(other.words) - SMALL_WORDS
    return len(mine & theirs) >= _CLOSE_WORDS * min(len(mine), len(theirs))


def _few_shared_authors(one: Profile, other: Profile) -> bool:
    """Whether under half of the family names are shared: one or two may be by chance."""
    shared = len(one.family_names & other.family_names)
    fewer = min(len(one.family_names), len(other.family_names))
    return 2 * shared < fewer and not (shared and (one.partial_reference or other.partial_reference))


def _years_apart(one: Profile, other: Profile) -> bool:
    """Whether both are plainly publications of different years, which only a strong key can join."""
    first, second = one.record, other.record
    placed = first.year and second.year and first.venue and second.venue and not first.volume + second.volume
    return bool(placed) and first.year != second.year and not (one.preprint or other.preprint)


def _retitled(one: Profile, other: Profile) -> bool:
    """Whether two records may be one paper under a new title and a revised abstract."""
    if _passes_filter(one, other) or one_team_soon_after(one, other):
        return True
    if not one.abstract or not other.abstract or _years_apart(one, other) or conflicting_id(one, other):
        return False
    mine, theirs = set(_abstract_words(one)), set(_abstract_words(other))
    return len(mine & theirs) >= _CLOSE_ABSTRACTS * min(len(mine), len(theirs))


def _version_keys(profile: Profile) -> set[Hashable]:
    """Keys that survive a change of title: snippets of the abstract, and the first and last author."""
    keys: set[Hashable] = set()
    if abstract := profile.abstract:
        second = abstract.find(". ", 0, -_SNIPPET) + 2
        keys.update((abstract[:_SNIPPET], abstract[second : second + _SNIPPET], abstract[-_SNIPPET:]))
    if authors := profile.record.authors:
        first, last = authors[0].name, authors[-1].name
        keys.add(frozenset((first.given[:1] + profile.first_author, last.given[:1] + fold(last.family))))
        if len(authors) > 1 and not abstract:
            keys.add(profile.family_names)
    return keys


def _strong_keys(profile: Profile) -> set[Hashable]:
    record = profile.record
    keys: set[Hashable] = {*profile.identifiers}
    if profile.title_key:
        keys.add(profile.title_key)
    if record.pages and profile.locator.first_page:
        keys.add((profile.locator.volume, profile.locator.first_page, record.year))
    return keys


def _weak_keys(profile: Profile) -> set[Hashable]:
    content = [word for word in profile.words if word not in SMALL_WORDS]
    keys: set[Hashable] = set(map(add, content, content[1:]))
    key = profile.title_key
    if len(key) > _AFFIX:
        keys.update((key[:_AFFIX], key[-_AFFIX:], key[: 2 * _AFFIX], key[-2 * _AFFIX :]))
    if profile.first_author:
        keys.add((profile.first_author, key[:4]))
    return keys


def _weak_pairs(block: list[int], profiles: Sequence[Profile]) -> Iterable[Pair]:
    """All pairs of a small block. In a large one, mainly those with the same first author."""
    if len(block) <= _MAX_BLOCK:
        return combinations(block, 2)
    by_first_author: defaultdict[str, list[int]] = defaultdict(list)
    for index in block:
        by_first_author[profiles[index].first_author].append(index)
    pairs = {pair for part in by_first_author.values() if len(part) > 1 for pair in _pairs(part, profiles)}
    return pairs.union(_pairs_with_fullest_copy(block, profiles))


def _pairs_with_fullest_copy(block: list[int], profiles: Sequence[Profile]) -> Iterator[Pair]:
    """Where many records of a block have one title, pairs the most complete of them with every record."""
    keys = [profiles[index].title_key for index in block]
    if len(set(keys)) == len(keys):
        return
    for key, copies in Counter(keys).items():
        if copies >= max(2, len(block) / _MAX_BLOCK):
            holders = (profiles[index] for index in block if profiles[index].title_key == key)
            fullest = min(holders, key=lambda profile: (-profile.completeness, profile.sort_key)).index
            yield from ((min(fullest, index), max(fullest, index)) for index in block if index != fullest)


def _pairs(block: list[int], profiles: Sequence[Profile]) -> Iterator[Pair]:
    if len(block) <= _MAX_BLOCK:
        yield from combinations(block, 2)
        return
    yield from _pairs_with_fullest_copy(block, profiles)
    by_content = sorted(block, key=lambda index: profiles[index].sort_key)
    by_year = sorted(by_content, key=lambda index: profiles[index].record.year or 0)
    for ordered in (by_content, by_year):
        for position, index in enumerate(ordered, 1):
            for other in ordered[position : position + _WINDOW]:
                yield (index, other) if index < other else (other, index)


def _nearest(
    queries: Sequence[Profile], among: Iterable[Profile], tokens: Callable[[Profile], list[str]]
) -> Iterator[Pair]:
    """For records too incomplete for blocking keys, the records that share most of their rarest tokens."""
    if not queries:
        return
    wanted = {query: set(tokens(query)) for query in queries}
    vocabulary = set[str]().union(*wanted.values())
    holders: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in among:
        for token in vocabulary.intersection(tokens(profile)):
            holders[token].append(profile)
    for query, own in wanted.items():
        useful = (
            token for token in own if 0 < len(holders[token]) <= _MAX_POSTINGS and holders[token] != [query]
        )
        rarest = sorted(useful, key=lambda token: (len(holders[token]), token))[:_QUERY_TOKENS]
        votes = Counter(other for token in rarest for other in holders[token] if other is not query)
        likely = [other for other, count in votes.items() if count >= min(_MIN_SHARED_TOKENS, len(rarest))]
        for other in sorted(likely, key=lambda other: (-votes[other], other.sort_key))[:_MAX_RESULTS]:
            yield min(query.index, other.index), max(query.index, other.index)


def _abstract_words(profile: Profile) -> list[str]:
    return profile.abstract.lower().split()


def _title_ngrams(profile: Profile) -> list[str]:
    return [profile.title_key[start : start + _NGRAM] for start in range(len(profile.title_key) - _NGRAM + 1)]
