"""Finds the papers that a row of a programme means: by their titles, their ids, or their authors."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paperportal.model import LeftOut, Record
from paperportal.text.folding import text_key, words
from paperportal.text.titles import SHORTEST_QUOTED, TitleIndex, numerals

Listed = Record | LeftOut

MISTYPED = 92  # likeness of two titles, of 100: a slip or two in a title of forty letters
_ALIKE = 75  # enough to ask whether the one is meant for the other
_TELLING = 30  # letters; so long a title, or part of one, is in no other text by chance
_SHARED_WORDS = 0.5  # of a title's, where the row also names one of its authors
_BETWEEN_PARTS = re.compile(r"[:;|()\[\]“”\"]|[.?] | [–—-]+ ")  # "Talk 3: TITLE (Ida Noor)"
_MOST_PARTS = 12


@dataclass(frozen=True, slots=True)
class FoundPapers:
    """No paper at all if both are empty."""

    papers: Sequence[Listed] = ()
    rivals: Sequence[str] = ()  # the files that give the id to different papers


class PaperFinder:
    """Refused papers are among those to find, so that their rows are known for what they are."""

    def __init__(self, papers: Iterable[Listed]) -> None:
        self._by_id: dict[str, list[Listed]] = defaultdict(list)
        self._by_title: dict[str, list[Listed]] = defaultdict(list)
        for paper in papers:
            self._by_title[text_key(paper.title)].append(paper)
            self._by_id[_plain(paper.source.id or "")].append(paper)
        self._titles = TitleIndex(self._by_title)

    def find(self, paper_id: str, title: str, file: str) -> FoundPapers:
        """The title counts first, since ids are only a listing's own."""
        if title and (papers := self._titled(text_key(title))):
            return FoundPapers(papers)
        papers = self._by_id.get(_plain(paper_id), []) if paper_id else []
        # Each volume's folder counts its papers from 1.
        papers = [one for one in papers if _folder(one.source.file) == _folder(file)] or papers
        if len({text_key(one.title) for one in papers}) > 1:
            return FoundPapers(rivals=sorted({one.source.file for one in papers}))
        return FoundPapers(papers if papers and (not title or _alike(title, papers[0].title)) else ())

    def _titled(self, key: str) -> Sequence[Listed]:
        if key in self._by_title or len(key) < SHORTEST_QUOTED:  # there, one letter makes another word
            return self._by_title.get(key, ())
        near = self._titles.near(key, MISTYPED)
        return self._by_title[near[0]] if len(near) == 1 else ()

    def held_by(self, text: str) -> list[Listed]:
        """Those whose titles the text holds, in its order. A short one must stand apart, or by an author."""
        key, parts = text_key(text), _parts(text)
        held = {
            title: place
            for title, place in self._titles.nearly_within(key, MISTYPED).items()
            if numerals(self._by_title[title][0].title) <= numerals(text)
            and (
                len(title) >= _TELLING
                or (len(title) >= SHORTEST_QUOTED and title in parts)
                or _named(text, self._by_title[title][0])
            )
        }
        # Of two titles at one place, as of a paper and its sequel, the likest and longest comes first.
        apart: dict[str, range] = {}
        for title, place in held.items():
            if not any(place[len(place) // 2] in other for other in apart.values()):
                apart[title] = place
        return [one for title in sorted(apart, key=lambda t: apart[t].start) for one in self._by_title[title]]

    def hinted_by(self, text: str) -> Sequence[Listed]:
        """The one of which the text has much of the title, an author and half the title, or all authors."""
        said, parts, scores = set(words(text)), _parts(text), {}
        for title in self._titles.candidates(text_key(text)):
            paper = self._by_title[title][0]
            wanted = {word for word in words(paper.title) if len(word) > 3}
            share, named = len(wanted & said) / max(2, len(wanted)), _named(text, paper)
            is_part = any(
                len(part) >= (SHORTEST_QUOTED if named else _TELLING) and part in title for part in parts
            )
            by_all = named > 1 and isinstance(paper, Record) and named == len(paper.authors)
            is_sequel = numerals(paper.title) - numerals(text) and share == 1
            if (is_part or by_all or (named and share >= _SHARED_WORDS)) and not is_sequel:
                scores[title] = share + is_part
        best = [title for title, score in scores.items() if score == max(scores.values())]
        return self._by_title[best[0]] if len(best) == 1 else ()

    def resembling(self, text: str) -> Sequence[Listed]:
        near = (title for part in sorted(_parts(text)) for title in self._titles.near(part, _ALIKE))
        return self._by_title.get(next((title for title in near if len(title) >= SHORTEST_QUOTED), "?"), ())


def is_about(line: str, title: str) -> bool:
    """Whether a line of a cell has most of a title, or is mostly a part of it."""
    said, wanted = set(words(line)), set(words(title))
    return len(said & wanted) > _SHARED_WORDS * min(len(said), len(wanted))


def _parts(text: str) -> set[str]:
    """Each stretch of a line between two marks of punctuation, as a key."""
    parts: set[str] = set()
    for line in text.splitlines():
        pieces = ["".join(words(piece)) for piece in _BETWEEN_PARTS.split(line)[:_MOST_PARTS]]
        parts.update("".join(pieces[start:stop]) for stop in range(len(pieces) + 1) for start in range(stop))
    return parts


def _named(text: str, paper: Listed) -> int:
    """How many of its authors' family names stand in the text, beside the title."""
    said = set(words(text)) - set(words(paper.title))
    authors = paper.authors if isinstance(paper, Record) else ()
    return sum(not said.isdisjoint(words(author.name.family)[-1:]) for author in authors)


def _alike(one: str, other: str) -> bool:
    """A sheet that numbers its own rows must not give its "Lunch" to the paper of that number."""
    from rapidfuzz import fuzz

    return fuzz.token_set_ratio(one, other, processor=str.casefold) >= 60


def _plain(paper_id: str) -> str:
    return paper_id.casefold().lstrip("#0")


def _folder(file: str) -> str:
    return file.rpartition("/")[0]
