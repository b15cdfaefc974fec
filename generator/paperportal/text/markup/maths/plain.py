"""A formula as one line of Unicode, for tags, feeds and other places that cannot hold markup."""

from __future__ import annotations

import re
import unicodedata

from paperportal.text.markup.maths.mathml import RELATIONS, SCRIPTS, TOKENS, Node

_RAISED = dict(zip("0123456789+−-=()ni⊤∘*∗⋆′″†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱᵀ°***′″†", strict=True))
_LOWERED = dict(zip("0123456789+−-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_COMBINING = {"˜": "\u0303", "ˆ": "\u0302", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7", "ˇ": "\u030c"}
# Search engines and many fonts do not know these as letters.
_MATHEMATICAL_LETTER = re.compile("[\U0001d400-\U0001d7ffℬℰℱℋℐℒℳℛ]")
_ONE_TERM = re.compile(r"√?(?:[^\W_]|\.)+|.|\([^()]*\)")


def readable(tree: Node) -> str:
    """`O(n²)` for `\\mathcal{O}(n^2)`."""
    text = _MATHEMATICAL_LETTER.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _line(tree))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _line(node: Node) -> str:
    if node.tag in TOKENS:
        if node.text in RELATIONS and not node.attributes:
            return f" {node.text} "
        return node.text
    parts = [_line(child) for child in node.children]
    if node.tag in SCRIPTS:
        return _scripted(node, parts)
    match node.tag:
        case "mspace":
            return " "
        case "mrow" if any(value.startswith("border-top") for _, value in node.attributes):
            return "".join(letter + "\u0304" for letter in parts[0])
        case "mphantom":
            return ""
        case "mfrac" if ("linethickness", "0") in node.attributes:
            return " choose ".join(parts)
        case "mfrac":
            return "/".join(map(_term, parts))
        case "msqrt":
            return "√" + _term("".join(parts))
        case "mroot":
            return f"{_term(parts[0])}^(1/{parts[1]})"
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
    return "".join(parts)


def _scripted(node: Node, parts: list[str]) -> str:
    base, first, last = parts[0], parts[1].strip(), parts[-1].strip()
    if node.tag == "mover" and last in _COMBINING:
        return base + _COMBINING[last]
    if node.tag not in ("msup", "mover"):
        base += _script(first, _LOWERED, "_")
    if node.tag not in ("msub", "munder"):
        base += _script(last, _RAISED, "^")
    return base


def _script(text: str, small: dict[str, str], sign: str) -> str:
    if all(letter in small for letter in text):
        return "".join(small[letter] for letter in text)
    return sign + _term(text)


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
