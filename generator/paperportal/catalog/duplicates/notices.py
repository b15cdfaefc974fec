"""Recognises errata, replies and other notices, which often repeat their paper's title and authors."""

from __future__ import annotations

import re

from paperportal.text.folding import fold

_BY_AUTHORS = r"(?:(?:the )?authors?\W?s?\W? |publisher |in |an? )?"
# How the title of each kind may begin, and how it may end.
_NOTICE_TYPES = {
    "correction": (
        r"(?:errat(?:um|a)|corrigend(?:um|a)|addendum)\b|corrections?(?: to\b| for\b|\s*:)",
        r"erratum|errata|corrigendum|correction|addendum|vol\.? \d+, pg.*|[^()]+\(\w* ?\d{4}\) \d+.*\)\)",
    ),
    "retraction": (
        r"(?:retraction(?: note| notice)?|notice of retraction|expression of concern)(?: to\b| of\b|\s*:)",
        r"retraction",
    ),
    "reply": (r"(?:reply|response|rejoinder)(?: to\b|\s*:)", r"reply|response|rejoinder"),
    "comment": (
        r"(?:comments?|commentary|discussion|remarks?|note|letter)(?: on\b| of\b| regarding\b|\s*:)|re\s*:",
        r"comments?|commentary|discussion",
    ),
    "supplement": (
        r"(?:supplement(?:ary|al)? (?:materials?|information)|supplement|appendix)(?: to\b| for\b|\s*:)"
        # How publishers title the files that they deposit under DOIs of their own.
        r"|(?:additional|supplementary|supplemental|supporting) (?:file|figure|table|data)s? (?:s?\d+ )?"
        r"(?:of|from|for)\b|data from:",
        r"supplement(?:ary|al) materials?|appendix",
    ),
}
_NOTICE = re.compile(
    "|".join(
        rf"(?P<{notice_type}>^{_BY_AUTHORS}(?:{start})|(?:\s-|--|[–—:.?(])\s*{_BY_AUTHORS}(?:{end})\W*$)"
        for notice_type, (start, end) in _NOTICE_TYPES.items()
    )
)
# An index's "[Comment]" only classes a record, and "[Erratum appears in …]" marks the paper itself.
_BRACKETED = re.compile(r"\[(erratum|corrigendum|correction|reply)\]")
_LONGEST = 600


def notice_type_of(title: str) -> str:
    """The type of notice, such as "correction" or "reply"; empty for a paper."""
    found = _NOTICE.search(_BRACKETED.sub(r"(\1)", fold(title[:_LONGEST]).strip()))
    return (found.lastgroup or "") if found else ""
