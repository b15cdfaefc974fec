"""How a page is laid out round its papers: which lines lead a record, and which are headings."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from paperportal.diagnostics import Report
from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.line import Line, Role
from paperportal.readers.pages.roles import role_of
from paperportal.text.names.bylines import looks_like_names

_LEADING: tuple[Role, ...] = (
    "decision",
    "award",
    "slot",
    "room",
    "date",
    "number",
    "field",
    "venue",
    "links",
)
HEADING_REACH = 12  # lines above the first paper in which the page's heading is looked for
_LONGEST_TOPIC = 5  # words; a longer line that nothing explains is more likely a paper without authors


@dataclass(frozen=True, slots=True)
class PageLayout:
    lines: list[Line]
    roles: list[Role]
    leading: frozenset[str]  # the kinds of line that stand above their paper, not below it
    rare: frozenset[str]  # those among them that stand once above many papers
    title_level: int  # the level of heading that titles have, if they are headings
    repeats: Counter[str]
    suspects: frozenset[int]  # the lines that look like papers, and are not read as such
    file: str
    report: Report

    def kind(self, index: int) -> str:
        return self.lines[index].label or self.roles[index]


def survey(
    lines: list[Line], papers: list[FoundPaper], suspects: frozenset[int], file: str, report: Report
) -> PageLayout:
    """A kind of line leads if one stands above the first paper and none below the last."""
    roles = [role_of(line) for line in lines]
    kinds = [line.label or role for line, role in zip(lines, roles, strict=True)]
    above = set()
    for index in range(papers[0].first - 1, -1, -1):
        if roles[index] in _LEADING:
            above.add(kinds[index])
        elif roles[index] not in ("heading", "furniture") or index < papers[0].first - HEADING_REACH:
            break
    below = set()
    for index in range(papers[-1].last + 1, len(lines)):
        if roles[index] in ("text", "heading"):
            break
        below.add(kinds[index])
    inside = Counter(kinds[papers[0].first : papers[-1].last])
    leading = {
        kind
        for kind in above - below
        if kind not in ("links", "venue") or (inside[kind] + 1) * 2 > len(papers)
    }
    leading -= {name for paper in papers for name in paper.fields}
    rare = {
        kind for kind in leading if inside[kind] + 1 < len(papers) * 0.6 and kind not in ("award", "number")
    }
    repeats = Counter(line.text for line in lines)
    level = Counter(lines[paper.first].heading for paper in papers).most_common(1)[0][0]
    return PageLayout(
        lines, roles, frozenset(leading), frozenset(rare), level, repeats, suspects, file, report
    )


def record_start(page: PageLayout, paper: FoundPaper, floor: int) -> int:
    """The first line of a record: its row's first cell, or the first of the lines that lead it."""
    start, row = paper.first, page.lines[paper.first].row
    seen = set(page.rare)
    while start > floor:
        kind = page.kind(start - 1)
        if row or page.lines[start - 1].row:
            if page.lines[start - 1].row != row:
                break
        elif kind not in page.leading or (kind in seen and (kind != "links" or kind in page.rare)):
            break
        seen.add(kind)
        start -= 1
    return start


def is_topic(page: PageLayout, index: int) -> bool:
    line = page.lines[index]
    if page.roles[index] != "text" or line.item or line.label:
        return False
    if line.heading:
        return line.heading != page.title_level
    short = len(line.text.split()) <= _LONGEST_TOPIC and looks_like_names(line.text) < 0.5
    closing = index + 1 < len(page.lines) and page.lines[index + 1].gap  # the last line of the paper above
    return short and (line.gap or (line.text.isupper() and not closing) or line.text.endswith(":"))


def has_twin(page: PageLayout, index: int) -> bool:
    """Whether a later line is set as this one is: else it is the page's own heading, not a section's."""
    look = (page.lines[index].heading, page.lines[index].text.isupper())
    later = range(index + 1, len(page.lines))
    return (
        index > 0
        and any(look)
        and any(
            (page.lines[other].heading, page.lines[other].text.isupper()) == look and is_topic(page, other)
            for other in later
        )
    )
