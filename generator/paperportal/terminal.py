"""What the commands say on standard error."""

from __future__ import annotations

import errno
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from paperportal.diagnostics import Diagnostic, PortalError, abridged
from paperportal.messages import counted
from paperportal.model.programme import RowKind

if TYPE_CHECKING:
    from paperportal.catalog.assembly import Assembly
    from paperportal.model import Catalog, Listing

_COLOURS = {"note": "cyan", "warning": "yellow", "error": "red"}


def say(text: str, colour: str | None = None) -> None:
    click.secho(text, err=True, fg=colour)


def progress(stage: str) -> None:
    click.secho(f"{stage}...", err=True, dim=True)


def show(diagnostics: Iterable[Diagnostic], everything: bool = False) -> None:
    for item in diagnostics if everything else abridged(diagnostics):
        head, _, remedy = str(item).partition("\n")
        say(head, _COLOURS[item.severity])
        if remedy:
            say(remedy)


def summary(assembly: Assembly, warnings: int) -> str:
    counts = assembly.counts
    text = (
        f"{counted(counts.records, 'record')} read, {counts.duplicates:,} merged, "
        f"{counts.left_out:,} left out: "
        f"{counted(counts.papers, 'paper')}, {counted(counts.people, 'person', 'people')}, "
        f"{counted(warnings, 'warning')}."
    )
    if counts.left_out:
        reasons = Counter(
            entry.cause.value if entry.cause else entry.reason for entry in assembly.catalog.left_out
        )
        why = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        text += f"\nLeft out: {why}. `paperportal export` lists each under left_out."
    if any(row.is_telling for row in assembly.rows):
        kinds = Counter(row.kind for row in assembly.rows)
        read = [
            counted(kinds[kind], kind, "unread" if kind is RowKind.UNREAD else "")
            for kind in RowKind
            if kinds[kind]
        ]
        text += f"\nThe programme's rows: {', '.join(read)}. `paperportal review` shows each."
    if doubts := counts.doubtful_papers + counts.doubtful_people:
        text += f"\n{counted(doubts, 'doubtful pair')} kept apart: see `paperportal review`."
    return text


def show_public(listings: Sequence[Listing], catalog: Catalog) -> None:
    from paperportal.publish.disclosure import disclosure_lines, disclosures

    say("\n".join(disclosure_lines(disclosures(listings, catalog))))


def faults_of(error: PortalError | OSError) -> tuple[Diagnostic, ...]:
    if isinstance(error, PortalError):
        return error.diagnostics
    remedies = {
        errno.ENOSPC: "Free some space and run the command again. The last good site is untouched.",
        errno.EACCES: "Check the permissions of this path and of the folder above it.",
        errno.EBUSY: "A mounted folder cannot be replaced: name a folder inside it.",
    }
    remedy = remedies.get(error.errno or 0, "Check the path and the disk, and run the command again.")
    return (Diagnostic("error", "system", error.strerror or str(error), remedy, str(error.filename or "")),)
