"""The first step: which records are one paper."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from uuid import UUID

from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.pages import PageEditor, Pages
from paperportal.catalog.corrections.schema import (
    Corrections,
    DifferentPapers,
    PaperEdit,
    PaperRef,
    PersonEdit,
    SamePapers,
)
from paperportal.catalog.corrections.selectors import RecordSelector
from paperportal.catalog.drafts import Grouping
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.duplicates.stated import stated_pairs
from paperportal.catalog.duplicates.subjects import PaperSubjects, Rows
from paperportal.catalog.ledger.file import Entries
from paperportal.catalog.ledger.matching import describe
from paperportal.catalog.ledger.titles import forget_first_titles, keep_first_titles
from paperportal.diagnostics import PortalError, Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import Record, Work
from paperportal.processes import Priority, meanwhile
from paperportal.text.folding import text_key

PaperPages = Pages[int, PaperRef, PaperEdit]


def find_duplicates(
    records: Sequence[Record],
    work: Callable[[Rows], Work],
    corrections: Corrections,
    before: Entries,
    report: Report,
    memory: Memory = NO_MEMORY,
    parallel: bool = False,
) -> PaperPages:
    """`work` merges some records, whose title is needed to know the paper again or to name it.

    Most edits regroup nothing, so this process goes on with the last groups while another makes the new.
    """
    last, ahead, held = memory.last("groups"), None, Report()
    paged = partial(_pages, PaperSubjects(records, work, memory), corrections, before)

    def grouped() -> Grouping:
        nonlocal ahead
        fits = parallel and last is not None and sum(map(len, last.groups)) == len(records)
        with meanwhile(lambda: group_records(records, stated_pairs(records)), fits, Priority.SAME) as result:
            with suppress(PortalError):
                ahead = paged(last, held) if fits else None
            return result()

    grouping = memory.recall("groups", records, report, grouped)
    if ahead is None or grouping != last:
        return paged(grouping, report)
    report.diagnostics += held.diagnostics
    return replace(ahead, directory=replace(ahead.directory, report=report))


def _pages(
    subjects: PaperSubjects,
    corrections: Corrections,
    before: Entries,
    grouping: Grouping,
    report: Report,
) -> PaperPages:
    edits = [(line, edit.paper, edit) for line, edit in corrections.of(PaperEdit)]
    renamed = {text_key(new): ref for _, ref, edit in edits for new in (edit.title, edit.id) if new}
    records, work = subjects.records, subjects.work
    directory = partial(Directory, "paper", RecordSelector(records), renamed, corrections.file, report)
    described = describe(subjects, grouping.groups)
    editor: PageEditor[int, PaperRef] = PageEditor(subjects, described, before, directory)
    for line, different in corrections.of(DifferentPapers):
        editor.keep_apart(different.refs, line)
    editor.split(partial(_regroup, records))
    for name, group in editor.book.groups.items():
        if not editor.book.entries[name].feed:
            editor.book.update(name, feed=_feed_id(name, work(group)))
    if any(edit.private for _, edit in corrections.of(PersonEdit)):
        forget_first_titles(editor.book)  # one may hold the old name
    else:
        keep_first_titles(editor.book)
    for _, ref, edit in edits:
        editor.reserve(ref, edit.id)
    for line, same in corrections.of(SamePapers):
        editor.join(same.refs, line)
    return editor.finish(edits, grouping.merges, grouping.doubts)


def _regroup(records: Sequence[Record], group: Rows, barred: list[tuple[int, int]]) -> list[list[int]]:
    different = [(group.index(left), group.index(right)) for left, right in barred]
    pieces = group_records([records[index] for index in group], different=different).groups
    # By what they say, so that a stray piece finds the same home in any order of the files.
    ordered = sorted(pieces, key=lambda piece: min(_content(records[group[index]]) for index in piece))
    return [[group[index] for index in piece] for piece in ordered]


def _content(record: Record) -> str:
    return repr(replace(record, source=replace(record.source, file="", index=0, line=0)))


def _feed_id(paper: str, work: Work) -> str:
    """A name-based UUID. The year and venue set a "Preface" apart from that of another portal."""
    digest = hashlib.sha1(f"paperportal {paper} {work.year} {work.venue}".encode(), usedforsecurity=False)
    return str(UUID(bytes=digest.digest()[:16], version=5))
