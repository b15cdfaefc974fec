"""A paper's authors in a few words."""

from __future__ import annotations

from paperportal.model import Paper

NAMES_IN_SHORT = 3


def short_byline(paper: Paper) -> str:
    names = ", ".join(author.name.full for author in paper.authors[:NAMES_IN_SHORT])
    return f"{names} et al." if len(paper.authors) > NAMES_IN_SHORT or paper.authors_cut else names
