"""Takes out the "… (see more)" with which a page folds a long abstract or a long list of authors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import text_role
from paperportal.text.folding import fold
from paperportal.text.vocabulary import FUNCTION_WORDS, is_ordinary_word

_DOTS = r"(?:…|\.\.\.)"
_MORE = r"\((?:voir\splus|lire\splus|(?:see|read|show)\smore)\)"
_MORE_NAMES = r"\((?:voir\s\d{1,5}\sde\splus|(?:see|show)\s\d{1,5}\smore)\)"
_LESS = r"\((?:voir\smoins|(?:see|read|show)\sless)\)"
_FOLD = re.compile(rf"(?i){_DOTS}\s{{0,3}}{_MORE}|{_MORE}")
_NAMES_FOLD = re.compile(rf"(?i)(?:{_DOTS}\s{{0,3}})?{_MORE_NAMES}")
_FOLD_BACK = re.compile(rf"(?i) ?(?:{_DOTS} ?)?{_LESS}")
_ANY = re.compile(r"(?i)\((?:voir|lire|see|read|show)\b")
_OPENS = re.compile(rf"(?i){_DOTS}$|(?:{_DOTS}\s{{0,3}})?(?:{_MORE}|{_MORE_NAMES}|{_LESS})")
_BROKEN = re.compile(rf"(?i){_DOTS} ?\((?:voir|see|read|show)$")  # by hard wrapping


def without_markers(lines: list[Line]) -> list[Line]:
    """The lines as the page shows them unfolded. They may be blank, and their spaces still count."""
    lines = [line for line in lines if not _NAMES_FOLD.fullmatch(f"({line.text.strip()[:40]})")]
    if not any(_ANY.search(line.text) for line in lines):
        return lines
    kept: list[Line] = []
    for line in _gathered(lines):
        if not _ANY.search(line.text):
            kept.append(line)
            continue
        line.text, count = _FOLD.subn("", _FOLD_BACK.sub("", line.text))
        line.folded = count > 0
        kept += _unfolded_names(line)
    return kept


def _gathered(lines: list[Line]) -> list[Line]:
    """Undoes the line breaks that copying may have put before, inside and after a marker."""
    gathered: list[Line] = []
    last = -1  # the last line that is not blank
    for line in lines:
        if line.text.strip() and last >= 0 and (joined := _joined(gathered[last].text, line.text)):
            gathered[last].text = joined
            del gathered[last + 1 :]
            continue
        gathered.append(line)
        last = len(gathered) - 1 if line.text.strip() else last
    return gathered


def _joined(before: str, after: str) -> str:
    """The two lines as one, if only a marker parted them."""
    if len(before) > 20_000:  # no abstract is so long, and copying it again and again is quadratic
        return ""
    if _OPENS.match(after.strip()):
        return before + after.lstrip()
    end = before.rstrip()[-40:]
    if _BROKEN.search(end):
        return f"{before.rstrip()} {after.lstrip()}"
    if not end.endswith(")"):
        return ""
    if any(found.end() == len(end) for found in _NAMES_FOLD.finditer(end)):
        name = _NAMES_FOLD.split(before)[0].strip()
        return before if name == after.strip() else ""
    if any(found.end() == len(end) for found in _FOLD.finditer(end)) and _is_rest(after.strip()):
        head = _FOLD.sub("", before.rstrip())
        return before.rstrip() + " " * _lost_space(head, after) + after
    return ""


def _is_rest(text: str) -> bool:
    """Whether a line is what the marker hid. If that was not copied, the line is a date or the next title."""
    role = text_role(text)
    if role in ("date", "venue", "heading") or (role == "links" and not text.endswith(".")):
        return False
    return role == "prose" or text.endswith((".", "…")) or text.split()[0].islower() or text[0] in ",.;:)"


def _lost_space(head: str, tail: str) -> bool:
    """Whether the marker stood between two words, whose space went with the end of the line."""
    if not head[-1:].strip() or not tail[0].isalpha():
        return False
    left, right = fold(re.split(r"\W", head[-40:])[-1]), fold(re.split(r"\W", tail[:40])[0])
    return head[-1] in ",.;:)?" or (_is_word(left) and _is_word(right) and not _is_word(left + right))


def _is_word(word: str) -> bool:
    return word in FUNCTION_WORDS or is_ordinary_word(word)


def _unfolded_names(line: Line) -> Iterator[Line]:
    """A page may print the name at the fold on both sides of it."""
    parts = _NAMES_FOLD.split(line.text)
    names = list(dict.fromkeys(filter(None, (part.strip(" ,\xa0") for part in parts))))
    if len(parts) == 1:
        yield line
    elif "," in line.text:
        yield replace(line, text=", ".join(names))
    else:
        yield from (replace(line, text=name, gap=line.gap and not place) for place, name in enumerate(names))
