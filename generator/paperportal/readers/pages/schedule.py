"""Tells the breaks, greetings and session headings of a programme from its papers."""

from __future__ import annotations

import re

from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.line import Line
from paperportal.text.folding import words
from paperportal.text.lexicon import word_set
from paperportal.text.names.authors import bare_words
from paperportal.text.names.scores import person_score

_EVENTS = word_set(
    "break coffee lunch dinner breakfast banquet reception registration drinks refreshments remarks welcome "
    "opening closing talks sessions session ceremony excursion adjourn pause dejeuner kaffeepause "
    "mittagspause almuerzo pausa pranzo"
)
_BESIDE_EVENTS = word_set(
    "and the of with tea morning afternoon evening lightning contributed short poster posters networking "
    "concluding final award awards discussion conference workshop social address breakout introduction"
)
_SESSION = re.compile(r"(?i)\w{1,3}[.:]? (?:(?:short|long|full) papers|paper session) ?[:–—-]")
_PERSON = 0.6


def is_event(paper: FoundPaper, line: Line) -> bool:
    """One word may be unknown, as in "Lunch and Bazaar", if the line has a time and names nobody."""
    if _SESSION.match(paper.title) and any(map(str.isdigit, paper.title[:3])):
        return True
    said = [word for word in words(paper.title) if word.isalpha()]
    if _EVENTS.isdisjoint(said) or "year" in paper.fields:
        return False
    strangers = sum(word not in _EVENTS and word not in _BESIDE_EVENTS for word in said)
    return strangers <= (1 if line.time and not any(map(_is_person, paper.authors)) else 0)


def _is_person(name: str) -> bool:
    """A room such as "Lindenhof B" is none."""
    said = bare_words(name)
    return person_score(" ".join(said)) > _PERSON and len(said[-1]) > 1
