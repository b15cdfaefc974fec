"""The `paperportal` command."""

from __future__ import annotations

import io
import sys

import click

from paperportal.cli.data_commands import check, export, review
from paperportal.cli.options import example
from paperportal.cli.portal_commands import fetch, init, share
from paperportal.cli.site_commands import build, deploy, generate, serve
from paperportal.version import __version__


@click.group(
    commands=[build, serve, generate, deploy, export, check, review, init, fetch, share],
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
