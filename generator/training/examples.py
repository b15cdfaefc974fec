"""Turns pages into examples: the labeller's view of each phrase, with the states that would be right."""

from __future__ import annotations

import csv
import hashlib
import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperportal.diagnostics import Report
from paperportal.readers.content import listing_text
from paperportal.readers.formats.sniffing import sniff
from paperportal.readers.formats.table import format_called
from paperportal.readers.pages.labeller.grammar import AUTHORS, TITLES, State
from paperportal.readers.pages.labeller.phrases import Phrase, cut_phrases
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.source import page_source
from paperportal.text.folding import words
from training.material import DATA, Piece
from training.practice_pages import PracticePage

PAGES = DATA / "pages"
ASIDE_TENTHS = 3
_REACH = 12  # phrases between a title and the nearest of its authors
_JOINING = {"and", "et", "al", "und", "y", "e", "jr", "dr", "prof"}
_UNTITLED = [state not in (*TITLES, *AUTHORS) for state in State]
_SIMPLE = {"outside": State.OUTSIDE, "prose": State.PROSE, "people": State.PEOPLE, "venue": State.VENUE}


@dataclass(frozen=True, slots=True)
class Example:
    lines: list[Line]
    phrases: list[Phrase]
    right: NDArray[np.bool_]  # for each phrase, which states agree with what is known


def squeezed(text: str) -> str:
    return "".join(words(text))


def is_aside(source: dict[str, str]) -> bool:
    """Whether a site is in the share that `--share development` does not train on."""
    return int(hashlib.sha256(source["repository"].lower().encode()).hexdigest(), 16) % 10 < ASIDE_TENTHS


