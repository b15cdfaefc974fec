"""From listings to a catalogue: the order of the steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter

from paperportal.catalog.addresses.step import Addressed, give_addresses
from paperportal.catalog.addresses.volumes import with_volumes
from paperportal.catalog.corrections.schema import Corrections, PaperEdit
from paperportal.catalog.drafts import Draft, Individual
from paperportal.catalog.duplicates.step import PaperPages, find_duplicates
from paperportal.catalog.institutions.step import Institutions, find_institutions
from paperportal.catalog.ledger.file import Ledger
from paperportal.catalog.members.holding import Held
from paperportal.catalog.members.step import name_members, screen_papers, with_members
from paperportal.catalog.merge.readings import doubtful_readings, warn_of_readings
from paperportal.catalog.merge.step import merge_papers, remembered_merge
from paperportal.catalog.people.renames import Contents, PrivateRename, rename_people
from paperportal.catalog.people.resolution import remembered_people
from paperportal.catalog.people.step import PersonPages, find_people
from paperportal.catalog.programme.events import ProgrammeRow, with_events
from paperportal.catalog.programme.step import join_programme
from paperportal.catalog.programme.unpublished import without_telling_sessions
from paperportal.catalog.volumes.step import PlacedRecords, place_in_volumes
from paperportal.diagnostics import Diagnostic, Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import LeftOut, Listing, Record, Work
from paperportal.model.entities import PAPER, PERSON
from paperportal.model.fetched import Candidate
from paperportal.model.members import Member
from paperportal.model.programme import Row
from paperportal.model.reasons import Cause
from paperportal.model.types import extras_of
from paperportal.processes import spare_processes
from paperportal.text.venues import Aliases

_MOST_ROUNDS = 5  # none of 2,000 random histories needed more than three
_about_people = attrgetter("authors", "institutions", "topic", "keywords", "venue", "year")

# Is shown the records, and the papers in the order that they are likely to have, before who is who is known.
OnMerged = Callable[[Sequence[Work], Sequence[Work]], None]


@dataclass(frozen=True, slots=True)
class Counts:
    """The figures of a build's closing summary."""

    records: int  # those left out included
    papers: int
    people: int
    duplicates: int  # records that joined another
    left_out: int
    doubtful_papers: int  # pairs
    doubtful_people: int


@dataclass(frozen=True)
class Assembly(Addressed):
    """The catalogue, and what the steps gave on the way. That holds hidden names, and is not public."""

    counts: Counts
    records: tuple[Record, ...]
    papers: PaperPages
    people: PersonPages
    institutions: Institutions
    listed: Contents  # before any rename
    drafts: Sequence[Draft]  # those of `listed`, by the row that a mention gives
    held: Sequence[Held] = ()
    renames: Sequence[PrivateRename] = ()
    candidates: Sequence[Candidate] = ()
    rows: Sequence[Row] = ()  # of the programme, as they were read
    withheld_sessions: frozenset[str] = frozenset()  # names that hold the title of an unpublished paper
    withheld_rows: frozenset[ProgrammeRow] = (
        frozenset()
    )  # of the programme, about papers that are not published


def assemble(
    listings: Sequence[Listing],
    corrections: Corrections,
    ledger: Ledger,
    report: Report,
    memory: Memory = NO_MEMORY,
    members: Sequence[Member] = (),
    venues: Aliases | None = None,
    on_merged: OnMerged | None = None,
    parallel: bool = False,
) -> Assembly:
    """The result depends on what the records say, and never on their order or their files' names.

    Which address claims a page, and which page a correction names, depend on the ledger's redirects. So a
    build that changes one runs again on its own ledger until that stays, and the next build changes nothing.
    """
    programme = join_programme(listings, report)
    listings, in_volumes = place_in_volumes(programme.listings, report)
    said = len(report.diagnostics)
    for number in range(_MOST_ROUNDS):
        del report.diagnostics[said:]
        assembly = _run_steps(
            listings,
            in_volumes,
            corrections,
            ledger,
            report,
            memory,
            number,
            members,
            venues or {},
            on_merged,
            parallel,
        )
        moved = any(assembly.books[entity].redirects_changed() for entity in (PAPER, PERSON))
        if not (moved or number) or assembly.ledger == ledger:
            break
        ledger = assembly.ledger
    erasers = [plan.own.event for plan in assembly.renames]
    catalog, withheld = with_events(assembly.catalog, programme, erasers, report)
    return replace(assembly, catalog=catalog, withheld_rows=withheld)


