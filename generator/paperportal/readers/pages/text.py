"""Reads text that was pasted from a page, with or without Markdown's marks."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.pages.lines import Line, read_prefixes
from paperportal.readers.pages.markdown import as_markdown, without_templates
from paperportal.readers.pages.markers import without_markers
from paperportal.readers.pages.roles import LINK_WORDS
from paperportal.readers.pages.shapes import read_lines
from paperportal.readers.pages.wrapping import unwrappings
from paperportal.settings import ListingSettings

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[A-Za-z]{2,8});")
_HEADING = re.compile(r"(#{2,6}|#(?= )) *")
_RULE = re.compile(r"[-=_*~+|: ]{3,}")
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,400})\]\(([^\s()]{0,2000})\)")
_EMPHASIS = re.compile(r"(?<![^\s(\[\"“])(\*\*\*|\*\*|__|\*|_)(?=[^\s*_,])(.{1,600}?)(?<=\S)\1(?![\w*])")
_TAB_IN_SENTENCE = re.compile(r"^[^\t]{301}|^[^\t]{40,}+(?<=[a-z, ])\t ?[a-z]+ [a-z]")
_BREAK = re.compile(r"(?i)<br ?/?>|(?<!\S)\\$|\\\\$")


def read_text(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    text, title = without_templates(text)
    lines, widths = _lines(as_markdown(text))
    ways = [read_prefixes([_without_marks(line) for line in way]) for way in unwrappings(lines, widths)]
    return read_lines(ways, file, settings, report, title)


def tidy(text: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    text = " ".join(_INVISIBLE.sub("", text).split())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _lines(text: str) -> tuple[list[Line], list[int]]:
    lines: list[Line] = []
    widths: list[int] = []
    gap = True
    printed = [Line(number, raw) for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1)]
    for whole in without_markers(printed):
        number, raw = whole.number, unicodedata.normalize("NFC", whole.text.rstrip())
        if not tidy(raw) or _RULE.fullmatch(raw):
            if lines and not gap and raw.strip()[:3] in ("===", "---") and not lines[-1].row:
                underlined = lines[-1].gap and abs(len(raw.strip()) - len(lines[-1].text)) < 4
                lines[-1].heading = (1 if "=" in raw else 2) if underlined else 0
            gap = gap or "|" not in raw
            continue
        cells = _cells(raw)
        for column, cell in enumerate(cells):
            for part in _BREAK.split(cell) if len(cell) < 600 else [cell]:
                if part := tidy(_ENTITY.sub(_entity, part) if len(part) < 600 else part):
                    line = Line(number, part, gap=gap, row=number if len(cells) > 1 else 0, column=column)
                    line.folded = whole.folded and len(cells) == 1
                    if heading := _HEADING.match(part):
                        line.heading, line.text = len(heading[1]), part[heading.end() :]
                    lines.append(line)
                    widths.append(len(raw))
                    gap = False
    return lines, widths


def _entity(found: re.Match[str]) -> str:
    """An entity's semicolon would part authors. Those that would make a tag wait for the shared cleaning."""
    decoded = html.unescape(re.sub(r"^&(?:amp;)+(?=.)", "&", found[0]))
    return found[0] if decoded in "<>" else decoded


def _cells(raw: str) -> list[str]:
    """The cells of a row copied from a table, or of one in Markdown. A tab after a bullet is only a space."""
    text = raw.strip(" ")
    if text.startswith("|") and text.count("|") > 2:
        return text.strip("|").split("|")
    cells = text.split("\t")
    filled = [cell for cell in cells if cell.strip()]
    if (
        len(filled) < 2
        or _TAB_IN_SENTENCE.search(text)
        or (len(filled) == 2 and re.fullmatch(r"\W|\d+[.)]|\[\d+\]|\w+:", filled[0].strip()))
    ):
        return [text]
    return cells


def _without_marks(line: Line) -> Line:
    if "](" not in line.text and "*" not in line.text and "_" not in line.text:
        return line
    links: list[tuple[str, str]] = []
    marked: list[str] = []

    def emphasis(found: re.Match[str]) -> str:
        marked.append(found[2].strip("*_"))
        return marked[-1]

    def link(found: re.Match[str]) -> str:
        if found[0].startswith("!"):
            return ""
        marked.append(found[1].strip("*_"))
        if found[2].startswith(("http://", "https://")):
            links.append((marked[-1], found[2]))
        return f"[{marked[-1]}]" if marked[-1].lower() in LINK_WORDS else marked[-1]

    text = tidy(_EMPHASIS.sub(emphasis, _LINK.sub(link, line.text)).replace("\\*", "*").replace("\\|", "|"))
    if text != line.text:
        whole = any(len(part) > len(text) * 0.8 for part in marked)
        line.style = re.sub(r"^[-*+] |^\d+\. ", "", line.text)[:1] if whole else ""
        line.markdown, line.text, line.marked, line.links = line.text, text, tuple(marked), tuple(links)
    return line
