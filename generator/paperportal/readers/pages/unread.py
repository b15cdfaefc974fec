"""Warns of what may be a paper and was not read. Menus, footers and banners get no warning."""

from __future__ import annotations

from collections.abc import Collection

from paperportal.diagnostics import Report
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.paragraphs import could_be_abstract
from paperportal.text.names.authors import EMAIL

_SHOWN = 70  # characters


def warn_unread(line: Line, file: str, report: Report) -> None:
    text = EMAIL.sub("…", line.text[:500])
    shown = text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"
    report.warn(
        "unread-line",
        f"“{shown}” does not fit the shape of the papers round it, and was not read",
        "If it is a paper, write it as its neighbours are written, or move it to a file of its own. If not, "
        "delete it.",
        file,
        line.number,
    )


def warn_outside(lines: list[Line], span: range, suspects: Collection[int], file: str, report: Report) -> None:
    """For the lines above or below a list, where most of what is dropped is the page's own."""
    for index in span:
        if index in suspects or could_be_abstract(lines[index]):
            warn_unread(lines[index], file, report)
