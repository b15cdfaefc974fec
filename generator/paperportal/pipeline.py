"""What each command does with a loaded portal: theme, pages, ledger, and putting the site in place.

Stages are imported where they start, so that a command pays only for those that it runs.
"""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from paperportal.diagnostics import PortalError, failure
from paperportal.loading import Loaded, Run, prepare, reading_ahead
from paperportal.memory import Cache, Memory, Use
from paperportal.processes import can_fork, in_turn, spare_processes
from paperportal.publish import staging
from paperportal.publish.locking import locked
from paperportal.publish.stamp import (
    Stamp,
    current_stamp,
    files_digest,
    input_digest,
    inventory,
    look_digest,
    packed,
    program_digest,
    save_inventory,
    walk,
    write_stamp,
)
from paperportal.site.portal import LEDGER, Portal

if TYPE_CHECKING:
    from paperportal.publish.findings import Findings
    from paperportal.publish.inspection import SiteSize
    from paperportal.site.context import Site
    from paperportal.site.render.hooks import SiteHooks
    from paperportal.site.render.output import Earlier, Written


def render_theme(portal: Portal, site: Site, folder: Path, run: Run) -> SiteHooks:
    """Has MkDocs write its part of the site into an empty folder."""
    from paperportal.site.render import running

    run.progress("Rendering the theme")
    hooks = running.render_theme(portal, site, folder, run.report)
    run.require_clean()
    return hooks


def write_generated(hooks: SiteHooks, folder: Path, run: Run, earlier: Earlier | None = None) -> Written:
    """Adds our pages and files to what MkDocs wrote in `folder`. Those that `earlier` has go there."""
    from paperportal.site.render.editions import sitemaps
    from paperportal.site.render.output import Output
    from paperportal.site.render.writing import Writer, write_all

    pages = sum(len(edition.routes) + len(edition.hand_written) for edition in hooks.editions)
    run.progress(f"Writing {pages:,} pages and the search index")
    output, look = Output(folder, earlier), look_digest(hooks.portal)
    output.adopt([name for name, _ in walk(folder)])
    output.write(sitemaps(hooks.editions))
    for edition in hooks.editions:
        site, frames, part = edition.site, edition.frames, replace(output, base=edition.site.base)
        write_all(
            Writer(site, edition.routes, part, "index.html", frames.fill, edition.look(look)), run.parallel
        )
        part.write(frames.scripts.items())
    run.memory.drop_other_pieces()
    return output.written


def save_ledger(portal: Portal, loaded: Loaded, content: bytes = b"") -> bool:
    """Writes a portal's ledger and public copy if they have changed, and says whether they had."""
    from paperportal.publish import sharing

    if (path := portal.file(LEDGER)) is None:
        return False
    content = content or loaded.ledger_text()
    if changed := not path.exists() or path.read_bytes() != content:
        staging.replace_file(path, content)
    changed |= sharing.has_member_copy(portal) and sharing.write_member_copy(portal)
    return (
        sharing.has_copy(portal) and sharing.write_copy(portal, loaded.listings, loaded.assembly)
    ) or changed


def share(portal: Portal, run: Run) -> Loaded:
    """Starts the public copy. Its addresses go in the ledger, by which it knows what is hidden."""
    from paperportal.publish import sharing
    from paperportal.publish.repository import report_private_content

    with _exclusive(portal, portal.site_dir, run):
        loaded, _ = prepare(portal, run)
        sharing.write_copy(portal, loaded.listings, loaded.assembly)
        sharing.write_member_copy(portal)
        save_ledger(portal, loaded)
    report_private_content(portal, loaded.listings, loaded.assembly, run.report)
    return loaded


