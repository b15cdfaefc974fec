"""Picks the few pairs worth comparing, at a cost that grows with the records and not with their square."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from operator import add

from rapidfuzz import fuzz

from paperportal.catalog.duplicates.profiles import Profile, rival_identifier
from paperportal.catalog.duplicates.titles import SMALL_WORDS
from paperportal.text.folding import fold

_BLOCK = 8  # more records than this with one key are not all compared with each other
_NEIGHBOURS = 4  # in a crowd, each record meets this many that sort next to it
_ENDS = 14  # letters at either end of a title, for those whose spaces were lost
_SNIPPET = 80  # characters; hundreds of abstracts open with the same 50
_CLOSE_LETTERS = 75  # per cent; titles by different authors need this much in common
_CLOSE_WORDS = 0.55  # of the shorter title's words; titles with an author in common need this much
_CLOSE_ABSTRACTS = 0.4  # of the distinct words, well below what any rule accepts
_PIECE = 7  # letters of a title, few enough to fall between two misprints
# The closer search asks for a record's rarest tokens, short of those that very many records have.
_PROBES = 24
_COMMON = 50
_VOTES = 3
_NEAREST = 4

Pair = tuple[int, int]


def candidate_pairs(profiles: Sequence[Profile]) -> set[Pair]:
    """Pairs of indexes that share one strong key, or weaker ones and pass a quick look."""
    votes: Counter[Pair] = Counter()
    for block in _blocks(profiles, _weak_keys):
        votes.update(_weak_pairs(block, profiles))
    pairs = {
        pair for pair, count in votes.items() if count > 1 and _close(profiles[pair[0]], profiles[pair[1]])
    }
    for block in _blocks(profiles, _strong_keys):
        pairs.update(_pairs(block, profiles))
    kin = {pair for block in _blocks(profiles, _version_keys) for pair in _pairs(block, profiles)}
    pairs.update([pair for pair in kin - pairs if _retitled(profiles[pair[0]], profiles[pair[1]])])
    untitled = [profile for profile in profiles if profile.abstract and not profile.key]
    pairs.update(_nearest(untitled, (profile for profile in profiles if profile.abstract), _abstract_words))
    scraps = [profile for profile in profiles if profile.scrap]
    pairs.update(_nearest(scraps, (p for p in profiles if p.record.year and p.key), _title_pieces))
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


def _close(one: Profile, other: Profile) -> bool:
    """A quick look that spares most pairs with a phrase in common the full comparison."""
    if _years_apart(one, other):
        return False
    if fuzz.ratio(one.key, other.key, score_cutoff=_CLOSE_LETTERS):
        return True
    if rival_identifier(one, other):
        return False
    if one.families and other.families and _strangers(one, other):
        return one.key in other.key or other.key in one.key
    mine, theirs = set(one.words) - SMALL_WORDS, set(other.words) - SMALL_WORDS
    return len(mine & theirs) >= _CLOSE_WORDS * min(len(mine), len(theirs))


def _strangers(one: Profile, other: Profile) -> bool:
    """A changed title needs most authors behind it: a family name or two are shared by chance."""
    shared, fewer = len(one.families & other.families), min(len(one.families), len(other.families))
    return 2 * shared < fewer and not (shared and (one.scrap or other.scrap))


def _years_apart(one: Profile, other: Profile) -> bool:
    """Whether both are plainly publications of different years, which only a strong key can join."""
    first, second = one.record, other.record
    placed = first.year and second.year and first.venue and second.venue and not first.volume + second.volume
    return bool(placed) and first.year != second.year and not (one.preprint or other.preprint)


def _retitled(one: Profile, other: Profile) -> bool:
    """Whether two records may be one paper under a new title and a revised abstract."""
    if _close(one, other):
        return True
    if not one.abstract or not other.abstract or _years_apart(one, other) or rival_identifier(one, other):
        return False
    mine, theirs = set(_abstract_words(one)), set(_abstract_words(other))
    return len(mine & theirs) >= _CLOSE_ABSTRACTS * min(len(mine), len(theirs))


def _version_keys(profile: Profile) -> set[Hashable]:
    """What outlasts a new title: some sentence of the abstract, and the first and last author."""
    keys: set[Hashable] = set()
    if abstract := profile.abstract:
        second = abstract.find(". ", 0, -_SNIPPET) + 2
        keys.update((abstract[:_SNIPPET], abstract[second : second + _SNIPPET], abstract[-_SNIPPET:]))
    if authors := profile.record.authors:
        first, last = authors[0].name, authors[-1].name
        keys.add(frozenset((first.given[:1] + profile.lead, last.given[:1] + fold(last.family))))
        if len(authors) > 1 and not abstract:
            keys.add(profile.families)
    return keys


def _strong_keys(profile: Profile) -> set[Hashable]:
    record = profile.record
    keys: set[Hashable] = {*profile.identifiers}
    if profile.key:
        keys.add(profile.key)
    if record.pages and profile.locator.first_page:
        keys.add((profile.locator.volume, profile.locator.first_page, record.year))
    return keys


def _weak_keys(profile: Profile) -> set[Hashable]:
    telling = [word for word in profile.words if word not in SMALL_WORDS]
    keys: set[Hashable] = set(map(add, telling, telling[1:]))
    key = profile.key
    if len(key) > _ENDS:
        keys.update((key[:_ENDS], key[-_ENDS:], key[: 2 * _ENDS], key[-2 * _ENDS :]))
    if profile.lead:
        keys.add((profile.lead, key[:4]))
    return keys


def _weak_pairs(block: list[int], profiles: Sequence[Profile]) -> Iterable[Pair]:
    """A common phrase brings together only records with the same first author."""
    if len(block) <= _BLOCK:
        return combinations(block, 2)
    by_lead: defaultdict[str, list[int]] = defaultdict(list)
    for index in block:
        by_lead[profiles[index].lead].append(index)
    pairs = {pair for part in by_lead.values() if len(part) > 1 for pair in _pairs(part, profiles)}
    return pairs.union(_pairs_with_hubs(block, profiles))


def _pairs_with_hubs(block: list[int], profiles: Sequence[Profile]) -> Iterator[Pair]:
    """Where the copies of one paper crowd a block, every record meets the fullest of them."""
    keys = [profiles[index].key for index in block]
    if len(set(keys)) == len(keys):
        return
    for key, copies in Counter(keys).items():
        if copies >= max(2, len(block) / _BLOCK):
            holders = (profiles[index] for index in block if profiles[index].key == key)
            hub = min(holders, key=lambda profile: (-profile.detail, profile.order)).index
            yield from ((min(hub, index), max(hub, index)) for index in block if index != hub)


def _pairs(block: list[int], profiles: Sequence[Profile]) -> Iterator[Pair]:
    if len(block) <= _BLOCK:
        yield from combinations(block, 2)
        return
    yield from _pairs_with_hubs(block, profiles)
    by_content = sorted(block, key=lambda index: profiles[index].order)
    by_year = sorted(by_content, key=lambda index: profiles[index].record.year or 0)
    for ordered in (by_content, by_year):
        for position, index in enumerate(ordered, 1):
            for other in ordered[position : position + _NEIGHBOURS]:
                yield (index, other) if index < other else (other, index)


def _nearest(
    seekers: Sequence[Profile], among: Iterable[Profile], tokens: Callable[[Profile], list[str]]
) -> Iterator[Pair]:
    """A closer search for the few records too damaged for keys: who shares most of their rarest tokens?"""
    if not seekers:
        return
    wanted = {seeker: set(tokens(seeker)) for seeker in seekers}
    vocabulary = set[str]().union(*wanted.values())
    holders: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in among:
        for token in vocabulary.intersection(tokens(profile)):
            holders[token].append(profile)
    for seeker, own in wanted.items():
        useful = (token for token in own if 0 < len(holders[token]) <= _COMMON and holders[token] != [seeker])
        rarest = sorted(useful, key=lambda token: (len(holders[token]), token))[:_PROBES]
        votes = Counter(other for token in rarest for other in holders[token] if other is not seeker)
        likely = [other for other, count in votes.items() if count >= min(_VOTES, len(rarest))]
        for other in sorted(likely, key=lambda other: (-votes[other], other.order))[:_NEAREST]:
            yield min(seeker.index, other.index), max(seeker.index, other.index)


def _abstract_words(profile: Profile) -> list[str]:
    return profile.abstract.lower().split()


def _title_pieces(profile: Profile) -> list[str]:
    return [profile.key[start : start + _PIECE] for start in range(len(profile.key) - _PIECE + 1)]
