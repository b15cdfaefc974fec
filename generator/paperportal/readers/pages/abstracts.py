"""Abstracts without authors: paragraphs under a heading, with or without a title above each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from paperportal.readers.pages.bare import announces_papers, names_papers
from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.paragraphs import (
    SHORT_ABSTRACT,
    goes_on,
    has_sentences,
    is_notice,
    is_paragraph,
    is_rest_of,
    is_sentence,
    joined,
    opens_part,
    runs_into,
    tells_of_research,
)
from paperportal.readers.pages.roles import role_of, title_score

_SHORTEST = 80  # characters, like the two below
_WHOLE = 800  # two paragraphs so long are two abstracts, though no blank line parts them
_LONG = 2200  # a file's abstracts are shorter on average
_MOST_LINES = 200  # of one abstract


def bare_abstracts(lines: list[Line]) -> list[FoundPaper]:
    papers: list[FoundPaper] = []
    texts: list[list[str]] = []
    blocks = list(_blocks(lines))
    lengths = sorted(len(block.text) for _, _, block in blocks if len(block.text) >= _SHORTEST) or [1]
    usual = lengths[len(lengths) * 3 // 4]
    for first, last, block in blocks:
        follows = bool(papers) and papers[-1].last == first - 1
        if follows and len(texts[-1]) < _MOST_LINES and _continues(block, " ".join(texts[-1]), usual):
            texts[-1].append(block.markdown or block.text)
            papers[-1].last = last
        elif _opens_abstract(block):
            titled = first > 0 and not follows and title_score(lines[first - 1]) > 0.25
            papers.append(FoundPaper(first - titled, last, lines[first - 1].text if titled else "", ""))
            texts.append([block.markdown or block.text])
    untitled = sum(bool(paper.title) for paper in papers) * 2 <= len(papers)
    for paper, parts in zip(papers, texts, strict=True):
        if untitled and paper.title:  # the few lines above abstracts are their first words, or headings
            opening = (
                not lines[paper.first + 1].gap and paper.title.count(" ") > 5 and not paper.title.istitle()
            )
            parts[:0] = [paper.title] * opening
            paper.first, paper.title = paper.first + (not opening), ""
        paper.fields["abstract"] = joined(parts)
    # An introduction above the list and a banner below it are prose too.
    real = [place for place, paper in enumerate(papers) if not is_notice(str(paper.fields["abstract"]))]
    papers = papers[real[0] : real[-1] + 1] if real else []
    return papers if _are_abstracts(papers, lines) else []


def _blocks(lines: list[Line]) -> Iterator[tuple[int, int, Line]]:
    """Where blank lines part the abstracts, the running text between two is judged as one line."""
    gaps, first = _gaps_part_abstracts(lines), 0
    while first < len(lines):
        last, line = first, lines[first]
        if gaps and first + 1 < len(lines) and _is_running(line, lines[first + 1]):
            while last + 1 < len(lines) and _is_same_block(lines[last], lines[last + 1]):
                last += 1
        if last > first:
            own = lines[first : last + 1]
            marked = joined([part.markdown or part.text for part in own])
            line = replace(line, text=" ".join(part.text for part in own), markdown=marked)
        yield first, last, line
        first = last + 1


def _gaps_part_abstracts(lines: list[Line]) -> bool:
    inner = sum(line.gap and above.text.endswith((".", ")", "/")) for above, line in pairwise(lines))
    size = sum(len(line.text) for line in lines)
    return size < (inner + 1) * _LONG and (inner > 0 or sum(map(_opens_abstract, lines)) < 2)


def _is_running(line: Line, after: Line) -> bool:
    if line.heading or line.row or role_of(line) == "heading":
        return False
    worded = is_sentence(line.text) or opens_part(line.text) or line.text.endswith(".")
    return is_paragraph(line) or runs_into(line.text, after.text) or (worded and not after.label)


def _is_same_block(above: Line, line: Line) -> bool:
    if line.gap or line.heading or line.row or names_papers(line) or role_of(line) in ("field", "date"):
        return False
    return min(len(line.text), len(above.text)) < _WHOLE or goes_on(line.text)


def _opens_abstract(line: Line) -> bool:
    if is_paragraph(line) and (len(line.text) >= SHORT_ABSTRACT or tells_of_research(line.text)):
        return True
    worded = has_sentences(line.text) or (is_sentence(line.text) and tells_of_research(line.text))
    return role_of(line) in ("prose", "text") and len(line.text) >= _SHORTEST and worded


def _continues(line: Line, above: str, usual: int) -> bool:
    """Whether a block belongs to the abstract that ends just before it."""
    if (
        line.heading
        or line.row
        or line.label
        or role_of(line) not in ("prose", "text")
        or is_notice(line.text)
    ):
        return False
    if above.endswith(":"):
        return True
    if _opens_abstract(line):
        return not line.item and (goes_on(line.text) or is_rest_of(line.text, above, usual))
    return line.text.endswith((".", ")")) or "://" in line.text or goes_on(line.text)


def _are_abstracts(papers: list[FoundPaper], lines: list[Line]) -> bool:
    """Any prose has paragraphs, so the less a heading vouches for them, the more their wording must."""
    if not papers:
        return False
    above, texts = lines[: papers[0].first], [str(paper.fields["abstract"]) for paper in papers]
    covered = sum(paper.last + 1 - paper.first for paper in papers)
    filled = covered * 2 > len(lines) - len(above) and sum(map(is_notice, texts)) * 5 < len(texts)
    if filled and any(map(names_papers, above[-2:])):
        return True
    cued = sum(map(tells_of_research, texts)) / len(texts)
    return cued >= 0.5 if announces_papers(above) else cued >= 0.8 and len(papers) > 1
