"""The reasons for a join or a doubt, in words for the owner's review."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log, tanh

from paperportal.catalog.drafts import Match, Mention
from paperportal.catalog.people.clustering import ScoredPair
from paperportal.catalog.people.constraints import Constraints
from paperportal.catalog.people.groups import MentionGroup
from paperportal.catalog.people.scoring import Scorer
from paperportal.messages import first_few

# What an owner can be asked to look through: this many doubts, and one more for each hundred papers.
_BASE_DOUBTS = 30
_PAPERS_A_DOUBT = 100
_OTHER_SPELLING = 1.5
_COAUTHORS_NAMED = 3
# Log odds from which a signal is named among the evidence.
_WORTH_NAMING = 0.5
_RARE_NAME = 3.0


def merges_for_review(
    joins: list[ScoredPair], known: Constraints, scorer: Scorer
) -> tuple[Match[Mention], ...]:
    """One entry for each two spellings that were joined."""
    index = scorer.index
    found: dict[frozenset[int], Match[Mention]] = {}
    for left, right, reason in known.joins:
        match = Match(index.mentions[left], index.mentions[right], 1.0, (reason,))
        found.setdefault(frozenset((index.spelling_of[left], index.spelling_of[right])), match)
    for pair in joins:
        one, other = pair.left, pair.right
        if one.spellings != other.spellings and one.printed.isdisjoint(other.printed):
            left, right = _examples(pair, scorer)
            key = frozenset((index.spelling_of[left], index.spelling_of[right]))
            if key not in found:
                found[key] = _match(pair, scorer)
    return tuple(match for spellings, match in found.items() if len(spellings) == 2)


def doubts_for_review(doubts: Sequence[ScoredPair], scorer: Scorer) -> tuple[Match[Mention], ...]:
    """Possible matches, likeliest first. A group is listed only with its best match, unless it has rivals."""
    offered: set[MentionGroup] = set()
    found: list[Match[Mention]] = []
    room = _BASE_DOUBTS + len(scorer.index.works) // _PAPERS_A_DOUBT
    for pair in sorted(doubts, key=_review_priority, reverse=True):
        if len(found) == room:
            break
        smaller = min(pair.left, pair.right, key=lambda group: group.size)
        if pair.has_rival or smaller not in offered:
            offered.add(smaller)
            found.append(_match(pair, scorer))
    return tuple(sorted(found, key=lambda match: -match.confidence))


def _review_priority(doubt: ScoredPair) -> float:
    """Favours many papers, and different spellings, which the owner would not notice in the author index."""
    papers = doubt.left.size * doubt.right.size
    respelt = doubt.left.spellings.isdisjoint(doubt.right.spellings)
    return doubt.odds + log(papers) / 2 + _OTHER_SPELLING * respelt


def _examples(pair: ScoredPair, scorer: Scorer) -> tuple[int, int]:
    """A mention from each side, with the spellings that were compared."""
    best = scorer.best_pair(pair.left, pair.right)
    spelling_of = scorer.index.spelling_of

    def example(group: MentionGroup, spelling: int | None) -> int:
        mentions = islice(group.roster, group.size if spelling in group.printed else 0)
        return next((one for one in mentions if spelling_of[one] == spelling), group.roster[0])

    return example(pair.left, best and best.left), example(pair.right, best and best.right)


def _match(pair: ScoredPair, scorer: Scorer) -> Match[Mention]:
    left, right = (scorer.index.mentions[mention] for mention in _examples(pair, scorer))
    confidence = min(round((1 + tanh(pair.odds / 2)) / 2, 2), 0.99)
    return Match(left, right, confidence, tuple(_evidence(pair, scorer)))


def _evidence(pair: ScoredPair, scorer: Scorer) -> Iterator[str]:
    if best := scorer.best_pair(pair.left, pair.right):
        yield from [change.reason for change in best.match.changes] or ["the same name"]
        rarity = best.odds + best.match.cost
        if rarity >= _RARE_NAME:
            yield "the name is rare"
        elif rarity < _WORTH_NAMING:
            yield "the name is common"
    if pair.shared_id:
        yield "the same id in a listing"
    left, right = scorer.profile(pair.left), scorer.profile(pair.right)
    if names := scorer.context.shared_coauthors(left, right):
        yield f"both write with {first_few(names, _COAUTHORS_NAMED)}"
    else:
        yield "no shared co-author"
    weights = scorer.context.weigh(left, right)
    if abs(weights.affiliation) >= _WORTH_NAMING:
        yield "a similar affiliation" if weights.affiliation > 0 else "different affiliations"
    if abs(weights.institution) >= _WORTH_NAMING:
        yield "the papers share an institution" if weights.institution > 0 else "different institutions"
    if weights.topic >= _WORTH_NAMING:
        yield "similar topics"
    if pair.has_rival:
        yield "another person fits as well"
