"""A paper's authors and abstract in a few words."""

from __future__ import annotations

import re
from collections.abc import Callable

from paperportal.model import Paper
from paperportal.text.folding import one_line
from paperportal.text.markup.spans import plain_text

NAMES_IN_SHORT = 3
_SUMMARY_LENGTH = 160  # characters; link previews show about this many
_MARK_OR_BREAK = re.compile(r"[$*`\[\n]")


def short_byline(paper: Paper) -> str:
    names = ", ".join(author.name.full for author in paper.authors[:NAMES_IN_SHORT])
    return f"{names} et al." if len(paper.authors) > NAMES_IN_SHORT or paper.authors_cut else names


def summary(abstract: str, plain: Callable[[str], str] = plain_text) -> str:
    """The opening of an abstract as plain text, cut at a word."""
    opening = abstract[: _SUMMARY_LENGTH + 1]  # most openings have no marks, and then the rest is not read
    text = one_line(plain(abstract) if _MARK_OR_BREAK.search(opening) else opening)
    if len(text) <= _SUMMARY_LENGTH:
        return text
    cut = text[:_SUMMARY_LENGTH]
    return (cut.rpartition(" ")[0] or cut[:-1]).rstrip(",;:.") + "…"
