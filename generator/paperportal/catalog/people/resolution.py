"""Gathers the mentions of authors into people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256

import orjson

from paperportal.catalog.drafts import Draft, Individual, Mention, Resolution
from paperportal.catalog.names.display import best_name
from paperportal.catalog.names.rarity import Rarity
from paperportal.catalog.partition import Partition
from paperportal.catalog.people.blocking import compatible_pairs
from paperportal.catalog.people.clustering import ScoredPair, cluster
from paperportal.catalog.people.constraints import Constraints, gather_constraints
from paperportal.catalog.people.explanations import doubts_for_review, merges_for_review
from paperportal.catalog.people.groups import MentionGroup, group_of, unconstrained
from paperportal.catalog.people.mentions import MentionIndex, evidence_in
from paperportal.catalog.people.scoring import Scorer
from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Author, Name, Source
from paperportal.model.making import maker, values_of

# A page is marked as uncertain when one of its joins was less likely than about three in four.
_UNCERTAIN = 1.1
# Mentions that a co-author alone gives these log odds are joined without weighing the rest.
_SURE_COAUTHOR = 2.5
_of_author, _of_source, _individual = values_of(Author), values_of(Source), maker(Individual)


def remembered_people(drafts: Sequence[Draft], report: Report, memory: Memory, slot: int) -> Resolution:
    """As `resolve_people`, which is skipped if the evidence is that of the last build."""
    if memory is NO_MEMORY:
        return resolve_people(drafts, report=report)
    # A work that is a record, as its listing gives it, is the whole of its draft.
    of_work = {id(draft.work): draft for draft in drafts}
    each = memory.stage("evidence").each(
        slot, [draft.work for draft in drafts], lambda work: _evidence(of_work[id(work)])
    )
    digest = sha256(b"".join(each)).digest()
    return memory.stage("people").recall(
        slot, digest, report, lambda: replace(resolve_people(drafts, report=report), evidence=digest)
    )


def _evidence(draft: Draft) -> bytes:
    work = draft.work
    facts = (
        [[*map(_of_author, one)] if one is work.authors else one for one in evidence_in(work)],
        _of_source(draft.records[0].source),
        draft.places,
        [record.authors == work.authors or record.authors for record in draft.records],
    )
    return sha256(orjson.dumps(facts)).digest()


def resolve_people(
    drafts: Sequence[Draft],
    same: Sequence[tuple[Mention, Mention]] = (),
    different: Sequence[tuple[Mention, Mention]] = (),
    report: Report | None = None,
) -> Resolution:
    """Who is who. `same` and `different` come from the corrections, and overrule all evidence."""
    index = MentionIndex(drafts)
    rarity = Rarity(index.short_names)
    pairs = compatible_pairs(index.spellings, rarity)
    constraints = gather_constraints(index, same, different, report or Report())
    scorer = Scorer(index, rarity, pairs)

    people: list[Individual] = []
    joins: list[ScoredPair] = []
    doubts: list[ScoredPair] = []
    blocks = _blocks(pairs, index, constraints)
    for spelling, uses in enumerate(index.mentions_of):
        block = blocks.members.get(spelling)
        if block is None:
            agreed = len(uses) == 1 or unconstrained(uses, index, constraints)
            parts = [uses] if len(uses) == 1 else _sure_groups(spelling, uses, agreed, scorer)
            if len(parts) == 1:
                people.append(_person(index, constraints, uses, uncertain=False))
                continue
            found = cluster(_groups(parts, index, constraints), scorer, contested=not agreed)
        elif block[0] == spelling:
            found = cluster(_first_groups(sorted(block), scorer, constraints), scorer, contested=True)
        else:
            continue
        for one in found.people:
            people.append(_person(index, constraints, sorted(one.mentions), one.weakest_join < _UNCERTAIN))
        joins += found.joins
        doubts += found.doubts
    merges = merges_for_review(joins, constraints, scorer)
    return Resolution(tuple(people), merges, doubts_for_review(doubts, scorer))


def _blocks(pairs: Iterable[tuple[int, int]], index: MentionIndex, constraints: Constraints) -> Partition:
    """Blocks of spellings that can be clustered separately, because no person has spellings in two."""
    blocks = Partition()
    for left, right in pairs:
        blocks.join(left, right)
    for mention, others in index.other_spellings.items():
        for other in others:
            blocks.join(index.spelling_of[mention], other)
    for left, right, _ in constraints.joins:
        blocks.join(index.spelling_of[left], index.spelling_of[right])
    return blocks


def _first_groups(block: Sequence[int], scorer: Scorer, constraints: Constraints) -> list[MentionGroup]:
    index = scorer.index
    parts = []
    for spelling in block:
        uses = index.mentions_of[spelling]
        # "J. Orr" may be John on one paper and Jane on the next. Another record or a constraint may say
        # which.
        linked = [use for use in uses if use in index.other_spellings or use in constraints.people.members]
        plain = sorted(set(uses).difference(linked))
        agreed = unconstrained(uses, index, constraints) and not _is_ambiguous(spelling, scorer)
        parts += _sure_groups(spelling, plain, agreed, scorer)
        parts += [[use] for use in linked]
    return _groups(parts, index, constraints)


def _is_ambiguous(spelling: int, scorer: Scorer) -> bool:
    """Whether this spelling fits two others that do not fit each other."""
    others = scorer.compatible.get(spelling, [])
    return any(len(set(others).difference(scorer.compatible[other])) > 1 for other in others)


def _sure_groups(spelling: int, uses: list[int], agreed: bool, scorer: Scorer) -> list[list[int]]:
    """Groups one spelling's mentions without scoring: all if the name is rare, else by shared co-authors."""
    if not agreed or len(uses) < 2:
        return [[use] for use in uses]
    odds = scorer.same_spelling_odds(spelling)
    if odds + scorer.context.worst_odds > _UNCERTAIN:
        return [uses]
    return scorer.context.teams(uses, _SURE_COAUTHOR - odds)


