"""The first stages of every command: from the listings to a catalogue, and the site around it.

Stages are imported where they start, so that a command pays only for those that it runs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.memory import NO_MEMORY, Cache, Memory
from paperportal.processes import Priority, can_fork, in_turn, meanwhile, spare_processes
from paperportal.publish.stamp import read_stamp
from paperportal.site.owners_files import load_members, require_corrections_in_place
from paperportal.site.portal import CORRECTIONS, LEDGER, Portal

if TYPE_CHECKING:
    from paperportal.catalog.assembly import Assembly, OnMerged
    from paperportal.catalog.ledger.file import Ledger
    from paperportal.model import Listing, Work
    from paperportal.site.context import Site

    Read = tuple[tuple[Listing, ...], Report]

_NEEDED_LATER = (
    "paperportal.analysis.related",
    "paperportal.search.fields",
    "paperportal.search.index",
    "paperportal.site.render.running",
    "paperportal.site.render.writing",
    "latex2mathml.converter",
)


@dataclass(frozen=True, slots=True)
class Run:
    """How a command is to behave, and where it says what it finds."""

    report: Report = field(default_factory=Report)
    progress: Callable[[str], None] = lambda stage: None
    strict: bool = False
    allow_removals: bool = False
    parallel: bool = False
    memory: Memory = NO_MEMORY
    read_ahead: Callable[[], Read | None] = lambda: None

    def require_clean(self) -> None:
        if self.strict and (count := len(self.report.warnings)):
            message = (
                f"--strict makes an error of the {'warning' if count == 1 else f'{count} warnings'} above"
            )
            raise failure("strict", message, "Correct what they name, or run without --strict.")


@dataclass(frozen=True, slots=True)
class Loaded:
    """A portal's catalogue, and the ledger as it was on disk."""

    assembly: Assembly
    ledger: Ledger
    listings: tuple[Listing, ...] = ()
    pageless: frozenset[str] = frozenset()  # known once there is a site

    @property
    def next_ledger(self) -> Ledger:
        return replace(self.assembly.ledger, pageless=self.pageless)

    def ledger_text(self) -> bytes:
        from paperportal.catalog.ledger.file import dump_ledger

        return dump_ledger(self.next_ledger).encode()


@contextmanager
def reading_ahead(portal: Portal, run: Run) -> Iterator[Callable[[], Read | None]]:
    """Has another core read the listings if they were edited. It sends only the records that changed."""
    memory, last = run.memory, read_stamp(portal.site_dir)
    forking = run.parallel and can_fork() and last and spare_processes(last.papers)
    if not (forking and isinstance(memory, Cache) and memory.is_outdated("listings", portal.listings)):
        yield lambda: None
        return
    stage = memory.stage("listings")

    def read() -> Read | None:
        from paperportal.readers.listing import read_listings

        options, report = portal.settings.listings, Report()
        try:
            return read_listings(portal.listings, options, portal.root, report, stage), report
        except PortalError:
            return None  # the main process then reads them, and reports it

    def take() -> Read | None:
        """First loads what the later stages need, as it would only wait."""
        for module in _NEEDED_LATER:
            import_module(module)
        for name in ("duplicates", "merges", "evidence", "people", "institutions"):
            memory.stage(name)
        found: Read | None = stage.take(news())
        return found

    with in_turn([partial(stage.news, read), stage.save], True, Priority.SAME) as (news, saved):
        yield take
        saved()


def load(portal: Portal, run: Run, on_merged: OnMerged | None = None) -> Loaded:
    from paperportal.catalog.addresses.numbers import with_dois, with_pages
    from paperportal.catalog.assembly import assemble
    from paperportal.catalog.corrections.loading import load_corrections
    from paperportal.catalog.ledger.file import load_ledger
    from paperportal.model.entities import PAPER
    from paperportal.publish import sharing
    from paperportal.readers.files import is_empty
    from paperportal.readers.listing import read_listings

    require_corrections_in_place(portal)
    corrections_file, ledger_file = portal.file(CORRECTIONS), portal.file(LEDGER)
    corrections = load_corrections(corrections_file, portal.shown(corrections_file), run.report, run.memory)
    ledger = load_ledger(ledger_file, portal.shown(ledger_file), run.memory)
    members = load_members(portal, run.report)
    run.progress("Reading listings")
    paths = portal.listings
    if portal.content and not ledger.sections[PAPER] and is_empty(paths[0]):
        message = "there are no listings yet, so the site has only your own pages"
        run.report.note("no-listings", message, "Put them in this folder.", portal.shown(paths[0]))
        paths = ()
    if paths and (read := run.read_ahead()):
        listings = read[0]
        run.report.diagnostics += read[1].diagnostics
    else:
        options, memory = portal.settings.listings if paths else {}, run.memory.stage("listings")
        listings = read_listings(paths, options, portal.root, run.report, memory, run.parallel)
    if sharing.has_copy(portal) and not sharing.originals(listings):
        corrections = sharing.for_copy(corrections, portal)
    run.progress(f"Merging {sum(len(listing.records) for listing in listings):,} records")
    venues = portal.settings.venues
    assembly = assemble(
        listings, corrections, ledger, run.report, run.memory, members, venues, on_merged, run.parallel
    )
    if counting := portal.settings.count_pages:
        from paperportal.site.files.lengths import page_counts

        lengths = page_counts(portal, assembly.catalog, run.report)
        assembly = with_pages(assembly, lengths, counting == "afresh", run.report)
    if portal.settings.doi_pattern:
        assembly = with_dois(assembly, portal.settings.doi_pattern, run.report)
    return Loaded(assembly, ledger, listings)


def prepare(portal: Portal, run: Run, until_written: ExitStack | None = None) -> tuple[Loaded, Site]:
    """Loads a portal for publishing, which a listing that shrank must not get past.

    With `until_written`, another core studies the texts for the search meanwhile.
    """
    from paperportal.catalog.review.changes import guard
    from paperportal.site.assembling import make_site
    from paperportal.site.texts import Texts, study

    texts: Callable[[], Texts] = Texts

    def start_study(records: Sequence[Work], papers: Sequence[Work]) -> None:
        nonlocal texts
        if until_written and run.parallel and can_fork() and papers and spare_processes(len(records)):
            import_module("paperportal.search.corpus")  # NumPy, which both processes need
            studied = until_written.enter_context(
                meanwhile(
                    lambda: study(records, papers, portal.identity.language, run.memory),
                    parallel=True,
                )
            )
            texts = cache(lambda: replace(studied(), works=papers))

    loaded = load(portal, run, start_study)
    if not run.allow_removals:
        guard(loaded.ledger, loaded.assembly)
    site = make_site(portal, loaded.assembly.catalog, run.report, run.memory, texts)
    run.require_clean()
    pageless = frozenset(site.people.keys() - site.with_page)
    return replace(loaded, pageless=pageless), site
