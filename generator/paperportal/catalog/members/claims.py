"""Finds the members in the bylines, by their ids and names."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from anyascii import anyascii

from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.names.identifiers import ids_conflict
from paperportal.catalog.names.matching import compare
from paperportal.catalog.names.rarity import Rarity
from paperportal.catalog.names.spellings import Spelling, spell
from paperportal.catalog.people.step import printed_names
from paperportal.model import Name
from paperportal.model.fetched import origin_of
from paperportal.model.members import Member

# In log odds, for a spelling that the list does not give. They are added to the rarity of the name.
_SURE = 2.0  # about nine in ten
_BESIDE_A_MEMBER = 3.0  # another author of the paper is surely a member
_OUTSIDE_THEIR_YEARS = -3.0
_FETCHED_FOR_THEM = 6.0  # whether the paper is a namesake's is asked later, of its co-authors
_CHINESE_NAME = re.compile(r"[\u4e00-\u9fff]{2,3}")
_USUAL_BYLINE = 8  # in a longer one, a namesake is likelier in proportion


@dataclass(frozen=True, slots=True)
class _Fit:
    member: Member
    spelling: Spelling
    odds: float  # infinite for a member's own id, or a spelling that the list gives


def find_claims(drafts: Sequence[Draft], members: Sequence[Member]) -> dict[Mention, Member]:
    """A member stands at most once in a byline, and a name that fits two members is given to neither."""
    finder = _MemberFinder(drafts, members)
    fits = {
        (row, place): fit
        for row, draft in enumerate(drafts)
        for place, fit in _unrivalled(_weighed(draft, finder.fits_in(row))).items()
    }
    # "Ida K. Noor" and "Ida R. Noor" both fit "Ida Noor", but only one of them can be her.
    guesses: defaultdict[str, Counter[Spelling]] = defaultdict(Counter)
    for fit in fits.values():
        if fit.odds < math.inf:
            guesses[fit.member.key][fit.spelling] += 1
    agreeing = {key: _agreeing(uses) for key, uses in guesses.items()}
    return {
        mention: fit.member
        for mention, fit in fits.items()
        if fit.odds == math.inf or fit.spelling in agreeing[fit.member.key]
    }


class _MemberFinder:
    def __init__(self, drafts: Sequence[Draft], members: Sequence[Member]) -> None:
        self._drafts = drafts
        self._spell = cache(spell)
        self._by_name = cache(self._name_fits)
        self._by_id = {one: member for member in members for one in member.ids}
        self._by_word: defaultdict[str, dict[str, Member]] = defaultdict(dict)
        for member in members:
            for spelling in self._spellings(member):
                for word in (*(spelling.parts[1:] or spelling.parts), *spelling.roman[-1:], spelling.native):
                    self._by_word[word][member.key] = member
        everyone = {self._spell(author.name) for draft in drafts for author in draft.work.authors}
        self._rarity = Rarity((spelling.given, spelling.parts[-1]) for spelling in everyone)

    def fits_in(self, row: int) -> list[tuple[int, _Fit]]:
        """Each place in a byline with each member whom it could name. Ids go before names."""
        found = []
        for place, author in enumerate(self._drafts[row].work.authors):
            spellings = dict.fromkeys(map(self._spell, printed_names(self._drafts, (row, place))))
            if owner := next((self._by_id[one] for one in author.ids if one in self._by_id), None):
                here = [_Fit(owner, next(iter(spellings)), math.inf)]
            else:
                named = (fit for spelling in spellings for fit in self._by_name(spelling))
                here = [fit for fit in named if not ids_conflict(author.ids, fit.member.ids)]
            found += [(place, fit) for fit in here]
        owned = {fit.member.key: at for at, fit in found if self._has_id(row, at, fit.member)}
        return [(place, fit) for place, fit in found if owned.get(fit.member.key, place) == place]

    def _has_id(self, row: int, place: int, member: Member) -> bool:
        return not set(member.ids).isdisjoint(self._drafts[row].work.authors[place].ids)

    def _spellings(self, member: Member) -> list[Spelling]:
        listed = (member.name, *member.aliases)
        return [self._spell(name) for name in (*listed, *filter(None, map(_in_pinyin, listed)))]

    def _name_fits(self, printed: Spelling) -> list[_Fit]:
        words = (*printed.parts, *printed.roman)
        near = {key: member for word in words for key, member in self._by_word.get(word, {}).items()}
        return [
            _Fit(member, printed, odds) for member in near.values() for odds in self._odds(member, printed)
        ]

    def _odds(self, member: Member, printed: Spelling) -> Iterator[float]:
        own = self._spellings(member)
        if any(spelling.key == printed.key for spelling in own):
            yield math.inf
            return
        matches = [compare(spelling, printed) for spelling in own]
        # Where the list says that Alex Lee is Alexandra, Alexander Lee is somebody else.
        fuller = max(own, key=lambda one: (one.parts[-1] == own[0].parts[-1], len(one.given), len(one.parts)))
        if matches[own.index(fuller)] or not matches[0]:
            odds = [-math.log(self._rarity.namesakes(m.given, m.family)) - m.cost for m in matches if m]
            yield from sorted(odds)[-1:]


def _in_pinyin(name: Name) -> Name | None:
    """A Chinese lab lists 何海林, and its papers print Hailin He."""
    if not _CHINESE_NAME.fullmatch(name.full):
        return None
    return Name(anyascii(name.full[1:]).capitalize(), anyascii(name.full[0]))


def _weighed(draft: Draft, fits: Sequence[tuple[int, _Fit]]) -> Iterator[tuple[int, _Fit, tuple[float, ...]]]:
    """The fits that are sure enough on this paper, each with its rank among them."""
    work = draft.work
    fetched_for = {origin_of(record.source.file).member for record in draft.records} if fits else set()
    listed = {(place, fit.member.key) for place, fit in fits if fit.odds == math.inf}
    for place, fit in fits:
        member = fit.member
        context = (
            _BESIDE_A_MEMBER * any(at != place and key != member.key for at, key in listed)
            + _OUTSIDE_THEIR_YEARS * (not member.was_here(work.year))
            + _FETCHED_FOR_THEM * (member.key in fetched_for)
            - math.log(max(1, len(work.authors) / _USUAL_BYLINE))
        )
        if fit.odds + context >= _SURE:
            yield place, fit, (fit.odds, context, -place)  # a consortium lists its leaders a second time


def _unrivalled(fits: Iterator[tuple[int, _Fit, tuple[float, ...]]]) -> dict[int, _Fit]:
    """The fits that outrank every other for their place and for their member."""
    best = {(place, fit.member.key): (rank, fit) for place, fit, rank in sorted(fits, key=lambda one: one[2])}
    return {
        place: fit
        for (place, key), (rank, fit) in best.items()
        if all(rank > other for (at, who), (other, _) in best.items() if (at == place) != (who == key))
    }


def _agreeing(uses: Counter[Spelling]) -> list[Spelling]:
    """The commonest spelling, and those that contradict no commoner one."""
    kept: list[Spelling] = []
    for spelling in sorted(uses, key=lambda one: (-uses[one], one.key)):
        if all(compare(spelling, other) for other in kept):
            kept.append(spelling)
    return kept