def _run_steps(
    listings: Sequence[Listing],
    in_volumes: PlacedRecords,
    corrections: Corrections,
    ledger: Ledger,
    report: Report,
    memory: Memory,
    round_number: int,
    members: Sequence[Member],
    venues: Aliases,
    on_merged: OnMerged | None,
    parallel: bool,
) -> Assembly:
    records = tuple(record for listing in listings for record in listing.records)
    left_out = [entry for listing in listings for entry in listing.left_out]
    read = len(records) + len(left_out)

    @cache
    def merged(group: tuple[int, ...]) -> tuple[Draft, list[Diagnostic]]:
        return remembered_merge([records[index] for index in group], memory.stage("merges"))

    papers = find_duplicates(
        records,
        lambda group: merged(group)[0].work,
        corrections,
        ledger.sections[PAPER],
        report,
        memory.stage("duplicates"),
        parallel and spare_processes(len(records)) > 0,
    )

    drafts, hidden = merge_papers(papers, merged, report)
    reason, cause = f"hidden by {corrections.file}", Cause.HIDDEN_BY_CORRECTION
    left_out += (LeftOut(one.source, one.title, reason, cause) for draft in hidden for one in draft.records)
    drafts, held = screen_papers(drafts, members, papers, corrections)
    warn_of_readings(doubtful_readings(papers, drafts), report)
    left_out += (entry for one in held for entry in one.left_out)
    left_out.sort(key=lambda entry: (entry.source.file, entry.source.index))
    drafts, withheld_sessions = without_telling_sessions(drafts, left_out, report)
    if on_merged and not round_number:
        on_merged(records, [drafts[name].work for name in sorted(drafts)])

    def people_step() -> tuple[PersonPages, dict[str, Individual]]:
        # Titles count as the listings first gave them, so that correcting one moves no paper to a namesake.
        evidence, book = dict(drafts), papers.directory.book
        for name, draft in drafts.items():
            title = book.entries[name].first_title or merged(book.groups[name])[0].work.title
            if title != draft.work.title:
                evidence[name] = replace(draft, work=replace(draft.work, title=title))
        resolution = remembered_people([*evidence.values()], report, memory, round_number)
        return find_people(papers, drafts, resolution, corrections, ledger.sections[PERSON], report, memory)

    # A preview also skips the step while titles are edited in a listing, since it publishes nothing.
    compared = drafts.items() if memory.lasts else ()
    bylines = [(name, _about_people(d.work), [r.authors for r in d.records]) for name, d in compared]
    entries = [(line, entry) for line, entry in corrections.entries if not isinstance(entry, PaperEdit)]
    inputs = bylines, entries, ledger.sections[PERSON]
    people, individuals = memory.recall((find_people, round_number), inputs, report, people_step)
    listed, named = name_members(Contents(drafts, individuals, left_out), members)
    contents = rename_people(listed, people, report)

    institutions = find_institutions(contents, corrections, report, memory.stage("institutions"))

    done = give_addresses(
        contents, [draft.work for draft in hidden], papers, people, institutions, ledger, venues
    )
    done = with_volumes(done, in_volumes, listed, contents, papers, people, ledger)
    catalog = with_members(done.catalog, named, contents, done.books[PERSON])
    counts = Counts(
        records=read,
        papers=len(drafts),
        people=len(individuals),
        duplicates=read - len(left_out) - len(drafts),
        left_out=len(left_out),
        doubtful_papers=len(papers.doubts),
        doubtful_people=len(people.doubts),
    )
    return Assembly(
        catalog,
        done.books,
        counts,
        records,
        papers,
        people,
        institutions,
        listed,
        list(listed.drafts.values()),
        held,
        contents.private,
        extras_of(listings, Candidate),
        [row for listing in listings for row in listing.rows],
        withheld_sessions,
    )
