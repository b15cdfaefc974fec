"""Which of the columns and keys that no field claims decide a paper's fate, by header or by values."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.subjects import is_opinion, is_other_matter, is_placing
from paperportal.readers.decisions.vocabulary import spoken
from paperportal.readers.decisions.wording import (
    LONGEST_DECISION,
    is_refusal,
    refusal_of,
    says_accept,
    verdict_of,
)
from paperportal.readers.values import flag_of, is_blank
from paperportal.text.folding import fold
from paperportal.text.lexicon import word_set

Question = Literal["admits", "bars", ""]  # what "yes" does under a header

_DECISION = word_set(
    "decision decisions verdict entscheidung entscheid decisione decisao dictamen besluit beslissing decyzja"
)
_UNSPACED_DECISION = re.compile("录用|錄用|[审評评][稿审審]结果|採否|判定|심사 ?결과")
# Under these a few recurring values are decisions in any wording. A "state" may be Ohio.
_RESULT = word_set("result resultat resultado ergebnis outcome fate avis vote esito situacao")
_OUTCOME = _RESULT | word_set("status state final recommendation")
_MOST_RESULTS = 6  # different values
_LONGEST_RESULT = 30  # characters; a structured abstract has a "Result" too
_WHOSE = word_set("pc tpc ac chair chairs committee comite editor editorial meta review program programme s")
_REMARKS = word_set(
    "note notes comment comments remark remarks remarque remarques commentaire bemerkung notas"
)
_ASKING = (
    table.NEUTRAL
    | table.AUXILIARY
    | _WHOSE
    | word_set("y yes proceedings consent permission agree flag i my can")
)
_PRESENTED = {word for word, form in table.FORMS.items() if form in ("oral", "spotlight", "poster")}
# Under such a header, what stands among orals and posters is one more form, and no decision.
_ABOUT_FORMS = re.compile(r"prefer|wish|request|form|type|kind|mode|categor|present|session|track|slot|event")
_DEEPEST = 4  # levels of nested keys
_RAREST_ACCEPTANCE = 0.02  # of the filled cells; rarer, it is a word that happens to stand in free text


def cells_of(unread: Mapping[str, object], path: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Every value as text under its dotted path. A list's items have `[]` in theirs."""
    for key, value in unread.items():
        if isinstance(value, str):
            if value and not is_blank(value):
                yield f"{path}{key}", value[: LONGEST_DECISION + 1]
        elif isinstance(value, bool):
            yield f"{path}{key}", "yes" if value else "no"
        elif isinstance(value, int):
            yield f"{path}{key}", str(value)
        elif isinstance(value, dict) and depth < _DEEPEST:
            yield from cells_of(value, f"{path}{key}.", depth + 1)
        elif isinstance(value, list) and depth < _DEEPEST:
            for item in value:
                yield from cells_of({f"{key}[]" if len(value) > 1 else key: item}, path, depth + 1)


def _own_words(name: str) -> set[str]:
    """Those of a header, or of the last key of a path that is more than a wrapper."""
    keys = [key for key in name.split(".") if key.strip() not in ("", "value", "name", "label", "text")]
    return {word for word in spoken(name if " " in name or not keys else keys[-1]) if not word.isdigit()}


@functools.lru_cache(maxsize=4096)
def question_of(name: str) -> Question:
    """A header such as "Publish?" admits the papers that it ticks, and "Desk reject" bars them."""
    said = _own_words(name.partition("(")[0].replace("Y/N", ""))
    if is_other_matter(name) or "[]" in name:
        return ""
    if refusal_of([*(said - _WHOSE)], table.FIRM) or (
        said & table.BARRING and said <= table.BARRING | _ASKING | {"from"}
    ):
        return "bars"
    asks = said & table.ADMITTING - {"publication"} or {"consent", "publication"} <= said
    asks = asks or said in ({"in", "program"}, {"in", "programme"})
    return "admits" if asks and said <= table.ADMITTING | _ASKING else ""


def may_ask_admission(name: str) -> bool:
    """Whether "no" under a header that is not understood may turn a paper down: "Approved by legal"."""
    said = _own_words(name)
    other = is_other_matter(name) or is_opinion(name) or not said.isdisjoint(table.FORMS)
    return not other and bool(said & (table.ADMITTING - {"publication"} | _DECISION)) and "sent" not in said


def is_named_decision(name: str) -> bool:
    said = _own_words(name)
    plain = said <= _DECISION | _WHOSE | table.NEUTRAL
    return bool(said & _DECISION) and plain and "[]" not in name and not is_other_matter(name)


def decides(name: str, values: Counter[str], rows: int) -> bool:
    """Whether a column tells accepted papers from others, so that what it does not accept stays out."""
    if is_named_decision(name) or (_UNSPACED_DECISION.search(name) and _are_results(values)):
        return True
    if not values or is_other_matter(name) or "[]" in name or question_of(name) == "bars":
        return False
    said = _own_words(name)
    if said & _RESULT and said <= _RESULT | _WHOSE | table.NEUTRAL and _are_results(values):
        return True
    if all(len(value) == 1 for value in values):  # letters also name rooms, grades and "regular" papers
        letters = {value.lower() for value in values}
        return "a" in letters and len(letters) > 1 and letters <= {"a", "r", "w"} and not is_placing(name)
    worded = {value: count for value, count in values.items() if len(value) > 1 and flag_of(value) is None}
    if said & _OUTCOME and said <= _OUTCOME | _WHOSE and _hold_a_verdict(worded):
        return True
    accepted = [value for value in worded if verdict_of(value) == "accepted"]
    if not accepted:
        return False
    if said & _REMARKS:
        return 2 * sum(count for value, count in worded.items() if verdict_of(value) != "unknown") > rows
    outright = sum(worded[value] for value in accepted if says_accept(value) or value.lower() == "acc")
    if outright >= _RAREST_ACCEPTANCE * values.total():
        return True
    presented = sum(worded[value] for value in accepted if not _PRESENTED.isdisjoint(spoken(value)))
    if 2 * presented > values.total() and not _ABOUT_FORMS.search(fold(name)):
        return True
    known = sum(count for value, count in worded.items() if verdict_of(value) != "unknown")
    return any(verdict_of(value) == "rejected" for value in worded) and 2 * known > values.total()


def _are_results(values: Counter[str]) -> bool:
    is_few = 1 < len(values) <= min(_MOST_RESULTS, values.total() - 1)
    return is_few and all(len(value) <= _LONGEST_RESULT and not value[0].isdigit() for value in values)


def _hold_a_verdict(values: Mapping[str, int]) -> bool:
    return any(is_refusal(value) or verdict_of(value) == "accepted" for value in values)


def deciding_column(columns: Mapping[str, Counter[str]], rows: int) -> str:
    """One that is called a decision comes first, advice last, and a later one is a later round."""
    found = [name for name, values in columns.items() if decides(name, values, rows)]
    return min(reversed(found), key=lambda name: (not is_named_decision(name), is_opinion(name)), default="")
