"""A printed name reduced to what tells people apart."""

from __future__ import annotations

import re
from typing import NamedTuple

from anyascii import anyascii

from paperportal.catalog.names.rarity import SYLLABLE, is_syllabic
from paperportal.model import Name
from paperportal.text.folding import fold
from paperportal.text.lexicon import COMMON_FAMILIES, PARTICLES, SURE_PARTICLES

ASIDE = re.compile(r"\s*[(\"“„][^()\"“”„]*[)\"”“]")  # Kai (Andy) Zhou
_APOSTROPHES = re.compile("['’‘ʼ`´ªº]")
_PIECE = re.compile(r"([-‐‑–]?)((?:[^\W_]|[\u0900-\u0eff])+)")  # Indic vowel signs are not letters to `re`
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u052f]")
_MOST_INITIALS = 3
_MISCASED_SUFFIXES = ("Iii", "Iv")  # by a source that capitalises every word


class Spelling(NamedTuple):
    """A tuple, because a conference has tens of thousands and they are hashed often."""

    key: str  # equal where only case, accents, punctuation or particles differ
    parts: tuple[str, ...]  # folded words without particles, family name last; an initial is one letter
    given: str = ""  # the first given name, with its syllables joined: wankyun for Wan Kyun
    hyphens: tuple[int, ...] = ()  # the parts that a hyphen ties to the one before
    roman: tuple[str, ...] = ()  # the parts in their other form: ö as oe, Петров as petrov, De Luca as deluca
    nickname: str = ""  # a given name in brackets or quotes
    suffix: str = ""
    native: str = ""


def spell(name: Name) -> Spelling:
    """An organisation's name is one part, so that no word of it is taken for a family name."""
    given, family = name.given, name.family
    letters = given + family
    if letters.isalpha() and letters.isascii() and given[1:].islower() and not (name.suffix or name.native):
        given, family = given.lower(), family.lower()
        return Spelling(f"{given} {family}", (given, family), given)
    if name.organisation or not given:
        whole = "".join(_pieces(name.full)[0]) or name.full
        return Spelling(whole, (whole,))
    suffix = fold(name.suffix).strip(".").replace("nr", "r")
    if not suffix and family in _MISCASED_SUFFIXES and " " in given:
        suffix, (given, _, family) = family.lower(), given.rpartition(" ")
    nickname = ""
    if (found := ASIDE.search(given)) and (rest := ASIDE.sub(" ", given).strip()):
        nickname, given = "".join(_pieces(found[0])[0]), rest
    family_words = _family_words(family)
    text = " ".join(_given_words(given, family) + family_words)
    parts, hyphens = _pieces(text)
    if not parts:
        return Spelling(name.full, (name.full,))
    native = name.native.replace(" ", "")
    key = " ".join(parts) + (f"|{nickname}|{suffix}|{native}" if nickname or suffix or native else "")
    roman = _roman(text, parts)
    if not roman and len(family_words) == 1 and " " in family:
        roman = (*parts[:-1], "".join(_pieces(family)[0]))
    return Spelling(key, parts, _first_given(parts, hyphens), hyphens, roman, nickname, suffix, native)


def _first_given(parts: tuple[str, ...], hyphens: tuple[int, ...]) -> str:
    if len(parts) < 3:
        return "".join(parts[:-1])
    two = parts[:2]
    syllables = is_syllabic(parts[-1])
    if min(map(len, two)) > 1 and (1 in hyphens or (syllables and all(map(SYLLABLE.fullmatch, two)))):
        return "".join(two)
    return parts[0]


def _given_words(given: str, family: str) -> list[str]:
    """Parts run-together initials ("JK"), and drops particles that a source left with the given name."""
    found: list[str] = []
    for index, word in enumerate(given.split()):
        if word.isupper() and word.isalpha() and len(word) <= _MOST_INITIALS and not family.isupper():
            found.extend(word)
        elif not (index and word in SURE_PARTICLES):
            found.append(word)
    return found


def _family_words(family: str) -> list[str]:
    *leading, last = family.split() or [""]
    if last.lower() in COMMON_FAMILIES:  # Van and Da are given names before Nguyen and Wang
        return [*leading, last]
    kept = [word for word in leading if word.lower() not in PARTICLES and word not in ("y", "i", "e")]
    return [*kept, last]


def _pieces(text: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    found = _PIECE.findall(fold(_APOSTROPHES.sub("", text)))
    hyphens = tuple(index for index, (hyphen, _) in enumerate(found) if hyphen)
    return tuple(piece for _, piece in found), hyphens


def _roman(text: str, parts: tuple[str, ...]) -> tuple[str, ...]:
    if text.isascii():
        return ()
    latin = anyascii(text) if _GREEK_OR_CYRILLIC.search(text) else text.lower().translate(_UMLAUTS)
    other = _pieces(latin)[0]
    return other if other != parts and len(other) == len(parts) else ()
