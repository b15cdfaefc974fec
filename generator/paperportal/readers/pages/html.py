"""Reads a saved web page by reducing it to lines, which keep their links and how they were set."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.pages.lines import Line, read_prefixes
from paperportal.readers.pages.markdown import without_templates
from paperportal.readers.pages.markers import without_markers
from paperportal.readers.pages.paragraphs import SHORT_ABSTRACT
from paperportal.readers.pages.roles import LINK_WORDS
from paperportal.readers.pages.shapes import read_lines
from paperportal.readers.pages.text import read_text, tidy
from paperportal.settings import ListingSettings
from paperportal.text.lexicon import word_set
from paperportal.text.names.bylines import looks_like_names

_Element = Any  # lxml has no types of its own

_UNSEEN = word_set(
    "head script style template noscript nav select textarea svg iframe object dialog del s strike"
)
_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead "
    "tr ul button"
)
_SPACED = word_set("p hr article h1 h2 h3 h4 h5 h6")  # a browser leaves room above and below these
_MARKING = word_set("a b strong i em cite u q")
_CHROME = re.compile(
    r"(?i)(?:^|[ _-])(?:cookies?|consent|navbar|breadcrumbs?|sr-only|visually-hidden|bibtex)(?:$|[ _-])"
)
_PAGE_TAG = re.compile(r"(?i)<(?:html|head|body|div|table|pre|script|style|section|article|dl|h[1-6])[ >]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|li|br)\b")
_NAMED_PART = re.compile(r"(?i)title|authors|abstract")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_RAISED = str.maketrans("0123456789abcde+", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ⁺")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def read_html(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    if _is_text_with_tags(text):
        return read_text(text, file, settings, report)
    text, stated_title = without_templates(text)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.replace("\x00", "").encode("utf-8", "replace") or b" ", parser)
    if root is None:
        return iter(())
    page = _Flattener(_base(root, text))
    page.walk(root)
    title = tidy(root.findtext("head/title") or stated_title)
    return read_lines([read_prefixes(without_markers(page.lines))], file, settings, report, title)


def _is_text_with_tags(text: str) -> bool:
    """Whether only some paragraphs of a text came with tags. A browser would run the others together."""
    if _PAGE_TAG.search(text):
        return False
    blocks = re.split(r"\n\s*\n", text)
    return any(len(block) > SHORT_ABSTRACT and not _BLOCK_TAG.search(block) for block in blocks)


def _base(root: _Element, text: str) -> str:
    """The address that the page states for itself. Without one, its relative links lead nowhere."""
    stated = root.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    own = next((url for url in [*_SAVED_FROM.findall(text[:2000]), *stated] if _is_web(url)), "")
    return next((url for href in root.xpath("//base/@href") if (url := _joined(own, href))), own)


def _is_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


def _joined(base: str, href: str) -> str:
    try:
        url = urljoin(base, href.strip())
    except ValueError:
        return ""
    return url if _is_web(url) and href.strip() and not href.strip().startswith("#") else ""


@dataclass(slots=True)
class _Flattener:
    """Walks the tree without recursion, and closes a line wherever a browser would."""

    base: str
    lines: list[Line] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    line: Line = field(default_factory=lambda: Line(1, ""))  # the one being filled
    blocks: list[_Element] = field(default_factory=list)
    opened: list[tuple[int, int]] = field(default_factory=list)  # for each marking element: line and piece
    cells: list[list[int]] = field(default_factory=list)  # for each open row: its number and column
    rows: int = 0
    number: int = 1

    def walk(self, root: _Element) -> None:
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            if _is_unseen(element):
                if event == "start":
                    walker.skip_subtree()
                else:
                    self.add(element.tail)
            elif event == "start":
                self.start(element)
            else:
                self.end(element)
                self.add(element.tail)
        self.close()

    def start(self, element: _Element) -> None:
        tag = element.tag
        self.number = max(self.number, element.sourceline or 0)
        if tag == "br":
            self.line.gap = self.line.gap or not "".join(self.pieces).strip()
            self.close()
        elif _is_block(element):
            self.close()
            self.blocks.append(element)
            self.line.item = self.line.item or tag == "li"
            self.line.gap = self.line.gap or tag in _SPACED or tag == "dt"
            if tag == "tr":
                self.rows += 1
                self.cells.append([self.rows if _is_data_row(element) else 0, -1])
            elif tag in ("td", "th") and self.cells:
                self.cells[-1][1] += 1
        if tag in _MARKING or tag == "span":
            if _follows_a_name(element):
                self.pieces.append("; ")
            self.opened.append((len(self.lines), len(self.pieces)))
        table = _RAISED if tag == "sup" else _LOWERED if tag == "sub" else None
        text = element.text
        self.add(text.translate(table) if text and table and not re.search("[f-z]", text) else text)

    def end(self, element: _Element) -> None:
        if element.tag in _MARKING or element.tag == "span":
            self.mark(element, *self.opened.pop())
        if _is_block(element):
            self.close()
            self.blocks.pop()
            self.line.gap = self.line.gap or element.tag in _SPACED
            self.line.depth = min(self.line.depth, len(self.blocks))
            if element.tag == "tr":
                self.cells.pop()

    def mark(self, element: _Element, line: int, piece: int) -> None:
        url = _joined(self.base, element.get("href", "")) if element.tag == "a" else ""
        if line < len(self.lines):  # it holds whole blocks, as a linked card does
            if url:
                for inner in self.lines[line : line + 3]:
                    inner.links += ((inner.text, url),)
            return
        if len(self.line.marked) > 500 or len(self.pieces) - piece > 5000:
            return
        text = tidy("".join(self.pieces[piece:]))
        if url and not text:  # an icon
            text = tidy(
                element.get("title") or element.get("aria-label") or "".join(element.xpath("img/@alt"))
            )
            text = text if text.lower() in LINK_WORDS else "link" if url.endswith(".pdf") else ""
        if element.tag == "a" and text.lower() in LINK_WORDS and not "".join(self.pieces[-3:]).count("["):
            self.pieces[piece:] = [f" [{text}] "]
        elif text and (element.tag != "span" or element.attrib):
            self.line.marked += (text,)
            if piece == 0 or not "".join(self.pieces[:piece]).strip():
                self.line.style = f"{element.tag}:{len(text)}"
        if url and text:
            self.line.links += ((text, url),)

    def add(self, text: str | None) -> None:
        if not text:
            return
        if self.blocks and self.blocks[-1].tag == "pre":
            *whole, text = text.split("\n")
            for part in whole:
                self.add(part)
                self.line.gap = self.line.gap or not part.strip()
                self.close()
                self.number += 1
        if not self.pieces:
            if not text.strip():
                return
            self.line.number = self.number
        self.pieces.append(text)

    def close(self) -> None:
        text = tidy("".join(self.pieces))
        self.pieces.clear()
        line = self.line
        line.text = text if text.startswith((".N", "... (")) else text.lstrip(".,:; ")
        if not any(map(str.isalnum, line.text)):
            return
        block = self.blocks[-1] if self.blocks else None
        inner, _, length = line.style.partition(":")
        line.style = inner if length and int(length) > len(line.text) * 0.8 else ""
        if block is not None:
            line.style += f"/{block.tag}.{block.get('class', '').partition(' ')[0]}"
            line.heading = int(block.tag[1]) if re.fullmatch(r"h[1-6]", block.tag) else 0
        if self.cells and self.cells[-1][0]:
            line.row, line.column = self.cells[-1]
        self.lines.append(line)
        self.line = Line(self.number, "", depth=len(self.blocks))


def _is_unseen(element: _Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSEEN:
        return True
    if element.get("role") in ("navigation", "dialog", "contentinfo"):
        return True
    if element.tag == "footer":
        return bool(element.getparent().tag == "body")
    # A class on the whole page may only say that it has a banner.
    named = _CHROME.search(f"{element.get('class', '')} {element.get('id', '')}")
    return named is not None and element.tag not in ("html", "body", "main") and not _is_large(element)


def _is_large(element: _Element) -> bool:
    return any(count > 200 for count, _ in enumerate(element.iter("li", "p", "div", "tr"))) or (
        element.find(".//h1") is not None
    )


def _is_block(element: _Element) -> bool:
    """A span named for a title or a byline is a block too, since a stylesheet may make it one."""
    if element.tag == "span":
        if {"d-block", "block"} & set(element.get("class", "").split()):
            return True
        named = _NAMED_PART.search(element.get("class", "")) is not None
        return named and not any(character.isalpha() for character in element.tail or "")
    return element.tag in _BLOCKS


def _is_data_row(row: _Element) -> bool:
    """A row of several cells, unless it only lays the page out."""
    cells = [child for child in row if child.tag in ("td", "th")]
    return len(cells) > 1 and not any(count > 12 for count, _ in enumerate(row.iter("p", "li", "tr", "br")))


def _follows_a_name(element: _Element) -> bool:
    """Whether two names stand side by side with only a stylesheet's comma between them."""
    before = element.getprevious()
    if before is None or before.tag != element.tag or (before.tail or "").strip():
        return False
    first, second = tidy(before.text or ""), tidy(element.text or "")
    return (
        " " in first
        and " " in second
        and first[-1] not in ",;"
        and (
            before.get("class") == element.get("class") and min(map(looks_like_names, (first, second))) > 0.2
        )
    )
