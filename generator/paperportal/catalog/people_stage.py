"""From the papers' bylines to people with addresses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from paperportal.catalog.addresses.enrolment import enrol, enrol_again, unseal
from paperportal.catalog.addresses.ledger import Entry, follow
from paperportal.catalog.addresses.people import Group, PersonSubjects
from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.schema import (
    SOMEONE_ELSE,
    Assignment,
    Corrections,
    DifferentPeople,
    PaperEdit,
    PaperRef,
    PersonEdit,
    PersonRef,
    SamePeople,
    Verdict,
)
from paperportal.catalog.corrections.selectors import MentionSelector, name_keys
from paperportal.catalog.corrections.verdicts import Apart, Decisions, read_apart, separate, unite
from paperportal.catalog.drafts import Draft, Individual, Match, Mention
from paperportal.catalog.names.display import best_name
from paperportal.catalog.paper_stage import PaperStage
from paperportal.catalog.people.resolution import resolve_people
from paperportal.diagnostics import Report, failure
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Name

People = Directory[Mention, PersonRef]
_about_people = attrgetter("authors", "institutions", "topic", "keywords", "venue", "year")


class Individuals:
    """Describes any group of mentions: as resolution did, or afresh if a correction made the group."""

    def __init__(self, drafts: Sequence[Draft], resolved: Sequence[Individual]) -> None:
        self.drafts = drafts
        self.resolved = {tuple(sorted(one.mentions)): one for one in resolved}
        self._known = dict(self.resolved)
        self._of_mention: dict[Mention, Individual] = {}

    def __call__(self, group: Group) -> Individual:
        return self._known.get(group) or self._known.setdefault(group, self._describe(group))

    def _describe(self, group: Group) -> Individual:
        self._of_mention = self._of_mention or {m: one for g, one in self.resolved.items() for m in g}
        sources = [self._of_mention[mention] for mention in group]
        authors = [self.drafts[draft].work.authors[place] for draft, place in group]
        names = [name for mention in group for name in printed_names(self.drafts, mention)]
        name = best_name(names)
        places = Counter(place for author in authors for place in author.affiliations)
        trusted = {one for source in sources for one in source.ids}
        return Individual(
            name,
            group,
            tuple(sorted({spelling.full for spelling in (name, *names)})),
            tuple(place for place, _ in places.most_common()),
            tuple(sorted({one for author in authors for one in author.ids} & trusted)),
            any(source.uncertain and len(set(source.mentions) & set(group)) > 1 for source in sources),
        )


def printed_names(drafts: Sequence[Draft], mention: Mention) -> Iterator[Name]:
    """As the paper shows it, and as each of its records does."""
    draft, place = drafts[mention[0]], mention[1]
    yield draft.work.authors[place].name
    for record, places in zip(draft.records, draft.places, strict=True):
        yield from (author.name for author, at in zip(record.authors, places, strict=True) if at == place)


@dataclass(frozen=True, slots=True)
class PeopleStage:
    individual: Individuals
    edits: dict[str, list[tuple[int, PersonEdit]]]
    directory: People
    decisions: Decisions[Mention]


def recall_people(
    papers: PaperStage, corrections: Corrections, before: Mapping[str, Entry], report: Report, memory: Memory
) -> PeopleStage:
    """`settle_people`, which a preview spares itself while only titles and abstracts are edited.

    It is most of a reload's time, and a paper's wording at most tips a close call between namesakes.
    """
    settle = partial(settle_people, papers, corrections, before, report)
    if memory is NO_MEMORY or any(edit.private for _, edit in corrections.of(PersonEdit)):
        return settle()  # a private rename goes on to change the result in place
    inputs = (
        [
            (name, _about_people(draft.work), [record.authors for record in draft.records])
            for name, draft in papers.drafts.items()
        ],
        [(line, entry) for line, entry in corrections.entries if not isinstance(entry, PaperEdit)],
        before,
    )
    return memory.recall(PeopleStage, inputs, report, settle)


def settle_people(
    papers: PaperStage, corrections: Corrections, before: Mapping[str, Entry], report: Report
) -> PeopleStage:
    """Resolves who is who, ties the people to the ledger, and finds whom each correction is about."""
    drafts = list(papers.drafts.values())
    resolution = resolve_people(drafts, report=report)
    individual = Individuals(drafts, resolution.people)
    entries = papers.directory.roll.entries
    merged = {
        entry: entries[follow(entries, entry.id)] for entry in entries.values() if entry.to and entry.feed
    }
    renames = [(edit.person.name, edit.name) for _, edit in corrections.of(PersonEdit) if edit.name]
    subjects = PersonSubjects(drafts, [entries[name] for name in papers.drafts], merged, individual, renames)
    roll = enrol(subjects, individual.resolved, before)

    rows = {name: row for row, name in enumerate(papers.drafts)}

    def rows_of(ref: PaperRef) -> list[int]:
        return [rows[found.id] for found in papers.directory.find(ref) if found.id in rows]

    renamed = {
        key: edit.person
        for _, edit in corrections.of(PersonEdit)
        for new in filter(None, (edit.name, edit.id))
        for key in name_keys(new)
    }
    select = MentionSelector(drafts, rows_of)
    look_up = partial(
        Directory, "person", select=select, renamed=renamed, file=corrections.file, report=report
    )
    directory: People = look_up(roll)

    different = [Verdict(line, entry.refs) for line, entry in corrections.of(DifferentPeople)]
    apart = read_apart(directory, different, subjects.closeness)
    assigned = list(_assigned(papers, directory, corrections))
    for line, mention, target in assigned:
        if target is None:
            others = frozenset(roll.groups[directory.owner(mention)]) - {mention}
            apart.append(Apart(frozenset({mention}), others, line, firm=False))
    if groups := separate(directory, apart, partial(_regroup, drafts)):
        roll = enrol_again(subjects, groups, roll)
        directory = look_up(roll)
    for _, edit in corrections.of(PersonEdit):
        directory.reserve(edit.person, edit.id)
    same = [Verdict(line, entry.refs) for line, entry in corrections.of(SamePeople)]
    joins = unite(directory, same, apart)
    _warn_of_coauthors(directory, same, list(papers.drafts))
    for line, mention, target in assigned:
        if target:
            joins += _assign(directory, mention, target, line, apart)
    unseal(subjects, roll)
    decisions = Decisions(directory.owners(), resolution.merges, joins, resolution.doubts, apart)
    edits = directory.edits((line, edit.person, edit) for line, edit in corrections.of(PersonEdit))
    for name, own in edits.items():
        for line, edit in own:
            if edit.hide:
                _hide_notice(directory, name, line)
            elif edit.private and name not in roll.groups:
                _require_off_bylines(directory, subjects, name, line)
    return PeopleStage(individual, edits, directory, decisions)


def _regroup(
    drafts: Sequence[Draft], group: Group, barred: list[tuple[Mention, Mention]]
) -> list[list[Mention]]:
    rows = sorted({row for row, _ in group})
    local = {(row, place): (rows.index(row), place) for row, place in group}
    people = resolve_people(
        [drafts[row] for row in rows], different=[(local[a], local[b]) for a, b in barred]
    ).people
    pieces = (
        [(rows[row], place) for row, place in one.mentions if (rows[row], place) in local] for one in people
    )
    return sorted(filter(None, pieces))


def _assigned(
    papers: PaperStage, directory: People, corrections: Corrections
) -> Iterator[tuple[int, Mention, PersonRef | None]]:
    """Each assignment's line, mention and person, which is None for "someone else"."""
    for line, entry in corrections.of(Assignment):
        paper = papers.directory.one(entry.of, line)
        if paper is None:
            continue
        if not paper.members:
            papers.directory.warn_gone(paper, line)
        if paper.id not in papers.drafts:
            continue
        mentions = directory.select(PersonRef(name=entry.author, paper=entry.of, position=entry.position))
        if len(mentions) == 1:
            yield line, mentions[0], None if entry.person.name.lower() == SOMEONE_ELSE else entry.person
        elif mentions:
            places = " or ".join(f"'position: {place + 1}'" for _, place in mentions)
            message = f"'{paper.id}' has {len(mentions)} authors called '{entry.author}'"
            directory.warn("correction-ambiguous", message, f"Add {places}.", line)
        else:
            byline = ", ".join(author.name.full for author in papers.drafts[paper.id].work.authors)
            message = f"'{paper.id}' has no author '{entry.author}'" + (
                " in that position" if entry.position else ""
            )
            directory.warn("correction-unmatched", message, f"Its authors are: {byline or 'none'}.", line)


