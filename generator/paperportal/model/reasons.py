"""Why an entry is not published. Code decides by the `Cause`; the words are only for the owner."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Verdict = Literal["accepted", "rejected", "withdrawn", "undecided", "unknown"]


class Cause(StrEnum):
    """Each value is the heading under which the summary counts it."""

    REJECTED = "not accepted"
    WITHDRAWN = "withdrawn"
    UNDECIDED = "no decision yet"
    UNKNOWN_DECISION = "unknown decision"
    NOT_A_PAPER = "not a paper"
    PROGRAMME = "a row of the programme"
    NO_TITLE = "no title"
    IDENTIFIER_ONLY = "only a DOI or arXiv number"
    BROKEN = "broken record"
    ANONYMOUS = "anonymous submission"
    STRUCK_THROUGH = "struck through"
    HIDDEN_ROW = "hidden row"
    HELD = "held for review"
    HIDDEN_BY_CORRECTION = "hidden by corrections.yml"


NO_PAPERS = (Cause.NOT_A_PAPER, Cause.PROGRAMME)  # every other cause keeps a paper off the site


@dataclass(frozen=True, slots=True)
class Reason:
    """A cause and its particulars, read out as in "not a paper: keynote"."""

    cause: Cause
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.cause.value}: {self.detail}" if self.detail else self.cause.value


_CAUSES = {"rejected": Cause.REJECTED, "withdrawn": Cause.WITHDRAWN, "undecided": Cause.UNDECIDED}


@dataclass(frozen=True, slots=True)
class Fate:
    """Whether one entry may be public."""

    verdict: Verdict
    words: str = ""  # those that settled it; none where the listing is silent
    stated: tuple[str, ...] = ()  # all that its deciding fields say
    venue: str = ""  # where and when a refusal was given, since the paper may be accepted elsewhere
    year: int | None = None

    @property
    def reason(self) -> Reason:
        """Why it is left out, unless it is accepted."""
        cause = _CAUSES.get(self.verdict, Cause.UNKNOWN_DECISION)
        return Reason(cause, "" if self.words.lower() in (cause.value, "undecided") else self.words)
