"""Papers without a byline to find them by: labelled titles, and titles alone."""

from __future__ import annotations

from paperportal.readers.pages.found import FoundPaper, Reading
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.roles import YEAR, role_of, text_role, title_score
from paperportal.text.folding import words

_OF_PAPERS = frozenset({"papers", "abstracts", "publications", "articles", "posters", "resumes", "orals"})
_TO_AUTHORS = frozenset({"call", "instructions", "guidelines", "submit", "preparing", "consignes", "appel"})


def labelled_reading(lines: list[Line]) -> Reading:
    """Records whose lines say what they are: "Title: …", or the cells of a table with headings."""
    labelled = [index for index, line in enumerate(lines) if line.label in ("title", "authors")]
    papers: list[FoundPaper] = []
    for index in labelled:
        line, last = lines[index], papers[-1] if papers else None
        same_row = last is not None and line.row != 0 and lines[last.last].row == line.row
        if (
            last is None
            or not (same_row or (not line.row and line.label != lines[labelled[0]].label))
            or (line.label == "title" and last.title and not same_row)
        ):
            papers.append(last := FoundPaper(index, index, "", "", 1.1))
        if line.label == "title":
            last.title = last.title or line.text
        else:
            last.authors = f"{last.authors}; {line.text}" if last.authors else line.text
        last.last = index
    titled = [paper for paper in papers if paper.title]
    # The "title:" of a settings file or of a page's front matter opens no list.
    enough = any(paper.authors for paper in titled) or any(line.label == "abstract" for line in lines)
    return Reading("labelled fields", titled if enough else [], vouched=True)


def titles_reading(lines: list[Line]) -> Reading:
    """Titles alone, one a line, under a heading that says that they are accepted papers."""
    start = next((index for index, line in enumerate(lines) if _is_list_heading(line.text)), len(lines))
    rest = [index for index in range(start + 1, len(lines)) if role_of(lines[index]) in ("text", "prose")]
    good = [index for index in rest if title_score(lines[index]) > 0.7]
    if len(good) < 3 or len(good) < len(rest) * 0.75:
        return Reading("", [])
    items = sum(lines[index].item for index in good) > len(good) / 2
    papers = [
        FoundPaper(index, index, lines[index].text, "", 0.5)
        for index in rest
        if title_score(lines[index]) > 0.1
        and (lines[index].item if items else good[0] <= index <= good[-1] and not lines[index].heading)
    ]
    return Reading("titles without authors", papers, vouched=True)


def _is_list_heading(text: str) -> bool:
    return text_role(text) == "heading" and "accept" in text.lower()


def announces_papers(lines: list[Line]) -> bool:
    """Whether one of these lines is a heading such as "Accepted papers" or "ICML 2026"."""
    return any(names_papers(line) or role_of(line) == "venue" for line in lines)


def names_papers(line: Line) -> bool:
    """Whether the line is a heading that says that papers follow."""
    found = words(line.text) if len(line.text) < 200 else []
    named = len(found) < 16 and not _OF_PAPERS.isdisjoint(found) and _TO_AUTHORS.isdisjoint(found)
    return named and bool(line.heading or role_of(line) == "heading" or YEAR.search(line.text))
