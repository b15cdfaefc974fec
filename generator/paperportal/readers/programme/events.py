"""Makes an event of a source's values, and tells its kind."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.model.programme import Event, EventKind
from paperportal.readers.records.authors import read_byline
from paperportal.readers.records.cleaning import line
from paperportal.readers.records.slots import read_slot
from paperportal.readers.records.timing import Clock
from paperportal.readers.values import items_of, text_of
from paperportal.text.folding import words
from paperportal.text.links import web_url
from paperportal.text.markup.prose import clean_abstract

# The first that fits wins: a "keynote panel" is a panel, and a "welcome reception" a social.
_KINDS: dict[EventKind, str] = {
    "panel": r"panel|round ?table|table ronde|town ?hall",
    "keynote": r"keynote|(?:invited|plenary) (?:talk|lecture|speaker)|conference (?:invitee|pleniere)",
    "tutorial": r"tutori[ae]l",
    "workshop": r"workshop(?! (?:opening|closing|welcome|registration|dinner|lunch))|atelier",
    "social": r"social|reception|banquet|dinner|diner|gala|party|excursion|meet ?up|cocktail",
    "break": r"break|breakfast|lunch|coffee|pause(?: cafe)?|dejeuner|repas",
    "other": r"registration|opening|closing|welcome|remarks|ceremony|awards?|business meeting|discussion"
    r"|intro(?:duction)?|close|wrap up|q a|accueil|ouverture|cloture|expo|mentorship|competition"
    r"|test of time",
    "session": r"(?:paper|oral|poster|contributed|lightning|spotlight|flash|short) (?:talks|presentations)"
    r"|session|poster|plenary",
}
_NAMES = {kind: re.compile(rf"\b(?:{names})s?\b") for kind, names in _KINDS.items()}
_FILLERS = re.compile(
    r"\b(?:\d\w*|[ivx]+|and|talks?|address|event|morning|afternoon|conference|tea|networking"
    r"|papers?|speakers?|contributed|oral|technical|spotlight|short|long|open|final|workshop)\b"
)
LECTURES = ("keynote", "panel", "tutorial")
LABEL_WORDS = 4  # "2nd invited talk by"
# What ends the label in "Keynote 2: Moths" and "Session 1, Moths".
_AFTER_LABEL = re.compile(r"[:(\n]| [–—-] |(?<=\w)\] |(?:(?<= \d)|(?<= \d\d))[.,] ")


def kind_in(text: str) -> EventKind | None:
    """The kind that an event's type or title names. Its label counts before the rest."""
    parts = (" ".join(words(part)) for part in (_AFTER_LABEL.split(text)[0], text))
    return next((kind for part in parts for kind, names in _NAMES.items() if names.search(part)), None)


def is_event_title(title: str) -> bool:
    """Whether a title is, or starts with, nothing but an event's label. "Panel Data Models" does not."""
    rest = label = " ".join(words(_AFTER_LABEL.split(title)[0]))
    for names in _NAMES.values():
        rest = names.sub("", rest)
    return rest != label and not _FILLERS.sub("", rest).strip()


def names_session(title: str) -> bool:
    """Also beside another kind, as in "Coffee and posters"."""
    return bool(_NAMES["session"].search(" ".join(words(title))))


def is_lecture(label: str) -> bool:
    """Whether a title or a session's name announces a keynote, a panel or a tutorial."""
    return is_event_title(label) and kind_in(label) in LECTURES


def names_of(value: object) -> tuple[str, ...]:
    return tuple(author.name.full for author in read_byline({"authors": value})[0]) if value else ()


def make_event(fields: Mapping[str, object], clock: Clock, at: int, tex: bool = False) -> Event:
    """`fields` are named as an entry's are."""
    slot = read_slot(fields, clock, at)
    title = line(text_of(fields.get("title")), tex) or slot.session
    links = (web_url(text_of(page)) for page in items_of(fields.get("page")))
    return Event(
        file=clock.file,
        line=at,
        title=title,
        kind=kind_in(text_of(fields.get("type"))) or kind_in(title) or "other",
        start=slot.start,
        end=slot.end,
        room="" if web_url(slot.room) else slot.room,
        speakers=names_of(fields.get("authors")),
        chairs=names_of(fields.get("chairs")),
        abstract=clean_abstract(text_of(fields.get("abstract")), tex=tex),
        url=next(filter(None, links), ""),
    )
