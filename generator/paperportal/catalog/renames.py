"""Shows people under their corrected names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from paperportal.catalog import forgetting
from paperportal.catalog.addresses.people import Group
from paperportal.catalog.corrections.fields import typed_authors
from paperportal.catalog.corrections.schema import PersonEdit
from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.paper_stage import PaperStage
from paperportal.catalog.people_stage import PeopleStage
from paperportal.model import LeftOut, Name
from paperportal.text.names.parsing import parse_name


@dataclass(frozen=True, slots=True)
class Renamed:
    """The papers and people as they are published, each by its final id."""

    drafts: dict[str, Draft]  # in the order that mentions count in
    people: dict[str, Individual]
    left_out: tuple[LeftOut, ...]


def apply_renames(papers: PaperStage, people: PeopleStage, left_out: Sequence[LeftOut]) -> Renamed:
    """An ordinary rename keeps the old spellings and addresses. A private one keeps neither."""
    paper_roll, roll = papers.directory.roll, people.directory.roll
    drafts = list(papers.drafts.values())
    paper_groups = [paper_roll.groups[name] for name in papers.drafts]
    changed: dict[Group, Individual] = {}
    plans = []
    for person, edits in sorted(people.edits.items()):
        group = roll.groups.get(person, ())
        before = people.individual(group).name if group else parse_name(roll.entries[person].label)
        name = _corrected(before, [edit for _, edit in edits])
        if group and name != before:
            variants = tuple(sorted({*people.individual(group).variants, name.full}))
            changed[group] = replace(people.individual(group), name=name, variants=variants)
            _rename(drafts, group, name)
        if private := [(line, edit) for line, edit in edits if edit.private]:
            chosen = next((edit.id for _, edit in reversed(edits) if edit.id), "")
            plans.append((forgetting.plan_forgetting(people, person, *private[-1], name), chosen))

    def paper_ids() -> list[str]:
        ids = {group: name for name, group in paper_roll.groups.items()}
        return [ids[group] for group in paper_groups]

    for plan, chosen in plans:
        forgetting.forget_in_drafts(plan, drafts)
        forgetting.forget_person_addresses(plan, roll, chosen)
        forgetting.forget_paper_addresses(plan, paper_roll, drafts, paper_ids())
        forgetting.note_remains(plan, drafts, people.directory)
        left_out = [forgetting.forget_in_left_out(plan, entry) for entry in left_out]
        for group in roll.groups.values():
            changed[group] = forgetting.forget_in_individual(
                plan, changed.get(group) or people.individual(group)
            )
    return Renamed(
        dict(zip(paper_ids(), drafts, strict=True)),
        {name: changed.get(group) or people.individual(group) for name, group in roll.groups.items()},
        tuple(left_out),
    )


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


def _rename(drafts: list[Draft], mentions: Iterable[Mention], name: Name) -> None:
    """In the papers' bylines. Records keep what their listings print."""
    for row, place in mentions:
        authors = list(drafts[row].work.authors)
        authors[place] = replace(authors[place], name=name)
        drafts[row] = replace(drafts[row], work=replace(drafts[row].work, authors=tuple(authors)))
