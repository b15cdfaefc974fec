"""Tells accepted papers from rejected, withdrawn and undecided ones, and from what is no paper at all."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from paperportal.model import WorkKind
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.records.marks import lone_mark, marks_in
from paperportal.readers.records.subjects import is_other_matter, is_placing
from paperportal.readers.values import flag_of, is_blank, items_of, text_of
from paperportal.text.cleaning import clean_line
from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

Verdict = Literal["accepted", "rejected", "withdrawn", "undecided", "unknown"]

# The first that matches decides, so that "not accepted" and "accepted, then withdrawn" stay out.
_VERDICTS: dict[Verdict, str] = {
    "withdrawn": r"withdr|retract|retir|deleted|removed|cancel|annul|zuruckgez|desist|no show",
    "rejected": r"(?:desk)?reject|rejet|refus|declin|denied|abgelehnt|ablehn|rechaz|rifiut|respint|rejeit"
    r"|unaccept|(?:not|non|pas|nicht|no) (?:accept|acept|retenu|select|angenommen)|invite to workshop",
    "undecided": r"undecided|no decision|pending|await|(?:under|in) (?:review|submission|revision)|submitted"
    r"|draft|soumis|en attente|en cours|wait(?:ing)? ?list|reserve|liste d attente|borderline|maybe|probabl"
    r"|weak|tentativ|resubmi|active$|tb[ad]$|^(?:major |minor )?revis(?:e|ions?)$|on hold|incomplete",
    "unknown": r"condition",
    "accepted": r"accept|acept|accett|aceit|angenommen|retenu|approved|selected|publi(?:sh|e)|camera ready"
    r"|in press|forthcoming|to appear|a paraitre|pre ?print|prepublication|oral|spotlight|poster|talk"
    r"|highlight|notable|top \d|long|short|full|regular|main|findings|demo|technical|journal|proceedings"
    r"|award|best paper|lightning|plenary|presented|affiche|confirmed",
}
# Only an accepted paper has one, so "camera-ready pending" leaves nothing undecided.
_FINAL_COPY = re.compile(r"\b(?:camera ready|final version)\b")
_PAPERWORK = word_set("accept accepted oral poster talk is not yet submitted pending awaited awaiting")
_MOST_VERDICTS = 12
_CODES = {"a": "Accept", "acc": "Accept", "r": "Reject", "rej": "Reject", "w": "Withdrawn", "wd": "Withdrawn"}
_REMARK = re.compile(r"[:;,(]| [–—-] ")  # what follows the verdict in "Reject: out of scope"
# How OpenReview words the venue of what it did not accept, which scrapers copy without the decision.
_REFUSING_VENUE = re.compile(r"^Submitted to |(?:Withdrawn|Rejected) Submission$")
_REFUSING_HEADING = re.compile(
    r"(?:list of )?(?:(?:papers?|submissions?|manuscripts?|articles?|soumissions?) )?"
    r"(?:desk )?(?P<verdict>not accepted|rejected|declined|withdrawn|wait(?:ing)? ?list(?:ed)?|reserve list"
    r"|under review|in submission|undecided|(?:rejete|refuse|retire)e?s)"
    r"(?: (?:papers?|submissions?|manuscripts?|posters?|abstracts?))?(?: \d+)?"
)
_FORMS = ("oral", "spotlight", "highlight", "talk", "poster")
_PLAIN_WORDS = re.compile(r"accept\w*|as|an?|for|with|regular|papers?|presentation|main|conference")

_NOT_PAPERS = re.compile(
    r"(?:affinity |expo )?(?:workshop|atelier|event)|tutori[ae]l|(?:invited|keynote|plenary|sponsor) \w+"
    r"|keynote|(?:coffee |lunch )?break|pause|lunch|panel(?: discussion)?|social(?: event)?|reception"
    r"|expo .+|registration(?: desk)?|(?:opening |closing )?remarks|town ?hall|(?:\w+ )?session|mentorship"
    r"|front ?matter|editorship|test of time|competition"
)
_NOT_TITLES = re.compile(
    r"(?:coffee |lunch )?break|lunch|pause(?: cafe)?|dejeuner|registration|(?:opening|closing) remarks"
    r"|front ?matter|table of contents|title page"
    r"|(?:grand )?total(?: \d+)?(?: papers)?|\d+ (?:papers|rows|records)"
    r"|(?:(?:accepted|contributed|submitted|invited|long|short|full|regular|oral|poster|demo) ){0,2}"
    r"(?:papers|posters|talks|orals|demos|presentations)"
)
_PROGRAMME_PART = re.compile(r"(?:\w+ )?(?:session|track|day) (?:\d\w{0,3}|[a-z]\d?|[ivx]+)")
_TYPES: dict[WorkKind, str] = {
    "conference": "conference inproceedings paperconference conferencepaper proceedingsarticle conf cpaper"
    " proceedingspaper conferenceproceedings poster oral spotlight conferenceandworkshoppapers",
    "article": "article articlejournal journalarticle journalarticles jour ejour mgzn articlemagazine",
    "preprint": "preprint unpublished unpb manuscript postedcontent",
    "book": "book mvbook collection mvcollection edbook ebook",
    "chapter": "chapter incollection inbook booksection bookchapter chap echap",
    "thesis": "thesis phdthesis mastersthesis thes dissertation",
    "report": "report techreport rprt",
    "other": "other online webpage postweblog software dataset patent manual elec comp data blog",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_SIGNS_OF_PUBLICATION = ("session", "start", "doi", "pages")


@functools.lru_cache(maxsize=1024)
def verdict_of(decision: str) -> Verdict:
    if (flag := flag_of(decision)) is not None:
        return "accepted" if flag else "rejected"
    spoken = " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", decision)))
    matching = (verdict for verdict, starts in _VERDICTS.items() if re.search(rf"\b(?:{starts})", spoken))
    verdict: Verdict = next(matching, "unknown")
    if verdict == "undecided" and not _is_open(spoken):
        verdict = "accepted"
    # EasyChair's "accept?" is a leaning, not a decision.
    return "undecided" if verdict == "accepted" and decision.endswith("?") else verdict


def _is_open(spoken: str) -> bool:
    """Whether words of waiting are about the decision, and not about the final copy of an accepted paper."""
    rest = _FINAL_COPY.sub("", spoken)
    return rest == spoken or not _PAPERWORK.issuperset(rest.split())


def are_verdicts(name: str, values: set[str]) -> bool:
    """Whether a column or key whose name we do not know tells accepted papers from others."""
    heads = {_REMARK.split(value, maxsplit=1)[0].strip() for value in values}
    if not heads or len(heads) > _MOST_VERDICTS or any(len(head.split()) > 4 for head in heads):
        return False
    if is_other_matter(name) or (is_placing(name) and all(len(head) == 1 for head in heads)):
        return False
    said = [_spoken(head) for head in heads if flag_of(head) is None]
    unknown = [verdict_of(word) for word in said].count("unknown")
    if all(len(head) == 1 for head in heads):  # letters also name rooms, grades and "regular" papers
        return not unknown and "Accept" in said and any(map(is_refusal, said))
    decides = any(_only_refuses(word) or word.lower().startswith("accept") for word in said)
    return decides and unknown < len(heads) / 2


def _only_refuses(text: str) -> bool:
    """A remark may tell of a refusal without being one: "co-author withdrawn", "dinner cancelled"."""
    spoken = words(text)
    opens = re.match(f"{_VERDICTS['rejected']}|{_VERDICTS['withdrawn']}", " ".join(spoken))
    return (
        is_refusal(text) and not is_other_matter(text) and bool(opens or len(spoken) < 3 or lone_mark(text))
    )


def is_refusal(decision: str) -> bool:
    return verdict_of(_spoken(decision)) in ("rejected", "withdrawn")


def refusal_in(heading: str) -> str:
    """The words by which a heading says that the papers under it were not accepted, if it does."""
    found = _REFUSING_HEADING.fullmatch(" ".join(words(re.split(r"[:(]| [–—-] ", heading)[0])))
    return found["verdict"].capitalize() if found else ""


def decisions_of(fields: Mapping[str, object]) -> list[str]:
    """Everything that an entry says about its fate, ticks and flags put into words."""
    said = [_spoken(item) for item in items_of(fields.get("decision")) if not is_blank(item)]
    if "accepted" in fields:
        said += [_spoken(item) for item in items_of(fields["accepted"]) if not is_blank(item)]
    for word in ("withdrawn", "rejected"):
        if word in fields and any(flag_of(item) is not False for item in items_of(fields[word])):
            said.append(word)
    if isinstance(venue := fields.get("venue"), str) and not said and _REFUSING_VENUE.search(venue):
        said.append(_line(venue))
    return [decision for decision in said if decision] + marks_in(fields)


def _spoken(value: object) -> str:
    return ("accepted" if value else "not accepted") if isinstance(value, bool) else _in_full(text_of(value))


@functools.lru_cache(maxsize=1024)
def _in_full(decision: str) -> str:
    decision = clean_line(decision)
    return _CODES.get(decision.lower(), decision)


_line = functools.lru_cache(maxsize=1024)(clean_line)


@dataclass(frozen=True, slots=True)
class Policy:
    """How to take the decisions of one listing. A blank or an unknown word is read beside the others."""

    accept: frozenset[str]
    blank_is_undecided: bool
    only_word: str  # the one decision, unknown to us, that every entry with a decision has

    @classmethod
    def of(cls, decisions: Iterable[Sequence[str]], accept: Iterable[str]) -> Policy:
        said = {decision for each in decisions for decision in each}
        verdicts = set(map(verdict_of, said))
        judged = {"accepted", "rejected"} <= verdicts or any(map(says_accept, said))
        only = said.pop() if len(said) == 1 and verdicts == {"unknown"} else ""
        return cls(frozenset(key_of(_spoken(word)) for word in accept), judged, only)

    def verdict(self, decisions: Sequence[str], fields: Mapping[str, object]) -> tuple[Verdict, str]:
        """The entry's fate, and the words that settled it."""
        if not decisions:
            asked = "decision" in fields or "accepted" in fields
            published = any(fields.get(sign) for sign in _SIGNS_OF_PUBLICATION)
            return "undecided" if asked and self.blank_is_undecided and not published else "accepted", ""
        found = {
            "accepted" if self.accepts(decision) else verdict_of(decision): decision for decision in decisions
        }
        order: tuple[Verdict, ...] = ("withdrawn", "rejected", "accepted", "undecided", "unknown")
        verdict = next(verdict for verdict in order if verdict in found)
        return verdict, found[verdict]

    def accepts(self, word: str) -> bool:
        return word == self.only_word or (bool(self.accept) and key_of(word) in self.accept)


