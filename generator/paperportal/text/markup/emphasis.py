"""Emphasis on its way from HTML or TeX to Markdown.

Converters write these control characters, which cleaned text never holds. `to_markdown` then writes stars
only where a Markdown reader will take them for emphasis, so that no stray star is ever shown.
"""

from __future__ import annotations

import re

EMPHASIS = ("\x01", "\x02")
STRONG = ("\x03", "\x04")
_MARKS = "".join(EMPHASIS + STRONG)
_SPANS = (
    (EMPHASIS, "*", re.compile("\x01([^\x01\x02]*+)\x02")),
    (STRONG, "**", re.compile("\x03([^\x03\x04]*+)\x04")),
)


def to_markdown(text: str) -> str:
    for (opening, closing), stars, span in _SPANS:
        if opening in text:
            text = span.sub(lambda match: _starred(match, stars), text.replace(closing + opening, ""))  # noqa: B023
    return to_plain(text)


def to_plain(text: str) -> str:
    for mark in _MARKS:
        if mark in text:
            text = text.replace(mark, "")
    return text


def _starred(match: re.Match[str], stars: str) -> str:
    inside, text = match[1], match.string
    core = inside.strip()
    if not core.strip(_MARKS) or "\n\n" in core or (stars == "**" and stars in core):
        return inside
    lead, trail = inside[: inside.index(core)], inside[len(inside.rstrip()) :]
    before = lead or text[match.start() - 1 : match.start()]
    after = trail or text[match.end() : match.end() + 1]
    # CommonMark: stars between a letter outside and punctuation inside neither open nor close.
    if (before.isalnum() and not core[0].isalnum()) or (after.isalnum() and not core[-1].isalnum()):
        return inside
    return f"{lead}{stars}{core}{stars}{trail}"
