"""Finds the "and" of languages in which the same small word may stand inside a name."""

from __future__ import annotations

import re

from paperportal.text import lexicon
from paperportal.text.names.authors import bare_words, is_place, mask_brackets
from paperportal.text.names.parsing import is_initials
from paperportal.text.names.scores import person_score

# Spanish, Italian and Portuguese, Catalan and Polish, Dutch, and the Nordic languages.
_CONJUNCTION = re.compile(r"(?<=[^\s,]),? (?:y|e|ed|i|en|og|och|ja) (?=[^\s,])")
_PLAIN_AND = re.compile(r" (?:and|&) ")
_PIECE = re.compile("[,;]")
_GENERATIONS = lexicon.word_set("filho neto sobrinho junior júnior jr jr.")
_PERSON = 0.2  # an everyday word in a name leaves so much of its score


def with_plain_and(groups: list[str]) -> list[str]:
    """ "Ida Noor y Bo Li" becomes "Ida Noor and Bo Li". "Rosa Prieto y Vega" stays one person.

    `groups` are the parts between sure separators. A bare one before the last is a single name.
    """
    return [
        _plain(group) if group is groups[-1] or "," in group or "(" in group else group for group in groups
    ]


def _plain(text: str) -> str:
    if not _CONJUNCTION.search(text) or _PLAIN_AND.search(masked := mask_brackets(text)):
        return text
    for found in reversed(list(_CONJUNCTION.finditer(masked))[-3:]):
        before = bare_words(_PIECE.split(masked[: found.start()])[-1])
        rest = _CONJUNCTION.split(masked[found.end() :], maxsplit=1)[0]
        after = [bare_words(piece) for piece in _PIECE.split(rest, maxsplit=2)]
        commas = masked[: found.start()].rpartition(";")[2].count(",")
        if _parts_people(before, after, commas, found[0].startswith(",")):
            text = f"{text[: found.start()]} and {text[found.end() :]}"
    return text


def _parts_people(before: list[str], after: list[list[str]], commas: int, after_comma: bool) -> bool:
    """`after` holds the words of the pieces that follow, and `commas` counts those that went before."""
    if not before or not after[0] or is_place(" ".join(before + after[0])):
        return False
    if after_comma or all(map(is_initials, before)):  # "Noor, I. y Li, B."
        return _is_whole(after[0]) or (commas > 0 and len(after) > 1)
    if _is_whole(before) and _is_whole(after[0]):
        # It joins the last two: before a further name, "Ana Reis e Melo Prado" is one person.
        return len(after) == 1 or not _is_whole(after[1]) or is_place(" ".join(after[1]))
    # "Noor, Ida y Li, Bo": given names stand in every second place.
    return commas % 2 == 1 and len(after) == 2 and len(before) == 1 and 0 < len(after[1]) < 3


def _is_whole(name: list[str]) -> bool:
    own = [word for word in name if word not in lexicon.PARTICLES and word.lower() not in _GENERATIONS]
    return len(own) > 1 and own[0][0].isupper() and person_score(" ".join(own)) > _PERSON
