"""Why an entry is not published. Code decides by the `Cause`; the words are only for the owner."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Cause(StrEnum):
    """Each value is the heading under which the summary counts it."""

    REJECTED = "not accepted"
    WITHDRAWN = "withdrawn"
    UNDECIDED = "no decision yet"
    UNKNOWN_DECISION = "unknown decision"
    NOT_A_PAPER = "not a paper"
    NO_TITLE = "no title"
    BROKEN = "broken record"
    STRUCK_THROUGH = "struck through"
    HIDDEN_ROW = "hidden row"
    HIDDEN_BY_CORRECTION = "hidden by corrections.yml"


@dataclass(frozen=True, slots=True)
class Reason:
    """A cause and its particulars, read out as in "not a paper: keynote"."""

    cause: Cause
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.cause.value}: {self.detail}" if self.detail else self.cause.value
