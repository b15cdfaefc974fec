"""Reads a page: labels it, and accepts what was found only if the page really is a list of papers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.pages.abstracts import bare_abstracts
from paperportal.readers.pages.bare import announces_papers, labelled_papers
from paperportal.readers.pages.cards import denied_in_cards
from paperportal.readers.pages.entries import make_entries
from paperportal.readers.pages.finding import found_papers, with_roles
from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.headings import TALK, label_menus, label_repeated_headings
from paperportal.readers.pages.hints import ruled_out
from paperportal.readers.pages.labeller.grammar import State
from paperportal.readers.pages.labeller.labelling import label_page
from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.parts import cut_at_abstracts, has_institute_signs
from paperportal.readers.pages.schedule import is_event
from paperportal.readers.pages.source import PageSource
from paperportal.readers.pages.unread import warn_outside
from paperportal.settings import ListingSettings

_FEW = 3  # any text has so many lines that could pass for a paper
_PLAIN = 0.9  # the confidence of a paper that needs no heading to vouch for it
_TITLE_WORDS = 4  # the items of a menu are shorter


@dataclass(frozen=True, slots=True)
class _Part:
    lines: list[Line]
    papers: list[FoundPaper]
    refused: list[FoundPaper] = field(
        default_factory=list
    )  # too unlike the others to be published on a guess


def read_page(page: PageSource, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    hinted = bool(settings.format or settings.order or settings.markup)
    announced = hinted or announces_papers([Line(0, page.title, heading=1)])
    label_repeated_headings(page.lines)
    label_menus(page.lines)
    # A file is read whole, unless it holds both bare abstracts and papers with authors.
    stretches = cut_at_abstracts(page.lines)
    parts = [_read_part(lines, settings, announced) for lines in stretches]
    if (
        len(parts) > 1
        and len({any(paper.authors for paper in part.papers) for part in parts if part.papers}) < 2
    ):
        parts = [_read_part(page.lines, settings, announced)]
    for part in parts:
        unread = [paper.first for paper in part.refused if _is_full_title(paper.title)]
        if part.papers:
            yield from make_entries(part.lines, part.papers, unread, page.title, file, settings, report)
        elif len(parts) > 1:
            warn_outside(part.lines, range(len(part.lines)), unread, file, report)


def _read_part(lines: list[Line], settings: ListingSettings, announced: bool) -> _Part:
    stated = labelled_papers(lines)
    if len(stated) > _FEW:
        return _Part(lines, stated)
    institute = has_institute_signs(lines) and not any(line.path for line in lines[:1])
    cards = {} if settings.order or settings.markup else denied_in_cards(lines)

    def denied(phrase: Phrase) -> tuple[State, ...]:
        shape = cards.get(phrase.line, ()) if phrase.start == len(phrase.before) else ()
        said = ruled_out(lines[phrase.line], phrase, settings)
        return said if State.TITLE_OPENS in said and shape and lines[phrase.line].heading else (*said, *shape)

    page = label_page(lines, denied, institute, settings.order)
    found = found_papers(lines, page)
    abstracts = [] if settings.order or settings.markup else bare_abstracts(lines)
    if _have_titles(abstracts, found, lines):
        abstracts, announced = [], True
    papers = _credible(
        [paper for paper in found if not is_event(paper, lines[paper.first])], lines, announced, settings
    )
    if len(abstracts) > 2 * sum(bool(paper.authors) or institute for paper in papers) and len(
        abstracts
    ) * 2 > len(papers):
        return _Part(lines, abstracts)
    if stated and len(stated) >= len(papers):
        return _Part(lines, stated)
    kept = set(map(id, papers))
    return _Part(
        with_roles(lines, page, institute), papers, [paper for paper in found if id(paper) not in kept]
    )


def _have_titles(abstracts: list[FoundPaper], found: list[FoundPaper], lines: list[Line]) -> bool:
    """Whether the labeller found a title for most bare abstracts, in elements that hold no abstract."""
    bare = [paper for paper in abstracts if not paper.title]
    theirs = {lines[paper.last].path[-1:] for paper in bare}
    titles = sum(lines[paper.first].path[-1:] not in theirs for paper in found)
    return len(bare) >= _FEW and titles * 2 > len(bare)


def _credible(
    found: list[FoundPaper], lines: list[Line], announced: bool, settings: ListingSettings
) -> list[FoundPaper]:
    if not found:
        return []
    signed = [paper for paper in found if paper.authors]
    institute = has_institute_signs(lines)
    announced = announced or announces_papers(lines[: (signed or found)[0].first]) or _are_citations(found)
    # Among papers with authors, a title alone is more often a heading or an item of the programme.
    unsigned = len(signed) * 3 < len(found) and announced and len(found) >= _FEW
    inside = range(signed[0].first, len(lines)) if institute and signed else range(0)
    papers = [
        paper
        for paper in found
        if paper.authors
        or unsigned
        or (signed and TALK.match(lines[paper.first].text))
        or "title" in settings.markup
        or ("venue" in paper.fields and (announced or len(signed) > _FEW))
        or (paper.first in inside and (paper.first < signed[-1].first or _is_full_title(paper.title)))
    ]
    plain = sum(paper.confidence > _PLAIN and _is_full_title(paper.title) for paper in papers)
    cited = sum(bool(paper.authors) and "year" in paper.fields for paper in papers)
    return papers if announced or institute or max(plain, cited) > min(_FEW, len(papers) / 2) else []


def _are_citations(found: list[FoundPaper]) -> bool:
    """Titles with venue and year are a list of papers, whatever the language of their heading."""
    cited = sum(
        not paper.authors and {"venue", "year"} <= paper.fields.keys() and _is_full_title(paper.title)
        for paper in found
        if paper.confidence > _PLAIN
    )
    return cited > max(_FEW, len(found) / 2)


def _is_full_title(title: str) -> bool:
    return len(title.split()) >= _TITLE_WORDS or (len(title) > 8 and title[-1] > "\u2e7f")
