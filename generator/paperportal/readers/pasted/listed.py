"""Papers with one author a line, as on an institute's page: title, authors, abstract, date, venue, links.

Any part but the title may be missing, and nothing need stand between two records. A line alone cannot say
whether "Deep Sets" is a title or an author, so the cheapest labelling of the whole file is taken (Viterbi).
"""

from __future__ import annotations

from enum import IntEnum
from itertools import pairwise

from paperportal.readers.pasted.found import Found, Reading
from paperportal.readers.pasted.lines import Line
from paperportal.readers.pasted.roles import HOST, STATUS, names_score, role_of, title_score
from paperportal.readers.pasted.tails import venue_fields
from paperportal.text.bylines import split_authors


class _Part(IntEnum):
    BEFORE = 0  # menus above the list
    TITLE = 1
    AUTHOR = 2
    ABSTRACT = 3
    DATE = 4
    VENUE = 5
    LINK = 6
    AFTER = 7


_CROWD = 25  # authors; under 1% of the papers of ICML 2026 have more
_NEVER = 1000.0
# The cost of going from the row's part to the column's. Each part that is skipped costs something.
_STEPS = (
    #  BEFORE  TITLE AUTHOR ABSTRACT DATE VENUE  LINK  AFTER
    (0.0, 0.0, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER),
    (_NEVER, 4.0, 0.0, 1.5, 2.5, 3.0, 3.5, 4.0),
    (_NEVER, 2.5, 0.0, 0.0, 0.5, 2.0, 1.5, 2.5),
    (_NEVER, 1.0, _NEVER, 1.0, 0.0, 1.0, 1.0, 1.0),
    (_NEVER, 1.0, _NEVER, 3.0, 6.0, 0.0, 0.5, 1.0),
    (_NEVER, 0.0, _NEVER, 3.0, 2.0, 6.0, 0.0, 0.0),
    (_NEVER, 0.0, _NEVER, 3.0, 3.0, 3.0, 0.0, 0.0),
    (_NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, _NEVER, 0.0),
)  # fmt: skip
_SKIPPED = ("furniture", "heading", "field", "slot", "room", "number", "decision", "award")


def has_institute_signs(lines: list[Line]) -> bool:
    """Whether lines such as "Nature (published)" or a bare "arxiv.org" stand in the file."""
    return any(
        HOST.fullmatch(line.text) or (STATUS.search(line.text) and role_of(line) == "venue") for line in lines
    )


def lists_one_author_a_line(lines: list[Line], signs: bool) -> bool:
    people = [
        len(split_authors(line.text)) if names_score(line) > 0.5 else 0
        for line in lines
        if role_of(line) != "place"
    ]
    several = sum(count > 1 for count in people)
    runs = sum(before == after == 1 for before, after in pairwise(people))
    return runs > several or (signs and not several)


def listed_reading(lines: list[Line], signs: bool) -> Reading:
    indexes = [index for index, line in enumerate(lines) if not _is_aside(lines, index, signs)]
    used = [lines[index] for index in indexes]
    # Blank lines part the records, unless they part all lines.
    gaps = 0 < sum(line.gap for line in used[1:]) < len(used) / 2
    papers: list[Found] = []
    # Where few records have anything after their authors, its absence says nothing.
    bare = sum(role_of(line) not in ("text", "place") for line in used) < len(used) * 0.1
    parts = _cheapest([_costs(line, gaps, bare) for line in used])
    for index, line, part in zip(indexes, used, parts, strict=True):
        if part == _Part.TITLE:
            papers.append(Found(index, index, line.text, [], title_score(line) * (0.7 if signs else 0.2)))
        elif part == _Part.AUTHOR:
            _add_author(papers[-1], index, line)
        elif part == _Part.VENUE and (signs or role_of(line) == "venue"):
            papers[-1].fields |= venue_fields(line.text)
            papers[-1].last = index
        elif part == _Part.ABSTRACT:
            earlier = papers[-1].fields.get("abstract")
            text = line.markdown or line.text
            papers[-1].fields["abstract"] = f"{earlier}\n\n{text}" if earlier else text
            papers[-1].last = index
        elif part == _Part.DATE and signs:
            papers[-1].fields.setdefault("date", line.text)
            papers[-1].last = index
    # A page of contributors or of a committee has the same shape, with a few headings for titles.
    crowded = not signs and sum(len(paper.authors) > _CROWD for paper in papers) * 3 > len(papers)
    return Reading("title, then one author a line", [] if crowded else papers, vouched=signs)


