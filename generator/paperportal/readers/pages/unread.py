"""Warns of what may be a paper and was not read. Menus, footers and banners get no warning."""

from __future__ import annotations

from collections.abc import Collection

from paperportal.diagnostics import Diagnostic, Report
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.paragraphs import could_be_abstract
from paperportal.text.names.authors import EMAIL

_SHOWN = 400  # characters in `review`
_QUOTED = 70  # and in a warning


def shown(line: Line) -> str:
    """The line for its owner to read, without e-mail addresses."""
    text = EMAIL.sub("…", line.text[: 2 * _SHOWN])
    return text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"


def warn_unread(line: Line, file: str, report: Report) -> None:
    text = shown(line)
    quoted = text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"
    message = f"“{quoted}” does not fit the shape of the papers round it, and was not read"
    remedy = "If it is a paper, `paperportal review` shows how to add it. If not, delete it."
    report.diagnostics.append(Diagnostic("warning", "unread-line", message, remedy, file, line.number, text))


def warn_outside(
    lines: list[Line], span: range, suspects: Collection[int], file: str, report: Report
) -> None:
    """For the lines above or below a list, where most of what is dropped is the page's own."""
    for index in span:
        if index in suspects or could_be_abstract(lines[index]):
            warn_unread(lines[index], file, report)
