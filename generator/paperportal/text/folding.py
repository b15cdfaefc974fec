"""Forms of a string in which spellings that a reader would call the same are equal."""

from __future__ import annotations

import re
import unicodedata

# Letters that Unicode does not decompose into a base letter and a mark.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ŧ": "t"}
)
_MARKS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_AS_WORDS = bytes.maketrans(_NOT_ALPHANUMERIC, b" " * len(_NOT_ALPHANUMERIC)).lower()


def fold(text: str) -> str:
    """Lower case without accents. Scripts other than Latin stay what they are."""
    if text.isascii():
        return text.lower()
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)


def words(text: str) -> list[str]:
    """The folded runs of letters and digits."""
    if text.isascii():  # most are, and this is quicker than the pattern
        return text.encode().translate(_AS_WORDS).decode().split()
    return _WORD.findall(fold(text))


def text_key(text: str) -> str:
    """A title or name without case, accents, spaces and punctuation."""
    key = text.encode().translate(None, _NOT_ALPHANUMERIC).lower().decode() if text.isascii() else ""
    return key or "".join(words(text)) or text


def one_line(text: str) -> str:
    """Text that cannot start a new field in a format made of lines."""
    return text if text.isprintable() else " ".join(text.split())


def natural_order(text: str) -> list[str]:
    """A sort key by which "Oral 2" comes before "Oral 10", and "B9" before "B10"."""
    return [part.zfill(9) if part.isdigit() else part for part in re.findall(r"\d+|[^\W\d_]+", fold(text))]
