"""Cuts a file where abstracts without titles were pasted beside a list of another shape."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from paperportal.readers.pages.bare import names_papers
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.paragraphs import (
    FULL_ABSTRACT,
    could_be_abstract,
    is_paragraph,
    is_sentence,
    tells_of_research,
)
from paperportal.readers.pages.roles import HOST, STATUS, role_of

_MANY = 3  # paragraphs; an introduction or one paper's abstract seldom has so many of full length


def has_institute_signs(lines: list[Line]) -> bool:
    """Whether lines such as "Nature (published)" or a bare "arxiv.org" stand in the file, or a "see more"."""
    return any(
        line.folded or HOST.fullmatch(line.text) or (STATUS.search(line.text) and role_of(line) == "venue")
        for line in lines
    )


def cut_at_abstracts(lines: list[Line]) -> list[list[Line]]:
    """The stretches of bare abstracts, each with its heading, and those between them."""
    edges = [0, *(edge for run in _bare_runs(lines) for edge in (run.start, run.stop)), len(lines)]
    return [lines[start:stop] for start, stop in pairwise(edges) if start < stop]


def _bare_runs(lines: list[Line]) -> Iterator[range]:
    signs = has_institute_signs(lines)
    stop = 0
    for running, group in groupby(lines, _is_running_text):
        run = list(group)
        start, stop = stop, stop + len(run)
        if not running:
            continue
        # A title may be a sentence too, so only a heading or the file's end takes the short lines in.
        closed = stop == len(lines) or _is_heading(lines[stop])
        while run and not closed and not could_be_abstract(run[-1]):
            run.pop()
        top = start
        while top and _is_heading(lines[top - 1]):
            top -= 1
        abstracts = [line for line in run if could_be_abstract(line) and not line.folded]
        if not abstracts or sum(tells_of_research(line.text) for line in abstracts) * 2 < len(abstracts):
            continue
        full = sum(len(line.text) >= FULL_ABSTRACT for line in abstracts)
        named = any(map(names_papers, lines[top:start]))
        # On an institute's page nothing of a record follows its venue and links.
        ended = signs and run[0].gap and role_of(lines[start - 1]) in ("links", "venue")
        if (named and (closed or full > 1)) or ((top < start or not start or ended) and full >= _MANY):
            yield range(top, start + len(run))


def _is_running_text(line: Line) -> bool:
    return not line.row and (is_paragraph(line) or (role_of(line) == "text" and is_sentence(line.text)))


def _is_heading(line: Line) -> bool:
    return role_of(line) == "heading" or names_papers(line) or (role_of(line) == "venue" and line.gap)
