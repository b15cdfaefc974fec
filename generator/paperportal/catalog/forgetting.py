"""A private rename: takes the old name out of papers, people and addresses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from paperportal.catalog.addresses.fingerprints import text_key
from paperportal.catalog.addresses.keys import family_key
from paperportal.catalog.addresses.roll import Roll, numbered
from paperportal.catalog.corrections.erasers import Eraser, dropped_words, eraser
from paperportal.catalog.corrections.schema import PersonEdit
from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.people_stage import People, PeopleStage, printed_names
from paperportal.model import Author, LeftOut, Name, Work
from paperportal.text.names.parsing import parse_name
from paperportal.text.slugs import slugify

AnyWork = TypeVar("AnyWork", bound=Work)


@dataclass(frozen=True, slots=True)
class Forgetting:
    """One private rename."""

    line: int
    person: str
    mentions: tuple[Mention, ...]
    old: tuple[Name, ...]
    new: Name
    own: Eraser  # for their own papers
    others: Eraser  # for all the rest: without the spellings that a namesake has
    dropped: re.Pattern[str]


def plan_forgetting(people: PeopleStage, person: str, line: int, edit: PersonEdit, new: Name) -> Forgetting:
    """Gathers every spelling that the person has had, in the listings, the ledger or the correction."""
    roll, drafts = people.directory.roll, people.individual.drafts
    mentions = roll.groups.get(person, ())
    labels = [roll.before[name].label for name in (person, *roll.aliases(person)) if name in roll.before]
    if " " in edit.person.name:
        labels.append(edit.person.name)
    printed = (name for mention in mentions for name in printed_names(drafts, mention))
    old = tuple(dict.fromkeys((*printed, *map(parse_name, filter(None, labels)))))

    keys = {text_key(name.full) for name in old} - {text_key(new.full)}
    private = {name for name, edits in people.edits.items() if any(edit.private for _, edit in edits)}
    namesakes = {
        key: name
        for name, group in roll.groups.items()
        if name not in private
        for key in map(text_key, people.individual(group).variants)
        if key in keys
    }
    if namesakes:
        people.directory.report.note(
            "rename-namesake",
            f"the old name stays on the site as that of {', '.join(sorted(set(namesakes.values())))}",
            "If that is the same person, join them with 'same_people'.",
            people.directory.file,
            line,
        )
    unshared = [name for name in old if text_key(name.full) not in namesakes]
    return Forgetting(
        line, person, mentions, old, new, eraser(old, new), eraser(unshared, new), dropped_words(old, new)
    )


def forget_in_drafts(plan: Forgetting, drafts: list[Draft]) -> None:
    own: dict[int, set[int]] = {}
    for row, place in plan.mentions:
        own.setdefault(row, set()).add(place)
    for row, draft in enumerate(drafts):
        tool, places = (plan.own, own[row]) if row in own else (plan.others, set())
        work = _forgotten(plan, tool, draft.work, range(len(draft.work.authors)), places)
        records = []
        for record, at in zip(draft.records, draft.places, strict=True):
            erased = work if record is draft.work else _forgotten(plan, tool, record, at, places)
            assert isinstance(erased, type(record))
            if places:
                source = erased.source
                named = plan.dropped.search(source.id or "")
                source = replace(
                    source, id=None if named else source.id, file=plan.dropped.sub("…", source.file)
                )
                erased = replace(erased, source=source)
            records.append(erased)
        drafts[row] = Draft(work, tuple(records), draft.places)


def _forgotten(
    plan: Forgetting, tool: Eraser, work: AnyWork, places: Sequence[int | None], own: Collection[int]
) -> AnyWork:
    def erased(author: Author, place: int | None) -> Author:
        if place in own or (place is None and tool.name(author.name) is plan.new):
            return replace(author, name=plan.new, ids=_harmless(plan, author.ids))
        return author

    if own or None in places:
        work = replace(work, authors=tuple(map(erased, work.authors, places)))
    return tool.work(work)


def _harmless(plan: Forgetting, ids: Iterable[str]) -> tuple[str, ...]:
    """A profile's id often spells the name that it was opened under."""
    return tuple(one for one in ids if not (plan.dropped.search(one) or plan.own.found_in(one)))


