"""Papers without a byline to find them by: labelled titles, abstracts alone and titles alone."""

from __future__ import annotations

import re

from paperportal.readers.pasted.found import Found, Reading
from paperportal.readers.pasted.lines import Line
from paperportal.readers.pasted.roles import YEAR, role_of, text_role, title_score
from paperportal.text.folding import words

_RESEARCH = re.compile(
    r"(?i)\b(?:(?:we|nous) (?:\w+ )?(?:propos|introduc|present|présent|show|montr|stud|étudi|develop"
    r"|prove|investigat"
    r"|demonstrat|consider|analy[sz]|find|deriv|establish|design|evaluat|address|formul|give|examin"
    r"|explor|report)"
    r"|(?:this|the present) (?:paper|work|study|article)\b|cet article|our (?:method|approach|results"
    r"|experiments"
    r"|analysis|framework|algorithm|model)|(?:experiments|results) (?:\w+ )?(?:show|demonstrate|indicate))"
)
_SHORTEST_ABSTRACT = 200  # characters; a shorter paragraph is the last of the abstract before it
_OF_PAPERS = frozenset({"papers", "abstracts", "publications", "articles", "posters", "resumes", "orals"})


def labelled_reading(lines: list[Line]) -> Reading:
    """Records whose lines say what they are: "Title: …", or the cells of a table with headings."""
    labelled = [index for index, line in enumerate(lines) if line.label in ("title", "authors")]
    papers: list[Found] = []
    for index in labelled:
        line, last = lines[index], papers[-1] if papers else None
        same_row = last is not None and line.row != 0 and lines[last.last].row == line.row
        if (
            last is None
            or not (same_row or (not line.row and line.label != lines[labelled[0]].label))
            or (line.label == "title" and last.title and not same_row)
        ):
            papers.append(last := Found(index, index, "", "", 1.1))
        if line.label == "title":
            last.title = last.title or line.text
        else:
            last.authors = f"{last.authors}; {line.text}" if last.authors else line.text
        last.last = index
    titled = [paper for paper in papers if paper.title]
    # The "title:" of a settings file or of a page's front matter opens no list.
    enough = any(paper.authors for paper in titled) or any(line.label == "abstract" for line in lines)
    return Reading("labelled fields", titled if enough else [], vouched=True)


def abstracts_reading(lines: list[Line]) -> Reading:
    """Abstracts under a heading, with or without a title above each."""
    paragraphs = [index for index, line in enumerate(lines) if role_of(line) == "prose"]
    gaps = sum(lines[index].gap for index in paragraphs[1:]) > len(paragraphs) / 4
    papers: list[Found] = []
    for index, line in enumerate(lines):
        text, role = line.markdown or line.text, role_of(line)
        follows = bool(papers) and papers[-1].last == index - 1 and not line.item
        short = len(text) < _SHORTEST_ABSTRACT and not line.label
        closing = role in ("prose", "text") and text.endswith((".", ")")) and not _RESEARCH.match(text)
        if follows and ((short and closing) or (role == "prose" and gaps and not line.gap)):
            papers[-1].fields["abstract"] = f"{papers[-1].fields['abstract']}\n\n{text}"
            papers[-1].last = index
        elif role == "prose" and (not short or _RESEARCH.search(text)):
            free = index > 0 and not (papers and papers[-1].last == index - 1)
            title = lines[index - 1].text if free and title_score(lines[index - 1]) > 0.25 else ""
            papers.append(Found(index - bool(title), index, title, "", 0.8, {"abstract": text}))
    if sum(bool(paper.title) for paper in papers) * 2 <= len(papers):
        for paper in papers:  # the few lines above abstracts are headings, then
            paper.first, paper.title = paper.first + bool(paper.title), ""
    cued = [bool(_RESEARCH.search(str(paper.fields["abstract"]))) for paper in papers]
    # An introduction above the list and a notice below it are prose too.
    while papers and not cued[-1] and len(str(papers[-1].fields["abstract"])) < 2 * _SHORTEST_ABSTRACT:
        del papers[-1], cued[-1]
    if papers and not cued[0] and len(str(papers[0].fields["abstract"])) < 2 * _SHORTEST_ABSTRACT:
        del papers[0], cued[0]
    announced = bool(papers) and announces_papers(lines[: papers[0].first])
    enough = sum(cued) >= len(cued) * (0.5 if announced else 0.8) and (announced or len(papers) > 1)
    return Reading("abstracts without authors", papers if enough else [], vouched=True)


def titles_reading(lines: list[Line]) -> Reading:
    """Titles alone, one a line, under a heading that says that they are accepted papers."""
    start = next((index for index, line in enumerate(lines) if _is_list_heading(line.text)), len(lines))
    rest = [index for index in range(start + 1, len(lines)) if role_of(lines[index]) in ("text", "prose")]
    good = [index for index in rest if title_score(lines[index]) > 0.7]
    if len(good) < 3 or len(good) < len(rest) * 0.75:
        return Reading("", [])
    items = sum(lines[index].item for index in good) > len(good) / 2
    papers = [
        Found(index, index, lines[index].text, "", 0.5)
        for index in rest
        if title_score(lines[index]) > 0.1
        and (lines[index].item if items else good[0] <= index <= good[-1] and not lines[index].heading)
    ]
    return Reading("titles without authors", papers, vouched=True)


def _is_list_heading(text: str) -> bool:
    return text_role(text) == "heading" and "accept" in text.lower()


def announces_papers(lines: list[Line]) -> bool:
    """Whether one of these lines is a heading such as "Accepted papers" or "ICML 2026"."""
    for line in lines:
        found = words(line.text)
        named = len(found) < 16 and not _OF_PAPERS.isdisjoint(found) and "call" not in found
        if (named and (line.heading or role_of(line) == "heading" or YEAR.search(line.text))) or role_of(
            line
        ) == "venue":
            return True
    return False
