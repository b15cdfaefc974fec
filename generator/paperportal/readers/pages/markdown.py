"""What the source of a web page holds besides Markdown: comments, templates and inline HTML.

Line breaks are kept throughout, so that messages still name the right line.
"""

from __future__ import annotations

import re

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*+\n(?:(?:[\w-]++:|[ #-] ).*+\n|\n){1,60}?---[ \t]*+$", re.M)
_OWN_TITLE = re.compile(r"^title: *[\"']?(.*?)[\"']? *$", re.MULTILINE)
# Only on a line of its own: inside an abstract the same characters are text.
_TEMPLATE = re.compile(r"^[ \t]*+(?:\{%[^\n%]*+%\}|\{:[^\n{}]*+\})[ \t]*+$", re.MULTILINE)
_ATTRIBUTES = re.compile(r"(?<=[)*])\{:[^\n{}]{1,200}+\}")
_STRUCK = re.compile(r"~~[^~\n]{1,2000}+~~|<(del|s|strike)>[^<\n]{0,2000}+</\1>")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]{1,100}+)\]: ++(\S++) *+$", re.MULTILINE)
_REFERENCE = re.compile(r"\[([^\[\]\n]{1,400}+)\]\[([^\[\]\n]{1,100}+)\]")
_ANCHOR = re.compile(r"<a [^<>\n]{0,300}?href=[\"']([^\"'\s<>]*+)[\"'][^<>\n]*+>([^<>\n]{0,400}+)</a>")
_EMPHASIS = re.compile(r"<(b|strong|i|em)(?: [^<>\n]*+)?>( *+)([^<>\n]{1,2000}?)( ?)</\1>")
_HEADING = re.compile(r"^[ \t]*+<h([1-6])(?: [^<>\n]*+)?>(.{0,400})</h\1>", re.MULTILINE)
_RAISED = re.compile(r"<sup>([\d,*† ]{1,12})</sup>")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LAYOUT = re.compile(
    r"</?(?:div|span|font|center|small|u|p|ul|ol|img|hr|details|summary)(?: [\w-]+=[^<>\n]*+| ?/)?>|</li>"
)


def without_templates(text: str) -> tuple[str, str]:
    """The text without front matter and lines of Liquid, and the title that the front matter gives."""
    title = ""
    if front := _FRONT_MATTER.match(text):
        title = own[1] if (own := _OWN_TITLE.search(front[0])) else ""
        text = _breaks(front[0]) + text[front.end() :]
    return _ATTRIBUTES.sub("", _TEMPLATE.sub("", text)), title


def as_markdown(text: str) -> str:
    """Drops what is commented out or struck through, which is how papers are taken off such a page."""
    text = _STRUCK.sub("", _without_comments(text))
    if "]:" in text and (addresses := dict(_DEFINITION.findall(text))):
        text = _REFERENCE.sub(
            lambda found: f"[{found[1]}]({addresses[found[2]]})" if found[2] in addresses else found[0],
            _DEFINITION.sub("", text),
        )
    if "</" not in text:
        return text
    text = re.sub(r"</p>(?=<p\b)", " ", text)
    text = _RAISED.sub(lambda found: found[1].translate(_SUPERSCRIPTS), _LAYOUT.sub("", text))
    for _ in range(2):  # a link may hold bold words, or stand in them
        text = _ANCHOR.sub(r"[\2](\1)", _EMPHASIS.sub(_emphasis, text))
    return _HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}", text).replace("<li>", "- ")


def _emphasis(found: re.Match[str]) -> str:
    mark = "**" if found[1] in ("b", "strong") else "*"
    return f"{found[2]}{mark}{found[3]}{mark}{found[4]}"


def _without_comments(text: str) -> str:
    kept, position = [], 0
    while (start := text.find("<!--", position)) >= 0 and (end := text.find("-->", start)) >= 0:
        kept += [text[position:start], _breaks(text[start:end])]
        position = end + len("-->")
    return "".join(kept) + text[position:]


def _breaks(text: str) -> str:
    return "\n" * text.count("\n")
