"""A paper as it is found on a page, before the lines round it are read."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(slots=True)
class FoundPaper:
    """The lines from `first` to `last` hold this title and byline."""

    first: int
    last: int
    title: str
    authors: str | list[str]
    confidence: float = 1.0  # the probability that title and byline begin and end where they were cut
    fields: dict[str, object] = field(default_factory=dict)
    lead: str = ""  # what stands before them on their line, such as "Keynote"
