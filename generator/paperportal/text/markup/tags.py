"""Turns the HTML and JATS of titles and abstracts into text.

Only tags that mark up prose are touched, and only in text that closes one. A sanitiser would also eat
"the <unk> token" and the rest of "c<d"; here they stay, and the pages show them as text.
"""

from __future__ import annotations

import re

from paperportal.text.markup.emphasis import EMPHASIS, STRONG

_BLOCK = "\n\n"
_TAGS: dict[str, tuple[str, str]] = {
    **dict.fromkeys(["p", "div", "ul", "ol", "list", "sec", "blockquote", "abstract"], (_BLOCK, _BLOCK)),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], (_BLOCK + STRONG[0], STRONG[1] + _BLOCK)),
    **dict.fromkeys(["li", "list-item"], (_BLOCK + "• ", _BLOCK)),
    **dict.fromkeys(["em", "i", "italic"], EMPHASIS),
    **dict.fromkeys(["strong", "b", "bold"], STRONG),
    **dict.fromkeys(["span", "font", "u", "underline", "small", "sc", "scp", "a", "ext-link"], ("", "")),
    **dict.fromkeys(["sub", "sup", "inf", "pre", "inline-formula", "fixed-case", "monospace"], ("", "")),
    **dict.fromkeys(["code", "tt"], ("`", "`")),
    "br": ("\n", "\n"),
}
_NAMES = "|".join(_TAGS)
_ATTRIBUTES = r"""(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+\s*+"""
_TAG = re.compile(rf"<(/?)(jats:|mml:|o:)?([\w-]++){_ATTRIBUTES}/?>")
_HAS_TAGS = re.compile(rf"</(?:(?:jats|mml):[\w-]+|{_NAMES})>|<br ?/?>|\A\s*<p>", re.IGNORECASE)
_HAS_ESCAPED_TAGS = re.compile(r"&(?:amp;)*lt;/(?:jats:)?(?:p|i|em|b|strong|sub|sup)&(?:amp;)*gt;")
_ESCAPED_BRACKET = re.compile(r"&(?:amp;)*+([lg])t;")
_LINK = re.compile(r"""<a\s[^<>]*?href=["'](https?://[^"'<>\s]++)["'][^<>]*+>([^<>]*+)</a>""", re.IGNORECASE)
_SCRIPT = re.compile(r"<(?:jats:)?(sub|inf|sup)>([^<>]{1,20})</(?:jats:)?\1>", re.IGNORECASE)
_HEADING = re.compile(r"<jats:title>([^<>]*+)</jats:title>\s*(?:<jats:p>)?")
# Markdown takes the openings of two ``TeX quotations'' for a code span.
_FALSE_CODE = re.compile(r"""<code>([^<>"”]*?(?:''|"|”)[^<>"]*+)</code>""")
_SCRIPTS = "0123456789+-−=()"
_LOWERED, _RAISED = str.maketrans(_SCRIPTS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"), str.maketrans(_SCRIPTS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")


def strip_tags(text: str) -> str:
    """Text with the marks of `text.emphasis`, blank lines and Markdown links. Entities are left alone."""
    if "<" not in text:
        if "&" not in text or not _HAS_ESCAPED_TAGS.search(text):
            return text
        text = _ESCAPED_BRACKET.sub(lambda match: "<" if match[1] == "l" else ">", text)
    if text.startswith("<p>") and text.endswith("</p>"):
        text = text[3:-4]
        if "<" not in text:
            return text
    elif not _HAS_TAGS.search(text):
        return text
    if "<code>" in text:
        text = _FALSE_CODE.sub(r"``\1``", text)
    text = _HEADING.sub(_heading, _SCRIPT.sub(_script, _LINK.sub(_link, text)))
    return _TAG.sub(_tag, text)


def _tag(match: re.Match[str]) -> str:
    closes, space, name = match.groups()
    marks = _TAGS.get(name.lower())
    if marks is None:
        return "" if space else match[0]
    return marks[bool(closes)]


def _link(match: re.Match[str]) -> str:
    url, label = match[1], match[2].strip()
    return url if label in ("", url) else f"[{label}]({url})"


def _script(match: re.Match[str]) -> str:
    raised, inside = match[1].lower() == "sup", match[2]
    if not inside.strip(_SCRIPTS):
        return inside.translate(_RAISED if raised else _LOWERED)
    if inside in ("st", "nd", "rd", "th", "e", "er", "®", "™", "TM") or not inside.isalnum():
        return inside
    return f"${'^' if raised else '_'}{{\\mathrm{{{inside}}}}}$"


def _heading(match: re.Match[str]) -> str:
    words = match[1].strip().rstrip(":")
    return "" if words.lower() in ("abstract", "summary", "") else f"{_BLOCK}{STRONG[0]}{words}:{STRONG[1]} "
