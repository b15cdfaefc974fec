"""How much a few words read as a person, an institution or a title.

The scores are rough on their own. They become reliable when a reader adds them up over a whole list.
"""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.text import lexicon
from paperportal.text.folding import fold, words
from paperportal.text.names.parsing import is_caseless, is_initials, is_suffix
from paperportal.text.vocabulary import FUNCTION_WORDS, is_ordinary_word

_NO_VOWEL = re.compile(r"[B-DF-HJ-NP-TV-XZ]{3,}")
_NAME_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0e7f.'’`´\"“”„‐‑-])+")
_BY_LENGTH = (0.0, 0.3, 0.7, 0.7, 0.6, 0.4, 0.25)  # by the count of words that are not initials or particles
_SENTENCE_OPENERS = lexicon.word_set(
    "we our i it he she they this these there please you your if thanks thank click see all here however"
)
KNOWN_NAME = 0.9  # any two capitalised words that we do not know score 0.7
LONGEST_TITLE = 300  # characters; the longest of 32,491 machine-learning titles has 183


@lru_cache(maxsize=1)
def given_names() -> frozenset[str]:
    """Common English given names and nicknames."""
    from nicknames import NickNamer

    lookup = NickNamer().nickname_lookup
    return frozenset(lookup).union(*lookup.values())


@lru_cache(maxsize=1 << 16)
def person_score(text: str) -> float:
    """From 0 to 1, for one name without marks or brackets."""
    tokens = text.replace(",", " ").split()
    if not tokens or len(tokens) > 8 or not all(map(_NAME_WORD.fullmatch, tokens)):
        return 0.0
    if is_caseless(text):
        return 0.8 if len(tokens) < 5 and len(text) <= (5 if text[0] > "\u2e7f" else 30) else 0.1
    if len(tokens) > 1 and fold(tokens[-1]) in lexicon.TEAM_WORDS:
        return 0.45
    lower, upper = text.islower(), text.isupper()
    score, sure, count, initials = 1.0, False, 0, 0
    for index, token in enumerate(tokens):
        word = fold(token).rstrip(".")
        if is_initials(token) and (len(token) == 1 or "." in token or not is_ordinary_word(word)):
            initials += 1
            sure = sure or "." in token or (len(token) == 1 and token != "A")
        elif (_is_particle(token, word) and index < len(tokens) - 1) or is_suffix(token):
            continue
        elif word not in lexicon.HONORIFICS:
            count += 1
            factor, known = _word_factor(token, word, lower, upper)
            score, sure = score * factor, sure or known
    if not count:
        return 0.1
    score *= _BY_LENGTH[min(max(count, min(len(tokens), 2)), len(_BY_LENGTH) - 1)] * (0.7 if lower else 1)
    return min(1.0, score * 1.4) if sure else score


def _is_particle(token: str, word: str) -> bool:
    return token in lexicon.PARTICLES or word in lexicon.SURE_PARTICLES


def _word_factor(token: str, word: str, lower: bool, upper: bool) -> tuple[float, bool]:
    """A factor for the name's score, and whether the word is a known name."""
    parts = word.split("-")
    if word in FUNCTION_WORDS and (len(word) > 2 or token.islower()):
        return (
            0.7 if token.istitle() and word in ("can", "you", "per", "more", "such", "any", "our") else 0.05
        ), False
    if any(len(part) > 2 and is_ordinary_word(part) for part in parts):
        return (0.7 if word in given_names() else 0.33), False
    if word in lexicon.PLACE_WORDS:
        return (0.9 if token.istitle() and word not in lexicon.ORGANISATION_WORDS else 0.3), False
    known = word in given_names() or not word.isascii() or not token.isascii()
    known = known or all(lexicon.PINYIN.fullmatch(part) for part in parts) or word in lexicon.FAMILY
    if token.islower() and not lower:
        return (0.8 if known else 0.45), False
    if not upper and not token.isupper() and sum(map(str.isupper, token)) > len(parts) + 1 + token.count("."):
        return 0.4, False  # "LoRA", "ResNeXt"
    return 1.0, known


def is_acronym_firm(text: str) -> bool:
    """ "Lantern AI" and "NASA JPL", but not "Qi AI" or "KAI ZHOU", who are people."""
    first, _, last = text.partition(" ")
    if len(first) < 3 or not first.isalpha():
        return False
    if last == "AI":
        return fold(first) in lexicon.PLACE_WORDS or not (
            fold(first) in given_names() or lexicon.PINYIN.fullmatch(fold(first))
        )
    return first.isupper() and bool(_NO_VOWEL.fullmatch(last))


def is_affiliation(text: str) -> bool:
    """Whether a line names institutions and little else."""
    found = words(text)
    if lexicon.SURE_PLACE_WORDS.isdisjoint(found) or ":" in text or "?" in text:
        return False
    others = [word for word in found if word not in lexicon.PLACE_WORDS and word not in lexicon.SUBJECT_WORDS]
    ordinary = sum(is_ordinary_word(word) and word not in ("the", "and", "for") for word in others)
    named = sum(word in lexicon.INSTITUTION_WORDS for word in found)
    return ordinary <= named and (named > 0 or len(others) <= 2 + 2 * text.count(","))


@lru_cache(maxsize=1 << 14)
def title_wording_score(text: str) -> float:
    """From 0 to 1, how much the length and words of a line suit a paper's title."""
    if len(text) > LONGEST_TITLE:
        return 0.0
    found = words(text)
    letters = sum(map(len, found))
    if letters < 2 or letters < len(text) * 0.4 or not any(map(str.isalpha, text)):
        return 0.0
    if is_caseless(text):
        return 0.9 if len(text) > 6 else 0.3
    score = (0.3, 0.55, 0.8)[len(found) - 1] if len(found) < 4 else 1.0
    if len(found) > 30:
        score *= 0.5
    if text.endswith((".", "!")) and found[0] in _SENTENCE_OPENERS:
        score *= 0.25
    if text.endswith((":", ",", ";", "{", "}")) and "$" not in text:
        score *= 0.4
    if text.split()[0].islower() and text[0].isalpha():
        score *= 0.6
    if len(found) > 2 and not any(is_ordinary_word(word) or word in FUNCTION_WORDS for word in found):
        score *= 0.7
    return score * 0.15 if is_affiliation(text) else score
