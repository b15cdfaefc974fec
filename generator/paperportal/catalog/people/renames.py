"""Shows people under their corrected names. A private rename also takes the old name out of every text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from paperportal.catalog.corrections.erasers import Eraser, all_text, dropped_words, eraser
from paperportal.catalog.corrections.schema import PersonEdit
from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.merge.step import typed_authors
from paperportal.catalog.people.step import PersonPages, printed_names
from paperportal.diagnostics import Report
from paperportal.model import Author, LeftOut, Name, Work
from paperportal.text.folding import text_key
from paperportal.text.names.parsing import parse_name

AnyWork = TypeVar("AnyWork", bound=Work)


@dataclass(frozen=True, slots=True)
class PrivateRename:
    line: int
    person: str
    mentions: tuple[Mention, ...]
    new: Name
    own: Eraser  # for their own papers
    others: Eraser  # for all the rest: without the spellings that a namesake has
    dropped: re.Pattern[str]  # finds a word that the name has lost


@dataclass(frozen=True, slots=True)
class Contents:
    """What is published. Papers and people are keyed by the ids that are proposed for them."""

    drafts: Mapping[str, Draft]  # in the order that mentions count in
    people: Mapping[str, Individual]
    left_out: Sequence[LeftOut]
    private: Sequence[PrivateRename] = ()  # whose old names are still to be taken out of the addresses


def rename_people(listed: Contents, pages: PersonPages, report: Report) -> Contents:
    """An ordinary rename keeps the old spellings as variants, and each record as its listing prints it."""
    drafts, people, left_out = list(listed.drafts.values()), dict(listed.people), listed.left_out
    plans = []
    for person, edits in sorted(pages.edits.items()):
        one = people.get(person)
        before = one.name if one else parse_name(pages.directory.book.entries[person].label)
        name = _corrected(before, [edit for _, edit in edits])
        if one and name != before:
            people[person] = replace(one, name=name, variants=tuple(sorted({*one.variants, name.full})))
            for row, place in one.mentions:
                authors = list(drafts[row].work.authors)
                authors[place] = replace(authors[place], name=name)
                drafts[row] = replace(drafts[row], work=replace(drafts[row].work, authors=tuple(authors)))
        if any(edit.private for _, edit in edits):
            plans.append(_plan(listed, pages, person, name, report))
    if plans:
        _erase_in_drafts(plans, drafts)
    for plan in plans:
        concerned = (name for name, one in people.items() if one.affiliations or name == plan.person)
        people |= {name: _erased_person(plan, name, people[name]) for name in concerned}
        source, text = plan.own.source, plan.own.text
        left_out = [LeftOut(source(e.source), text(e.title), text(e.reason), e.cause) for e in left_out]
        # Publishers put a family name in their addresses. Only the owner can say that such a link must go.
        works = (drafts[row].work for row in sorted({row for row, _ in plan.mentions}))
        if urls := [link.url for work in works for link in work.links if plan.dropped.search(link.url or "")]:
            where = f"{len(urls)} of their papers' links, such as {urls[0]}"
            message = f"a word of the old name is still in {where}"
            remedy = "To remove or replace one, set 'links' for its paper."
            report.note("rename-link", message, remedy, pages.directory.file, plan.line)
    return Contents(dict(zip(listed.drafts, drafts, strict=True)), people, left_out, plans)


def _corrected(name: Name, edits: Iterable[PersonEdit]) -> Name:
    for edit in edits:
        if edit.organisation:
            name = Name("", edit.name or name.full, organisation=True)
        elif edit.name:
            typed = typed_authors([edit.name])[0].name
            name = typed if edit.private or typed.native else replace(typed, native=name.native)
        elif "organisation" in edit.model_fields_set:
            name = parse_name(name.full)
        if "organisation" in edit.model_fields_set:
            name = replace(name, organisation=edit.organisation)
    return name


def _plan(listed: Contents, pages: PersonPages, person: str, new: Name, report: Report) -> PrivateRename:
    """Gathers every spelling that the person has had, in the listings, the ledger or the correction."""
    book, drafts = pages.directory.book, list(listed.drafts.values())
    line, edit = [(line, edit) for line, edit in pages.edits[person] if edit.private][-1]
    mentions = book.groups.get(person, ())
    labels = [book.before[name].label for name in (person, *book.aliases(person)) if name in book.before]
    if " " in edit.person.name:
        labels.append(edit.person.name)
    printed = (name for mention in mentions for name in printed_names(drafts, mention))
    old = tuple(dict.fromkeys((*printed, *map(parse_name, filter(None, labels)))))

    keys = {text_key(name.full) for name in old} - {text_key(new.full)}
    private = {name for name, edits in pages.edits.items() if any(edit.private for _, edit in edits)}
    namesakes = {
        key: name
        for name, one in listed.people.items()
        if name not in private
        for key in map(text_key, one.variants)
        if key in keys
    }
    if namesakes:
        message = f"the old name stays on the site as that of {', '.join(sorted(set(namesakes.values())))}"
        remedy = "If that is the same person, join them with 'same_people'."
        report.note("rename-namesake", message, remedy, pages.directory.file, line)
    unshared = [name for name in old if text_key(name.full) not in namesakes]
    own, others = eraser(old, new), eraser(unshared, new)
    return PrivateRename(line, person, mentions, new, own, others, dropped_words(old, new))


def _erase_in_drafts(plans: Sequence[PrivateRename], drafts: list[Draft]) -> None:
    own: dict[tuple[str, int], set[int]] = {}
    for plan in plans:
        for row, place in plan.mentions:
            own.setdefault((plan.person, row), set()).add(place)
    for row, draft in enumerate(drafts):
        text = all_text(draft)
        for plan in plans:
            places = own.get((plan.person, row), set())
            if places or plan.others.may_be_in(text):
                drafts[row] = _erased_draft(plan, drafts[row], places)
                text = all_text(drafts[row])


def _erased_draft(plan: PrivateRename, draft: Draft, places: Collection[int]) -> Draft:
    """`places` are the person's own in its byline."""
    finder = plan.own if places else plan.others
    work = _erased_work(plan, finder, draft.work, range(len(draft.work.authors)), places)
    records = []
    for record, at in zip(draft.records, draft.places, strict=True):
        erased = work if record is draft.work else _erased_work(plan, finder, record, at, places)
        assert isinstance(erased, type(record))
        if places:
            source = erased.source
            named = plan.dropped.search(source.id or "")
            source = replace(
                source,
                id=None if named else source.id,
                file=plan.dropped.sub("…", source.file),
                kept_key="" if plan.dropped.search(source.kept_key) else source.kept_key,
                former_addresses=_harmless(plan, source.former_addresses),
            )
            erased = replace(erased, source=source)
        records.append(erased)
    return Draft(work, tuple(records), draft.places)


def _erased_work(
    plan: PrivateRename, finder: Eraser, work: AnyWork, places: Sequence[int | None], own: Collection[int]
) -> AnyWork:
    def erased(author: Author, place: int | None) -> Author:
        if place in own or (place is None and finder.name(author.name) is plan.new):
            return replace(author, name=plan.new, ids=_harmless(plan, author.ids))
        return author

    if own or None in places:
        work = replace(work, authors=tuple(map(erased, work.authors, places)))
    return finder.work(work)


def _harmless(plan: PrivateRename, ids: Iterable[str]) -> tuple[str, ...]:
    """A profile's id often spells the name that it was opened under."""
    return tuple(one for one in ids if not (plan.dropped.search(one) or plan.own.found_in(one)))


def _erased_person(plan: PrivateRename, person: str, individual: Individual) -> Individual:
    finder = plan.others
    if person == plan.person:
        finder = plan.own
        individual = replace(individual, variants=(plan.new.full,), ids=_harmless(plan, individual.ids))
    places = tuple(map(finder.text, individual.affiliations))
    return individual if places == individual.affiliations else replace(individual, affiliations=places)
