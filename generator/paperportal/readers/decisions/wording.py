"""What one value of a deciding field says. It accepts only if all of it is accounted for."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence

from paperportal.model.reasons import Verdict
from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.remarks import without_names
from paperportal.readers.decisions.vocabulary import spoken
from paperportal.readers.values import flag_of

REFUSALS: tuple[Verdict, ...] = ("withdrawn", "rejected")
LONGEST_DECISION = 200  # characters

_CLAUSE_END = re.compile(r"[:;,()\[\]/|!\n–—→>]|\.(?!\d)| -+ |--")
# Names that a decision may hold: "Accepted at LCLS 2026", "Accept (shepherd: Ida Noor)".
_NAME = re.compile(
    r"(?:\b(?:at|by) )?\b[A-Z][A-Za-z]*[A-Z][A-Za-z]* ?(?:20\d\d|['’]\d\d)\b"
    r"|\b[Ss]hepherd(?::|ed by| is) (?:[A-Z][a-z]+ ?){1,2}(?=\)|$)"
    r"|(?:\bon )?\b(?:\d\d?(?:st|nd|rd|th)? May|May \d\d?)\b"  # the one month that may also be a doubt
)
_LABEL = re.compile(r"\w|[a-z]?\d+[a-z]{0,2}")  # "session B", "3B", "2nd"
_UNREAD_SIGN = re.compile(r"[^\w\s:;,.()\[\]/|!–—→>'’\"%#&+✓✔✅\ufe0f-]")  # "accept?", "accept*", "❌ oral"
_CODES: dict[str, Verdict] = {"a": "accepted", "acc": "accepted", "r": "rejected", "rej": "rejected"}
_CODES |= {"w": "withdrawn", "wd": "withdrawn", "out": "rejected"}
_CODES |= dict.fromkeys(("录用", "錄用", "接收", "採択", "採録", "채택"), "accepted")
_CODES |= dict.fromkeys(("拒稿", "退稿", "不录用", "不採択", "不採録", "탈락"), "rejected")
_ACCEPTANCE = table.ACCEPTING | table.APPROVING | table.FORMS.keys()
_HARMLESS = _ACCEPTANCE | table.NEUTRAL | table.REMARK_SUBJECTS | table.ROUTINE
_ANY_REFUSAL = frozenset[str]().union(*(each[v] for each in (table.FIRM, table.LOOSE) for v in REFUSALS))
_REVIEWING = ("revis", "shepherd", "rebuttal", "change", "correction", "modification")
_WAITING = frozenset({"pending", "awaiting", "enattente", "pendiente", "ausstehend"})
_DEMANDING = _WAITING | {"need", "needs", "needed", "required", "requested", "outstanding", "due", "expected"}
# What may come before an acceptance. "To be accepted" and "was accepted" are none.
_OPENERS = frozenset({"paper", "article", "abstract", "final", "communication", "presentation", "conference"})
_CHORES = frozenset(
    {"yet", "encore", "noch", "received", "registered", "paid", "signed", "needed", "changes"}
)
_PRAISING = frozenset({"strong", "invited", "contributed"})
_AGREEING = frozenset({"agree", "agreed", "disagree", "consent", "accord", "einverstanden", "acuerdo"})
_ANSWERING = table.NEUTRAL | {"i", "we", "yes", "do", "give", "my", "our", "oui", "d", "ja", "nein", "si"}
_OPEN = table.FIRM["undecided"] | {"probably", "maybe", "submitted"}
_BESIDE_A_REFUSAL = table.NEUTRAL | table.QUALIFYING | table.FORMS.keys()


def clauses(text: str) -> list[list[str]]:
    """The words of the verdict, and then those of each remark. Numbers say nothing."""
    parts = (spoken(part) for part in _CLAUSE_END.split(text))
    return [said for part in parts if (said := [word for word in part if not word.isdigit()])]


@functools.lru_cache(maxsize=4096)
def verdict_of(value: str) -> Verdict:
    if (flag := flag_of(value)) is not None:
        return "accepted" if flag else "rejected"
    if code := _CODES.get(value.strip().lower()):
        return code
    said = clauses(value[:LONGEST_DECISION])
    if not said:
        return "unknown"
    if refusal := refusal_of(said[0], table.FIRM) or refusal_of(said[0], table.LOOSE):
        # "Rejected as oral, accepted as poster" is for the owner to settle.
        return (
            "unknown" if any(_accepts(clause) and table.ACCEPTING & {*clause} for clause in said) else refusal
        )
    everything = [word for clause in said for word in clause]
    parts = _CLAUSE_END.split(_NAME.sub(" ", value[:LONGEST_DECISION]))
    head, *remarks = clauses(";".join(without_names(part, value) for part in parts)) or [[]]
    head, rest = _split_acceptance(head)
    if head and all(_is_harmless(remark, head) for remark in filter(None, (rest, *remarks))):
        if value.rstrip().endswith("?"):  # EasyChair's "accept?" is a leaning
            return "undecided"
        named_refusal = any(_ANY_REFUSAL & {*spoken(name)} for name in _NAME.findall(value))
        if not (len(value) > LONGEST_DECISION or _UNREAD_SIGN.search(value) or named_refusal):
            return "accepted"
    if everything[0] in table.FIRM["rejected"] and table.ACCEPTING.isdisjoint(everything):
        return "rejected"
    last = [word for word in said[-1] if word not in ("then", "later", "but")]
    if everything[0] in table.FIRM["withdrawn"] or refusal_of(last, table.FIRM) == "withdrawn":
        return "withdrawn"
    return "undecided" if everything[0] in _OPEN else "unknown"


def refusal_of(clause: Sequence[str], refusals: Mapping[Verdict, frozenset[str]]) -> Verdict | None:
    """The refusal that is all that these words say: "desk rejected paper", "do not publish"."""
    said = set(clause)
    for verdict, known in refusals.items():
        if said & known and said <= known | _BESIDE_A_REFUSAL:
            return verdict
    rest = said - table.NEGATING - table.ADMITTING - table.AUXILIARY - table.NEUTRAL
    if said & table.NEGATING and said & table.ADMITTING and not rest:
        return "undecided" if "yet" in said else "rejected"
    return None


def says_accept(value: str) -> bool:
    """Whether a value accepts in so many words, which "Poster" and "Published" do not."""
    return verdict_of(value) == "accepted" and not table.ACCEPTING.isdisjoint(spoken(value))


@functools.lru_cache(maxsize=1024)
def granted_part(value: str) -> str:
    """An acceptance without the forms that it was not given: "poster" of "Poster (oral declined)"."""
    parts = _CLAUSE_END.split(re.sub(r"(?i)\bfrom \w+", "", value))
    return " ".join(part for part in parts if (_ANY_REFUSAL | table.NEGATING).isdisjoint(spoken(part)))


def answer_of(value: str) -> Verdict | None:
    """What a form's "I agree" or "No, we do not consent" says to a question such as "May we publish?"."""
    said = set(spoken(value[:LONGEST_DECISION]))
    if said & _AGREEING and said <= _AGREEING | _ANSWERING | table.NEGATING:
        return "rejected" if said & table.NEGATING or "disagree" in said else "accepted"
    return None


