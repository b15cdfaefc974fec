"""Refusals written where no decision belongs: "[WITHDRAWN]" on a title, or "cancelled" for a session."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from paperportal.readers.values import text_of
from paperportal.text.markup.prose import clean_title

# Only participles: "Withdrawal", "Retraction" and "Rejection" are what papers are about.
_WORD = (
    r"(?P<word>withdrawn|retracted|cancell?ed|rejected|declined|not accepted"
    r"|(?:retir|annul|rejet|refus)ée?|zurückgezogen|abgelehnt|retirad[oa]|rechazad[oa])"
)
_MARK = (
    rf"(?:(?:this )?(?:paper|article|submission|talk|poster) (?:was |has been )?)?(?:desk.)?{_WORD}"
    r"(?: paper| article| submission)?"
    r"(?:,? (?:by (?:the )?(?:author|chair|editor|organi[sz]er|pc)|on \d|at (?:the )?author|\d)"
    r"[^()\[\]]{0,30}?)?"
)
_ANY_WORD = re.compile(r"withdr|retr|retir|cancel|reje|declin|not acc|annul|refus|zurück|abgel|rechaz")
_ALONE = re.compile(rf"\W{{0,4}}{_MARK}\W{{0,4}}", re.IGNORECASE)
_BRACKETED = rf"[(\[{{*]{{1,3}} ?{_MARK} ?[)\]}}*]{{1,3}}"
_SET_APART = (
    re.compile(rf"^{_BRACKETED}(?:[:.]| [-–—])? ?", re.IGNORECASE),
    re.compile(rf" ?{_BRACKETED}\.?$", re.IGNORECASE),
    re.compile(rf" (?:--?|[–—|]) {_MARK}\.?$", re.IGNORECASE),
)
_LEADING = re.compile(rf"^{_MARK}(?P<stop> ?[:!] ?| (?:--?|[–—|]) )?(?(stop)| )", re.IGNORECASE)
_TRAILING = re.compile(rf"[:,]? {_MARK}\.?$", re.IGNORECASE)
_NEVER_A_HEADLINE = ("withdrawn", "retracted")  # "Rejected: Why Grants Fail" is a title
_LISTED = ("session", "track", "type", "presentation")
_OTHER_FIELDS = (*_LISTED, "abstract", "authors", "room", "start", "date", "topic", "award")
_LONGEST_MARK = 90
_LONGEST_TITLE = 1000


def marks_in(fields: Mapping[str, object]) -> list[str]:
    """The words by which an entry's title, or a field that says nothing else, turns it down."""
    word = without_mark(text_of(fields.get("title")))[1]
    found = [word] if word else []
    for name in _OTHER_FIELDS:
        value = fields.get(name)
        if type(value) is list and name in _LISTED:
            # A presentation comes paired with its column's name.
            values = [item[-1] if type(item) is tuple else item for item in value]
            found += [word for item in values if type(item) is str and (word := lone_mark(item))]
        elif type(value) is str and len(value) <= _LONGEST_MARK and (word := lone_mark(value)):
            found.append(word)
    return found


@functools.lru_cache(maxsize=4096)
def lone_mark(text: str) -> str:
    """The refusal that is all that `text` says, if it is."""
    found = _ALONE.fullmatch(text.strip())
    return found["word"].lower() if found else ""


def without_mark(title: str) -> tuple[str, str]:
    """The title, and the refusal that brackets, a dash or capitals set apart from it at either end."""
    if len(title) > _LONGEST_TITLE or not _ANY_WORD.search(title.lower()):
        return title, ""
    # Markup may be round the mark, or its asterisks may be all that sets it apart.
    marked = (_without_mark(text) for text in (" ".join(title.split()), clean_title(title)))
    return next((pair for pair in marked if pair[1]), (title, ""))


def _without_mark(text: str) -> tuple[str, str]:
    if word := lone_mark(text):
        return text, word
    found = [sign.search(text) for sign in _SET_APART]
    for mark in filter(None, (_LEADING.search(text), _TRAILING.search(text))):
        shouted = mark["word"].isupper() and not text.isupper()
        label = mark.re is _LEADING and mark["stop"] and mark["word"].lower() in _NEVER_A_HEADLINE
        found.append(mark if shouted or label else None)
    if first := next(filter(None, found), None):
        return text[: first.start()] + text[first.end() :], first["word"].lower()
    return text, ""
