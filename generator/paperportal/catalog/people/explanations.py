"""The reasons for a join or a doubt, in words for the owner's review."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log, tanh

from paperportal.catalog.drafts import Match, Mention
from paperportal.catalog.people.clustering import Verdict
from paperportal.catalog.people.facts import Facts
from paperportal.catalog.people.groups import Group
from paperportal.catalog.people.judge import Judge

# What an owner can be asked to look through: this many doubts, and one more for each hundred papers.
_DOUBTS = 30
_PAPERS_A_DOUBT = 100
_OTHER_SPELLING = 1.5
_COAUTHORS_NAMED = 3
# Log odds from which a signal is worth a mention.
_TELLING = 0.5
_RARE_NAME = 3.0


def merges_for_review(joins: Sequence[Verdict], facts: Facts, judge: Judge) -> tuple[Match[Mention], ...]:
    """One entry for each two spellings that were joined."""
    census = judge.census
    found: dict[frozenset[int], Match[Mention]] = {}
    for left, right, reason in facts.joins:
        match = Match(census.mentions[left], census.mentions[right], 1.0, (reason,))
        found.setdefault(frozenset((census.spelling_of[left], census.spelling_of[right])), match)
    for verdict in joins:
        if verdict.left.spellings != verdict.right.spellings and _shown(verdict.left, judge).isdisjoint(
            _shown(verdict.right, judge)
        ):
            left, right = _examples(verdict, judge)
            key = frozenset((census.spelling_of[left], census.spelling_of[right]))
            if key not in found:
                found[key] = _match(verdict, judge)
    return tuple(match for spellings, match in found.items() if len(spellings) == 2)


def doubts_for_review(doubts: Sequence[Verdict], judge: Judge) -> tuple[Match[Mention], ...]:
    """The likeliest first. A page is offered only the likeliest other page that it could belong to."""
    offered: set[Group] = set()
    found: list[Match[Mention]] = []
    room = _DOUBTS + len(judge.census.works) // _PAPERS_A_DOUBT
    for verdict in sorted(doubts, key=_worth, reverse=True):
        if len(found) == room:
            break
        smaller = min(verdict.left, verdict.right, key=lambda group: len(group.mentions))
        if verdict.obstacle or smaller not in offered:
            offered.add(smaller)
            found.append(_match(verdict, judge))
    return tuple(sorted(found, key=lambda match: -match.confidence))


def _worth(doubt: Verdict) -> float:
    """Two pages of one name are found side by side. Other spellings, and many papers, need the owner more."""
    papers = len(doubt.left.mentions) * len(doubt.right.mentions)
    return (
        doubt.odds
        + log(papers) / 2
        + _OTHER_SPELLING * doubt.left.spellings.isdisjoint(doubt.right.spellings)
    )


def _shown(group: Group, judge: Judge) -> set[int]:
    return {judge.census.spelling_of[mention] for mention in group.mentions}


def _examples(verdict: Verdict, judge: Judge) -> tuple[int, int]:
    """A mention from each side, with the spellings that were compared."""
    fit = judge.fit(verdict.left, verdict.right)
    spelling_of = judge.census.spelling_of

    def example(group: Group, spelling: int | None) -> int:
        return next((one for one in group.mentions if spelling_of[one] == spelling), group.mentions[0])

    return example(verdict.left, fit and fit.left), example(verdict.right, fit and fit.right)


def _match(verdict: Verdict, judge: Judge) -> Match[Mention]:
    left, right = (judge.census.mentions[mention] for mention in _examples(verdict, judge))
    confidence = min(round((1 + tanh(verdict.odds / 2)) / 2, 2), 0.99)
    return Match(left, right, confidence, tuple(_evidence(verdict, judge)))


def _evidence(verdict: Verdict, judge: Judge) -> Iterator[str]:
    if fit := judge.fit(verdict.left, verdict.right):
        yield from [change.reason for change in fit.likeness.changes] or ["the same name"]
        rarity = fit.odds + fit.likeness.cost
        if rarity >= _RARE_NAME:
            yield "the name is rare"
        elif rarity < _TELLING:
            yield "the name is common"
    if not verdict.left.ids.isdisjoint(verdict.right.ids):
        yield "the same id in a listing"
    left, right = judge.profile(verdict.left), judge.profile(verdict.right)
    if names := judge.context.shared_coauthors(left, right):
        more = f" and {len(names) - _COAUTHORS_NAMED} more" if len(names) > _COAUTHORS_NAMED else ""
        yield f"both write with {', '.join(names[:_COAUTHORS_NAMED])}{more}"
    else:
        yield "no shared co-author"
    weights = judge.context.weigh(left, right)
    if abs(weights.affiliation) >= _TELLING:
        yield "a similar affiliation" if weights.affiliation > 0 else "different affiliations"
    if abs(weights.institution) >= _TELLING:
        yield "the papers share an institution" if weights.institution > 0 else "different institutions"
    if weights.topic >= _TELLING:
        yield "similar topics"
    if verdict.obstacle:
        yield verdict.obstacle
