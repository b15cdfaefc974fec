"""Headers that are phrases or questions, as forms have them: "What is the title of your paper?"

Only words that add no meaning are dropped, so "E-mail of the authors" and "Comments on the abstract" stay
unknown, and unread.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

from paperportal.readers.columns.synonyms import AMBIGUOUS_HEADERS, CO_AUTHORS, DECIDING, GENERAL, key_of
from paperportal.text.folding import words

_INSTRUCTION = re.compile(
    r"[(\[?]|(?<=\w)\W++(?:please|max|maximum|up to|at most|in (?:the )?order|comma|separated|one per|if any"
    r"|if applicable|optional|required|exactly|as (?:it|they|you)|e\.g|\d++ words"
    r"|(?:for|to be (?:printed|published|shown) [io]n) the (?:web ?site|programm?e?|booklet|proceedings)\W*+$"
    r")\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"^Q?\d{1,2}[.):] ")
_FILLERS = frozenset(
    {"please", "enter", "provide", "give", "paste", "list", "select", "choose", "what", "which", "who"}
    | {"is", "are", "was", "has", "been", "the", "a", "an", "of", "for", "to", "your", "this", "its"}
    | {"s", "all", "full", "complete", "here", "proposed", "de", "du", "des", "la", "le", "les", "l", "votre"}
    | {"liste", "vers", "der", "ihres", "del", "su"}
)  # fmt: skip
_WORDS_FOR_A_PAPER = frozenset(
    {"paper", "submission", "article", "manuscript", "contribution", "talk", "presentation", "work", "poster"}
    | {"abstract", "communication", "papier", "beitrags", "trabajo", "articulo"}
)
# The fields that a question can mean. A form's date, place or type is as often that of who fills it in.
_ASKED_FIELDS = frozenset(
    {"id", "title", "authors", "abstract", "keywords", "topic", "track", "session", "affiliations", "doi"}
    | {"arxiv", "page", "pdf", "code", "video", "slides", "poster", *DECIDING}
)
_PEOPLE = frozenset({"presenter", "presenters", "speaker", "speakers"})
_MOST_WORDS = 4  # words, without the fillers


@functools.lru_cache(maxsize=4096)
def name_of(header: str) -> str:
    """The synonym that a header is or comes to; else its `key_of`."""
    key = key_of(header)
    if key in GENERAL:
        return key
    alternatives = [key_of(part) for part in header.split("/")]
    if all(one in GENERAL and GENERAL[one][0] == GENERAL[alternatives[0]][0] for one in alternatives):
        return alternatives[0]
    if " " not in header:
        return key
    asked = words(_INSTRUCTION.split(_NUMBER.sub("", header), maxsplit=1)[0])
    meaningful = [word for word in asked if word not in _FILLERS]
    if len(meaningful) > _MOST_WORDS:
        return key
    bare = [word for word in meaningful if word not in _WORDS_FOR_A_PAPER]
    unnamed = [word for word in bare if word not in ("name", "names", "nom", "noms")]
    names = ("".join(order) for kept in (meaningful, bare, unnamed) for order in (kept, kept[::-1]))
    return next(filter(_is_known, names), key)


def names_speakers(headers: Sequence[str]) -> bool:
    return any(name_of(header) in _PEOPLE for header in headers)


def _is_known(name: str) -> bool:
    if name in CO_AUTHORS or name in _PEOPLE:
        return True
    return name in GENERAL and GENERAL[name][0] in _ASKED_FIELDS and name not in AMBIGUOUS_HEADERS
