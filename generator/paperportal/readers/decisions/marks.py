"""A refusal written on a title, as in "[WITHDRAWN] Counting Moths"."""

from __future__ import annotations

import re

from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.labels import label_verdict
from paperportal.text.folding import words
from paperportal.text.markup.prose import clean_title

_LONGEST_TITLE = 1000
_TELLING = table.NEGATING.union(*table.FIRM.values(), ("review", "wait", "waiting"))
_BRACKETED = r"[(\[{*]{1,3} ?(?P<mark>[^()\[\]{}*]{1,60}?) ?[)\]}*]{1,3}"
_SET_APART = (
    re.compile(rf"^{_BRACKETED}(?:[:.]| [-–—])? ?"),
    re.compile(rf" ?{_BRACKETED}\.?$"),
    re.compile(r" (?:--?|[–—|]) (?P<mark>[^–—|]{1,60}?)\.?$"),
)
_CAPITALS = r"(?P<mark>[A-ZÀ-Ý]{2,}(?: [A-ZÀ-Ý]{2,}){0,3})"
_SHOUTED = (re.compile(rf"^{_CAPITALS}(?: ?[:!]| (?:--?|[–—|]))? "), re.compile(rf"[:,]? {_CAPITALS}\.?$"))
_LABEL = re.compile(r"^(?P<mark>[^:!–—|]{1,40}?)(?: ?[:!] ?| (?:--?|[–—|]) )")


def without_mark(title: str) -> tuple[str, str]:
    """The title, and the refusal that brackets, a dash or capitals set apart from it at either end."""
    if len(title) > _LONGEST_TITLE or _TELLING.isdisjoint(words(title)):
        return title, ""
    # Markup may be round the mark, or its asterisks may be all that sets it apart.
    marked = (_without_mark(text) for text in (" ".join(title.split()), clean_title(title)))
    return next((pair for pair in marked if pair[1]), (title, ""))


def _without_mark(text: str) -> tuple[str, str]:
    for sign in (*_SET_APART, *(() if text.isupper() else _SHOUTED), _LABEL):
        found = sign.search(text)
        verdict = found and label_verdict(found["mark"])
        # "Rejected: Why Grants Fail" is a title, and so is "Cancelled: A History".
        is_headline = found and sign is _LABEL and {"withdrawn", "retracted"}.isdisjoint(words(found["mark"]))
        if found and verdict and not is_headline:
            return text[: found.start()] + text[found.end() :], found["mark"]
    return (text, text) if len(text.split()) < 3 and label_verdict(text) else (text, "")
