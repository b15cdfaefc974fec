"""Maths that is only styled words, as `\\textbf{Foo}`: authors' way to get bold or code into an abstract."""

from __future__ import annotations

import re
from typing import NamedTuple


class StyledRun(NamedTuple):
    """Words in one style, or the TeX of a formula among them."""

    text: str
    tags: tuple[str, ...]  # HTML elements, outermost first
    maths: bool = False


class _Style(NamedTuple):
    tags: tuple[str, ...]
    text_mode: bool


_TEXT_STYLES = {
    "text": "", "textrm": "", "textnormal": "", "textup": "", "textsf": "", "textsc": "", "mbox": "",
    "textbf": "b", "textit": "i", "textsl": "i", "emph": "i", "texttt": "samp",
}  # fmt: skip
_MATHS_STYLES = {"mathrm": "", "mathsf": "", "mathbf": "b", "mathit": "i", "mathtt": "samp", "underline": "u"}
_SWITCHES = {
    **dict.fromkeys(("rm", "sf", "sc", "tiny", "scriptsize", "footnotesize", "small", "large"), ""),
    **{"bf": "b", "it": "i", "em": "i", "tt": "samp"},
}
_SIGNS = {
    **{f"\\{sign}": sign for sign in "%&#_${} "},
    **{"\\,": "\u202f", "\\;": " ", "~": "\xa0", "\\-": "", "\\/": "", "\\!": "", "\\times": "×"},
    **{"\\ldots": "…", "\\dots": "…", "\\textemdash": "—", "\\textendash": "–", "---": "—", "--": "–"},
    **{"``": "“", "''": "”"},
}
_TOKEN = re.compile(r"\\([A-Za-z]+)\s*(\{?)|\\.|\$([^$]+)\$|---?|``|''|[^\\{}$~`'-]+|.", re.DOTALL)
_STYLED = re.compile(rf"\\(?:{'|'.join([*_TEXT_STYLES, *_MATHS_STYLES, *_SWITCHES])})(?![A-Za-z])")
_WORDLIKE = re.compile(r"[^\W_]{2}|\d")
_WORD_CHARACTERS = re.compile(r"(?:[^\W_]|[ .,:%+-])+")
_JOINERS = re.compile(r"[\d .,:%-]+")


def word_runs(tex: str) -> list[StyledRun] | None:
    """The runs of an expression that has nothing mathematical outside its text; else None."""
    if not _STYLED.search(tex):
        return None
    runs: list[StyledRun] = []
    groups = [_Style((), text_mode=False)]
    worded = False
    for token in _TOKEN.finditer(tex):
        text, (command, brace, inner), group = token[0], token.groups(), groups[-1]
        if command in _SWITCHES:
            groups[-1] = _styled(group, _SWITCHES[command], text_mode=False)
            groups += groups[-1:] * len(brace)
        elif brace and command in _TEXT_STYLES:
            groups.append(_styled(group, _TEXT_STYLES[command], text_mode=True))
        elif brace and command in _MATHS_STYLES:
            groups.append(_styled(group, _MATHS_STYLES[command], text_mode=False))
        elif text == "{":
            groups.append(group)
        elif text == "}" and len(groups) > 1:
            groups.pop()
        elif inner and group.text_mode:
            runs.append(StyledRun(inner, group.tags, maths=True))
        elif text == "\\_" and len(groups) == 1:  # a subscript, escaped for some Markdown
            return None
        elif text.rstrip() in _SIGNS or text in _SIGNS:
            _add(runs, _SIGNS.get(text) or _SIGNS.get(text.rstrip(), ""), group.tags)
        elif command and not brace and group.text_mode:
            runs.append(StyledRun(text, group.tags, maths=True))
        elif _is_words(text, group, styled=len(groups) > 1 or bool(group.tags)):
            worded = worded or group.text_mode or "u" in group.tags or bool(_WORDLIKE.search(text))
            _add(runs, text, group.tags)
        else:
            return None
    # A lone \mathbf{x} is a variable, and belongs in the maths font.
    return runs if worded and len(groups) == 1 else None


def _is_words(text: str, group: _Style, styled: bool) -> bool:
    if group.text_mode:
        return text[0] not in "\\$}"
    return (_WORD_CHARACTERS if styled else _JOINERS).fullmatch(text) is not None


def _styled(group: _Style, tag: str, text_mode: bool) -> _Style:
    tags = (*group.tags, tag) if tag and tag not in group.tags else group.tags
    return _Style(tags, group.text_mode or text_mode)


def _add(runs: list[StyledRun], text: str, tags: tuple[str, ...]) -> None:
    if runs and runs[-1].tags == tags and not runs[-1].maths:
        text = runs.pop().text + text
    runs.append(StyledRun(text, tags))
