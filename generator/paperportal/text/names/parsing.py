"""One printed name, split into given name, family name and suffix, and put in ordinary case."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from paperportal.model import Name
from paperportal.text import lexicon
from paperportal.text.folding import fold, words
from paperportal.text.names.accents import attach_accents

_ORDINARY = re.compile(r"([A-Z][a-z]+(?:-[A-Za-z][a-z]+)?(?: [A-Z]\.?)*) ([A-Z][a-z]+)")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_DOTLESS_I = re.compile("ı(?=[\u0300-\u036f])")  # what TeX's \'{\i} leaves behind
_BRACKET = re.compile(r"[(（]([^()（）]*)[)）]")
_GLUED_INITIALS = re.compile(r"(?<![^\W\d_])([^\W\d_]\.)(?=[^\W\d_]{2})")  # J.Smith
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?|[^\W\d_]-)*[^\W\d_]\.?")
_LETTERS = re.compile(r"[^\W\d_]+")
_NICKNAME_OPENERS = '("“„‘'
_ROMAN = frozenset({"II", "III", "IV"})
_SUFFIXES = {"jr": "Jr", "sr": "Sr", "jnr": "Jnr", "snr": "Snr", "2nd": "2nd", "3rd": "3rd", "4th": "4th"}
_NOT_ORDINARY = lexicon.ORGANISATION_WORDS | lexicon.HONORIFICS | set(_SUFFIXES)


@lru_cache(maxsize=1 << 16)
def parse_name(text: str) -> Name:
    """Reads "Given Family", "Family, Given", "FAMILY Given" and "Family GG"."""
    ordinary = _ORDINARY.fullmatch(text)
    if ordinary and _NOT_ORDINARY.isdisjoint(text.lower().split()):
        return Name(ordinary[1], ordinary[2])
    text = _tidy(text)
    if is_organisation(text):
        return Name("", text, organisation=True)
    text, native = _take_native(text)
    parts = [part.strip() for part in text.split(",") if part.strip()]
    parts[1:] = [part for part in parts[1:] if not is_degree(part, after_whole_name=len(parts) > 2)]
    suffix = next((part for part in parts[1:] if is_suffix(part)), "")
    if suffix and (len(parts) > 2 or " " in parts[0] or suffix not in ("JR", "SR", "II", "IV")):
        parts.remove(suffix)
    else:
        suffix = ""
    if len(parts) > 1:
        name = name_from_parts(" ".join(parts[1:]), parts[0], suffix)
    else:
        name = _from_words(parts[0].split() if parts else [], suffix)
    return replace(name, native=native) if native else name


def name_from_parts(given: str, family: str, suffix: str = "") -> Name:
    """The name of a source that says where the family name starts."""
    given, family = _tidy(given), _tidy(family)
    if not given or not family:
        name = parse_name(given or family)
        return replace(name, suffix=_spell_suffix(suffix)) if suffix.strip() else name
    given, given_native = _take_native(given)
    family, family_native = _take_native(family)
    first = _without_honorifics(given.replace(",", " ").split())
    last = family.replace(",", " ").split()
    for part in (first, last):
        if len(part) > 1 and not suffix and is_suffix(part[-1]):
            suffix = part.pop()
    while len(first) > 1 and first[-1] in lexicon.PARTICLES and not given.islower():
        last.insert(0, first.pop())  # "Beethoven, Ludwig van"
    name = _cased(first, last, suffix, explicit=True)
    return replace(name, native=family_native + given_native) if family_native or given_native else name


def is_suffix(word: str) -> bool:
    bare = word.rstrip(".")
    return bare.lower() in _SUFFIXES or bare in _ROMAN or bare == "iii"


def is_degree(word: str, after_whole_name: bool = False) -> bool:
    """Whether this is "PhD" or the like. "MD" may be initials, so it counts only after a whole name."""
    bare = word.replace(".", "")
    return bare in lexicon.DEGREES or (after_whole_name and bare in lexicon.DEGREES_OR_INITIALS)


def is_initials(word: str) -> bool:
    """Whether a word is "K", "M.E.", "J.-L." or "JA", rather than a short name in capitals such as "XU"."""
    if not word[:1].isupper():
        return False
    if _DOTTED.fullmatch(word):
        return word[-1] == "." or not is_caseless(word)
    return word.isupper() and _are_initials(word.rstrip(".").lower())


def is_organisation(text: str) -> bool:
    """Whether a byline names a team or an institution rather than a person."""
    found = words(_BRACKET.sub(" ", text))
    if len(found) < 2 or lexicon.ORGANISATION_WORDS.isdisjoint(found):
        return False
    # "Lab, Steven" and "Center, J." are people.
    return not ("," in text and fold(text.partition(",")[0]) in lexicon.ORGANISATION_WORDS)


def is_caseless(text: str) -> bool:
    """Whether text is written in a script without capitals, such as Chinese, Arabic or Thai."""
    return text.lower() == text.upper() and any(map(str.isalpha, text))


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _DOTLESS_I.sub("i", _INVISIBLE.sub("", text)))
        text = attach_accents(text).replace("，", ",").replace("´", "'").replace("‐", "-").replace("‑", "-")
    text = " ".join(text.replace("`", "'").replace("(", " (").replace(")", ") ").split())
    return text.replace(" - ", "-").replace(") ,", "),").strip(" ,;")


def _take_native(text: str) -> tuple[str, str]:
    """Splits the Latin spelling from the same name in another script."""
    if text.isascii():
        return text, ""
    tokens = _BRACKET.sub(r" \1 ", text).split()
    native = [token for token in tokens if _is_other_script(token)]
    if not native or not any(_LETTERS.search(token) for token in tokens if token not in native):
        return text, ""
    text = _BRACKET.sub(lambda found: " " if _is_other_script(found[1]) else f" {found[0]} ", text)
    latin = " ".join(token for token in text.split() if token not in native)
    if whole := _BRACKET.fullmatch(latin):  # "文博 (Wen Bo)"
        latin = whole[1]
    return latin.strip(" /"), " ".join(native)


def _is_other_script(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return bool(letters) and all("\u0370" <= letter < "\u1e00" or letter > "\u2e7f" for letter in letters)


def _without_honorifics(tokens: list[str]) -> list[str]:
    """Drops "Dr." and "Prof.", but not the initials in "DR Smith"."""
    start = 0
    while start < len(tokens) - 1:
        word = tokens[start]
        if word.lower().rstrip(".") not in lexicon.HONORIFICS:
            break
        if len(word) == 2 and not word.istitle():
            break
        start += 1
    return tokens[start:]


def _from_words(tokens: list[str], suffix: str) -> Name:
    tokens = _without_honorifics(_GLUED_INITIALS.sub(r"\1 ", " ".join(tokens)).split())
    if len(tokens) > 2 and is_degree(tokens[-1]):
        tokens.pop()
    if len(tokens) > 2 and not suffix:
        if is_suffix(tokens[-1]):
            suffix = tokens.pop()
        elif tokens[0] in ("Jr.", "Sr."):  # a converter took it for a given name
            suffix = tokens.pop(0)
    nicknames = []
    while len(tokens) > 1 and tokens[-1][0] in _NICKNAME_OPENERS:  # "Kai Zhou (Andy)"
        nicknames.append(tokens.pop())
    if len(tokens) < 2:
        return _cased(nicknames, tokens, suffix, explicit=False)
    given, family, explicit = _split(tokens)
    return _cased(given + nicknames, family, suffix, explicit)


def _split(tokens: list[str]) -> tuple[list[str], list[str], bool]:
    """The given and family words, and whether the spelling itself told them apart."""
    initial = [is_initials(token) for token in tokens]
    if _is_short_family_name(tokens[-1], tokens[0]):
        initial[-1] = False
    if initial[-1] and not initial[0]:  # "Smith JA"
        cut = initial.index(True)
        if all(initial[cut:]):
            return tokens[cut:], tokens[:cut], cut == 1 or tokens[0].lower() in lexicon.PARTICLES
    caps = [token.isupper() and not short for token, short in zip(tokens, initial, strict=True)]
    if any(caps) and any(token[0].isupper() and not token.isupper() for token in tokens):
        if caps[-1]:  # "Kai ZHOU"
            cut = len(tokens) - caps[::-1].index(False)
            cut = min(cut, _family_start(tokens, cut))
            return tokens[:cut], tokens[cut:], True
        cut = caps.index(False)
        if cut and (cut == len(tokens) - 1 or all(initial[cut + 1 :]) or tokens[0].lower() in lexicon.FAMILY):
            return tokens[cut:], tokens[:cut], True  # "ZHOU Kai"
    if all(map(is_caseless, tokens)) and len(tokens) == 2 and tokens[0] > "\u2e7f":
        return [], [" ".join(tokens)], False  # East Asian order; shown as printed
    cut = _family_start(tokens, len(tokens) - 1)
    return tokens[:cut], tokens[cut:], False


def _is_short_family_name(word: str, first: str) -> bool:
    """ "Haorui MA" is one family name; "Smith MA" and "Wang MA" are two initials."""
    first = fold(first).replace("-", "")
    return (
        word.lower().removesuffix(".") in lexicon.FAMILY  # a byline may end in a full stop
        and first not in lexicon.FAMILY
        and lexicon.PINYIN.fullmatch(first) is not None
    )


def _family_start(tokens: list[str], last: int) -> int:
    """Where the family name starts: at its first particle, else at the word `last`."""
    mixed = not "".join(tokens).islower()
    if mixed and all(token in lexicon.PARTICLES for token in tokens[:last]):
        return 0  # "van der Berg"
    for index in range(1, last):
        word = tokens[index]
        if word.lower() in lexicon.SURE_PARTICLES or (mixed and word in lexicon.PARTICLES):
            return index
        if mixed and word in ("y", "i", "e") and index > 1:  # "Ortega y Gasset"
            return index - 1
    return last


def _cased(given: list[str], family: list[str], suffix: str, explicit: bool) -> Name:
    """Builds the name. Mixed case is kept as written; all capitals or all lower case is recased."""
    lower = "".join(given + family).islower()
    upper = "".join(given + family).isupper()
    first = [_given_word(word, lower, upper, index) for index, word in enumerate(given)]
    last = []
    for index, word in enumerate(family):
        if index < len(family) - 1 and word.lower() in lexicon.PARTICLES:
            last.append(word.lower() if word.isupper() else word)
        elif not given and len(family) == 1:
            last.append(_capitalised(word) if lower or (upper and len(word) > 5) else word)
        elif word.isupper() and not _DOTTED.fullmatch(word):
            last.append(_capitalised(word))
        else:
            last.append(_capitalised(word) if word.islower() and (lower or len(family) == 1) else word)
    if last and last[-1].endswith(".") and len(last[-1]) > 2 and last[-1].count(".") == 1:
        last[-1] = last[-1][:-1]  # the byline's full stop
    return Name(" ".join(first), " ".join(last), _spell_suffix(suffix), explicit=explicit)


def _given_word(word: str, lower: bool, upper: bool, index: int) -> str:
    if word.islower() and (lower or index == 0):
        return word.upper() if _are_initials(word) else _capitalised(word)
    if word.isupper() and not is_initials(word):
        # Beside a family name in ordinary case, a few capitals are initials: "Seelen, HAM".
        return _capitalised(word) if upper or len(word) > 3 else word
    return word


def _are_initials(word: str) -> bool:
    """Whether a short lower-case word is initials ("rt", "hsm") and not a name ("bo", "kai")."""
    if not word.isalpha() or len(word) > 4 or word in lexicon.SHORT_NAMES:
        return False
    bare = fold(word)
    if not bare.isascii():
        return len(word) <= (2 if "а" <= word[0] <= "я" else 1)  # Russian gives a patronymic's too
    return len(word) < 3 or set(bare).isdisjoint("aeiouy") or bool(lexicon.UNPRONOUNCEABLE.fullmatch(bare))


def _capitalised(word: str) -> str:
    def one(found: re.Match[str]) -> str:
        # Python lower-cases the Turkish İ to an i with a second dot.
        part = found[0][0].upper() + found[0][1:].replace("İ", "i").lower()
        if word[found.start() - 1 : found.start()] in ("'", "’") and found.start() > 2:
            return part if word[:4].lower() in ("dell", "dall") else part.lower()  # Jun'ichi, but O'Neil
        return f"Mc{part[2:].capitalize()}" if part.startswith("Mc") and len(part) > 3 else part

    return _LETTERS.sub(one, word)


def _spell_suffix(suffix: str) -> str:
    suffix = suffix.strip(" ,")
    bare = suffix.rstrip(".")
    if bare.upper() in _ROMAN:
        return bare.upper()
    return _SUFFIXES.get(bare.lower(), bare) + suffix[len(bare) :]
