"""The `paperportal` command."""

from __future__ import annotations

import atexit
import contextlib
import gc
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from paperportal import terminal
from paperportal.diagnostics import PortalError, Report
from paperportal.version import __version__

if TYPE_CHECKING:
    from paperportal.pipeline import Loaded, Run
    from paperportal.site.portal import Portal

Command = TypeVar("Command", bound=Callable[..., None])
Listings = tuple[Path, ...]
INTERRUPTED = 130

_PATH = click.Path(path_type=Path, readable=False)
listings_argument = click.argument("listings", nargs=-1, type=_PATH, metavar="[LISTING]...")
strict_option = click.option("--strict", is_flag=True, help="Treat warnings as errors.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show every warning, however many.")
url_option = click.option(
    "--site-url", "url", metavar="URL", help="Where the site will live, sub-path included."
)
removals_option = click.option(
    "--allow-removals",
    is_flag=True,
    help="Go on although over a tenth of the published papers, or a deploy branch's other files, would go.",
)


def identity_options(command: Command) -> Command:
    command = click.option("--language", metavar="CODE", help="The site's language: en or fr.")(command)
    return click.option("--name", help="The site's name.")(command)


def example(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  paperportal {line}" for line in lines)


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("serve papers.bib", "init my-conference accepted.xlsx"),
)
@click.version_option(__version__, prog_name="paperportal")
def main() -> None:
    """Turn conference paper listings into a searchable static site.

    A LISTING is a file or a folder. Given listings, a command needs no configuration. Given none, it uses the
    portal in the current folder.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8 whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")


@main.command(epilog=example("build papers.bib --site-url https://example.org/conf/", "build --strict"))
@listings_argument
@click.option("--site-dir", type=_PATH, metavar="DIR", help="Where to write the site.  [default: site]")
@url_option
@identity_options
@strict_option
@removals_option
@click.option("--force", is_flag=True, help="Build even if nothing has changed.")
@verbose_option
def build(
    listings: Listings, force: bool, strict: bool, allow_removals: bool, verbose: bool, **overrides: Any
) -> None:
    """Build the site. After any failure, the last good one stays."""
    from paperportal import pipeline

    with _running(verbose, strict=strict, allow_removals=allow_removals) as run:
        portal = _portal(listings, **overrides)
        is_first = not portal.site_dir.exists()
        result = pipeline.build(portal, run, force or verbose)
    place = portal.shown(portal.site_dir)
    if isinstance(result, pipeline.Loaded):
        if is_first:
            terminal.show_public(result.listings, result.assembly.catalog)
        _print_summary(result, run, f"The site is in {place}")
        return
    counts = (
        f"{terminal.counted(result.papers, 'paper')}, {terminal.counted(result.people, 'person', 'people')}"
    )
    again = " Add --force to see them again." if result.warnings else ""
    terminal.say(
        f"Nothing has changed: {place} has {counts}, {terminal.counted(result.warnings, 'warning')}.{again}"
    )


@main.command(epilog=example("serve papers.bib", "serve --port 8080"))
@listings_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@identity_options
def serve(listings: Listings, port: int, host: str, **overrides: Any) -> None:
    """Preview the site, and reload it when a listing changes."""
    from paperportal.serving import serve_portal

    with _running(), contextlib.suppress(KeyboardInterrupt):
        serve_portal(lambda url: _portal(listings, url=url, **overrides), host, port)


@main.command(epilog=example("export papers.csv --format bibtex > papers.bib", "export --format json"))
@listings_argument
@click.option(
    "--format",
    "style",
    type=click.Choice(["json", "bibtex", "ris", "csl", "csv", "crossref", "dblp"]),
    default="json",
    show_default=True,
)
@click.option("--volume", "volumes", multiple=True, metavar="ID", help="A volume to deposit.  [default: all]")
@click.option("--depositor", metavar='"NAME <ADDRESS>"', help="Who deposits with Crossref.")
@click.option("--doi-pattern", metavar="PATTERN", help="For papers without a DOI: 10.NNNN/{volume}.{number}")
@url_option
@strict_option
@verbose_option
def export(
    listings: Listings, style: str, strict: bool, verbose: bool, volumes: tuple[str, ...], **given: Any
) -> None:
    """Print the merged catalogue, or a deposit for Crossref or dblp."""
    from paperportal import exporting

    options = {name: value for name, value in given.items() if value and name != "url"}
    if (volumes or options) and style not in exporting.DEPOSITS:
        raise click.UsageError("--volume, --depositor and --doi-pattern are for crossref and dblp.")
    with _running(verbose, strict=strict) as run:
        portal = _portal(listings, url=given["url"])
        if style in exporting.DEPOSITS:
            loaded, text = exporting.deposit(portal, run, style, volumes, options)
        else:
            loaded, text = exporting.export(portal, run, style)
        sys.stdout.write(text)
    _print_summary(loaded, run)


@main.command(epilog=example("generate papers.bib --out tree   # then, in tree/: mkdocs build"))
@listings_argument
@click.option("--out", type=_PATH, required=True, metavar="DIR", help="Where to write the tree.")
@url_option
@identity_options
@strict_option
@removals_option
@verbose_option
def generate(
    listings: Listings, out: Path, strict: bool, allow_removals: bool, verbose: bool, **overrides: Any
) -> None:
    """Write a Markdown tree that MkDocs or Zensical builds with no plugin."""
    from paperportal import pipeline

    with _running(verbose, strict=strict, allow_removals=allow_removals) as run:
        loaded = pipeline.generate(_portal(listings, **overrides), out, run)
    _print_summary(loaded, run, f"The Markdown tree is in {out}")


@main.command(
    epilog=example('init lcls accepted.xlsx --name "LCLS 2026"', "init portail page.txt --language fr")
)
@click.argument("folder", type=_PATH, metavar="DIR")
@listings_argument
@url_option
@identity_options
@click.option("--members", type=_PATH, metavar="PATH", help="An institute's list of people.")
@click.option("--weekly", is_flag=True, help="Add a workflow that fetches, and opens a pull request.")
def init(folder: Path, listings: Listings, members: Path | None, weekly: bool, **overrides: Any) -> None:
    """Make a new portal, or mount one in the Material site in DIR, with copies of the listings."""
    from paperportal import pipeline
    from paperportal.publish.institute import add_institute, listed_members
    from paperportal.site.portal import Portal, is_portal

    with _running() as run:
        people, loaded, first = listed_members(members, run.report), None, "  paperportal fetch\n" * weekly
        if listings or not ((members or weekly) and is_portal(folder)):
            loaded, place = pipeline.init(Portal(listings).with_options(**overrides), folder, run)
            first = first or ("" if loaded else f"  put your listings in {place.as_posix()}/\n")
        if members or weekly:
            add_institute(folder, members, people, weekly, run.report)
    way = "this folder. Next:" if folder.samefile(".") else f"{folder}. Next:\n  cd {folder}"
    closing = f"The portal is in {way}\n{first}  paperportal serve"
    if loaded:
        terminal.show_public(loaded.listings, loaded.assembly.catalog)
        _print_summary(loaded, run, closing)
    else:
        terminal.say(closing, "green")


@main.command(epilog=example("fetch", "fetch --fill > news.md"))
@click.option("--fill", is_flag=True, help="Also look up the DOIs, abstracts and versions that papers lack.")
@click.option(
    "--allow-removals", is_flag=True, help="Keep a reply although it lost over a tenth of its papers."
)
@verbose_option
def fetch(fill: bool, allow_removals: bool, verbose: bool) -> None:
    """Download the portal's sources into its listings, and print what is new."""
    from paperportal import fetching

    with _running(verbose, allow_removals=allow_removals) as run:
        news, complete = fetching.fetch(_portal(()), run, fill)
    click.echo(news)
    sys.exit(0 if complete else 1)


