"""One institution's name: what its spellings share, what its words say of it, and how it is shortened."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

_SMALL_WORDS = word_set("the of at in and for de di du des del der la le d l et fur und y")
_LEGAL_FORMS = word_set("inc ltd limited llc gmbh ag co corp corporation company")
_SPELLINGS = {
    "university": "univ uni universite universitat universitaet universidad universidade universita"
    " universiteit universitet",
    "institute": "inst institut instituto istituto institutes",
    "technical": "technische",
    "laboratory": "lab labs laboratories laboratoire",
    "center": "centre centro zentrum",
    "department": "dept departement departamento dipartimento",
    "faculty": "faculte fakultat facultad",
    "science": "sciences",
    "technology": "technologies",
    "saint": "st",
}
_STANDARD = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# Only these are mended, since one letter tells Shanxi from Shaanxi. "technological" is three edits away.
_OFTEN_MISTYPED = ("university", "institute", "technology", "laboratory", "artificial", "intelligence")
_MOST_TYPING_SLIPS = 2
_SHORTEST_PLURAL = 5  # "Posts"; shorter words that end in s are mostly acronyms

_DEPARTMENTS = word_set("department faculty division chair program programme")
_UNITS = _DEPARTMENTS | word_set("school college institute center laboratory group team graduate unit")
_BODIES = word_set("university academy politecnico hochschule")
_DIVISIONS = word_set("ai research laboratory group team technology")  # "Google Research", "Meta AI"
_NO_NAME = _DIVISIONS | _LEGAL_FORMS
_NO_INSTITUTION = word_set("none na nan null unknown unaffiliated independent independentresearcher self")
_CAPITALS = re.compile(r"[A-Z][A-Z*&.-]{2,7}")
_COUNTRY_LANGUAGES = ("en", "fr", "de", "es")
_OTHER_COUNTRY_NAMES = "usa us uk uae prc prchina peoplesrepublicchina korea republickorea hongkong england"


@lru_cache(maxsize=1 << 16)
def terms(name: str) -> tuple[str, ...]:
    """The telling words in their standard forms. Their order counts: there is a Washington University."""
    found = [word for word in words(name) if word not in _SMALL_WORDS]
    while len(found) > 1 and found[-1] in _LEGAL_FORMS:
        found.pop()
    spelt = " ".join(found if is_acronym(name) else map(_standard, found))
    return tuple(spelt.replace("artificial intelligence", "ai").split())


def key_of(name: str) -> str:
    """Equal for "Shanghai Jiao Tong University" and "The Shanghai Jiaotong Univ."."""
    return "".join(terms(name))


@lru_cache(maxsize=1 << 16)
def _standard(word: str) -> str:
    if word in _STANDARD or len(word) < _SHORTEST_PLURAL:
        return _STANDARD.get(word, word)
    mended = process.extractOne(word, _OFTEN_MISTYPED, scorer=OSA.distance, score_cutoff=_MOST_TYPING_SLIPS)
    return mended[0] if mended else word.removesuffix("s")


def is_body(name: str) -> bool:
    """Whether its words alone make it an institution, and not a part of one."""
    return not is_department(name) and not _BODIES.isdisjoint(terms(name))


def is_unit(name: str) -> bool:
    """Whether it may be an institution or a part of one, as "Institute of Automation" may."""
    found = terms(name)
    is_town = len(words(name)) == 2 and found[:1] == ("college",)  # College Park, College Station
    return not (_UNITS.isdisjoint(found) or is_town)


def is_department(name: str) -> bool:
    found = terms(name)
    return bool(found) and (
        not _DEPARTMENTS.isdisjoint((found[0], found[-1]))
        or (found[0] in ("school", "college", "graduate") and is_unit(name) and _BODIES.isdisjoint(found))
    )


def is_acronym(name: str) -> bool:
    return bool(_CAPITALS.fullmatch(name))


def is_nothing(name: str) -> bool:
    key = key_of(name)
    return len(key) < 2 or key in _NO_INSTITUTION or key.isdigit() or _NO_NAME.issuperset(terms(name))


def is_address(name: str) -> bool:
    """A country, or a street or town with its number."""
    return key_of(name) in _countries() or (bool(re.search(r"\b\d+\b", name)) and not is_unit(name))


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    names = (name for code in _COUNTRY_LANGUAGES for name in Locale(code).territories.values())
    return frozenset(map(key_of, names)) | word_set(_OTHER_COUNTRY_NAMES)


def namesake(name: str) -> str:
    """The key of what a university is called after, "oxford" or "harvard"; empty for any other name."""
    found = terms(name)
    rest = [word for word in found if word != "university"]
    return "".join(rest) if 0 < len(rest) < len(found) and len(rest) <= 2 else ""


def parents(name: str) -> Iterator[str]:
    """The keys of the names that this may be a division of, the longest first."""
    found = list(terms(name))
    while len(found) > 1 and found.pop() in _DIVISIONS and not is_body(name):
        yield "".join(found)


def short_forms(name: str) -> dict[str, int]:
    """The keys that may stand for a name, each with its count of initials: "ucla", "ucberkeley", "udem"."""
    found = terms(name)
    kept = {word.lower() for word in re.findall(r"\b[A-Z]{2,4}\b", name)} if not name.isupper() else set()
    forms: dict[str, int] = {}
    for spelt in (found, words(name.removeprefix("The "))):
        initials = [word if word in kept or word == "de" else word[0] for word in spelt]
        for count in range(2, len(spelt) + 1):
            forms["".join((*initials[:count], *spelt[count:]))] = count if count == len(spelt) else len(name)
    if found[-2:] == ("institute", "technology"):
        forms["".join((*found[:-2], "tech"))] = len(name)
    forms.pop(key_of(name), None)
    return forms
