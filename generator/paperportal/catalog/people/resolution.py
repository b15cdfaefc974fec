"""Gathers the mentions of authors into people."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from paperportal.catalog.drafts import Draft, Individual, Mention, Resolution
from paperportal.catalog.names.display import best_name
from paperportal.catalog.names.rarity import Rarity
from paperportal.catalog.people.candidates import compatible_pairs
from paperportal.catalog.people.census import Census
from paperportal.catalog.people.clustering import Verdict, cluster
from paperportal.catalog.people.explanations import doubts_for_review, merges_for_review
from paperportal.catalog.people.facts import Facts, gather_facts
from paperportal.catalog.people.groups import Group, group_of, undisputed
from paperportal.catalog.people.judge import Judge
from paperportal.catalog.people.partition import Partition
from paperportal.diagnostics import Report

# A page is marked as uncertain when one of its joins was less likely than about three in four.
_UNCERTAIN = 1.1
# Mentions that a co-author alone gives these log odds are joined without weighing the rest.
_PLAIN = 2.5


def resolve_people(
    drafts: Sequence[Draft],
    same: Sequence[tuple[Mention, Mention]] = (),
    different: Sequence[tuple[Mention, Mention]] = (),
    report: Report | None = None,
) -> Resolution:
    """Who is who. `same` and `different` are the owner's word, and beat all evidence."""
    census = Census(drafts)
    rarity = Rarity(census.short_names)
    pairs = compatible_pairs(census.spellings, rarity)
    facts = gather_facts(census, same, different, report or Report())
    judge = Judge(census, rarity, pairs)

    people: list[Individual] = []
    joins: list[Verdict] = []
    doubts: list[Verdict] = []
    blocks = _blocks(pairs, census, facts)
    for spelling, uses in enumerate(census.uses):
        block = blocks.members.get(spelling)
        if block is None:
            agreed = len(uses) == 1 or undisputed(uses, census, facts)
            parts = [uses] if len(uses) == 1 else _parts(spelling, uses, agreed, judge)
            if len(parts) == 1:
                people.append(_individual(census, facts, uses, uncertain=False))
                continue
            found = cluster(_groups(parts, census, facts), judge, contested=not agreed)
        elif block[0] == spelling:
            found = cluster(_first_groups(sorted(block), judge, facts), judge, contested=True)
        else:
            continue
        people += [
            _individual(census, facts, sorted(one.mentions), one.weakest < _UNCERTAIN) for one in found.people
        ]
        joins += found.joins
        doubts += found.doubts
    return Resolution(tuple(people), merges_for_review(joins, facts, judge), doubts_for_review(doubts, judge))


def _blocks(pairs: Iterable[tuple[int, int]], census: Census, facts: Facts) -> Partition:
    """Sets of spellings such that no person has spellings in two."""
    blocks = Partition()
    for left, right in pairs:
        blocks.join(left, right)
    for mention, ties in census.ties.items():
        for tie in ties:
            blocks.join(census.spelling_of[mention], tie)
    for left, right, _ in facts.joins:
        blocks.join(census.spelling_of[left], census.spelling_of[right])
    return blocks


def _first_groups(block: Sequence[int], judge: Judge, facts: Facts) -> list[Group]:
    census = judge.census
    parts = []
    for spelling in block:
        uses = census.uses[spelling]
        # "J. Orr" may be John on one paper and Jane on the next, and a tie or a fact may say which.
        plain = [use for use in uses if use not in census.ties and use not in facts.people.members]
        agreed = undisputed(uses, census, facts) and not _is_ambiguous(spelling, judge)
        parts += _parts(spelling, plain, agreed, judge)
        parts += [[use] for use in uses if use in census.ties or use in facts.people.members]
    return _groups(parts, census, facts)


def _is_ambiguous(spelling: int, judge: Judge) -> bool:
    """Whether this spelling fits two others that do not fit each other."""
    others = judge.compatible.get(spelling, [])
    return any(len(set(others).difference(judge.compatible[other])) > 1 for other in others)


def _parts(spelling: int, uses: list[int], agreed: bool, judge: Judge) -> list[list[int]]:
    """The uses of one spelling that need no weighing: all if the name is rare, else those of one team."""
    if not agreed or len(uses) < 2:
        return [[use] for use in uses]
    odds = judge.own_odds(spelling)
    if odds + judge.context.worst > _UNCERTAIN:
        return [uses]
    return judge.context.teams(uses, _PLAIN - odds)


def _groups(parts: list[list[int]], census: Census, facts: Facts) -> list[Group]:
    """Makes groups of the parts, after joining those that the facts join."""
    if facts.joins and any(use in facts.people.members for part in parts for use in part):
        whole = Partition()
        for part in parts:
            for use in part:
                whole.join(part[0], use)
                whole.join(use, facts.people.of(use)[0])
        parts = list({whole.of(part[0])[0]: whole.of(part[0]) for part in parts}.values())
    return [group_of(part, census, facts) for part in parts]


def _individual(census: Census, facts: Facts, mentions: Sequence[int], uncertain: bool) -> Individual:
    if len(mentions) == 1 and mentions[0] not in census.printed:
        author, where = census.authors[mentions[0]], (census.mentions[mentions[0]],)
        ids = facts.ids.get(mentions[0], ())
        return Individual(author.name, where, (author.name.full,), author.affiliations, ids, False)
    authors = [census.authors[mention] for mention in mentions]
    names = [author.name for author in authors]
    if census.printed:
        names += [name for mention in mentions for name in census.printed.get(mention, ())]
    usual = names.count(names[0]) == len(names)
    name = names[0] if usual else best_name(names)
    places = [place for author in authors for place in author.affiliations]
    return Individual(
        name,
        tuple([census.mentions[mention] for mention in mentions]),
        (name.full,) if usual else tuple(sorted({other.full for other in (name, *names)})),
        tuple(sorted(dict.fromkeys(places), key=places.count, reverse=True)) if places else (),
        tuple(sorted({one for mention in mentions for one in facts.ids.get(mention, ())}))
        if facts.ids
        else (),
        uncertain,
    )
