"""What a page says outright: which lines are titles and authors, and that papers follow."""

from __future__ import annotations

from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import YEAR, role_of
from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

_OF_PAPERS = word_set(
    "papers abstracts publications articles posters resumes orals publicaciones articulos ponencias "
    "publicacoes artigos pubblicazioni articoli publikationen veroffentlichungen aufsatze publicaties "
    "artikelen publikacje publikationer"
)
_TO_AUTHORS = frozenset({"call", "instructions", "guidelines", "submit", "preparing", "consignes", "appel"})


def labelled_papers(lines: list[Line]) -> list[FoundPaper]:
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
            papers.append(last := FoundPaper(index, index, "", ""))
        if line.label == "title":
            last.title = last.title or line.text
        else:
            last.authors = f"{last.authors}; {line.text}" if last.authors else line.text
        last.last = index
    titled = [paper for paper in papers if paper.title]
    # The "title:" of a settings file or of a page's front matter opens no list.
    enough = any(paper.authors for paper in titled) or any(line.label == "abstract" for line in lines)
    return titled if enough else []


def announces_papers(lines: list[Line]) -> bool:
    """Whether one of these lines is a heading such as "Accepted papers" or "ICML 2026"."""
    return any(names_papers(line) or role_of(line) == "venue" for line in lines)


def names_papers(line: Line) -> bool:
    """Whether the line is a heading that says that papers follow."""
    found = words(line.text) if len(line.text) < 200 else []
    named = len(found) < 16 and not _OF_PAPERS.isdisjoint(found) and _TO_AUTHORS.isdisjoint(found)
    return named and bool(line.heading or role_of(line) == "heading" or YEAR.search(line.text))
