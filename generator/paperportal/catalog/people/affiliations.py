"""Affiliations reduced to the words that tell one place from another."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

_JOINING = word_set("of the and for at in de di del der des du la le et fur und e y")
_GENERIC = _JOINING | word_set(
    "university universite universitat universidad universidade universita universiteit univ institute "
    "institut instituto istituto inst college school department departement dipartimento departamento dept "
    "dep faculty division graduate center centre laboratory laboratoire laboratories lab labs group research "
    "science sciences sci technology technol tech engineering eng computer comput inc ltd co corp corporation"
)
_SEPARATOR = re.compile(r"[,;/()]| [-&] ")


@lru_cache(maxsize=1 << 14)
def affiliation_words(affiliation: str) -> frozenset[str]:
    """Its distinctive words, and the acronyms by which its parts may be known: MIT, CMU."""
    found: set[str] = set()
    for part in _SEPARATOR.split(affiliation):
        named = [word for word in words(part) if word not in _JOINING]
        found.update(word for word in named if word not in _GENERIC and len(word) > 1)
        if len(named) > 2:
            found.add("".join(word[0] for word in named))
    return frozenset(found)


@lru_cache(maxsize=1 << 14)
def institution_keys(institution: str) -> frozenset[str]:
    """One key for each institution that a line of a paper's list names."""
    parts = ([word for word in words(part) if word not in _GENERIC] for part in _SEPARATOR.split(institution))
    return frozenset(" ".join(part) for part in parts if part)
