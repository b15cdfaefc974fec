"""The commands that report on the papers, and write no site: export, check and review."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from paperportal import terminal
from paperportal.cli.options import (
    PATH,
    Listings,
    example,
    listings_argument,
    removals_option,
    strict_option,
    url_option,
    verbose_option,
)
from paperportal.cli.running import chosen_portal, print_summary, running


@click.command(epilog=example("export papers.csv --format bibtex > papers.bib", "export --format json"))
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
    with running(verbose, strict=strict) as run:
        portal = chosen_portal(listings, url=given["url"])
        if style in exporting.DEPOSITS:
            loaded, text = exporting.deposit(portal, run, style, volumes, options)
        else:
            loaded, text = exporting.export(portal, run, style)
        sys.stdout.write(text)
    print_summary(loaded, run)


@click.command(epilog=example("check", "check --json > report.json"))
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

    with running(verbose, allow_removals=allow_removals) as run:
        findings = pipeline.check(lambda: chosen_portal(listings, url=url), run)
        run.report.diagnostics.clear()  # here they are the result, and go to standard output
    click.echo(findings.as_json() if as_json or style == "json" else findings.as_text(verbose))
    if findings.errors or (strict and findings.warnings):
        sys.exit(1)


@click.command(epilog=example("review", "review --html review.html"))
@listings_argument
@click.option("--html", type=PATH, metavar="FILE", help="Write a side-by-side page instead.")
@verbose_option
def review(listings: Listings, html: Path | None, verbose: bool) -> None:
    """List the merges and doubtful pairs, with lines to paste into corrections.yml."""
    from paperportal import loading
    from paperportal.publish.review import review_html, review_text

    with running(verbose) as run:
        portal = chosen_portal(listings)
        if html:
            portal.require_private(html)
        assembly = loading.load(portal, run).assembly
        if html:
            html.write_bytes(review_html(assembly, run.report.diagnostics).encode())
        else:
            click.echo(review_text(assembly, run.report.diagnostics))
    if html:
        terminal.say(f"The review is in {html}. It is for you, not for the site.", "green")