@main.command(epilog=example("check", "check --json > report.json"))
@listings_argument
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--format", "style", type=click.Choice(["text", "json"]), hidden=True)
@url_option
@strict_option
@removals_option
@verbose_option
def check(
    listings: Listings,
    as_json: bool,
    style: str | None,
    url: str | None,
    strict: bool,
    allow_removals: bool,
    verbose: bool,
) -> None:
    """Report what changed and what is wrong, without touching the site or the ledger."""
    from paperportal import pipeline

    with _running(verbose, allow_removals=allow_removals) as run:
        findings = pipeline.check(lambda: _portal(listings, url=url), run)
        run.report.diagnostics.clear()  # here they are the result, and go to standard output
    click.echo(findings.as_json() if as_json or style == "json" else findings.as_text(verbose))
    if findings.errors or (strict and findings.warnings):
        sys.exit(1)


@main.command(epilog=example("review", "review --html review.html"))
@listings_argument
@click.option("--html", type=_PATH, metavar="FILE", help="Write a side-by-side page instead.")
@verbose_option
def review(listings: Listings, html: Path | None, verbose: bool) -> None:
    """List the merges and doubtful pairs, with lines to paste into corrections.yml."""
    from paperportal import pipeline
    from paperportal.publish.review import review_html, review_text

    with _running(verbose) as run:
        portal = _portal(listings)
        if html:
            portal.require_private(html)
        assembly = pipeline.load(portal, run).assembly
        if html:
            html.write_bytes(review_html(assembly, run.report.diagnostics).encode())
        else:
            click.echo(review_text(assembly, run.report.diagnostics))
    if html:
        terminal.say(f"The review is in {html}. It is for you, not for the site.", "green")


