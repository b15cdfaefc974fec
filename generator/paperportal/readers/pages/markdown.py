"""Turns the source of a web page into HTML: Markdown as Jekyll takes it, with its comments and templates.

Line breaks are kept throughout, so that messages still name the right line.
"""

from __future__ import annotations

import re

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*+\n(?:(?:[\w-]++:|[ \t#-]).*+\n|\n){0,60}?---[ \t]*+$", re.M)
_OWN_TITLE = re.compile(r"^title: *[\"']?(.*?)[\"']? *$", re.MULTILINE)
# Only on a line of its own: inside an abstract the same characters are text.
_TEMPLATE = re.compile(r"^[ \t]*+(?:\{%[^\n%]*+%\}|\{:[^\n{}]*+\})[ \t]*+$", re.MULTILINE)
_ATTRIBUTES = re.compile(r"(?<=[)*\]])\{[:.][^\n{}]{1,200}+\}| \{#[\w-]++\}$", re.MULTILINE)
_IN_ADDRESS = re.compile(r"(?<=\]\()((?:https?:|\.{0,2}/|\{\{|\w++/)[^()\n\"]{1,300}+)(?=\))")
_STRUCK = re.compile(r"~~[^~\n]{1,2000}+~~|<(del|s|strike)>[^<\n]{0,2000}+</\1>")
_INLINE_MARK = re.compile(r"\]\(|\]\[|\*\*|__|(?<![\w*])[*_][^\W_][^*_]*+[*_]|</\w+>|<br|^\|")
_MARKED_SHARE = 0.04  # of the lines; plain text has the odd asterisk too
_LONGEST_ENTRY = 700  # characters; the marks in a longer line are an abstract's own
_MATHS = re.compile(r"\$[^$\n]{1,200}+\$")
_TABLE_ROW = re.compile(r"^\|(.*\|.*)\| *$", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ |:]*+-[ |:-]*\|[ |:-]*+$", re.MULTILINE)
# Each makes CommonMark read what other dialects allow, or keeps what it would drop.
_DIALECT = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^[ \t]{4,}+(?![-*+] )|^ {0,3}\t", ""),  # an indented line is no code
        (r"^[ \t]{4,}+", "  "),
        (r"^(#{2,6})(?=[^\s#])", r"\1 "),
        (r"^( {0,3})(\d{1,6})([.)])[ \t]", r"\1- \2\\\3 "),  # an item's number may be its id
        (r"\\\\ *+$", "<br>"),
        (r"\*\*(?=[^\s*])([^*\n]{1,500}+)\*\*", r"<b>\1</b>"),  # also round a closing space or full stop
    )
]


def without_templates(text: str) -> tuple[str, str]:
    """The text without front matter and lines of Liquid, and the title that the front matter gives."""
    title = ""
    if front := _FRONT_MATTER.match(text):
        title = own[1] if (own := _OWN_TITLE.search(front[0])) else ""
        text = _breaks(front[0]) + text[front.end() :]
    return _ATTRIBUTES.sub("", _TEMPLATE.sub("", text)), title


def without_removed(text: str) -> str:
    """Drops what is commented out or struck through, which is how papers are taken off such a page."""
    kept, position = [], 0
    while (start := text.find("<!--", position)) >= 0 and (end := text.find("-->", start)) >= 0:
        kept += [text[position:start], _breaks(text[start:end])]
        position = end + len("-->")
    return _STRUCK.sub("", "".join(kept) + text[position:])


def is_marked_up(text: str) -> bool:
    """Whether the entries themselves are set with Markdown's marks or with tags."""
    lines = [line for line in text.split("\n") if line.strip()]
    entries = [line for line in lines if len(line) < _LONGEST_ENTRY or "](" in line]
    marked = sum(
        _INLINE_MARK.search(line[:_LONGEST_ENTRY]) is not None for line in entries if not _is_prose(line)
    )
    return marked > len(lines) * _MARKED_SHARE


def _is_prose(line: str) -> bool:
    return sum(word.isalpha() and word.islower() for word in line.split()) > 30


def markdown_html(text: str) -> str:
    """HTML whose blocks say which line they come from."""
    import cmarkgfm
    from cmarkgfm.cmark import Options

    text = _MATHS.sub(lambda maths: re.sub(r"[\\*_]", lambda sign: f"&#{ord(sign[0])};", maths[0]), text)
    text = _IN_ADDRESS.sub(lambda address: address[0].strip().replace(" ", "%20"), text)
    if not _TABLE_RULE.search(text):  # without one, CommonMark sees no table
        text = _TABLE_ROW.sub(lambda row: "- " + row[1].replace("|", "<br>"), text)
    for pattern, replacement in _DIALECT:
        text = pattern.sub(replacement, text)
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_SOURCEPOS
    safe = text.encode("utf-8", "replace").decode().replace("\x00", "")
    return str(cmarkgfm.markdown_to_html_with_extensions(safe, options=options, extensions=["table"]))


def _breaks(text: str) -> str:
    return "\n" * text.count("\n")
