"""How two titles differ: in spelling, by added words, by changed words, or by a number."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, LCSseq

from paperportal.catalog.duplicates.numbering import NUMBERS, number_conflict
from paperportal.text.folding import fold

SMALL_WORDS = frozenset(
    "a an and are as at by de des du en et for from in into is its la le les of on or the through to "
    "toward towards under using via with".split()
)
ELLIPSES = ("…", "...")
# Words from the rest of a reference that a citation parser may leave in its title.
_REFERENCE_WORDS = frozenset(
    "al appear available conf conference editor editors eds etal http int international intl journal nd "
    "page pages pp proc proceedings rd report st symposium tech technical th univ url vol www".split()
)
_NEGATIONS = frozenset({"no", "non", "not", "without", "anti"})
_OPPOSING_PREFIXES = ("a", "ab", "anti", "de", "dis", "il", "im", "in", "ir", "multi", "non", "semi", "un")
_OPPOSING_STARTS = ({"hypo", "hype"}, {"micr", "macr"}, {"mini", "maxi"})

# Chinese and Japanese have no spaces, and one changed character is a changed word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+|\d+|\+\+")
_ASCII_WORD = re.compile(r"[a-z]+|[0-9]+|\+\+")  # the same, at twice the speed
_NOTE = re.compile(
    r"(?<=\S)[\s.]*\[(?!part\b).*"  # an index's remarks: "[Review] [88 refs]", "[Erratum appears in …]"
    r"|\.\.\. .*\d{4}.*;.*"  # the article that a letter is about
    r"|\((?:\w+ )?(?:abstract|paper|version|talk|poster|demo|tutorial|panel|keynote)(?: session| only)?\)"
    r"|\s[-–—] book review\W*$"
)
_CLOSING_NOTE = re.compile(r"[\s.]*(?:\[|$)")
_TEX_STYLE = re.compile(r"\\(?:math|text)(?:cal|bb|bf|rm|sf|tt|it|scr|frak|sc)?|\\(?:bf|rm|it|emph|sqrt)\b")
_GREEK = re.compile("[α-ω]")
_BREAK = re.compile(r"[:;?!.,(]|\s[-–—]|[-–—]\s|--|—")

# Per cent. A word this similar to part of the other title occurs there, mistyped or without its spaces.
_FUZZY_MATCH = 86
# Titles with less of their letters in common than this are about different things.
_RELATED = 0.6
_NEARLY_ALL = 0.75  # the share from which titles are checked for opposite meanings
_LONGEST = 600  # characters compared; more is an abstract in the wrong field


class Similarity(IntEnum):
    UNLIKE = 0
    REWORDED = 1  # each has words that the other lacks
    WORDS_ADDED = 2  # one has more words in its midst, or another order
    CONTAINED = 3  # one has a subtitle or heading more, or the other is cut short
    RESPELLED = 4
    SAME = 5


@dataclass(frozen=True, slots=True)
class TitleMatch:
    similarity: Similarity
    share: float  # of the letters of both titles' content words, those that both have
    common: int = 0  # how many content words both have
    conflict: str = ""  # why the difference, however small, makes two papers


def title_words(title: str) -> list[str]:
    """The folded words and numbers of a title, without TeX styling and cataloguers' notes."""
    text = _plain(title)
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


def compare_titles(left: str, right: str, context: Collection[str] = ()) -> TitleMatch:
    """`context` holds author and venue words to ignore, as parsed references leave them in titles."""
    one, other = title_words(left), title_words(right)
    one_key, other_key = "".join(one), "".join(other)
    if one_key == other_key:
        return TitleMatch(Similarity.SAME, 1.0, len(_content_words(one)))
    shorter = min(len(one_key), len(other_key))
    if LCSseq.similarity(one_key, other_key) < shorter / 2:
        return TitleMatch(Similarity.UNLIKE, 0.0)
    one_kept, one_own = _shared_and_own(one, other, other_key, context)
    other_kept, other_own = _shared_and_own(other, one, one_key, context)
    kept, own = len("".join(one_kept + other_kept)), len("".join(one_own + other_own))
    share = kept / (kept + own) if kept else 0.0
    common = max(len(one_kept), len(other_kept))
    if (one_own and other_own) or not kept:
        similarity = Similarity.REWORDED if share >= _RELATED else Similarity.UNLIKE
    elif one_own or other_own:
        longer, brief = (left, right) if one_own else (right, left)
        apart = _is_subtitle_or_cut(one_own or other_own, longer, brief)
        similarity = Similarity.CONTAINED if apart else Similarity.WORDS_ADDED
    else:
        in_order = fuzz.ratio("".join(one_kept), "".join(other_kept)) >= _FUZZY_MATCH
        similarity = Similarity.RESPELLED if in_order else Similarity.WORDS_ADDED
    related = similarity > Similarity.UNLIKE or "part" in one or "part" in other
    conflict = number_conflict(one, other) if related else ""
    if share >= _NEARLY_ALL and (_opposed(one, other) or _opposed(other, one)):
        conflict = "the titles say opposite things"
    return TitleMatch(similarity, share, common, conflict)


