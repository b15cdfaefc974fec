"""The line, which text, Markdown and HTML are all reduced to."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

# "text" is what is left: a title, a byline, both in one, or something that only its place explains.
Role = Literal[
    "text", "prose", "links", "date", "slot", "room", "number", "decision", "award", "venue", "place",
    "heading", "furniture", "field",
]  # fmt: skip
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(slots=True)
class Line:
    """A line of text, a block of a web page or a cell of a table, with what its layout says about it."""

    number: int
    text: str
    markdown: str = ""  # the text with its marks, where it had any: an abstract keeps them
    gap: bool = False  # a blank line stands before it
    item: bool = False  # it opens an item of a list
    id: str = ""  # the item's number, unless that only counts the items
    time: str = ""  # the time of day that it began with
    heading: int = 0  # its level, from 1
    depth: int = 0  # how deep the smallest element lies that holds both this line and the one before
    opens: tuple[str, ...] = ()  # the tags that open just before it; "newline" for a bare line break
    path: tuple[str, ...] = ()  # the innermost blocks that hold it, each as "tag.class#place"
    printed: str = ""  # the text before a number or a label was taken off
    runs: tuple[tuple[int, str], ...] = ()  # where in `printed` the markup changes, and to what: "a b.title"
    links: tuple[tuple[str, str], ...] = ()  # label and address
    label: str = ""  # the field that the page says this is
    folded: bool = False  # a "see more" stood in it
    full: bool = False  # it ends at the margin of a hard-wrapped text, so the next line may be its rest
    row: int = 0  # the same for the cells of one row of a table; 0 outside tables
    column: int = 0
    role: Role | None = None  # what the labeller took it for, where that is not plain from its words


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    text = " ".join(INVISIBLE.sub("", text).split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)
