"""Parts a cell that has an event's label, title, speakers, chair and description on lines of their own."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.programme.events import is_event_title
from paperportal.readers.values import text_of
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME

_ANY_NAME = 0.6  # two capitalised words score 0.7
_LONGEST_TITLE = 160  # letters; a longer line describes the event
_CHAIR = re.compile(
    r"\(?(?:(?:session )?(?:(?:co-)?chair|moderator)s?(?: ?:|$)|(?:chaired|moderated) by\b:?"
    r"|(?:pr[ée]sidente?|pr[ée]sidence) de s(?:[ée]ance|ession) ?:?) ?(.*)",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"(?:speaker|presenter|author|panell?ist)s? ?: ?", re.IGNORECASE)


def parted_cell(cell: str, fields: Mapping[str, object]) -> dict[str, object]:
    """The fields that it gives, beside the row's other `fields`. "Chair: Ida Noor" alone gives no title."""
    title: list[str] = []
    rest: list[str] = []
    found = {name: text_of(fields.get(name)) for name in ("authors", "chairs")}
    lines = [line.strip() for line in cell.splitlines() if line.strip()]
    for line in lines:
        is_bare = len(title) == 1 and _is_bare(title[0])
        names = _SPEAKER.sub("", line, 1)
        likeness = max(map(looks_like_names, (names, names.partition(",")[0])))  # or a name and a place
        if chairs := _chairs_in(line, found["authors"]):
            found["chairs"] = chairs
        # Straight under a label, two capitalised words may as well be its title.
        elif title and not found["authors"] and likeness >= (KNOWN_NAME if is_bare else _ANY_NAME):
            found["authors"] = names
        elif not title or (is_bare and len(line) <= _LONGEST_TITLE):
            title.append(line)
        else:
            rest.append(line)
    return {
        **{name: value for name, value in found.items() if value and not fields.get(name)},
        "title": ": ".join(part.rstrip(":") for part in title),
        "abstract": "\n\n".join(filter(None, [*rest, text_of(fields.get("abstract"))])),
    }


def _is_bare(line: str) -> bool:
    """A label or a speaker's name, which a title may follow."""
    return ":" not in line.rstrip(":") and (is_event_title(line) or looks_like_names(line) >= KNOWN_NAME)


def _chairs_in(line: str, speakers: str) -> str:
    """The names may stand in the speakers' column. "CHAIR: Counting Wrong Captions" is a paper."""
    if not (label := _CHAIR.fullmatch(line)):
        return ""
    names = (label[1].removesuffix(")") if line.startswith("(") else label[1]) or speakers
    return names if looks_like_names(names) >= _ANY_NAME else ""
