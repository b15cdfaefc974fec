"""The `fetch` command: each source into its file, then the gaps. A source that fails keeps its last file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from paperportal import loading
from paperportal.catalog.assembly import Assembly
from paperportal.catalog.review.fetched import with_set_doi
from paperportal.diagnostics import Diagnostic, PortalError, Report, failure
from paperportal.model import LeftOut, Record, Source
from paperportal.model.fetched import DOUBTS, FOLDER, OF_GAPS, SUFFIX, Candidate, origin_of
from paperportal.model.reasons import Cause
from paperportal.publish import staging
from paperportal.publish.locking import locked
from paperportal.publish.news import news_markdown
from paperportal.readers.public_copy import dump_records
from paperportal.settings import CONFIG_FILE, ServiceName
from paperportal.site.owners_files import load_members
from paperportal.site.portal import Portal
from paperportal.sources.client import Client
from paperportal.sources.gaps import GapFiller
from paperportal.sources.jobs import Job, plan_jobs
from paperportal.sources.plain import fetch_listing
from paperportal.sources.replies import all_records
from paperportal.sources.table import SERVICES, make_client
from paperportal.text.folding import words

_TOLERATED_LOSS = 0.1  # of a file's records, beyond the first
_PROGRESS_STEP = 25  # papers
_FILLING: tuple[ServiceName, ...] = ("crossref", "arxiv", "openalex")


@dataclass(slots=True)
class _Fetch:
    portal: Portal
    run: loading.Run
    client: Callable[[ServiceName], Client]
    faults: list[Diagnostic] = field(default_factory=list)

    @property
    def folder(self) -> Path:
        return self.portal.listings[0] / FOLDER

    def failed(self, error: PortalError, file: Path) -> None:
        kept = " The last good file stays." if file.is_file() else ""
        for fault in error.diagnostics:
            self.faults.append(
                replace(fault, file=self.portal.shown(file), line=None, remedy=fault.remedy + kept)
            )


def fetch(portal: Portal, run: loading.Run, fill: bool) -> tuple[str, bool]:
    """Gives what has changed as Markdown, and whether every source answered. Faults are in the report."""
    assert portal.cache is not None
    settings = portal.settings
    fill = fill or settings.fill_gaps
    if not (settings.sources or fill):
        remedy = 'Give the plugin some, as `sources: [{service: orcid, person: "ORCID"}]`, or add --fill.'
        raise failure("no-sources", "there are no sources to fetch", remedy, CONFIG_FILE)
    jobs = plan_jobs(settings.sources, load_members(portal, Report()), run.report)
    state = _Fetch(portal, run, cache(partial(make_client, settings=settings.services, report=run.report)))
    with locked(staging.lock_file(portal.cache), run.progress):
        try:
            before = _catalogue(portal)
        except PortalError:  # such as a fetched file that was damaged, and is about to be replaced
            before = None
        for number, job in enumerate(jobs, 1):
            run.progress(f"Fetching {job.file} ({number} of {len(jobs)})")
            try:
                _fetch_job(state, job)
            except PortalError as error:
                state.failed(error, state.folder / job.file)
        _report_unclaimed(state, jobs)
        try:
            if fill and (assembly := _catalogue(portal)):
                _fill_gaps(state, assembly)
            after = _catalogue(portal)
        finally:
            run.report.diagnostics += state.faults
    return news_markdown(before, after, state.faults), not state.faults


def _catalogue(portal: Portal) -> Assembly | None:
    """None before the first listing. Its warnings are left for `check` and `build` to give."""
    if not any(path.is_file() for path in portal.listings[0].rglob("[!.]*")):
        return None
    return loading.load(portal, loading.Run()).assembly


def _fetch_job(state: _Fetch, job: Job) -> None:
    source, path = job.source, state.folder / job.file
    if job.service:
        client, service = state.client(job.service), SERVICES[job.service]
        results = [
            all_records(client, service.pages(client, query), state.run.progress) for query in job.queries
        ]
        records, sent = [one for found, _ in results for one in found], sum(count for _, count in results)
    else:
        listing = fetch_listing(source.url, path.stem, source.read, state.run.report)
        records, sent = list(listing.records), len(listing.records) + len(listing.left_out)
        # A row with only a DOI is kept, for its gaps to be filled.
        records += [entry.stub for entry in listing.left_out if entry.stub]
    if passed := sent - len(records):
        message = f"{passed:,} of {sent:,} items are not kept: no papers, not public, or without a title"
        state.run.report.note("fetch-left-out", message, file=state.portal.shown(path))
    kept = _sorted(one for one in records if not (source.since and one.year and one.year < source.since))
    had, has = len(path.read_bytes().splitlines()[1:]) if path.is_file() else 0, len(kept)
    if had and not state.run.allow_removals and (not has or had - has > max(1, had * _TOLERATED_LOSS)):
        remedy = "If the others should go, confirm it with `paperportal fetch --allow-removals`."
        raise failure("fetch-shrank", f"the source now has {has:,} papers, where it had {had:,}", remedy)
    if not (has or had or job.member):
        raise failure(
            "fetch-empty", "the source has no papers", "Check its id, or remove it from mkdocs.yml."
        )
    _write(path, kept)


def _sorted(records: Iterable[Record]) -> list[Record | LeftOut]:
    """In an order of their own, each once, and without their places in a reply, which change."""
    placeless = {replace(record, source=Source("", 0, 0, record.source.id), priority=0) for record in records}
    return [
        one if one.title else LeftOut(one.source, "", Cause.NO_TITLE.value, Cause.IDENTIFIER_ONLY, one)
        for one in sorted(placeless, key=lambda one: (one.year or 0, words(one.title), repr(one)))
    ]


def _write(path: Path, values: Sequence[Record | LeftOut | Candidate]) -> None:
    content = dump_records(values)
    if not values:
        path.unlink(missing_ok=True)
    elif not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        staging.replace_file(path, content)


def _report_unclaimed(state: _Fetch, jobs: Iterable[Job]) -> None:
    claimed = {state.folder / job.file for job in jobs}
    for path in sorted(set(state.folder.rglob(f"[!.]*{SUFFIX}")) - claimed):
        if not origin_of(path.as_posix()).fills_gaps:
            remedy = "Its papers stay on the site until you delete it."
            message = "no source writes this file any more"
            state.run.report.note("fetch-unclaimed", message, remedy, state.portal.shown(path))


def _fill_gaps(state: _Fetch, assembly: Assembly) -> None:
    """What was found before is kept for as long as it completes something."""
    filler, settled = GapFiller(state.client), with_set_doi(assembly)
    tasks = [partial(filler.fill_identifier, one.stub) for one in assembly.catalog.left_out if one.stub]
    tasks += [partial(filler.fill_paper, paper, paper.id in settled) for paper in assembly.catalog.papers]
    faults: dict[str, Diagnostic] = {}
    for number, task in enumerate(tasks):
        if number % _PROGRESS_STEP == 0:
            state.run.progress(f"Filling gaps ({number:,} of {len(tasks):,} papers)")
        try:
            task()
        except PortalError as error:
            faults |= {
                one.message: one for one in error.diagnostics if one.code != "fetch-skipped" or not faults
            }
    folder = state.folder / OF_GAPS
    if faults:
        state.failed(PortalError(*faults.values()), folder)
    orphans = {
        record.source for one in assembly.held if one.completes_nothing for record in one.draft.records
    }
    for service in _FILLING:
        path = folder / f"{service}{SUFFIX}"
        old = [one for one in assembly.records if one.source.file == state.portal.shown(path)]
        found = [*(one for one in old if one.source not in orphans), *filler.found[service]]
        # A later answer for a work replaces the earlier.
        _write(path, _sorted({(one.arxiv or one.doi, one.source.id): one for one in found}.values()))
    doubts = {(one.paper, one.doi): one for one in (*(assembly.candidates if faults else ()), *filler.doubts)}
    _write(folder / DOUBTS, [replace(doubts[key], file="", line=None) for key in sorted(doubts)])
