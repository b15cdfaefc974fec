"""Decisions in columns whose headers we do not know. Unheeded, they would publish rejected papers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from paperportal.readers.records.decisions import are_verdicts, is_refusal
from paperportal.readers.records.marks import lone_mark
from paperportal.readers.values import flag_of
from paperportal.text.folding import fold

_OPINION = re.compile(r"review|referee|recommend|score|rating|evaluat|\br(?:ev)? ?\d")
_ABOUT_FATE = re.compile(
    r"accept|decision|outcome|approv|select|publish|includ|\bkeep|programm?e?\b|^(?:final|result|ok|in)\W*$"
)
_OPENS_WITH_REFUSAL = re.compile(r"\W*(?:desk.)?(?:reject(?:ed)?\b|withdr[ae]w[ns]?\b|not accepted|declined)")


def is_opinion(name: str) -> bool:
    """Whether a header or a sheet's name is that of a reviewer's advice, which decides nothing."""
    return _OPINION.search(fold(name)) is not None


def verdict_column(columns: Mapping[str, set[str]]) -> str:
    """Of several, advice comes last, and a later column is a later round."""
    found = [name for name, values in columns.items() if are_verdicts(values)]
    return min(reversed(found), key=is_opinion, default="")


def withdrawal_in(cells: Mapping[str, str], unread: Sequence[str]) -> bool:
    """Only its authors withdraw a paper, so the word needs no header to be believed."""
    return any("ithdrawn" in cells[name].lower() and lone_mark(cells[name]) for name in unread)


def doubts_in(cells: Mapping[str, str], unread: Sequence[str]) -> list[str]:
    """The unread columns that may turn this row's paper down."""
    return [name for name in unread if cells[name] and _may_refuse(name, cells[name])]


def _may_refuse(name: str, cell: str) -> bool:
    text = cell[:40].lower()
    if flag_of(text) is False:
        return bool(_ABOUT_FATE.search(fold(name))) and not is_opinion(name)
    refuses = _OPENS_WITH_REFUSAL.match(text) or (len(text) < 4 and is_refusal(cell))
    return bool(refuses) and not is_opinion(name)
