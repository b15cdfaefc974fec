"""One escape for listing text that holds in Markdown, in HTML and in a double-quoted attribute.

Character references are the only escape that HTML and every Markdown dialect agree on.
"""

from __future__ import annotations

import re
from urllib.parse import quote

_ALWAYS = r"""&<>"\\`*\[\]{}|~^$#\x00-\x1f\x7f\x85\u2028\u2029"""
# One leading character class lets the engine skip ordinary text at full speed; the look-behinds then pick
# out the cases where a character that is usually harmless would mean something.
_SPECIAL = re.compile(
    rf"""[{_ALWAYS}_=+:(/](?:
        (?<=[{_ALWAYS}])
      | (?<=_)(?:(?<![A-Za-z0-9]_)|(?![A-Za-z0-9]))    # emphasis, unless inside a word
      | (?<==)(?==|/=) | (?<=\+)(?=\+|/-)              # ==mark==, ++keys++, and smart symbols
      | (?<=:)(?=[\w+-]+:)                             # :emoji:
      | (?<=\()(?=(?:c|r|tm)\))                        # smart symbols again
      | (?<=\d/)(?=\d(?!\d)) | (?<=c/)(?=o(?![a-z]))
    )""",
    re.VERBOSE,
)
_REFERENCES = {
    **dict.fromkeys(map(chr, (*range(32), 0x7F)), ""),
    **dict.fromkeys("\t\n\v\f\r\x85\u2028\u2029", " "),
    **{"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"},
}
_BLOCK_START = re.compile(r"[-+=:!?/\s]|\d+[.)](?!\S)")
_EDGE = frozenset("-+=:!?/0123456789")
_URL_SAFE = "/:?#@!&+,;=%-._~'"


def escape_inline(text: str) -> str:
    """For text that stands after something else on its line."""
    return _SPECIAL.sub(_reference, text)


def escape_edges(line: str) -> str:
    """Keeps escaped text from opening a list or other block, and from joining what follows it."""
    if not line:
        return line
    if (line[0] in _EDGE or line[0].isspace()) and (start := _BLOCK_START.match(line)):
        at = start.end()
        line = f"{line[: at - 1]}&#{ord(line[at - 1])};{line[at:]}"
    if line[-1] in "! ":  # an image if a link follows; a line break
        return f"{line[:-1]}&#{ord(line[-1])};"
    return line


def escape_url(url: str) -> str:
    """An address as the target of a Markdown link or the value of an attribute."""
    return quote(url, safe=_URL_SAFE, errors="replace").replace("&", "&amp;")


def _reference(match: re.Match[str]) -> str:
    return _REFERENCES.get(match[0], f"&#{ord(match[0])};")
