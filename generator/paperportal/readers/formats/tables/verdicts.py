"""Decisions in the names of sheets and under unknown headers. Unheeded, they would publish the rejected."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from paperportal.readers.records.decisions import Verdict, are_verdicts, is_refusal, verdict_of
from paperportal.readers.records.marks import lone_mark
from paperportal.readers.values import flag_of
from paperportal.text.folding import fold, words

_OPINION = re.compile(r"review|referee|recommend|score|rating|evaluat|\br(?:ev)? ?\d")
_ABOUT_DECISIONS = re.compile(
    r"accept|decision|outcome|approv|select|publish|includ|\bkeep|programm?e?\b|^(?:final|result|ok|in)\W*$"
)
_OPENS_WITH_REFUSAL = re.compile(r"\W*(?:desk.)?(?:reject(?:ed)?\b|withdr[ae]w[ns]?\b|not accepted|declined)")
_WITHOUT = r"\b(?:no|not|non|without|minus|except|excl\w*|sans) (?:the )?"
_NOT_REJECTED = re.compile(rf"{_WITHOUT}rejec\w+(?: (?:or|and|nor) withdr\w+)?")
# "Without withdrawn" and "Draft programme" name sheets that turn no paper down.
_NO_VERDICT = re.compile(rf"{_WITHOUT}(?:withdr|cancel)\w+|\bdraft\b")


def sheet_decision(name: str) -> str:
    """A sheet's name as the decision on its papers: "Accepted (not withdrawn)" withdraws nothing."""
    spoken = " ".join(words(name))
    said = _NO_VERDICT.sub("", _NOT_REJECTED.sub("accepted", spoken))
    return name if said == spoken else said.strip()


def sheet_verdict(name: str) -> Verdict:
    return verdict_of(sheet_decision(name))


def is_opinion(name: str) -> bool:
    """Whether a header or a sheet's name is that of a reviewer's advice, which decides nothing."""
    return _OPINION.search(fold(name)) is not None


def verdict_column(columns: Mapping[str, set[str]]) -> str:
    """Of several, advice comes last, and a later column is a later round."""
    found = [name for name, values in columns.items() if are_verdicts(name, values)]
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
        return bool(_ABOUT_DECISIONS.search(fold(name))) and not is_opinion(name)
    refuses = _OPENS_WITH_REFUSAL.match(text) or (len(text) < 4 and is_refusal(cell))
    return bool(refuses) and not is_opinion(name)
