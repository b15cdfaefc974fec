"""Makes the model's papers and people, and the ledger that goes with them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from paperportal.catalog.addresses.fingerprints import short_hash, text_key
from paperportal.catalog.addresses.keys import citation_key
from paperportal.catalog.addresses.ledger import Entry, Ledger
from paperportal.catalog.addresses.roll import Member, Roll
from paperportal.catalog.corrections.fields import WORK_FIELDS
from paperportal.catalog.corrections.schema import PaperEdit, PersonEdit
from paperportal.catalog.drafts import Draft, Individual, Mention
from paperportal.catalog.paper_stage import PaperStage
from paperportal.catalog.renames import Renamed
from paperportal.model import Author, Catalog, LeftOut, Paper, Person, Record, Status, Vanished
from paperportal.model.reasons import Cause

_work_values = attrgetter(*WORK_FIELDS)
_plain_facts = attrgetter(
    *(name for name in WORK_FIELDS if name not in ("authors", "links")), "status", "notice"
)


def finish_papers(renamed: Renamed, stage: PaperStage) -> list[Paper]:
    roll = stage.directory.roll
    edits = by_final_id(stage.edits, roll)
    people = [[""] * len(draft.work.authors) for draft in renamed.drafts.values()]
    for name, individual in renamed.people.items():
        for row, place in individual.mentions:
            people[row][place] = name
    _set_chosen_keys(stage, edits)
    taken = {entry.key for entry in roll.entries.values()}

    papers = []
    for (name, draft), byline in sorted(
        zip(renamed.drafts.items(), people, strict=True), key=lambda item: item[0][0]
    ):
        entry = roll.entries[name]
        key = entry.key or citation_key(draft.work, taken)
        taken.add(key)
        papers.append(_paper(draft, byline, entry, key, *_status(edits.get(name, ()))))
    return papers


def finish_people(renamed: Renamed, edits: Mapping[str, Sequence[tuple[int, PersonEdit]]]) -> list[Person]:
    paper_ids = list(renamed.drafts)
    people = []
    for name in sorted(renamed.people):
        one = renamed.people[name]
        person = _person(name, one, paper_ids)
        for _, edit in edits.get(name, ()):
            person = _edited(person, edit)
        people.append(person)
    return people


def by_final_id(edits: Mapping[str, Any], roll: Roll[Member]) -> dict[str, Any]:
    """A private rename may have moved a page since its edits were matched."""
    return {roll.follow(entry.id): found for name, found in edits.items() if (entry := roll.entry(name))}


def vanished_papers(stage: PaperStage, left_out: Sequence[LeftOut]) -> Iterator[Vanished]:
    """A notice says "withdrawn" where a correction does, or else a listing."""
    roll = stage.directory.roll
    edits = by_final_id(stage.edits, roll)
    withdrawn = {text_key(entry.title) for entry in left_out if entry.cause is Cause.WITHDRAWN}
    for entry in _gone(roll):
        listed: Status = "withdrawn" if text_key(entry.label) in withdrawn else ""
        yield Vanished("papers", entry.id, entry.label, *_status(edits.get(entry.id, ()), listed))


def vanished_people(roll: Roll[Mention]) -> Iterator[Vanished]:
    return (Vanished("authors", entry.id, entry.label, "", "") for entry in _gone(roll))


def _gone(roll: Roll[Member]) -> list[Entry]:
    return sorted(entry for entry in roll.entries.values() if entry.state == "gone")


def _paper(draft: Draft, byline: Sequence[str], entry: Entry, key: str, status: Status, notice: str) -> Paper:
    values: dict[str, Any] = dict(zip(WORK_FIELDS, _work_values(draft.work), strict=True))
    values["authors"] = _tied(draft.work.authors, byline)
    records = tuple(
        Record(**values, source=record.source, priority=record.priority)
        if record is draft.work and None not in places
        else replace(
            record, authors=_tied(record.authors, ["" if at is None else byline[at] for at in places])
        )
        for record, places in zip(draft.records, draft.places, strict=True)
    )
    feed = f"urn:uuid:{entry.feed}"
    return Paper(
        **values, id=entry.id, citation_key=key, feed_id=feed, records=records, status=status, notice=notice
    )


def _tied(authors: Sequence[Author], people: Sequence[str]) -> tuple[Author, ...]:
    return tuple(
        [Author(a.name, a.affiliations, a.ids, person) for a, person in zip(authors, people, strict=True)]
    )


def _status(edits: Sequence[tuple[int, PaperEdit]], otherwise: Status = "") -> tuple[Status, str]:
    said = [edit for _, edit in edits if "status" in edit.model_fields_set]
    return (said[-1].status, said[-1].notice) if said else (otherwise, "")


def _set_chosen_keys(stage: PaperStage, edits: Mapping[str, Sequence[tuple[int, PaperEdit]]]) -> None:
    roll = stage.directory.roll
    chosen = [(line, name, edit.citation_key) for name, found in edits.items() for line, edit in found]
    for line, name, key in sorted(choice for choice in chosen if choice[2]):
        # BibTeX takes keys that differ only in case for one.
        holders = (entry.id for entry in roll.entries.values() if entry.key.lower() == key.lower())
        if rivals := [holder for holder in holders if roll.follow(holder) != name]:
            message = f"the citation key '{key}' is that of '{min(rivals)}'"
            stage.directory.warn("correction-conflict", message, "Choose another key.", line)
        else:
            roll.update(name, key=key)


def next_ledger(catalog: Catalog, papers: Roll[int], people: Roll[Mention]) -> Ledger:
    """The rolls, with what the pages finally show."""
    paper_entries, people_entries = papers.completed(), people.completed()
    for paper in catalog.papers:
        paper_entries[paper.id] = paper_entries[paper.id]._replace(
            label=paper.title,
            # A working title is never cited, so its key need not last.
            key=paper_entries[paper.id].key if paper.title_inferred else paper.citation_key,
            digest=_digest(paper),
            listings=tuple(sorted({record.source.file for record in paper.records})),
        )
    for person in catalog.people:
        if people_entries[person.id].label != person.name.full:
            people_entries[person.id] = people_entries[person.id]._replace(label=person.name.full)
    return Ledger(paper_entries, people_entries)


def _digest(paper: Paper) -> str:
    """Empty fields are passed over, so that a new field in the model changes no digest."""
    facts = [
        *map(str, filter(None, _plain_facts(paper))),
        *[a.name.given + a.name.family + a.person + "".join(a.affiliations) for a in paper.authors],
        *[link.url or link.label for link in paper.links],
    ]
    return short_hash("|".join(facts))


def _person(name: str, one: Individual, paper_ids: Sequence[str]) -> Person:
    mentions = one.mentions
    return Person(
        id=name,
        name=one.name,
        variants=one.variants,
        papers=(paper_ids[mentions[0][0]],)
        if len(mentions) == 1
        else tuple(sorted({paper_ids[row] for row, _ in mentions})),
        affiliations=one.affiliations,
        ids=one.ids,
        uncertain=one.uncertain,
    )


def _edited(person: Person, edit: PersonEdit) -> Person:
    said = edit.model_fields_set
    if "orcid" in said:
        others = [one for one in person.ids if not one.startswith("orcid:")]
        person = replace(
            person, ids=tuple(sorted([*others, f"orcid:{edit.orcid}"] if edit.orcid else others))
        )
    return replace(
        person,
        homepage=edit.homepage if "homepage" in said else person.homepage,
        affiliations=tuple(edit.affiliations) if "affiliations" in said else person.affiliations,
        uncertain=edit.uncertain if "uncertain" in said else person.uncertain,
    )
