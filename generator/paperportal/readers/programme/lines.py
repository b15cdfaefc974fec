"""Parts a cell that has an event's label, title, speakers, chair and description on lines of their own."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.readers.programme.events import is_event_title, is_lecture
from paperportal.readers.values import text_of
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME, is_affiliation

_ANY_NAME = 0.6  # two capitalised words score 0.7
_LONGEST_TITLE = 160  # letters; a longer line describes the event
_FEWEST_WORDS = 4  # of a title
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BEFORE_PLACE = re.compile(r",| [–—-] ")
_CHAIR = re.compile(
    r"\(?(?:(?:session )?(?:(?:co-)?chair|moderator)s?(?: ?:|$)|(?:chaired|moderated) by\b:?"
    r"|(?:pr[ée]sidente?|pr[ée]sidence) de s(?:[ée]ance|ession) ?:?) ?(.*)",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"^(?:\w+ )?(?:speaker|presenter|author|panell?ist)s? ?: ?", re.IGNORECASE)


def parted_cell(cell: str, fields: Mapping[str, object]) -> dict[str, object]:
    """The fields that it gives, beside the row's other `fields`. "Chair: Ida Noor" alone gives no title."""
    title: list[str] = []
    rest: list[str] = []
    found = {name: text_of(fields.get(name)) for name in ("authors", "chairs", "type")}
    lines = [line.strip() for line in cell.splitlines() if line.strip()]
    is_untitled = len(lines) == 1 and not found["authors"] and is_lecture(found["type"])
    if is_listing := is_untitled and looks_like_names(_REMARK.sub("", lines[0])) >= KNOWN_NAME:
        lines.insert(0, found["type"])
    label, _, opening = lines[0].rpartition(": ") if lines[1:] else ("", "", "")
    if opening and not found["authors"] and is_lecture(label or text_of(fields.get("type"))):
        first, second = map(_name_likeness, (opening, lines[1]))
        if first >= _ANY_NAME > second:  # the speaker comes before the title
            found["authors"], lines = opening, list(filter(None, [label, *lines[1:]]))
    for line in lines:
        is_bare = len(title) == 1 and _is_bare(title[0])
        names = _SPEAKER.sub("", line, 1)
        likeness = _name_likeness(names)
        if chairs := _chairs_in(line, found["authors"]):
            found["chairs"] = chairs
        elif title and (not names or (is_listing and likeness >= _ANY_NAME)):  # "Panelists:", and one a line
            found["authors"], is_listing = "; ".join(filter(None, (found["authors"], names))), True
        # Straight under a label, two capitalised words may as well be its title.
        elif title and not found["authors"] and likeness >= (KNOWN_NAME if is_bare else _ANY_NAME):
            found |= {"authors": names, "type": line.partition(":")[0] * is_lecture(line)}
        elif not title or (is_bare and len(line) <= _LONGEST_TITLE):
            title = [line] if line.startswith(tuple(title)) else [*title, line]
        else:
            rest.append(line)
    return {
        **{name: value for name, value in found.items() if value and not fields.get(name)},
        "title": ": ".join(part.rstrip(":") for part in title),
        "abstract": "\n\n".join(filter(None, [*rest, text_of(fields.get("abstract"))])),
    }


def _name_likeness(line: str) -> float:
    """Of names, or of a name and a place."""
    names = _REMARK.sub("", line).strip()
    return max(map(looks_like_names, (names, _BEFORE_PLACE.split(names)[0]))) if " " in names else 0


def is_names(line: str) -> bool:
    """Surely so, and not the end of a title in two capitalised words."""
    return _name_likeness(line) >= KNOWN_NAME and not _CHAIR.fullmatch(line)


def is_like_a_title(line: str) -> bool:
    """And not like a label, a byline or a description."""
    names = _REMARK.sub("", line.rpartition(":")[2])
    if looks_like_names(names) >= _ANY_NAME or is_affiliation(names) or _CHAIR.fullmatch(line):
        return False
    is_long = len(_REMARK.sub("", line).split()) >= _FEWEST_WORDS
    return is_long and len(line) <= _LONGEST_TITLE and not _is_bare(line)


def _is_bare(line: str) -> bool:
    """A label, which a title may follow."""
    return ":" not in line.rstrip(":") and is_event_title(line)


def _chairs_in(line: str, speakers: str) -> str:
    """The names may stand in the speakers' column. "CHAIR: Counting Wrong Captions" is a paper."""
    if not (label := _CHAIR.fullmatch(line)):
        return ""
    names = (label[1].removesuffix(")") if line.startswith("(") else label[1]) or speakers
    return names if looks_like_names(names) >= _ANY_NAME else ""
