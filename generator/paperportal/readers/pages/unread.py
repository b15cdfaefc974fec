"""Warns of what may be a paper and was not read. Menus, footers and banners get no warning."""

from __future__ import annotations

import re

from paperportal.diagnostics import Report
from paperportal.readers.pages.inline import inline_reading
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.paragraphs import could_be_abstract
from paperportal.readers.pages.roles import names_score, role_of, title_score
from paperportal.text.names.authors import EMAIL
from paperportal.text.names.scores import KNOWN_NAME

_PLAIN_TITLE = 0.7  # four words or more: the items of a menu are shorter
_NAME = 0.6
_TOWN = re.compile(r"^[^,]+, [A-Z]{2}\b(?![.,])")  # "Austin, TX" reads as a name turned round


def warn_unread(line: Line, file: str, report: Report) -> None:
    text = EMAIL.sub("…", line.text[:500])
    shown = text if len(text) <= 70 else text[:69] + "…"
    report.warn(
        "unread-line",
        f"“{shown}” does not fit the shape of the papers round it, and was not read",
        "If it is a paper, write it as its neighbours are written, or move it to a file of its own. If not, "
        "delete it.",
        file,
        line.number,
    )


def warn_outside(lines: list[Line], file: str, report: Report) -> None:
    """For the lines above or below a list, where most of what is dropped is the page's own."""
    cited = {paper.first for paper in inline_reading(lines).papers if paper.score >= _NAME}
    for index, line in enumerate(lines):
        titled = index + 1 < len(lines) and _opens_record(line, lines[index + 1])
        if titled or could_be_abstract(line) or (index in cited and len(line.text.split()) > 6):
            warn_unread(line, file, report)


def _opens_record(line: Line, after: Line) -> bool:
    if line.label == "title":
        return after.label in ("authors", "abstract")
    if role_of(after) != "text" or line.text.endswith((".", ":", "!")) or _TOWN.search(after.text):
        return False
    title, names = title_score(line), names_score(after)
    return (title >= _PLAIN_TITLE and names >= _NAME) or (title >= 0.45 and names >= KNOWN_NAME)
