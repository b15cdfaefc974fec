"""The commands that make a site: build, serve, generate and deploy."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Any

import click

from paperportal import terminal
from paperportal.cli.options import (
    PATH,
    Listings,
    example,
    identity_options,
    listings_argument,
    removals_option,
    strict_option,
    url_option,
    verbose_option,
)
from paperportal.cli.running import chosen_portal, print_summary, running
from paperportal.messages import counted


@click.command(epilog=example("build papers.bib --site-url https://example.org/conf/", "build --strict"))
@listings_argument
@click.option("--site-dir", type=PATH, metavar="DIR", help="Where to write the site.  [default: site]")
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
    from paperportal import loading, pipeline

    with running(verbose, strict=strict, allow_removals=allow_removals) as run:
        portal = chosen_portal(listings, **overrides)
        is_first = not portal.site_dir.exists()
        result = pipeline.build(portal, run, force or verbose)
    place = portal.shown(portal.site_dir)
    if isinstance(result, loading.Loaded):
        if is_first:
            terminal.show_public(result.listings, result.assembly.catalog)
        print_summary(result, run, f"The site is in {place}")
        return
    counts = f"{counted(result.papers, 'paper')}, {counted(result.people, 'person', 'people')}"
    again = " Add --force to see them again." if result.warnings else ""
    terminal.say(f"Nothing has changed: {place} has {counts}, {counted(result.warnings, 'warning')}.{again}")


@click.command(epilog=example("serve papers.bib", "serve --port 8080"))
@listings_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@identity_options
def serve(listings: Listings, port: int, host: str, **overrides: Any) -> None:
    """Preview the site, and reload it when a listing changes."""
    from paperportal.serving import serve_portal

    with running(), contextlib.suppress(KeyboardInterrupt):
        serve_portal(lambda url: chosen_portal(listings, url=url, **overrides), host, port)


@click.command(epilog=example("generate papers.bib --out tree   # then, in tree/: mkdocs build"))
@listings_argument
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Where to write the tree.")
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

    with running(verbose, strict=strict, allow_removals=allow_removals) as run:
        loaded = pipeline.generate(chosen_portal(listings, **overrides), out, run)
    print_summary(loaded, run, f"The Markdown tree is in {out}")


@click.command(epilog=example("deploy --dry-run", "deploy --site-url https://example.org/conf/"))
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

    with running(verbose, strict=strict, allow_removals=allow_removals) as run:
        loaded, outcome = pipeline.deploy(chosen_portal((), url=url), run, remote, branch, dry_run)
    print_summary(loaded, run, outcome)