def is_refusal(value: str) -> bool:
    return verdict_of(value) in REFUSALS


def _accepts(clause: Sequence[str]) -> bool:
    return not _ACCEPTANCE.isdisjoint(clause) and all(w in _ACCEPTANCE or w in table.NEUTRAL for w in clause)


def _split_acceptance(clause: list[str]) -> tuple[list[str], list[str]]:
    """The acceptance that opens a clause, and what follows it: "accept with", "minor revisions"."""
    clause = clause[1:] if _PRAISING.intersection(clause[:1]) else clause
    end = next((n for n, word in enumerate(clause) if word not in _ACCEPTANCE | table.NEUTRAL), len(clause))
    head, rest = clause[:end], clause[end:]
    if not _accepts(head) or head[0] not in _ACCEPTANCE | _OPENERS:
        return [], clause
    # Without punctuation the rest may qualify the verdict, as in "accepted pending payment".
    is_final_copy = not {"cameraready", "finalversion"}.isdisjoint(head)
    is_remark = is_final_copy or (table.ACCEPTING & {*head} and _WAITING.isdisjoint(rest[:1]))
    if rest and not (is_remark and (_HARMLESS | {"not"}).issuperset(rest)):
        return [], clause
    # "Accepted on 3 June" leaves only small words, and "camera-ready pending" needs its subject.
    rest = [] if (table.MONTHS | {"on", "at"}).issuperset(rest) else rest
    return head, ["cameraready", *rest] if rest and is_final_copy else rest


def _is_harmless(remark: Sequence[str], head: Sequence[str]) -> bool:
    said = set(remark)
    if said & _ANY_REFUSAL or said & table.NEGATING:
        return _refuses_another_form(said, head) or _lacks_paperwork(said)
    is_about_reviews = any(word.startswith(_REVIEWING) for word in said)
    if is_about_reviews and (said & _WAITING or (said & _DEMANDING and "minor" not in said)):
        return False  # a condition, where "registration pending" is a chore
    said -= {word for word in said if _LABEL.fullmatch(word)}
    if "be" in said or {"title", "only"} <= said or not said <= _HARMLESS:
        return False
    # "Pending" or "moved" alone may be said of the decision.
    has_subject = said & table.REMARK_SUBJECTS or (said & _ACCEPTANCE and said.isdisjoint(_DEMANDING))
    return bool(has_subject) or (bool(said) and said <= table.NEUTRAL)


def _refuses_another_form(said: set[str], head: Sequence[str]) -> bool:
    """As in "Poster (oral declined)"."""
    granted, refused = ({table.FORMS[w] for w in each if w in table.FORMS} for each in (head, said))
    rest = said - _ANY_REFUSAL - table.NEGATING - table.NEUTRAL - table.FORMS.keys() - table.ACCEPTING
    return bool(granted and refused) and granted.isdisjoint(refused) and not rest and "other" not in refused


def _lacks_paperwork(said: set[str]) -> bool:
    """As in "Accepted (not yet registered)"."""
    rest = said - {"not", "no", "pas", "nicht", "encore", "noch", "cameraready"} - table.REMARK_SUBJECTS
    is_chore = bool(said & _CHORES) and said.isdisjoint(table.ADMITTING | {"online"})
    return is_chore and rest <= table.ROUTINE | table.NEUTRAL
