"""Finds the papers that a row of a programme means, by their id or their title."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from paperportal.model import LeftOut, Record
from paperportal.readers.programme.events import is_lecture
from paperportal.text.folding import text_key, words
from paperportal.text.titles import TitleIndex, numerals

MISTYPED = 92  # likeness of two titles, of 100: a slip or two in a title of forty letters
_SHORTEST_MISTYPED = 15  # letters; in a shorter title one letter makes another word
_VOUCHED = 85  # enough where the row also names one of the authors
_ALIKE = 75  # enough to ask whether the one is meant for the other
# What a programme puts around a title: "Contributed talk 3: TITLE (Ida Noor)".
_LABEL = re.compile(r"^(?:[^\s:]+ ){0,3}[^\s:]+(?::| [–—-]) +|^\[[^\[\]]+\] *")
_SUBTITLE = re.compile(r"[:?] | [–—-]+ ")
_REMARK = re.compile(r" *[(\[][^()\[\]]+[)\]]$")


@dataclass(frozen=True, slots=True)
class FoundPapers:
    """No paper at all if both are empty."""

    papers: Sequence[Record | LeftOut] = ()
    rivals: Sequence[str] = ()  # the files that give the id to different papers


class PaperFinder:
    """Refused papers are among those to find, so that their rows are known for what they are."""

    def __init__(self, papers: Sequence[Record | LeftOut]) -> None:
        self._by_id: dict[str, list[Record | LeftOut]] = defaultdict(list)
        self._by_title: dict[str, list[Record | LeftOut]] = defaultdict(list)
        for paper in papers:
            self._by_title[text_key(paper.title)].append(paper)
            self._by_id[_plain(paper.source.id or "")].append(paper)
        self._titles = TitleIndex(self._by_title)

    def find(self, paper_id: str, title: str, file: str) -> FoundPapers:
        """The title counts first, since ids are only a listing's own."""
        # A keynote may well bear the title of a paper.
        bare = title if is_lecture(title) else _LABEL.sub("", title)
        for reading in dict.fromkeys((title, _REMARK.sub("", title), bare, _REMARK.sub("", bare))):
            is_telling = reading == title or len(text_key(reading)) >= _SHORTEST_MISTYPED
            if reading and is_telling and (papers := self.by_title(reading)):
                return FoundPapers(papers)
        if not is_lecture(title) and (papers := self._with_byline(title)):
            return FoundPapers(papers)
        papers = self._by_id.get(_plain(paper_id), []) if paper_id else []
        # Each volume's folder counts its papers from 1.
        papers = [one for one in papers if _folder(one.source.file) == _folder(file)] or papers
        if len({text_key(one.title) for one in papers}) > 1:
            return FoundPapers(rivals=sorted({one.source.file for one in papers}))
        return FoundPapers(papers if papers and (not title or _alike(title, papers[0].title)) else ())

    def by_title(self, title: str) -> Sequence[Record | LeftOut]:
        key = text_key(title)
        if key in self._by_title or len(key) < _SHORTEST_MISTYPED:
            return self._by_title.get(key, ())
        near = self._titles.near(key, MISTYPED)
        return self._by_title[near[0]] if len(near) == 1 else ()

    def _with_byline(self, text: str) -> Sequence[Record | LeftOut]:
        """The paper whose title a cell holds, before or after the name of one of its authors."""
        for key in self._quotable_index.nearly_within(text_key(text), _VOUCHED):
            papers = self._quotable[key]
            if _named(text, papers) and numerals(papers[0].title) <= numerals(text):
                return papers
        alike = self.resembling(text)
        if named := _named(text, alike):  # the title may have grown since the programme was typed
            opening = text_key(" ".join(word for word in words(text) if word not in named))
            if len(opening) >= _SHORTEST_MISTYPED and text_key(alike[0].title).startswith(opening):
                return alike
        return ()

    @cached_property
    def _quotable(self) -> dict[str, list[Record | LeftOut]]:
        """By their titles, with and without a subtitle. The part that several have in common names none."""
        heads = defaultdict(list)
        for papers in self._by_title.values():
            heads[text_key(_SUBTITLE.split(papers[0].title)[0])].append(papers)
        return {head: found[0] for head, found in heads.items() if len(found) == 1} | self._by_title

    @cached_property
    def _quotable_index(self) -> TitleIndex:
        return TitleIndex(self._quotable)

    def resembling(self, title: str, most: int = 1) -> Sequence[Record | LeftOut]:
        near = self._titles.near(text_key(_LABEL.sub("", title)), _ALIKE)
        return [paper for key in near[:most] for paper in self._by_title[key]]


def _named(text: str, papers: Sequence[Record | LeftOut]) -> set[str]:
    """The words of the names of those authors whose family name stands in the text, beside the title."""
    return {
        word
        for paper in papers
        for author in (paper.authors if isinstance(paper, Record) else ())
        if (set(words(text)) - set(words(paper.title))).intersection(words(author.name.family)[-1:])
        for word in words(author.name.full)
    }


def _alike(one: str, other: str) -> bool:
    """A sheet that numbers its own rows must not give its "Lunch" to the paper of that number."""
    from rapidfuzz import fuzz

    return fuzz.token_set_ratio(one, other, processor=str.casefold) >= 60


def _plain(paper_id: str) -> str:
    return paper_id.casefold().lstrip("#0")


def _folder(file: str) -> str:
    return file.rpartition("/")[0]
