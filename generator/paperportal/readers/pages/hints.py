"""What a page's own labels, and its owner's hints, rule out before the labeller chooses."""

from __future__ import annotations

import re

from paperportal.readers.decisions.labels import label_verdict, refusal_in, venue_verdict
from paperportal.readers.pages.credits import CREDIT
from paperportal.readers.pages.headings import TALK
from paperportal.readers.pages.labeller.grammar import (
    AFFILIATIONS,
    AUTHORS,
    AUTHORS_FIRST,
    TITLE_FIRST,
    TITLES,
    State,
)
from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import STATUS, YEAR, role_of
from paperportal.settings import ListingSettings
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import LONGEST_TITLE

_STATES = {
    "title": TITLES,
    "authors": (*AUTHORS, *AFFILIATIONS),
    "venue": (State.VENUE, State.BEFORE_AUTHORS, State.BEFORE_TITLE, State.OUTSIDE),
    "abstract": (State.PROSE, State.BEFORE_AUTHORS, State.BEFORE_TITLE),
}
_AGAINST_ORDER = {
    "title, authors": AUTHORS_FIRST,
    "authors, title": TITLE_FIRST,
    "title": (*AUTHORS_FIRST, State.AUTHORS_SECOND),
}
_BARS = (" | ", "｜", " ｜ ", " // ")  # they part fields, and never the halves of a title
_VENUE_CLASS = re.compile(r"\.(?:venue|journal)\b(?!-)")
_REMARK_WORDS = 5
_NICKNAMED = re.compile(r"\w \([A-Z][a-z]+\) [A-Z][a-z]+$")
_PLAIN_BYLINE = 0.7
_LONGEST_CREDIT = 30  # characters
_SAME_TAG = {"strong": "b", "em": "i", "cite": "i"}


def ruled_out(line: Line, phrase: Phrase, settings: ListingSettings) -> tuple[State, ...]:
    denied = set(_AGAINST_ORDER.get(settings.order or "", ()))
    if _refuses(line, phrase):  # it must reach the judge of decisions, and not vanish into a title
        denied.update((*TITLES, *AUTHORS, *AFFILIATIONS))
    if phrase.is_ditto and State.AUTHORS_FIRST not in denied and not line.label:
        return tuple(set(State) - {State.AUTHORS_FIRST})
    if YEAR.fullmatch(phrase.text):  # it closes a byline, which would else run on into the title
        denied.update((*AUTHORS, *AFFILIATIONS) if phrase.after.startswith((".", ").")) else AUTHORS)
    if _VENUE_CLASS.search(phrase.mark) and not all(_VENUE_CLASS.search(mark) for _, mark in line.runs):
        denied.update(AUTHORS)
    denied.update(_against_credit(line, phrase))
    if role_of(line) in ("date", "slot"):
        denied.update((*TITLES, *AUTHORS, *AFFILIATIONS, State.VENUE))
    if role_of(line) == "venue" and STATUS.search(line.text) and len(line.text.split()) < _REMARK_WORDS:
        denied.update((*TITLES, *AUTHORS))
    if phrase.start == 0 and TALK.match(line.text) and not (line.heading or line.label or settings.order):
        return tuple(set(State) - {State.TITLE_OPENS})  # it is left out later, with that reason
    if "(" in phrase.before + line.text[: phrase.start][-20:] and _has_nickname(line.text):
        denied.update((State.PROSE, State.DETAIL, State.VENUE))
    if (line.item and phrase.start == len(phrase.before)) or (
        phrase.before in _BARS and not (line.label or settings.markup)
    ):
        denied.add(State.TITLE_GOES_ON)
    field = line.label or "abstract" * line.folded
    for name, selectors in settings.markup.items():
        if any(_selects(selectors, step) for step in (*line.path[-1:], *phrase.mark.split())):
            field = name
        else:
            denied.update(_STATES[name][: 2 if name == "authors" else 3 if name == "title" else 1])
    if field in _STATES:
        denied = (denied - {*_STATES[field]} if settings.markup else denied) | set(State) - {*_STATES[field]}
        if field == "title" and line.label and phrase.start > len(phrase.before):
            denied.add(State.TITLE_OPENS)
    elif field:
        denied.update((*TITLES, *AUTHORS))
    return tuple(denied)


def _against_credit(line: Line, phrase: Phrase) -> tuple[State, ...]:
    """ "Hg. von" is neither title nor name, nor is a line "In: A Book". "(mit Ida Noor)" names an author."""
    credit = CREDIT.match(line.text, phrase.start)
    if credit and credit.end() == phrase.end:
        return (*TITLES, *AUTHORS, *AFFILIATIONS)
    if line.text.startswith("In: ") and not line.item:
        return (*TITLES, *AUTHORS, *AFFILIATIONS, State.BEFORE_AUTHORS)
    near = CREDIT.finditer(line.text, max(0, phrase.start - _LONGEST_CREDIT), phrase.end + _LONGEST_CREDIT)
    credit = next((found for found in near if found.end() + 1 == phrase.start), None)
    if not credit:
        return ()
    bracketed = line.text.endswith("(", 0, credit.start()) and len(line.text) < LONGEST_TITLE
    if not bracketed or credit["edited"]:
        return TITLES
    strays = (State.OUTSIDE, State.PEOPLE) if credit.start() == 1 else ()
    return (*TITLES, State.DETAIL, State.VENUE, *strays)


def _has_nickname(text: str) -> bool:
    """Whether a byline ends with the likes of "Kai (Andy) Zhou"."""
    return _NICKNAMED.search(text[-60:]) is not None and looks_like_names(text) > _PLAIN_BYLINE


def _refuses(line: Line, phrase: Phrase) -> bool:
    if line.label:
        return False
    if (line.heading or line.text.count(" ") < _REMARK_WORDS) and refusal_in(line.text):
        return ":" not in line.text.rstrip(":")  # "Rejected: Why Grants Fail" is a title
    remark = (
        phrase.start > 0
        and phrase.text.count(" ") < _REMARK_WORDS
        and phrase.before.strip()[-1:] in (".", "(", "[")
    )
    return remark and phrase.after.strip()[:1] in ("", ".", ")", "]") and bool(refusing_remark(phrase.text))


def refusing_remark(text: str) -> str:
    """The words of a remark such as "Manuscript submitted for publication", if the judge hears a refusal."""
    text = text.removeprefix("Manuscript ")
    return text if label_verdict(text) or venue_verdict(text) else ""


def _selects(selectors: str, step: str) -> bool:
    """Whether one of the likes of "h3, span.title, .who" names the element."""
    tag, *classes = step.partition("#")[0].split(".")
    for selector in re.sub(r"(?<!h)\d+", "", selectors).split(","):
        wanted, *named = selector.strip().split(".")
        if _SAME_TAG.get(wanted, wanted) in ("", tag) and set(named).issubset(classes):
            return True
    return False
