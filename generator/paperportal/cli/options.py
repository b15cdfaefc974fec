"""The arguments and options that several commands take."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])
Listings = tuple[Path, ...]

PATH = click.Path(path_type=Path, readable=False)
listings_argument = click.argument("listings", nargs=-1, type=PATH, metavar="[LISTING]...")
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
