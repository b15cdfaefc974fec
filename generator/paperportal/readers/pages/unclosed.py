"""Closes the elements that a page left open, where a browser would and the parser would not."""

from __future__ import annotations

import re

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)"
    r"|<(/?)(div|nav|aside|header|footer|section|article|main|dialog)(?=[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_REACH = 50  # open elements


def with_divs_closed(text: str) -> str:
    """The parser skips a "</nav>" while a div is open in it, and the whole page would vanish in the menu."""
    opened: list[str] = []

    def mended(found: re.Match[str]) -> str:
        tag = (found[3] or "").lower()
        if tag and not found[2]:
            opened.append(tag)
        elif tag in opened[-_REACH:]:
            missing = 0
            while (inner := opened.pop()) != tag:
                missing += inner == "div"
            return "</div>" * missing + found[0]
        return found[0]

    return _TAG.sub(mended, text)