def seal(
    portal: Portal, loaded: Loaded, folder: Path, written: Written, run: Run, digest: str, ledger: bytes = b""
) -> None:
    """Saves the ledger and stamps a finished site. `digest` is that of the inputs before the build."""
    if digest != input_digest(portal):  # an input that was edited during the build must not pass for built
        digest = ""
    if portal.content is None and any(record.source.files for record in loaded.assembly.records):
        digest = ""  # the files that a listing names lie outside what is digested
    if save_ledger(portal, loaded, ledger) and digest:
        digest = input_digest(portal)
    counts, warnings = loaded.assembly.counts, len(run.report.warnings)
    listed = inventory(written.sizes)
    if portal.cache:
        save_inventory(portal.cache, listed)
    stamp = Stamp(digest, files_digest(listed), counts.papers, counts.people, warnings)
    write_stamp(folder, replace(stamp, pages=packed(written.keys)))


def with_cache(portal: Portal, run: Run, use: Use = "update") -> Run:
    return replace(run, memory=Cache(portal.cache, program_digest(), use)) if portal.cache else run


def build(portal: Portal, run: Run, force: bool = False) -> Loaded | Stamp:
    """Builds the site and swaps it in. Gives the old site's stamp if nothing has changed since."""
    from paperportal.publish.patching import patching

    with _exclusive(portal, portal.site_dir, run):
        digest = input_digest(portal)
        stamp = None if force else current_stamp(portal.site_dir, digest)
        if stamp and not (run.strict and stamp.warnings):
            return stamp
        run = with_cache(portal, run, "replace" if force else "update")
        with contextlib.ExitStack() as stack:
            patch = stack.enter_context(patching(portal.site_dir, portal.cache, run.parallel, force))
            run = replace(run, read_ahead=stack.enter_context(reading_ahead(portal, run)))
            loaded, site = prepare(portal, run, stack)

            def bookkeeping(memory: Memory = run.memory) -> bytes:
                memory.save()
                return loaded.ledger_text() if portal.content else b""

            forking = run.parallel and can_fork() and spare_processes(len(site.papers)) > 0
            _ = site.facets, site.namesakes  # before the fork, or each process would work them out
            prints, ledger_text = stack.enter_context(in_turn([site.fingerprints.made, bookkeeping], forking))
            hooks = render_theme(portal, site, patch.added, run)
            site.take_study()
            if forking:
                site.fingerprints.take(prints())
            else:
                ledger_text()  # while the stages are still held
            run.memory.forget()
            written = write_generated(hooks, patch.added, run, patch.earlier())
            run.progress("Putting the new site in place")
            # The ledger goes first: an address that it reserves too early does no harm.
            seal(portal, loaded, patch.finish(written), written, run, digest, ledger_text())
            patch.swap(written)
    return loaded


def generate(portal: Portal, out: Path, run: Run) -> Loaded:
    """Writes the Markdown tree. It is there to be published, so it too enters its addresses in the ledger."""
    from paperportal.site.render.tree import write_tree

    with _exclusive(portal, out, run):
        loaded, site = prepare(portal, run)
        with staging.staged(out) as folder:
            run.progress("Writing Markdown pages and the search index")
            write_tree(portal, site, folder, run.parallel, run.report)
            run.require_clean()
            save_ledger(portal, loaded)
            write_stamp(folder, Stamp())
    return loaded


@contextlib.contextmanager
def _exclusive(portal: Portal, output: Path, run: Run) -> Iterator[None]:
    """Keeps other builds away from the ledger and the output folder."""
    with contextlib.ExitStack() as locks:
        staging.require_ours(output, portal.inputs)
        for target in filter(None, (portal.cache, output)):
            locks.enter_context(locked(staging.lock_file(target), run.progress))
        staging.recover(output)
        yield


def init(portal: Portal, folder: Path, run: Run) -> tuple[Loaded | None, Path]:
    """Makes a portal of some listings, once they have proved readable. Also gives the folder for more."""
    from paperportal.publish.repository import report_private_content
    from paperportal.publish.starter import write_portal
    from paperportal.site.templating.translations import Translations

    loaded, identity = None, portal.identity
    if portal.listings:
        loaded, site = prepare(portal, run)
        identity = site.identity
        report_private_content(portal, loaded.listings, loaded.assembly, run.report)
    elif not identity.name:
        identity = replace(identity, name=Translations(identity.language, None).text("frame.untitled"))
    return loaded, write_portal(folder, identity, portal.listings)


