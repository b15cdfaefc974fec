"""A paper as a shape finds it, before the lines round it are read."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(slots=True)
class FoundPaper:
    """The lines from `first` to `last` hold this title and byline."""

    first: int
    last: int
    title: str
    authors: str | list[str]
    score: float  # from 0 to 1: how sure these lines alone make it
    fields: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Reading:
    """All that one shape finds in a file."""

    shape: str  # in words, for the note that says which guess was made
    papers: list[FoundPaper]
    bonus: float = 0.0  # for what speaks for the reading as a whole
    vouched: bool = False  # labels or other sure signs say that these are papers, however the titles read

    @property
    def score(self) -> float:
        return sum(paper.score for paper in self.papers)