def _groups(parts: list[list[int]], index: MentionIndex, constraints: Constraints) -> list[MentionGroup]:
    """Makes groups of the parts, after joining those that a must-link constraint connects."""
    if constraints.joins and any(use in constraints.people.members for part in parts for use in part):
        whole = Partition()
        for part in parts:
            for use in part:
                whole.join(part[0], use)
                whole.join(use, constraints.people.root(use))
        parts = list({whole.root(part[0]): whole.of(part[0]) for part in parts}.values())
    return [group_of(part, index, constraints) for part in parts]


def _person(
    index: MentionIndex, constraints: Constraints, mentions: Sequence[int], uncertain: bool
) -> Individual:
    if len(mentions) == 1 and mentions[0] not in index.other_names:
        author, where = index.authors[mentions[0]], (index.mentions[mentions[0]],)
        ids = constraints.ids.get(mentions[0], ())
        return _individual(author.name, where, (author.name.full,), author.affiliations, ids, False)
    authors = [index.authors[mention] for mention in mentions]
    names = [author.name for author in authors]
    if index.other_names:
        names += [name for mention in mentions for name in index.other_names.get(mention, ())]
    known = {one for mention in mentions for one in constraints.ids.get(mention, ())}
    return individual_of([index.mentions[mention] for mention in mentions], authors, names, known, uncertain)


def individual_of(
    mentions: Iterable[Mention], authors: Sequence[Author], names: list[Name], ids: set[str], uncertain: bool
) -> Individual:
    """A person under the best of their printed `names`, with their commonest affiliation first."""
    name = best_name(names)
    variants = tuple(sorted({other.full for other in (name, *names)}))
    places = [place for author in authors for place in author.affiliations]
    ranked = tuple(place for place, _ in Counter(places).most_common()) if places else ()
    return Individual(name, tuple(sorted(mentions)), variants, ranked, tuple(sorted(ids)), uncertain)