def says_accept(decision: str) -> bool:
    return verdict_of(decision) == "accepted" and ("accept" in decision.lower() or bool(flag_of(decision)))


def shown_decision(decisions: Sequence[str], fields: Mapping[str, object]) -> str:
    """ "Oral", "Spotlight" and the like. The rest of a decision may be a chair's private remark."""
    said = [*decisions, *types_of(fields)]
    for item in items_of(fields.get("presentation")):
        key, value = item if isinstance(item, tuple) else ("", item)
        said.append(key if flag_of(value) else text_of(value))
    return _form(tuple(said))


@functools.lru_cache(maxsize=1024)
def _form(said: tuple[str, ...]) -> str:
    spoken = [word for text in said for word in words(text)]
    if form := next((form for form in _FORMS if form in spoken or f"{form}s" in spoken), ""):
        return form.capitalize()
    rest = " ".join(word for word in spoken if not _PLAIN_WORDS.fullmatch(word))
    known = re.fullmatch(r"long|short|full|findings|demo|(?:notable )?top \d+", rest)
    return rest.capitalize() + "%" * rest[-1].isdigit() if known else ""


def types_of(fields: Mapping[str, object]) -> list[str]:
    return [_line(text_of(item)) for item in items_of(fields["type"])] if "type" in fields else []


def kind_of(types: Sequence[str]) -> WorkKind:
    return next((_KINDS[key] for key in map(key_of, types) if key in _KINDS), "")


def other_event(types: Sequence[str]) -> str:
    """The type that makes an entry a keynote, a break or the like; empty for a paper."""
    first = " ".join(words(types[0])) if types else ""
    is_paper = "paper" in first or first.startswith(("poster", "oral"))
    return types[0] if _NOT_PAPERS.fullmatch(first) and not is_paper else ""


def is_filler(title: str) -> bool:
    """Whether a title, with neither authors nor abstract beside it, is a break, a heading or a total."""
    head = " ".join(words(_REMARK.split(title, maxsplit=1)[0]))  # of "Session 2: Vision"
    return bool(_NOT_TITLES.fullmatch(" ".join(words(title))) or _PROGRAMME_PART.fullmatch(head))
