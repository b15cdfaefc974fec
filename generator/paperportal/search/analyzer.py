"""Text to index terms. `assets/search/analyzer.js` does the same to queries, and a test holds them equal.

Only plurals are stemmed. Terms that are still words can be completed, corrected and shown to the reader;
`languages.py` gathers them into families by their stems.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence

from paperportal.text.folding import fold

# Left out of the counts of abstracts. Search has the longer lists of `languages.py`.
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be by for from in is it its of on or our that the this to via we which with",
    )
)

_GREEK_NAMES = re.findall(
    r"\w+",
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega",
)
_LONE_GREEK = re.compile("(?<![α-ω])[α-ω](?![α-ω])")
_TEX_STYLE = re.compile(r"\\(?:(?:math|text)[a-z]*|boldsymbol|bm|rm|bf|operatorname|var(?=[eprst]))")
_APOSTROPHE = re.compile("[‘’ʼʻ]")
_DASH = re.compile("[\u2010-\u2013\u2212]")
# Abstracts spell out an acronym as "**O**ptimal **T**ransport".
_UNSEEN = re.compile("[{}*\u00ad\u200b-\u200d]")
_POSSESSIVE = re.compile(r"'s(?![^\W_])")

# Thai, kana, Han and Hangul: scripts in which spaces do not mark off the words.
_UNSPACED = "\u0e01-\u0e30\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
_WORD = rf"[^\W_{_UNSPACED}]+"
_COMPOUND = re.compile(rf"([{_UNSPACED}]+)|({_WORD}(?:[-'^_.]{_WORD})*)(\+\+|#)?")
_HYPHENATED = re.compile("[A-Za-z0-9]+(?:-[A-Za-z0-9]+)+")
_JOINER = re.compile("[-'^_.]")
_LONGEST_TERM = 40


def _term(word: str) -> str:
    """Without an English plural ending. It need only be the same for both numbers, not be right."""
    word = word[:_LONGEST_TERM]
    if word[-1] != "s" or len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


def analyse(text: str) -> tuple[list[str], list[str]]:
    """The terms of the words in order, and the terms that join several of them.

    "Pre-training" gives "pre" and "training", joined as "pretraining". A run of Chinese gives each
    character, joined in pairs.
    """
    words: list[str] = []
    joined: list[str] = []
    for token in text.split():
        own, joining = analyse_token(token)
        words += own
        joined += joining
    return words, joined


def analyse_token(token: str) -> tuple[list[str], list[str]]:
    """The same for a text without spaces."""
    bare = token.strip('.,;:()"!?')
    if bare.isascii():
        if bare.isalnum():
            return [_term(bare.lower())], []
        if _HYPHENATED.fullmatch(bare):  # most of what is not one plain word
            parts = bare.lower().split("-")
            return list(map(_term, parts)), [_term("".join(parts))]
    words: list[str] = []
    joined: list[str] = []
    for unspaced, compound, sign in _COMPOUND.findall(_normalise(bare)):
        if unspaced:
            words += unspaced
            joined += (unspaced[at : at + 2] for at in range(len(unspaced) - 1))
            continue
        parts = _JOINER.split(compound)
        words += map(_term, parts)
        if sign or len(parts) > 1:
            joined.append(_term("".join(parts) + sign))
    return words, joined


def signature(words: Sequence[str]) -> str:
    """One term for a whole title, name or identifier, so that typing all of it finds just that.

    It starts with the longest word so that it lies in a shard which the query needs anyway.
    """
    if len(words) == 1:
        return f"{words[0]} "
    checksum = zlib.crc32(" ".join(words).encode()) & 0xFFFFFF
    return f"{max(words, key=len, default='')} {checksum:x}"


def _normalise(token: str) -> str:
    text = fold(token).lower()
    if not text.isascii():
        text = _DASH.sub("-", _APOSTROPHE.sub("'", text))
        # So that "μP", "$\mu$P" and "mu P" are alike.
        text = _LONE_GREEK.sub(lambda letter: f" {_GREEK_NAMES[ord(letter[0]) - ord('α')]} ", text)
    if "\\" in text:
        text = _TEX_STYLE.sub(" ", text)
    text = _UNSEEN.sub("", text)
    return _POSSESSIVE.sub("", text) if "'" in text else text