@main.command(epilog=example("deploy --dry-run", "deploy --site-url https://example.org/conf/"))
@click.option("--remote", default="origin", show_default=True, help="The git remote to push to.")
@click.option("--branch", default="gh-pages", show_default=True, help="The branch that holds the site.")
@click.option("--dry-run", is_flag=True, help="Check and build, say what would change, and push nothing.")
@url_option
@strict_option
@removals_option
@verbose_option
def deploy(
    remote: str,
    branch: str,
    dry_run: bool,
    url: str | None,
    strict: bool,
    allow_removals: bool,
    verbose: bool,
) -> None:
    """Check and build the portal, and push it to a GitHub Pages branch."""
    from paperportal import pipeline

    with _running(verbose, strict=strict, allow_removals=allow_removals) as run:
        loaded, outcome = pipeline.deploy(_portal((), url=url), run, remote, branch, dry_run)
    _print_summary(loaded, run, outcome)


@main.command(epilog=example("share   # then: git add -A"))
@removals_option
def share(allow_removals: bool) -> None:
    """Keep the listings out of git, and commit a copy of only what the site shows."""
    from paperportal import pipeline

    with _running(allow_removals=allow_removals) as run:
        loaded = pipeline.share(_portal(()), run)
    terminal.show_public(loaded.listings, loaded.assembly.catalog)
    _print_summary(
        loaded, run, "Git now ignores the listings and keeps their public copy. Each build renews it."
    )


def _portal(listings: Listings, **overrides: Any) -> Portal:
    from paperportal.site.portal import is_portal
    from paperportal.site.render.config import choose_portal

    portal = choose_portal(listings, Path())
    if portal.config_file is None and is_portal(Path()):
        terminal.say(
            "Listings were named, so this folder's settings, corrections and ledger are not used.", "yellow"
        )
    return portal.with_options(**overrides)


def _print_summary(loaded: Loaded, run: Run, outcome: str = "") -> None:
    terminal.say(terminal.summary(loaded.assembly, len(run.report.warnings)))
    if outcome:
        terminal.say(outcome, "green")


@contextlib.contextmanager
def _running(verbose: bool = False, **options: Any) -> Iterator[Run]:
    """Shows what the stages report, and ends with status 1 and no traceback where they fail."""
    from paperportal.pipeline import Run

    # A build makes millions of objects and next to no cycles: collecting would take a fifth of its time.
    gc.disable()
    atexit.register(gc.freeze)  # nor is a last collection, as the process ends, worth its time
    report = Report()
    try:
        yield Run(report, terminal.progress, parallel=True, **options)
    except BrokenPipeError:
        raise  # click ends quietly when the reader of a pipe has left
    except (PortalError, OSError) as error:
        terminal.show([*report.diagnostics, *terminal.faults_of(error)], verbose)
        sys.exit(1)
    except KeyboardInterrupt:
        terminal.say("Interrupted.")
        sys.exit(INTERRUPTED)
    terminal.show(report.diagnostics, verbose)
