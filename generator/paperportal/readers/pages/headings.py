"""What headings say about the papers under them."""

from __future__ import annotations

import re
from itertools import pairwise

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.decisions.labels import refusal_in
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import CLOCK, YEAR, role_of
from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

LEFT_OUT = "left_out"  # a key beside the fields: why the papers under this heading are not published
TALK = re.compile(
    r"(?i)(keynote|invited talk|plenary talk|panel discussion)(?: talk| address)?(?: \w{1,3})? ?[:–—-] "
)

_ABOUT_THE_LIST = re.compile(
    r"(?i)\b(?:(?:the )?list of |liste des )?(?:(?:accepted|all|selected) )?(?:papers?|abstracts?"
    r"|publications"
    r"|articles|résumés|submissions|posters|orals|programme|program|schedule)\b(?: accept(?:ed|ée?s))?"
    r"(?: (?:for|of|at|to|in|from|de|à)(?: the)?\b)?"
)
_CARD_SHARE = 0.1  # a card has up to about ten lines
_MENU_ITEM = 30  # characters
_ACRONYM = re.compile(r"\b[A-Z][A-Za-z]*[A-Z][A-Za-z]*\b|\b[A-Z][a-z]+(?= (?:19|20)\d\d)")
_MEETING = re.compile(r"(?i)\b(?:conf[ée]rence|workshop|symposium|meeting|congress|colloque)\b")
_NOT_PAPERS = word_set(
    "keynote keynotes tutorials workshops speakers committee chairs organizers organisers reviewers "
    "sponsors panelists"
)
_DECISIONS = {"oral": "Oral", "spotlight": "Spotlight", "poster": "Poster", "rejected": "Rejected"}
_DECISIONS |= {"withdrawn": "Withdrawn"}
_TRACKS = word_set(
    "track long short full regular demo demos demonstrations findings industry industrial student tool "
    "position extended"
)


def label_repeated_headings(lines: list[Line]) -> None:
    """ "Research Track" or "Poster Session 2" on every card is a field of the card, and opens no section."""
    headings = [line for line in lines if role_of(line) == "heading"]
    if len(headings) < max(3, len(lines) * _CARD_SHARE, 2 * len({line.text for line in headings})):
        return
    for line in headings:
        said = section_fields(line.text, known=True)
        line.label = next((name for name in ("session", "track") if name in said), "")
        if not said and not line.heading and re.fullmatch(r"(?i)(?!accepted)\w+ papers", line.text):
            line.label = "track"


def label_menus(lines: list[Line]) -> None:
    """ "Keynotes" among the links of a menu or a table of contents leaves nothing out."""
    for above, line in pairwise(lines):
        if _is_only_a_link(above) and _is_only_a_link(line):
            for item in (above, line):
                if role_of(item) == "heading" and LEFT_OUT in section_fields(item.text, known=True):
                    item.role = "furniture"


def _is_only_a_link(line: Line) -> bool:
    marks = {step.partition(".")[0] for _, mark in line.runs for step in mark.split()}
    return len(line.runs) == 1 and "a" in marks and not line.heading and len(line.text) < _MENU_ITEM


def venue_and_year(text: str) -> dict[str, object]:
    """Reads "ICML 2026 Papers" or "List of accepted papers for RTCSA 2014". What is not there is left out."""
    fields: dict[str, object] = {}
    if len(text) > 160:
        return fields
    if year := YEAR.search(text):
        fields["year"] = year[0]
    for part in re.split(r" [|·–—-] |: ", text):
        venue = " ".join(_ABOUT_THE_LIST.sub(" ", part).split()).strip(" :,()–—-")
        said = words(venue)
        if not said or not _TRACKS.isdisjoint(said) or said[0] in ("main", "session", "select"):
            continue
        named = _ACRONYM.search(venue) and len(said) < 6 and any(map(str.isdigit, venue))
        if named or (_MEETING.search(venue) and len(said) > 2):
            return fields | {"venue": venue}
        if venue != part.strip() and _ACRONYM.fullmatch(venue):
            return fields | {"venue": venue}
    return fields


def section_fields(text: str, known: bool) -> dict[str, object]:
    """The fields that a heading inside the list gives. One that is not `known` by its words names a topic."""
    text = text.strip(" :")
    said = words(text)
    if verdict := refusal_in(text):
        return {"decision": verdict}
    if not known:
        return {"topic": text.title() if text.isupper() and len(text) > 6 else text}
    head = words(re.split(r"[:(]", text)[0]) or said or [""]
    if "papers" not in head and (not _NOT_PAPERS.isdisjoint(head) or {"invited", "talks"} <= set(head)):
        return {LEFT_OUT: Reason(Cause.NOT_A_PAPER, f"listed under “{text}”")}
    fields: dict[str, object] = {}
    for word in said if "session" not in head else head:
        if decision := _DECISIONS.get(word.removesuffix("s")):
            fields.setdefault("decision", decision)
    if "session" in head or "seance" in head or (head[0] in ("oral", "poster") and head[-1][0].isdigit()):
        clock = CLOCK.search(text)
        fields["session"] = text[: clock.start()].strip(" (,:–—-|") if clock and clock.start() else text
    elif not _TRACKS.isdisjoint(head):
        fields["track"] = re.sub(r"(?i)^(?:list of )?accepted |^track ?: |^\d{4} | \(\d+\)$", "", text)
    return fields
