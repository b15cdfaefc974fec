"""The commands that start a portal and keep its listings: init, fetch and share."""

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
    identity_options,
    listings_argument,
    removals_option,
    url_option,
    verbose_option,
)
from paperportal.cli.running import chosen_portal, print_summary, running


@click.command(
    epilog=example('init lcls accepted.xlsx --name "LCLS 2026"', "init portail page.txt --language fr")
)
@click.argument("folder", type=PATH, metavar="DIR")
@listings_argument
@url_option
@identity_options
@click.option("--members", type=PATH, metavar="PATH", help="An institute's list of people.")
@click.option("--weekly", is_flag=True, help="Add a workflow that fetches, and opens a pull request.")
def init(folder: Path, listings: Listings, members: Path | None, weekly: bool, **overrides: Any) -> None:
    """Make a new portal, or mount one in the Material site in DIR, with copies of the listings."""
    from paperportal import pipeline
    from paperportal.publish.institute import add_institute, listed_members
    from paperportal.publish.mounting import report_mount
    from paperportal.settings import CONFIG_FILE
    from paperportal.site.portal import Portal, is_portal
    from paperportal.site.render.config import open_portal

    with running() as run:
        people, loaded, first = listed_members(members, run.report), None, ""
        if weekly:
            known = any(member.ids for member in people)
            first = "  name your sources in mkdocs.yml\n" * (not known) + "  paperportal fetch\n"
        if listings or not ((members or weekly) and is_portal(folder)):
            had_portal = is_portal(folder)
            loaded, place = pipeline.init(Portal(listings).with_options(**overrides), folder, run)
            if not had_portal:
                report_mount(open_portal(folder / CONFIG_FILE).settings.mount, run.report)
            first = first or ("" if loaded else f"  put your listings in {place.as_posix()}/\n")
        if members or weekly:
            add_institute(folder, members, people, weekly, run.report)
    way = "this folder. Next:" if folder.samefile(".") else f"{folder}. Next:\n  cd {folder}"
    closing = f"The portal is in {way}\n{first}  paperportal serve"
    if loaded:
        terminal.show_public(loaded.listings, loaded.assembly.catalog)
        print_summary(loaded, run, closing)
    else:
        terminal.say(closing, "green")


@click.command(epilog=example("fetch", "fetch --fill > news.md"))
@click.option("--fill", is_flag=True, help="Also look up the DOIs, abstracts and versions that papers lack.")
@click.option(
    "--allow-removals", is_flag=True, help="Keep a reply although it lost over a tenth of its papers."
)
@verbose_option
def fetch(fill: bool, allow_removals: bool, verbose: bool) -> None:
    """Download the portal's sources into its listings, and print what is new."""
    from paperportal import fetching

    with running(verbose, allow_removals=allow_removals) as run:
        news, complete = fetching.fetch(chosen_portal(()), run, fill)
    click.echo(news)
    sys.exit(0 if complete else 1)


@click.command(epilog=example("share   # then: git add -A"))
@removals_option
def share(allow_removals: bool) -> None:
    """Keep the listings out of git, and commit a copy of only what the site shows."""
    from paperportal import pipeline

    with running(allow_removals=allow_removals) as run:
        loaded = pipeline.share(chosen_portal(()), run)
    terminal.show_public(loaded.listings, loaded.assembly.catalog)
    print_summary(
        loaded, run, "Git now ignores the listings and keeps their public copy. Each build renews it."
    )
