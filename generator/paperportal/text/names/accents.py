"""Accents that stand beside their letters, as typewriters and text copied from a PDF leave them."""

from __future__ import annotations

import re
import unicodedata

# Each spacing accent's combining form, and the letters that bear it: the usual ones, then the others.
_ACCENTS = {
    "´": ("\u0301", "aeiouy", "cnsz"), "¨": ("\u0308", "aou", "eiy"), "ˇ": ("\u030c", "csz", "r", "en"),
    "˜": ("\u0303", "n", "ao"), "ˆ": ("\u0302", "aeiou"), "¸": ("\u0327", "c", "st"),
    "˘": ("\u0306", "g", "a"), "˚": ("\u030a", "a", "u"), "˝": ("\u030b", "ou"),
}  # fmt: skip
_LOOSE = re.compile(f"([A-Za-z]?)([{''.join(_ACCENTS)}])([A-Za-zı]?)")


def attach_accents(text: str) -> str:
    """ "Vratic´" and "M¨uller" are mended. In "D´Amico" the accent stands for an apostrophe, and stays."""
    return _LOOSE.sub(_attached, text)


def _attached(found: re.Match[str]) -> str:
    before, accent, after = found[1], found[2], found[3].replace("ı", "i")
    mark, *bearers = _ACCENTS[accent]
    if accent == "´" and before and after.isupper():
        return found[0]
    for letters in bearers:
        if before and before.lower() in letters:
            return unicodedata.normalize("NFC", before + mark + found[3])
        if after and after.lower() in letters:
            return unicodedata.normalize("NFC", before + after + mark)
    return found[0]
