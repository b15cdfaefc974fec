"""Whether two names are one venue, from the names and from what the listings hold under them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from paperportal.catalog.duplicates.profiles import Profile
from paperportal.text.folding import words
from paperportal.text.venues import short_venue

_MEETING = frozenset({"conf", "conference", "congress", "symposium", "workshop", "meeting"})
_JOURNAL = frozenset({"j", "journal", "trans", "transactions"})
_FILLER = frozenset("a an and annual de for in nd of on proc proceedings rd st th the".split())
_NUMBER = re.compile(r"\d+")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")

_SHARED_TITLES = 3  # two names are one venue if this many papers are listed under both,
_SHARED_PART = 0.05  # and at least this share of the papers of the less used name
_ENOUGH_PAPERS = 40  # with this many papers each and hardly any shared, two names are two venues
_MAX_NAMES = 12  # a title under more names than this is no evidence about any two


class Venues:
    """Learns aliases from shared papers, as "SIGMOD" for "International Conference on Management of Data"."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles

    @cached_property
    def _counts(self) -> tuple[Counter[str], Counter[tuple[str, str]]]:
        """The papers under each name, and under each two names."""
        names: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        for profile in self._profiles:
            record = profile.record
            if profile.title_key and record.year and (venue := record.venue or record.proceedings):
                names[profile.title_key, record.year].add(venue)
        shared = (sorted(found) for found in names.values() if 1 < len(found) <= _MAX_NAMES)
        return (
            Counter(name for found in names.values() for name in found),
            Counter(pair for found in shared for pair in combinations(found, 2)),
        )

    def same(self, left: str, right: str) -> bool:
        return same_name(left, right) or self._share_papers(left, right)

    def different(self, left: str, right: str) -> bool:
        """Whether they are known to differ. For most pairs of names, neither this nor `same` holds."""
        if not left or not right or self.same(left, right):
            return False
        sizes, shared = self._counts
        few_shared = shared[min(left, right), max(left, right)] < _SHARED_TITLES
        return few_shared and min(sizes[left], sizes[right]) >= _ENOUGH_PAPERS

    def _share_papers(self, left: str, right: str) -> bool:
        if not left or not right:
            return False
        sizes, shared = self._counts
        needed = max(_SHARED_TITLES, _SHARED_PART * min(sizes[left], sizes[right]))
        return shared[min(left, right), max(left, right)] >= needed


@lru_cache(maxsize=4096)
def same_name(left: str, right: str) -> bool:
    """Whether one name is the other, shortened."""
    if left == right:
        return bool(left)
    one, other = _content_words(left), _content_words(right)
    if not one or not other:
        return False
    return _shortens(one, other) or _shortens(other, one) or short_venue(left) == short_venue(right)


@lru_cache(maxsize=4096)
def journal_and_meeting(left: str, right: str) -> bool:
    """Whether the names say that one venue is a journal and the other a meeting."""
    kinds = {
        (bool(found & _JOURNAL), bool(found & _MEETING)) for found in map(set, map(words, (left, right)))
    }
    return kinds == {(True, False), (False, True)}


def year_in(venue: str) -> int | None:
    found = _YEAR.search(venue)
    return int(found[0]) if found else None


def _content_words(venue: str) -> list[str]:
    return [word for word in words(_NUMBER.sub(" ", venue)) if word not in _FILLER]


def _shortens(short: list[str], long: list[str]) -> bool:
    """Both "N Engl J Med" and "NEJM" shorten "New England Journal of Medicine"."""
    initials = "".join(word[0] for word in long)
    if any(len(word) >= 3 and word in initials for word in short) or "".join(short) == "".join(long):
        return True
    rest = iter(long)
    return all(any(whole.startswith(word) for whole in rest) for word in short)