def _plain(title: str) -> str:
    text = fold(title[:_LONGEST])
    if "[" in text or "(" in text or "..." in text:
        text = _NOTE.sub(_without_note, text)
    if "\\" in text:
        text = _TEX_STYLE.sub("", text).replace("\\ell", "l")
    if not text.isascii():
        text = _GREEK.sub(lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), text)
    return text


def _without_note(found: re.Match[str]) -> str:
    """A bracket in mid-title, as in "the [CLS] token", belongs to the title."""
    _, bracket, rest = found[0].partition("]")
    return found[0] if bracket and not _CLOSING_NOTE.match(rest.lstrip("]")) else ""


def _content_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in SMALL_WORDS]


def _shared_and_own(
    words: list[str], others: list[str], others_key: str, context: Collection[str]
) -> tuple[list[str], list[str]]:
    """The content words that the other title has too, and those that only this title has."""
    kept, own = [], []
    for word in _content_words(words):
        if word in others or _occurs_in(word, others, others_key):
            kept.append(word)
        elif not _negligible(word, context):
            own.append(word)
    return kept, own


def _negligible(word: str, context: Collection[str]) -> bool:
    """Whether a word may be ignored. Single letters and small numbers are left to `number_conflict`."""
    if word in NUMBERS or (len(word) == 1 and word < "\u3040"):
        return True
    return bool(context) and (word in context or word in _REFERENCE_WORDS or word.isdigit())


def _occurs_in(word: str, others: list[str], others_key: str) -> bool:
    if len(word) < 4:
        # Short words turn up inside long ones by chance, so they count only as half of a compound.
        return len(word) > 1 and any(other.startswith(word) or other.endswith(word) for other in others)
    typos = 0 if len(word) < 5 else 1 if len(word) < 9 else 2
    if word in others_key or any(OSA.distance(word, other) <= typos for other in others):
        return True
    return len(word) <= len(others_key) and fuzz.partial_ratio(word, others_key) >= _FUZZY_MATCH


def _opposed(words: list[str], others: list[str]) -> bool:
    """Whether a few letters turn the sense round, as in "convex" and "nonconvex"."""
    others_key = "".join(others)
    if sorted(words) == sorted(others):  # "text to speech" and "speech to text"
        return any(first == second[::-1] for first in _around_to(words) for second in _around_to(others))
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in others:
            continue
        if word in _NEGATIONS and following in others and word + following not in others_key:
            return True
        for other in others:
            if word.endswith(other) and word[: -len(other)] in _OPPOSING_PREFIXES and len(other) > 4:
                if word not in others_key:
                    return True
            elif {word[:4], other[:4]} in _OPPOSING_STARTS and other not in words:
                return True
    return False


def _around_to(words: list[str]) -> list[tuple[str, str]]:
    triples = zip(words, words[1:], words[2:], strict=False)
    return [(before, after) for before, word, after in triples if word == "to" and before != after]


def _is_subtitle_or_cut(own: list[str], title: str, shorter: str) -> bool:
    """Whether the title's `own` words are a subtitle, a heading, or what the shorter title lost to a cut."""
    if shorter.endswith(ELLIPSES):
        return True
    clauses = [_content_words(_WORD.findall(clause)) for clause in _BREAK.split(_plain(title))]
    shared = "".join(word for clause in clauses if set(own).isdisjoint(clause) for word in clause)
    return len(shared) >= 0.85 * len("".join(_content_words(title_words(shorter))))