def forget_in_individual(plan: Forgetting, individual: Individual) -> Individual:
    theirs = individual.mentions == plan.mentions
    places = tuple(map((plan.own if theirs else plan.others).text, individual.affiliations))
    if theirs:
        return replace(
            individual, variants=(plan.new.full,), affiliations=places, ids=_harmless(plan, individual.ids)
        )
    return individual if places == individual.affiliations else replace(individual, affiliations=places)


def forget_in_left_out(plan: Forgetting, entry: LeftOut) -> LeftOut:
    return LeftOut(
        plan.own.source(entry.source), plan.own.text(entry.title), plan.own.text(entry.reason), entry.cause
    )


def forget_person_addresses(plan: Forgetting, roll: Roll[Mention], chosen: str) -> None:
    """The page moves to an address that spells the new name, or stays at the `chosen` one."""
    stem = slugify(plan.new.full, "author")
    fitting = re.compile(re.escape(chosen) if chosen == plan.person else rf"{stem}(-\d+)?")
    name = plan.person
    if name in roll.groups and not fitting.fullmatch(name):
        name = next(filter(fitting.fullmatch, roll.aliases(name)), None) or roll.free(numbered(stem))
        roll.move(plan.person, name)
    # A page that had moved before their papers left the listings keeps its address, for a notice.
    stays = fitting.fullmatch(name)
    for other in (*roll.aliases(name), name):
        if other in roll.entries and not (stays and fitting.fullmatch(other)):
            roll.seal(other)
    if stays:
        roll.update(name, label=plan.new.full)
    for entry in list(roll.entries.values()):
        if entry.id not in roll.groups and plan.others.found_in(f"{entry.id} / {entry.label}"):
            roll.seal(entry.id)


def forget_paper_addresses(
    plan: Forgetting, roll: Roll[int], drafts: Sequence[Draft], ids: Sequence[str]
) -> None:
    """Drops the ids, titles and citation keys that spell the old name, once the drafts are erased."""
    own = {row for row, _ in plan.mentions}
    for row, name in enumerate(ids):
        work, entry, tool = drafts[row].work, roll.entries[name], plan.own if row in own else plan.others
        first = family_key(work.authors[0].name.family) if work.authors else ""
        # With no paper left under their old name, they cannot be told from the keys' other owners.
        suspect = (row in own or not own) and plan.dropped.match(entry.key)
        if (suspect or (row, 0) in plan.mentions) and not re.match(
            first + (r"\d" if work.year else ""), entry.key
        ):
            roll.update(name, key="")
        stem = slugify(work.title, "paper")
        # A long title's id may be cut off in the middle of the name.
        spelt = slugify(entry.label, "paper") if tool.found_in(entry.label) else stem
        if tool.found_in(name) or (spelt != stem and name.startswith(spelt)):
            roll.move(name, roll.free(numbered(stem)))
            roll.seal(name)
    for entry in list(roll.entries.values()):
        if entry.id not in roll.groups or entry.state:
            roll.update(entry.id, label=plan.others.text(entry.label))
        if entry.id not in roll.groups and plan.others.found_in(entry.id):
            roll.seal(entry.id)


def note_remains(plan: Forgetting, drafts: Sequence[Draft], directory: People) -> None:
    """Publishers put a family name in their addresses. Only the owner can say that such a link must go."""
    works = (drafts[row].work for row in sorted({row for row, _ in plan.mentions}))
    urls = [link.url for work in works for link in work.links if link.url and plan.dropped.search(link.url)]
    if urls:
        message = f"a word of the old name is still in {len(urls)} of their papers' links, such as {urls[0]}"
        remedy = "To remove or replace one, set 'links' for its paper."
        directory.report.note("rename-link", message, remedy, directory.file, plan.line)