def sources(folder: Path = PAGES, share: str = "development") -> list[dict[str, str]]:
    with (folder / "sources.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [row for row in rows if share == "all" or is_aside(row) == (share == "aside")]


def truth(folder: Path, file: str) -> tuple[list[dict[str, Any]], list[str]]:
    """A page's papers, and the titles that count neither way."""
    papers = json.loads((folder / "truth" / f"{file}.json").read_text(encoding="utf-8"))
    return papers, json.loads((folder / "optional.json").read_text(encoding="utf-8")).get(file, [])


def practice_example(page: PracticePage) -> Example:
    """Each phrase takes the state of the letters that it was printed from."""
    lines = page_source(page.text, page.is_html).lines
    phrases = cut_phrases(lines)
    letters, states = "", list[State]()
    for pieces in page.entries:
        for piece, state in _states(pieces):
            said = squeezed(piece.text.replace("(voir plus)", ""))
            letters += said
            states += [state] * len(said)
    right = np.ones((len(phrases), len(State)), bool)
    position = 0
    for row, phrase in zip(right, phrases, strict=True):
        said = squeezed(phrase.text)
        if said and (start := letters.find(said, position, position + len(said) + 60)) >= 0:
            position = start + len(said)
            state = Counter(states[start:position]).most_common(1)[0][0]
            if state in (State.TITLE_OPENS, State.TITLE_GOES_ON):
                state = State.TITLE_OPENS if State.TITLE_OPENS in states[start:position] else state
            row[:] = np.arange(len(State)) == state
    return Example(lines, phrases, right)


def _states(pieces: list[Piece]) -> Iterator[tuple[Piece, State]]:
    fields = [piece.field for piece in pieces]
    title = fields.index("title") if "title" in fields else len(fields)
    authors = fields.index("authors") if "authors" in fields and "title" in fields else None
    last = max((place for place, name in enumerate(fields) if name == "authors"), default=0)
    first = authors is not None and authors < title
    for place, piece in enumerate(pieces):
        if piece.field == "title" and not first and place == title:
            opening = len(piece.text) - len(piece.text.lstrip(" \"'([$\\{")) + 1
            yield piece._replace(text=piece.text[:opening]), State.TITLE_OPENS
            yield piece._replace(text=piece.text[opening:]), State.TITLE_GOES_ON
        elif piece.field == "title":
            yield piece, State.TITLE_SECOND if first else State.TITLE_GOES_ON
        elif piece.field == "place":
            yield piece, State.AFFILIATION_FIRST if first else State.AFFILIATION_SECOND
        elif authors is not None and authors <= place <= last:
            yield piece, State.AUTHORS_FIRST if first else State.AUTHORS_SECOND
        elif authors is not None and min(authors, title) < place < max(authors, title):
            yield piece, State.BEFORE_TITLE if first else State.BEFORE_AUTHORS
        elif place < title < len(fields) and (piece.field == "detail" or "break" not in fields[place:title]):
            yield piece, State.OUTSIDE
        else:
            yield piece, _SIMPLE.get(piece.field, State.DETAIL)


def real_example(folder: Path, file: str) -> Example | None:
    """Only titles and authors are known of a real page, so the rest may be in any other state."""
    text = listing_text((folder / "files" / file).read_bytes(), None, file, Report())
    name = sniff(text, format_called(file.rpartition(".")[2]))
    if name not in ("html", "text"):
        return None
    lines = page_source(text, name == "html").lines
    phrases = cut_phrases(lines)
    said = [squeezed(phrase.text) for phrase in phrases]
    starts, letters = [0, *accumulate(map(len, said))], "".join(said)
    right = np.tile(_UNTITLED, (len(phrases), 1))
    papers, optional = truth(folder, file)

    def places(title: str) -> Iterator[range]:
        wanted, start = squeezed(title), -1
        while wanted and (start := letters.find(wanted, start + 1)) >= 0:
            yield range(bisect_right(starts, start) - 1, bisect_left(starts, start + len(wanted)))

    spans = [(paper, list(places(paper["title"]))) for paper in papers]
    titled = {index for _, found in spans for span in found for index in span}
    bylines = [
        [_bylines(span, paper["authors"], phrases, titled) for span in found] for paper, found in spans
    ]
    side = int(sum((not pair[0]) - (not pair[1]) for each in bylines for pair in each) > 0)
    known: list[tuple[range, range]] = []
    unsure = [span for title in optional for span in places(title)]
    for (paper, found), pairs in zip(spans, bylines, strict=True):
        for span, pair in zip(found, pairs, strict=True):
            exact = "".join(said[span.start : span.stop]) == squeezed(paper["title"])
            byline = pair[side] or pair[1 - side]
            if exact and (byline or not paper["authors"]) and (len(found) == 1 or byline):
                known.append((span, byline))
            else:
                unsure.append(span)
    for span in unsure:
        near = range(phrases[span.start].line - 1, phrases[span.stop - 1].line + 2)
        right[[phrase.line in near for phrase in phrases]] = True
    for span, byline in known:
        _mark_entry(right, span, byline, phrases, papers=papers)
    return (
        Example(lines, phrases, right) if sum(bool(found) for _, found in spans) > 0.9 * len(spans) else None
    )


def _bylines(
    title: range, authors: list[str], phrases: list[Phrase], titled: set[int]
) -> tuple[range, range]:
    """The phrases that hold all the authors, before the title and after it. Either may be empty."""
    families = [words(name)[-1] for name in authors if words(name)]
    own = {word for name in authors for word in words(name)} | _JOINING
    found = []
    for index, step in ((title.start - 1, -1), (title.stop, 1)):
        held: list[int] = []
        left, since = Counter(families), 0
        while 0 <= index < len(phrases) and index not in titled and since <= _REACH and +left:
            said = [word.rstrip("0123456789") for word in words(phrases[index].text)]
            since += 1
            if own.intersection(said) and all(word in own or len(word) < 3 for word in said):
                held.append(index)
                left.subtract(said)
                since = 0
            index += step
        found.append(range(min(held), max(held) + 1) if held and families and not +left else range(0))
    return found[0], found[1]


def _mark_entry(
    right: NDArray[np.bool_], title: range, byline: range, phrases: list[Phrase], papers: list[dict[str, Any]]
) -> None:
    first = bool(byline) and byline.start < title.start
    author, place = (
        (State.AUTHORS_FIRST, State.AFFILIATION_FIRST)
        if first
        else (State.AUTHORS_SECOND, State.AFFILIATION_SECOND)
    )
    names = {word for paper in papers for name in paper["authors"] for word in words(name)[-1:]}
    # A given name or "et al." just beside the byline may belong to it.
    for index in (byline.start - 1, byline.stop) if byline else ():
        if (
            0 <= index < len(phrases)
            and len(phrases[index].text.split()) < 3
            and not phrases[index].text.isdigit()
            and (
                len(phrases[index].text) > 1
                or "," not in phrases[index].before
                or " " not in phrases[index - 1].text
            )
            and (index < byline.start or phrases[index].mark == phrases[index - 1].mark)
        ):
            right[index, author] = True
    for index in byline:
        right[index] = False
        right[
            index,
            [author]
            if names.intersection(words(phrases[index].text)) and "(" not in phrases[index].before
            else [author, place],
        ] = True
    for index in title:
        right[index] = False
        right[
            index,
            State.TITLE_SECOND
            if first
            else State.TITLE_GOES_ON
            if index > title.start
            else State.TITLE_OPENS,
        ] = True


def furniture(example: Example) -> list[str]:
    """The short lines above a real page's first entry, and well below its last."""
    inside = [
        phrase.line
        for phrase, row in zip(example.phrases, example.right, strict=True)
        if row[list(TITLES)].any()
    ]
    outside = [*example.lines[: max(0, inside[0] - 3)], *example.lines[inside[-1] + 6 :]] if inside else []
    return [line.text for line in outside if len(line.text) < 200][:40]
