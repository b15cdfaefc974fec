"""The members' steps, one on each side of working out who is who.

Before it, each mention of a member is given an id of the member's own, which joins them as an ORCID would.
After it, the person who has that id is the member.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperportal.catalog.corrections.schema import Assignment, Corrections, PersonRef
from paperportal.catalog.corrections.selectors import MentionSelector
from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.catalog.ledger.book import Addresses
from paperportal.catalog.members.claims import find_claims
from paperportal.catalog.members.holding import Held, reasons_to_hold
from paperportal.catalog.names.identifiers import MEMBER
from paperportal.catalog.people.renames import Contents
from paperportal.model import Catalog
from paperportal.model.entities import PERSON
from paperportal.model.fetched import origin_of
from paperportal.model.members import Member


def screen_papers(
    drafts: dict[str, Draft], members: Sequence[Member], papers: PaperPages, corrections: Corrections
) -> tuple[dict[str, Draft], list[Held]]:
    """The papers to publish, with their members marked, and those that wait. `hide: false` lets one pass."""
    if not members and not any(origin_of(draft.records[0].source.file).fetched for draft in drafts.values()):
        return drafts, []
    names, listed = list(drafts), list(drafts.values())
    claims, before = find_claims(listed, members), papers.directory.book.before
    for mention in _disowned(drafts, papers, corrections):
        claims.pop(mention, None)
    passed = {name for name, own in papers.edits.items() if any("hide" in e.model_fields_set for _, e in own)}
    published = {
        row for row, name in enumerate(names) if name in passed or (name in before and not before[name].state)
    }
    held = [
        Held(names[row], listed[row], reason)
        for row, reason in reasons_to_hold(listed, claims, members, published)
        if names[row] not in passed
    ]
    for (row, place), member in claims.items():
        authors = list(listed[row].work.authors)
        ids = dict.fromkeys((*authors[place].ids, *member.ids, f"{MEMBER}:{member.key}"))
        authors[place] = replace(authors[place], ids=tuple(ids))
        listed[row] = replace(listed[row], work=replace(listed[row].work, authors=tuple(authors)))
    waiting = {one.id for one in held}
    return {name: draft for name, draft in zip(names, listed, strict=True) if name not in waiting}, held


def _disowned(drafts: dict[str, Draft], papers: PaperPages, corrections: Corrections) -> Iterator[Mention]:
    """The authors of whom a correction says "someone else"."""
    rows = {name: row for row, name in enumerate(drafts)}
    select = MentionSelector(
        list(drafts.values()),
        lambda ref: [rows[one.id] for one in papers.directory.find(ref) if one.id in rows],
    )
    for _, entry in corrections.of(Assignment):
        if entry.person.is_someone_else:
            yield from select(PersonRef(name=entry.author, paper=entry.of, position=entry.position))


def name_members(contents: Contents, members: Sequence[Member]) -> tuple[Contents, list[Member]]:
    """Gives members their listed names and papers their groups. Each member gets their person's id."""
    if not members:
        return contents, []
    drafts, people = list(contents.drafts.values()), dict(contents.people)
    persons = _persons(contents, drafts)
    groups: defaultdict[int, set[str]] = defaultdict(set)
    for member in (member for member in members if member.key in persons):
        one = people[persons[member.key]]
        spellings = {*one.variants, *(name.full for name in (member.name, *member.aliases))}
        native = member.name.native or one.name.native
        name = replace(member.name, native="" if native == member.name.full else native)
        people[persons[member.key]] = replace(
            one, name=name, variants=tuple(sorted(spellings)), uncertain=False
        )
        for row, _ in one.mentions:
            groups[row].update(member.groups if member.was_here(drafts[row].work.year) else ())
    for person, one in people.items():
        if _keys(one.ids):
            people[person] = replace(one, ids=_unmarked(one.ids))
    for row, draft in enumerate(drafts):
        work = draft.work
        if any(_keys(author.ids) for author in work.authors):
            work = replace(work, authors=tuple(replace(one, ids=_unmarked(one.ids)) for one in work.authors))
        if groups.get(row) and not work.research_groups:  # a listing or a correction knows better
            work = replace(work, research_groups=tuple(sorted(groups[row])))
        drafts[row] = replace(draft, work=work)
    named = replace(contents, drafts=dict(zip(contents.drafts, drafts, strict=True)), people=people)
    return named, [replace(member, person=persons.get(member.key, "")) for member in members]


def with_members(
    catalog: Catalog, members: Sequence[Member], contents: Contents, book: Addresses[Mention]
) -> Catalog:
    """Under their final names and ids, and without any name that was changed in private."""
    published = []
    for member in members:
        for plan in contents.private:
            member = replace(member, about=plan.own.text(member.about))
            if plan.person == member.person:
                links = tuple(link for link in member.links if not plan.dropped.search(link[1]))
                homepage = "" if plan.dropped.search(member.homepage) else member.homepage
                about = plan.dropped.sub("…", member.about)
                key = book.current(member.person)  # the old one spells the old name
                member = replace(member, key=key, aliases=(), links=links, homepage=homepage, about=about)
        if member.person:
            member = replace(
                member, name=contents.people[member.person].name, person=book.current(member.person)
            )
        published.append(member)
    moved = {member.address: PERSON.address(member.person) for member in published if member.person}
    return replace(catalog, members=tuple(published), redirects={**catalog.redirects, **moved})


def _persons(contents: Contents, drafts: Sequence[Draft]) -> dict[str, str]:
    """By member's key. Where a correction has split their mentions, the person with the most."""
    votes = Counter(
        (key, person)
        for person, one in sorted(contents.people.items())
        for row, place in one.mentions
        for key in _keys(drafts[row].work.authors[place].ids)
    )
    persons: dict[str, str] = {}
    for (key, person), _ in votes.most_common():
        if person not in persons.values():
            persons.setdefault(key, person)
    return persons


def _keys(ids: Sequence[str]) -> list[str]:
    return [one.partition(":")[2] for one in ids if one.startswith(f"{MEMBER}:")]


def _unmarked(ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(one for one in ids if not one.startswith(f"{MEMBER}:"))
