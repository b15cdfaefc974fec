"""Papers with one author a line, as on an institute's page: title, authors, abstract, date, venue, links."""

from __future__ import annotations

from itertools import pairwise

from paperportal.readers.pages.bare import names_papers
from paperportal.readers.pages.found import FoundPaper, Reading
from paperportal.readers.pages.labelling import SKIPPED, Part, label
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.paragraphs import (
    joined,
)
from paperportal.readers.pages.roles import HOST, STATUS, names_score, role_of, title_score
from paperportal.readers.pages.tails import venue_fields
from paperportal.text.names.bylines import split_authors

_CROWD = 25  # authors; under 1% of the papers of ICML 2026 have more


def has_institute_signs(lines: list[Line]) -> bool:
    """Whether lines such as "Nature (published)" or a bare "arxiv.org" stand in the file, or a "see more"."""
    return any(
        line.folded or HOST.fullmatch(line.text) or (STATUS.search(line.text) and role_of(line) == "venue")
        for line in lines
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
    parts = label(used, signs)
    papers: list[FoundPaper] = []
    # Where few authors have an institution under them, one that looks like it is an author.
    places = not signs or sum(role_of(line) == "place" for line in used) * 5 > parts.count(Part.AUTHOR)
    for index, line, part in zip(indexes, used, parts, strict=True):
        if part == Part.TITLE:
            papers.append(
                FoundPaper(index, index, line.text, [], title_score(line) * (0.7 if signs else 0.2))
            )
        elif part == Part.AUTHOR:
            _add_author(papers[-1], index, line, places)
        elif part == Part.VENUE and (signs or role_of(line) == "venue"):
            papers[-1].fields |= venue_fields(line.text)
            papers[-1].last = index
        elif part in (Part.ABSTRACT, Part.MORE):
            earlier = papers[-1].fields.get("abstract")
            text = line.markdown or line.text
            papers[-1].fields["abstract"] = joined([str(earlier), text]) if earlier else text
            papers[-1].last = index
        elif part == Part.DATE and signs:
            papers[-1].fields.setdefault("date", line.text)
            papers[-1].last = index
    papers = _without_menus(papers, lines) if signs else papers
    # A page of contributors or of a committee has the same shape, with a few headings for titles.
    crowded = not signs and sum(len(paper.authors) > _CROWD for paper in papers) * 3 > len(papers)
    return Reading("title, then one author a line", [] if crowded else papers, vouched=signs)


def _without_menus(papers: list[FoundPaper], lines: list[Line]) -> list[FoundPaper]:
    """A menu has the shape of titles and authors, but no abstract, date or venue, and stands apart."""
    whole = [
        place
        for place, paper in enumerate(papers)
        if paper.fields and _is_unbroken(lines[paper.first + 1 : paper.last])
    ]
    if len(whole) * 2 <= len(papers) and len(whole) < 3:
        return papers
    first, last = whole[0], whole[-1]
    usual = {line.text for line in lines[papers[first].first : papers[last].first]}
    # Under a heading of their own, records need no more than authors.
    headed = papers[0].first > 0 and bool(papers[0].authors) and names_papers(lines[papers[0].first - 1])
    if headed and all(paper.authors for paper in papers[:first]):
        first = 0
    while first and _adjoin(lines, papers[first - 1], papers[first], usual):
        first -= 1
    while last + 1 < len(papers) and _adjoin(lines, papers[last], papers[last + 1], usual):
        last += 1
    return papers[first : last + 1]


def _adjoin(lines: list[Line], above: FoundPaper, below: FoundPaper, usual: set[str]) -> bool:
    """Whether one list holds both records. It may go on under a new heading, but not after a new button."""
    between = lines[above.last + 1 : below.first]
    if any(role_of(line) in ("furniture", "number") and line.text not in usual for line in between):
        return False
    return _is_unbroken(lines[above.first + 1 : above.last] if above.fields else between)


def _is_unbroken(lines: list[Line]) -> bool:
    return not any(map(names_papers, lines))


def _is_aside(lines: list[Line], index: int, signs: bool) -> bool:
    """A heading or a button is skipped, unless it stands where only a title can."""
    line = lines[index]
    if role_of(line) not in SKIPPED or line.folded:
        return False
    if signs and "$" in line.text:
        return False  # a formula set apart
    if not signs or line.label or len(line.text.split()) < 3 or not 0 < index < len(lines) - 1:
        return True
    ended = role_of(lines[index - 1]) in ("links", "venue", "date", "heading")
    after = lines[index + 1]
    return not (
        ended and (names_score(after) > 0.6 or (role_of(line) == "furniture" and role_of(after) == "date"))
    )


def _add_author(paper: FoundPaper, index: int, line: Line, places: bool) -> None:
    assert isinstance(paper.authors, list)
    if places and role_of(line) == "place" and paper.authors:
        if index > paper.last + 1:
            return  # a sponsor at the page's foot
        paper.authors[-1] += f" ({line.text})"
    else:
        if not paper.authors:
            paper.score = min(1.0, paper.score * 5) * max(0.5, names_score(line))
        paper.authors += split_authors(line.text)
    paper.last = index
