"""Authors grouped by affiliation, as HotCRP prints them: "Ida Noor, Kai Zhou (Fern Lab); Bo Li (MIT)"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from paperportal.text import lexicon
from paperportal.text.folding import fold
from paperportal.text.names.authors import bare_words, bracket_spans, is_place
from paperportal.text.names.parsing import is_initials
from paperportal.text.names.scores import given_names

_BETWEEN_NAMES = re.compile(r",? (?:and|et|und) |, ")
_NO_PLACE = "(unaffiliated)"


def by_affiliation(groups: Sequence[str]) -> list[str]:
    """Each name with its group's bracket; empty unless every group is whole names and then one bracket."""
    teams = []
    for group in groups:
        start, end = (bracket_spans(group) or [(0, 0)])[-1]
        names = _BETWEEN_NAMES.split(group[:start].strip())
        if end < len(group) or not all(map(_is_whole_name, names)):
            return []
        teams.append((names, group[start:]))
    if len(teams) == 1 and not is_place(teams[0][1]):  # the bracket may be a venue, a year or a role
        return []
    # Pairs alone may be inverted names, as in "Prieto Vega, Ana Lucia (Fern Lab)".
    pairs = [
        names for names, _ in teams if len(names) == 2 and fold(names[0].split()[0]) not in given_names()
    ]
    if len(pairs) == len(teams) > 1:
        return []
    return [name if place == _NO_PLACE else f"{name} {place}" for names, place in teams for name in names]


def _is_whole_name(text: str) -> bool:
    found = bare_words(text)
    if len(found) < 2 or text.endswith(")") or "&" in text or is_place(text):
        return False
    return found[0] not in lexicon.PARTICLES and not is_initials(found[-1])