def check(open_portal: Callable[[], Portal], run: Run) -> Findings:
    """Builds in a scratch folder and inspects the result. An error that stops it is one of the findings."""
    from paperportal.catalog.review.changes import changes, guard
    from paperportal.publish.disclosure import disclosures
    from paperportal.publish.findings import Findings
    from paperportal.publish.repository import report_private_content

    found = run.report.diagnostics
    try:
        portal = open_portal()
        with _trial_build(portal, replace(run, allow_removals=True)) as (loaded, _, size):
            if portal.root:
                report_private_content(portal, loaded.listings, loaded.assembly, run.report)
    except PortalError as error:
        return Findings([*found, *error.diagnostics])
    try:
        if not run.allow_removals:
            guard(loaded.ledger, loaded.assembly)
    except PortalError as error:
        found += error.diagnostics
    changed = changes(loaded.ledger, loaded.next_ledger, portal.settings.author_page_min_papers)
    return Findings([*found], changed, size, disclosures(loaded.listings, loaded.assembly.catalog))


def deploy(portal: Portal, run: Run, remote: str, branch_name: str, dry_run: bool) -> tuple[Loaded, str]:
    """Checks, builds and pushes. Gives the catalogue, and a sentence on what the branch got."""
    from paperportal.publish.deploy import fetch_branch, push_site
    from paperportal.publish.findings import GITHUB

    assert portal.root is not None and portal.cache is not None
    lock = staging.lock_file(portal.cache)
    branch = fetch_branch(portal.root, remote, branch_name, run.allow_removals)
    if (cname := portal.file("CNAME")) and cname.is_file():
        branch = replace(branch, cname=cname.read_text("utf-8-sig", "replace").strip())
    if not portal.identity.url and (url := branch.pages_url):
        run.report.note(
            "site-url", f"building for {url}", "Set site_url in mkdocs.yml if the site lives elsewhere."
        )
        portal = portal.with_options(url=url)
    with locked(lock, run.progress), _trial_build(portal, run) as (loaded, folder, size):
        if not GITHUB.holds(size):
            run.report.error("host-limit", f"the site is too large for {GITHUB}", "See `paperportal check`.")
        if any(item.severity == "error" for item in run.report.diagnostics):
            raise failure(
                "deploy", "nothing was pushed, because of the errors above", "Correct them, and deploy again."
            )
        run.require_clean()
        if not dry_run:
            save_ledger(portal, loaded)
        run.progress("Comparing with the branch" if dry_run else "Pushing")
        return loaded, push_site(branch, folder, dry_run)


@contextlib.contextmanager
def _trial_build(portal: Portal, run: Run) -> Iterator[tuple[Loaded, Path, SiteSize]]:
    """A site built in a scratch folder, with all that is wrong with it in the report."""
    from paperportal.publish.data_warnings import (
        report_data_warnings,
        report_missed_members,
        report_missing_pdfs,
    )
    from paperportal.publish.findings import report_limits
    from paperportal.publish.inspection import inspect
    from paperportal.publish.programme_warnings import report_programme_warnings

    with staging.scratch() as folder, contextlib.ExitStack() as stack:
        loaded, site = prepare(portal, with_cache(portal, run, "read"), stack)
        report_data_warnings(site.catalog, datetime.date.today(), run.report)
        report_missed_members(site.catalog, run.report)
        report_programme_warnings(site, run.report)
        report_missing_pdfs(site, portal.pdfs_shown, run.report)
        hooks = render_theme(portal, site, folder, run)
        write_generated(hooks, folder, run)
        run.progress("Checking links, tags and e-mail addresses")
        size = inspect(site, folder, hooks.own_files, str(portal.config.get("extra")), run.report)
        report_limits(site, size, run.report)
        yield loaded, folder, size
