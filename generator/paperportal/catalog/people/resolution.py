"""Gathers the mentions of authors into people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from paperportal.catalog.drafts import Draft, Individual, Mention, Resolution
from paperportal.catalog.people.candidates import compatible_pairs
from paperportal.catalog.people.census import Census
from paperportal.catalog.people.clustering import SURE, Group, Judge, Verdict, cluster, joined
from paperportal.catalog.people.display import best_name
from paperportal.catalog.people.explanations import doubts_for_review, merges_for_review
from paperportal.catalog.people.facts import Facts, Partition, gather_facts
from paperportal.catalog.people.identifiers import contradict
from paperportal.catalog.people.likeness import given_name
from paperportal.catalog.people.rarity import Rarity
from paperportal.diagnostics import Report

# A page is marked as uncertain when one of its joins was less likely than about three in four.
_UNCERTAIN = 1.1


def resolve_people(
    drafts: Sequence[Draft],
    same: Sequence[tuple[Mention, Mention]] = (),
    different: Sequence[tuple[Mention, Mention]] = (),
    report: Report | None = None,
) -> Resolution:
    """Who is who. `same` and `different` are the owner's word, and beat all evidence."""
    census = Census(drafts)
    rarity = Rarity((given_name(spelling), spelling.parts[-1]) for spelling in census.spellings)
    pairs = compatible_pairs(census.spellings, rarity)
    facts = gather_facts(census, same, different, report or Report())
    judge = Judge(census, rarity, pairs)

    blocks = Partition()  # of spellings: no person has spellings in two blocks
    for left, right in pairs:
        blocks.join(left, right)
    for mention, ties in census.ties.items():
        for tie in ties:
            blocks.join(census.spelling_of[mention], tie)
    for left, right, _ in facts.joins:
        blocks.join(census.spelling_of[left], census.spelling_of[right])

    people: list[Individual] = []
    joins: list[Verdict] = []
    doubts: list[Verdict] = []
    for spelling, uses in enumerate(census.uses):
        block = blocks.members.get(spelling) or [spelling]
        if block[0] != spelling:
            continue
        if len(block) == 1 and (len(uses) == 1 or _plainly_one(spelling, judge, facts)):
            people.append(_individual(census, facts, uses, uncertain=False))
            continue
        groups, joined_here, doubted_here = cluster(_first_groups(block, judge, facts), judge)
        people += [_individual(census, facts, group.mentions, group.weakest < _UNCERTAIN) for group in groups]
        joins += joined_here
        doubts += doubted_here
    return Resolution(tuple(people), merges_for_review(joins, facts, judge), doubts_for_review(doubts, judge))


def _plainly_one(spelling: int, judge: Judge, facts: Facts) -> bool:
    """Whether a name is so rare that its surroundings could not split it, and no fact does."""
    census = judge.census
    uses = census.uses[spelling]
    if judge.own_odds(spelling) < SURE or len({census.work_of[use] for use in uses}) < len(uses):
        return False
    if facts.apart and not facts.apart.keys().isdisjoint(uses):
        return False
    ids = list({facts.ids[use] for use in uses if use in facts.ids})
    return not any(contradict(one, other) for one in ids for other in ids)


def _first_groups(block: Sequence[int], judge: Judge, facts: Facts) -> list[Group]:
    """The groups that need no weighing: those that facts make, and the uses of a rare spelling."""
    census = judge.census
    groups = []
    for spelling in sorted(block):
        found = [_group(facts.people.members.get(use) or [use], census, facts) for use in _leaders(spelling, census, facts)]
        alike = [group for group in found if len(group.spellings) == 1]
        if len(alike) > 1 and _plainly_one(spelling, judge, facts):
            found = [joined(alike), *(group for group in found if len(group.spellings) > 1)]
        groups += found
    return groups


def _leaders(spelling: int, census: Census, facts: Facts) -> Iterator[int]:
    members = facts.people.members
    return (use for use in census.uses[spelling] if use not in members or members[use][0] == use)


def _group(mentions: Sequence[int], census: Census, facts: Facts) -> Group:
    spellings, ids, apart = set(), set[str](), set[int]()
    for mention in mentions:
        spellings.add(census.spelling_of[mention])
        spellings.update(census.ties.get(mention, ()))
        ids.update(facts.ids.get(mention, ()))
        apart.update(facts.apart.get(mention, ()))
    works = {census.work_of[mention] for mention in mentions}
    return Group(sorted(mentions), frozenset(spellings), works, frozenset(ids), frozenset(apart))


def _individual(census: Census, facts: Facts, mentions: Sequence[int], uncertain: bool) -> Individual:
    if len(mentions) == 1 and mentions[0] not in census.printed:
        author, where = census.authors[mentions[0]], (census.mentions[mentions[0]],)
        ids = facts.ids.get(mentions[0], ())
        return Individual(author.name, where, (author.name.full,), author.affiliations, ids, False)
    names = [name for mention in mentions for name in census.names(mention)]
    if names.count(names[0]) == len(names):
        del names[1:]
    name = best_name(names)
    places = [place for mention in mentions for place in census.authors[mention].affiliations]
    return Individual(
        name,
        tuple([census.mentions[mention] for mention in mentions]),
        tuple(sorted({name.full, *[other.full for other in names]})),
        tuple(sorted(dict.fromkeys(places), key=places.count, reverse=True)) if places else (),
        tuple(sorted({one for mention in mentions for one in facts.ids.get(mention, ())})) if facts.ids else (),
        uncertain,
    )