def _assign(
    directory: People, mention: Mention, person: PersonRef, line: int, apart: list[Apart[Mention]]
) -> list[Match[Mention]]:
    found = directory.some(person, line)
    target = directory.only([one for one in found if one.members != (mention,)] or found, person, line)
    if target is None or directory.owner(mention) == target.id:
        return []
    if not target.members:
        directory.warn_gone(target, line)
        return []
    left = frozenset(directory.roll.groups[directory.owner(mention)]) - {mention}
    apart.append(Apart(frozenset({mention}), left, line, firm=False))
    directory.reassign(mention, target.id)
    return [Match(target.members[0], mention, 1.0, (f"{directory.file} says so on line {line}",))]


def _hide_notice(directory: People, name: str, line: int) -> None:
    if name in directory.roll.groups:
        message = f"'{name}' is an author of published papers, so their page cannot be hidden"
        directory.warn("correction-conflict", message, "Hide the papers, or correct their authors.", line)
    else:
        directory.roll.update(name, state="hidden")


def _require_off_bylines(directory: People, subjects: PersonSubjects, name: str, line: int) -> None:
    """A privately renamed person who has left a paper that is still listed may be on it in a new spelling."""
    entry = directory.roll.entries[name]
    if entry.state == "gone" and (rows := subjects.papers_of(entry)):
        work = subjects.drafts[rows[0]].work
        byline = ", ".join(author.name.full for author in work.authors)
        message = f"the person of this private rename is no longer found on “{work.title}”, by {byline}"
        remedy = (
            f"If they are one of these, add 'same_people: [{name}, That Name]'. "
            f"If they have left the paper, add 'hide: true' here."
        )
        raise failure("rename-lost", message, remedy, directory.file, line)


def _warn_of_coauthors(directory: People, same: Sequence[Verdict[PersonRef]], paper_ids: list[str]) -> None:
    for verdict in same:
        for found in directory.find(verdict.refs[0])[:1]:
            rows = Counter(row for row, _ in directory.roll.groups.get(found.id, ()))
            if twice := [paper_ids[row] for row, count in rows.items() if count > 1]:
                message = f"this makes one person of two authors of '{twice[0]}'"
                remedy = "If it lists one person twice, set that paper's 'authors'. If not, remove this."
                directory.warn("correction-conflict", message, remedy, verdict.line)
