"""From records to corrected papers with addresses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from paperportal.catalog.addresses.enrolment import enrol, enrol_again, unseal
from paperportal.catalog.addresses.fingerprints import text_key
from paperportal.catalog.addresses.keys import feed_id
from paperportal.catalog.addresses.ledger import Entry
from paperportal.catalog.addresses.papers import Group, PaperSubjects
from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.fields import edit_draft
from paperportal.catalog.corrections.schema import (
    Corrections,
    DifferentPapers,
    PaperEdit,
    PaperRef,
    SamePapers,
    Verdict,
)
from paperportal.catalog.corrections.selectors import RecordSelector
from paperportal.catalog.corrections.verdicts import Decisions, read_apart, separate, unite
from paperportal.catalog.drafts import Draft
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import Diagnostic, Report
from paperportal.model import LeftOut, Record
from paperportal.model.reasons import Cause

Edits = dict[str, list[tuple[int, PaperEdit]]]


@dataclass(frozen=True, slots=True)
class PaperStage:
    """`drafts` are the published papers, in the order of their ids."""

    drafts: dict[str, Draft]
    edits: Edits
    hidden: tuple[LeftOut, ...]
    directory: Directory[int, PaperRef]
    decisions: Decisions[int]


def settle_papers(
    records: Sequence[Record], corrections: Corrections, before: Mapping[str, Entry], report: Report
) -> PaperStage:
    """Groups and merges the records, ties the papers to the ledger, and corrects them."""

    @cache
    def merged(group: Group) -> tuple[Draft, list[Diagnostic]]:
        # What merging has to say waits, since a correction may yet split the group or settle the matter.
        held = Report()
        return merge_records([records[index] for index in group], held), held.diagnostics

    subjects = PaperSubjects(records, lambda group: merged(group)[0].work)
    grouping = group_records(records)
    roll = enrol(subjects, grouping.groups, before)
    renamed = {
        text_key(new): edit.paper
        for _, edit in corrections.of(PaperEdit)
        for new in (edit.title, edit.id)
        if new
    }
    look_up = partial(
        Directory,
        "paper",
        select=RecordSelector(records),
        renamed=renamed,
        file=corrections.file,
        report=report,
    )
    directory: Directory[int, PaperRef] = look_up(roll)

    different = [Verdict(line, entry.refs) for line, entry in corrections.of(DifferentPapers)]
    apart = read_apart(directory, different, subjects.closeness)
    if groups := separate(directory, apart, partial(_regroup, records)):
        roll = enrol_again(subjects, groups, roll)
        directory = look_up(roll)
    for name, group in roll.groups.items():
        if not roll.entries[name].feed:
            roll.update(name, feed=feed_id(name, subjects.work(group)))
    for _, edit in corrections.of(PaperEdit):
        directory.reserve(edit.paper, edit.id)
    joins = unite(directory, [Verdict(line, entry.refs) for line, entry in corrections.of(SamePapers)], apart)
    unseal(subjects, roll)
    owners = directory.owners()

    edits = directory.edits((line, edit.paper, edit) for line, edit in corrections.of(PaperEdit))
    for name, own in edits.items():
        if any(edit.hide for _, edit in own):
            roll.update(name, state="hidden", digest="")
    unseen = frozenset(
        owners[roll.groups[name][0]] for name in roll.groups.keys() & edits if roll.entries[name].state
    )
    decisions = Decisions(owners, grouping.merges, joins, grouping.doubts, apart, unseen)
    drafts: dict[str, Draft] = {}
    hidden: list[LeftOut] = []
    for name in sorted(roll.groups):
        draft, said = merged(roll.groups[name])
        for _, edit in edits.get(name, ()):
            draft = edit_draft(draft, edit)
            said = list(_unsettled(said, edit))
        if roll.entries[name].state == "hidden":
            reason = f"hidden by {corrections.file}"
            hidden += (
                LeftOut(record.source, record.title, reason, Cause.HIDDEN_BY_CORRECTION)
                for record in draft.records
            )
        else:
            drafts[name] = draft
            report.diagnostics += said
    return PaperStage(drafts, edits, tuple(hidden), directory, decisions)


def _regroup(records: Sequence[Record], group: Group, barred: list[tuple[int, int]]) -> list[list[int]]:
    different = [(group.index(left), group.index(right)) for left, right in barred]
    pieces = group_records([records[index] for index in group], different=different).groups
    # By what they say, so that a stray piece finds the same home in any order of the files.
    ordered = sorted(pieces, key=lambda piece: min(_content(records[group[index]]) for index in piece))
    return [[group[index] for index in piece] for piece in ordered]


def _content(record: Record) -> str:
    return repr(replace(record, source=replace(record.source, file="", index=0, line=0)))


def _unsettled(said: Sequence[Diagnostic], edit: PaperEdit) -> Iterator[Diagnostic]:
    """Once the owner has given a field its value, it no longer matters that the listings disagree on it."""
    fields = edit.model_fields_set | ({"year"} if edit.date else set())
    settled = {f"{spelling}-conflict" for name in fields for spelling in (name, name.removesuffix("s"))}
    return (item for item in said if item.code not in settled)