def _is_aside(lines: list[Line], index: int, signs: bool) -> bool:
    """A heading or a button is skipped, unless it stands where only a title can."""
    line = lines[index]
    if role_of(line) not in _SKIPPED:
        return False
    if not signs or line.label or len(line.text.split()) < 3 or not 0 < index < len(lines) - 1:
        return True
    ended = role_of(lines[index - 1]) in ("links", "venue", "date", "heading")
    after = lines[index + 1]
    return not (
        ended and (names_score(after) > 0.6 or (role_of(line) == "furniture" and role_of(after) == "date"))
    )


def _add_author(paper: Found, index: int, line: Line) -> None:
    assert isinstance(paper.authors, list)
    if role_of(line) == "place" and paper.authors:
        if index > paper.last + 1:
            return  # a sponsor at the page's foot
        paper.authors[-1] += f" ({line.text})"
    else:
        if not paper.authors:
            paper.score = min(1.0, paper.score * 5) * max(0.5, names_score(line))
        paper.authors += split_authors(line.text)
    paper.last = index


def _costs(line: Line, gaps: bool, bare: bool) -> list[float]:
    """What it costs to take the line for each part."""
    role = role_of(line)
    costs = [0.5, *[_NEVER] * 6, 0.5]
    if role in ("prose", "date", "links"):
        costs[{"prose": _Part.ABSTRACT, "date": _Part.DATE, "links": _Part.LINK}[role]] = 0.0
        costs[_Part.TITLE] = 9.0 if len(line.text) < 300 else 30.0
        costs[_Part.BEFORE] = costs[_Part.AFTER] = 3.0
    elif role == "venue":
        costs[_Part.VENUE], costs[_Part.TITLE] = 0.0, 12.0 if STATUS.search(line.text) else 4.0
        costs[_Part.BEFORE] = costs[_Part.AFTER] = 3.0
    else:
        title, names, size = title_score(line), names_score(line), len(line.text.split())
        title = 1.0 if role in _SKIPPED else title
        costs[_Part.TITLE] = 4 * (1 - title) - (1.5 if bare and size > 1 else 0)
        costs[_Part.AUTHOR] = (
            0.5
            if role == "place"
            else max(0.0, 3.5 - 6 * names) + (size > 4) * (size > 8 or title) * 4 * (1 - names)
        )
        if role == "text" and size > 1 and names < 0.12:  # a name may hold one everyday word, hardly two
            costs[_Part.AUTHOR] += 2.0
        costs[_Part.VENUE] = 2.5 + 2 * names + (size > 6)
        if line.text.endswith((".", "…")) and size > 3:
            costs[_Part.ABSTRACT] = 1.0 + 4 * names
        elif size > 8 and sum(map(str.islower, line.text.split())) > size / 2:  # a sentence without its stop
            costs[_Part.ABSTRACT] = 3.0
        costs[_Part.BEFORE] = costs[_Part.AFTER] = 0.5 + 2 * names + (4.5 * title if size > 3 else 0)
    if line.item or (gaps and line.gap) or line.heading:
        for part in range(_Part.AUTHOR, _Part.AFTER):
            costs[part] += 0.0 if line.item and part == _Part.AUTHOR else 2.5
        costs[_Part.TITLE] -= 1.0
    elif gaps:
        costs[_Part.TITLE] += 1.0
    return costs


def _cheapest(costs: list[list[float]]) -> list[_Part]:
    parts = range(len(_Part))
    totals = [0.0, *[_NEVER * 1000] * (len(parts) - 1)]
    trail = []
    for line_costs in costs:
        steps = [
            min((totals[before] + _STEPS[before][part], before) for before in parts)
            if line_costs[part] < _NEVER
            else (float("inf"), 0)
            for part in parts
        ]
        totals = [total + cost for (total, _), cost in zip(steps, line_costs, strict=True)]
        trail.append(bytes(before for _, before in steps))
    part = min(parts, key=lambda last: totals[last] + (_STEPS[last][_Part.AFTER] if last else 0))
    path = []
    for step in reversed(trail):
        path.append(_Part(part))
        part = step[part]
    return path[::-1]
