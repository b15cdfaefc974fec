"""A page as the labeller is given it, whether it came as HTML, Markdown or plain text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from paperportal.readers.pages.html import Element, parse_html, stated_address, tree_lines
from paperportal.readers.pages.line import Line, tidy
from paperportal.readers.pages.markdown import is_marked_up, markdown_html, without_removed, without_templates
from paperportal.readers.pages.markers import without_markers
from paperportal.readers.pages.paragraphs import SHORT_ABSTRACT
from paperportal.readers.pages.prefixes import read_prefixes
from paperportal.readers.pages.text import text_lines
from paperportal.readers.pages.wrapping import unwrapped

_WHOLE_PAGE = re.compile(r"(?i)<(?:html|head|body)[ >]")
_PAGE_TAG = re.compile(r"(?i)<(?:html|head|body|div|table|pre|script|style|section|article|dl|h[1-6])[ >]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|li|br)\b")
_MARKDOWN_SIGN = re.compile(r"^#{1,6} \w|\w\]\(|\*\*\w", re.MULTILINE)
_SHORT_LINE = 150  # characters; a longer one may be an abstract, which keeps its marks


@dataclass(frozen=True, slots=True)
class PageSource:
    lines: list[Line]
    title: str = ""
    root: Element = None  # the tree, unless the page is plain text
    bibtex: list[tuple[int, str]] = field(default_factory=list)  # blocks of it, each with its line


def page_source(text: str, is_html: bool, address: str = "") -> PageSource:
    text, title = without_templates(re.sub(r"\r\n?", "\n", text))
    if is_html and not _is_text_with_tags(text):
        root = parse_html(text)
        lines, bibtex = tree_lines(root, stated_address(root, text, address))
        title = tidy(root.findtext("head/title") or title)
        return PageSource(read_prefixes(without_markers(lines)), title, root, bibtex)
    text = without_removed(text)
    source = text.split("\n")
    if not is_marked_up(text):
        return PageSource(read_prefixes(unwrapped(text_lines(text), source)), title)
    root = parse_html(markdown_html(text))
    lines, bibtex = tree_lines(root, address, from_markdown=True)
    for line in lines:
        raw = source[line.number - 1].strip() if line.number <= len(source) else ""
        if raw.lstrip("*_")[:10] == line.text[:10] and "<" not in raw and len(line.text) > _SHORT_LINE:
            line.markdown = tidy(raw)
    return PageSource(read_prefixes(without_markers(unwrapped(lines, source))), title, root, bibtex)


def _is_text_with_tags(text: str) -> bool:
    """Whether only some of a text came with tags. A browser would run the rest together."""
    if not _WHOLE_PAGE.search(text) and len(_MARKDOWN_SIGN.findall(text)) > 1:
        return True
    if _PAGE_TAG.search(text):
        return False
    blocks = re.split(r"\n\s*\n", text)
    return any(len(block) > SHORT_ABSTRACT and not _BLOCK_TAG.search(block) for block in blocks)
