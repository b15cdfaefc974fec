"""Spells out the ligatures of fonts that give them a code but no name. Each font numbers them its own way."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from paperportal.readers.pdf.glyphs import Glyph

_UNNAMED = re.compile("[\x01-\x1f\ue000-\ue0ff]")
_SIGNS = frozenset('!"#$%&')  # what saving a PDF again may make of them: "so!ware"
_TEX = {
    "\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl",
    "\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl",
}  # fmt: skip
# The letters that English puts round each ligature, which stands at the bar.
_SETTINGS = {
    "fi": r"\|(?:rst|nd|eld|n[aei]|e[drs]\b|g|l[et]|ts?\b|x|ve\b|de|rm)|(?:[cnrst]i|en)\|c",
    "ff": r"\b(?:e|di|o|su|a|bu|ine)\|(?:ect|er|ort|ord|us)|\bo\|\b",
    "ffi": r"\b(?:(?:in|co)?e|di|(?:in)?su|o|tra)\|c",
    "ffl": r"\b(?:o\|(?:ine|oad)|shu\|)",
    "fl": r"\|(?:ow|ex|uen|ict|y|ight|oat|uid|uct)|re\|ect",
    "Th": r"(?<!\w)\|(?:e|is|ese|ere\w*|us|ey|en)\b",
    "ft": r"\b(?:a\|er|o\|en|so\||le\|\b|shi\|)",
    "tt": r"\b(?:be\|er|pa\|ern|se\|ing|li\|le|a\|(?:en|ack|rib|emp)|ma\|er|la\|er)",
}
_REACH = 6  # glyphs on either side


def spell_ligatures(glyphs: Sequence[Glyph]) -> None:
    """Every use of a code votes. Without a vote it is taken as TeX's standard fonts have it."""
    votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    unnamed = [index for index, glyph in enumerate(glyphs) if _UNNAMED.fullmatch(glyph.text)]
    unnamed += _signs_in_words(glyphs)
    for index in unnamed:
        own, near = glyphs[index], glyphs[max(0, index - _REACH) : index + _REACH]
        setting = "".join(" " * one.spaced + ("|" if one is own else one.text.lower()) for one in near)
        votes[own.font, own.text].update(
            name for name, round_it in _SETTINGS.items() if re.search(round_it, setting)
        )
    for glyph in (glyphs[index] for index in unnamed):
        own_votes = votes[glyph.font, glyph.text]
        glyph.text = max(own_votes, key=own_votes.__getitem__, default=_TEX.get(glyph.text, glyph.text))


def _signs_in_words(glyphs: Sequence[Glyph]) -> list[int]:
    """The uses beside a letter of each sign that its font also has between two, which no real one is."""

    def neighbours(at: int) -> tuple[bool, bool]:
        before = at > 0 and glyphs[at - 1].text.isalpha() and not glyphs[at].spaced
        return before, at + 1 < len(glyphs) and glyphs[at + 1].text.islower() and not glyphs[at + 1].spaced

    signs = [at for at, glyph in enumerate(glyphs) if glyph.text in _SIGNS and any(neighbours(at))]
    inside = {(glyphs[at].font, glyphs[at].text) for at in signs if all(neighbours(at))}
    return [at for at in signs if (glyphs[at].font, glyphs[at].text) in inside]
