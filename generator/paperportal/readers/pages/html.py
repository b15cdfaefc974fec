"""Reduces a page's tree to lines, which keep their place in the tree, their markup and their links."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from paperportal.readers.pages.line import INVISIBLE, Line, tidy
from paperportal.readers.pages.roles import LINK_WORDS
from paperportal.readers.pages.unclosed import with_divs_closed
from paperportal.text.lexicon import word_set

Element = Any  # lxml has no types of its own

_UNSEEN = word_set(
    "head title script style template noscript nav select textarea svg iframe object dialog del s strike"
)
_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead "
    "tr ul button"
)
_SPACED = word_set("p hr article h1 h2 h3 h4 h5 h6")  # a browser leaves room above and below these
_UNMARKED = word_set("html br img sup sub wbr input math mi mo mn mrow msub msup nobr")
_SAME_MARK = {"strong": "b", "em": "i", "cite": "i", "font": "span", "ins": "u"}
_STYLED = (("b", re.compile(r"weight: ?(?:bold|[6-9]00)")), ("i", re.compile(r"style: ?italic")))
_HIDDEN_CLASS = re.compile(
    r"(?i)(?:^|[ _-])(?:cookies?|consent|navbar|breadcrumbs?|sr-only|visually-hidden|material-icons)"
    r"(?:$|[ _-])"
)
_BIBTEX = re.compile(r"\s*+@[A-Za-z]++\s*+\{[^{}=]{0,200}+=")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_RAISED = str.maketrans("0123456789abcde+", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ⁺")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPACES = re.compile(r"\s+")
_PATH_LENGTH = 3
_PART_OF_A_WORD = 4  # letters, as where "Grad" of "GradCAM" has a colour of its own
_FEW_CHILDREN = 7  # among so few, an element's place says what it holds; among more, only which entry it is
_MOST_LINKS = 500  # of one line


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    text = with_divs_closed(text.replace("\x00", ""))
    root = etree.fromstring(text.encode("utf-8", "replace") or b" ", parser)
    return etree.Element("html") if root is None else root


def stated_address(root: Element, text: str, given: str) -> str:
    """The address that relative links start from: the owner's, else the one that the page states."""
    stated = root.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    own = next((url for url in [given, *_SAVED_FROM.findall(text[:2000]), *stated] if _is_web(url)), "")
    return next((url for href in root.xpath("//base/@href") if (url := _joined(own, href))), own)


def tree_lines(
    root: Element, address: str = "", from_markdown: bool = False
) -> tuple[list[Line], list[tuple[int, str]]]:
    """The lines that a browser would show, and apart from them the blocks of BibTeX."""
    page = _Flattener(address, from_markdown)
    page.walk(root)
    return page.lines, page.bibtex


def _is_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


def _joined(base: str, href: str) -> str:
    href = href.strip()
    if not href or href.startswith("#") or "%7B" in href or "{" in href:  # braces: a template not filled in
        return ""
    try:
        url = urljoin(base, href)
    except ValueError:
        return ""
    return url if _is_web(url) else ""


@dataclass(slots=True)
class _Block:
    element: Element
    step: str  # its part of a line's path
    keeps_breaks: bool
    numbers_children: bool
    children: int = 0


@dataclass(slots=True)
class _Flattener:
    """Walks the tree without recursion, and closes a line wherever a browser would."""

    address: str
    from_markdown: bool
    lines: list[Line] = field(default_factory=list)
    bibtex: list[tuple[int, str]] = field(default_factory=list)
    line: Line = field(default_factory=lambda: Line(1, ""))  # the one being filled
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    runs: list[tuple[int, str]] = field(default_factory=list)
    blocks: list[_Block] = field(default_factory=list)
    marks: list[tuple[str, int, int]] = field(default_factory=list)  # open inline elements: mark, line, piece
    marks_changed: bool = True
    cells: list[list[int]] = field(default_factory=list)  # for each open row: its number and column
    rows: int = 0
    number: int = 1

    def walk(self, root: Element) -> None:
        walker = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in walker:
            if event == "end":
                if element is not skipped:
                    self.end(element)
                self.add(element.tail)
            elif _is_unseen(element) or self.takes_bibtex(element):
                walker.skip_subtree()
                skipped = element
            else:
                self.start(element)
        self.close()

    def takes_bibtex(self, element: Element) -> bool:
        if not (element.text or "").lstrip().startswith("@"):
            return False
        if found := _BIBTEX.match(text := "".join(element.itertext())):
            self.bibtex.append((self.number, text))
        return found is not None

    def start(self, element: Element) -> None:
        tag = element.tag
        if not self.from_markdown:
            self.number = max(self.number, element.sourceline or 0)
        elif position := re.match(r"\d{1,9}", element.get("data-sourcepos", "")):
            self.number = int(position[0])
        if tag == "br":
            self.line.gap = self.line.gap or not self.pieces
            self.close()
            self.line.opens += ("br",) * ("br" not in self.line.opens)
        elif _is_block(element):
            self.open_block(element)
        elif tag not in _UNMARKED:
            self.marks.append((_mark(element), len(self.lines), len(self.pieces)))
            self.marks_changed = True
        table = _RAISED if tag == "sup" else _LOWERED if tag == "sub" else None
        text = element.text
        self.add(text.translate(table) if text and table and not re.search("[f-z]", text) else text)

    def open_block(self, element: Element) -> None:
        self.close()
        tag, step = element.tag, _mark(element)
        if self.blocks:
            parent = self.blocks[-1]
            if tag in ("td", "th") or (parent.numbers_children and tag not in ("li", "tr")):
                step += f"#{parent.children}"
            parent.children += 1
        keeps_breaks = tag == "pre" or "data-sourcepos" in element.attrib
        self.blocks.append(_Block(element, step, keeps_breaks, len(element) <= _FEW_CHILDREN))
        self.line.opens += (tag,) * (tag not in self.line.opens)
        self.line.item = self.line.item or tag == "li"
        self.line.gap = self.line.gap or tag in _SPACED or tag == "dt"
        if tag == "tr":
            self.rows += 1
            self.cells.append([self.rows if _is_data_row(element) else 0, -1])
        elif tag in ("td", "th") and self.cells:
            self.cells[-1][1] += 1

    def end(self, element: Element) -> None:
        if self.blocks and self.blocks[-1].element is element:
            self.close()
            self.blocks.pop()
            self.line.gap = self.line.gap or element.tag in _SPACED
            self.line.depth = min(self.line.depth, len(self.blocks))
            if element.tag == "tr":
                self.cells.pop()
        elif element.tag not in _UNMARKED:
            _, line, piece = self.marks[-1]
            if element.tag == "a" and (url := _joined(self.address, element.get("href", ""))):
                self.link(element, url, line, piece)
            self.marks.pop()
            self.marks_changed = True
            self.add(" " * _touches_next_field(element))

    def link(self, element: Element, url: str, line: int, piece: int) -> None:
        if line < len(self.lines):  # it holds whole blocks, as a linked card does
            for inner in self.lines[line : line + 3]:
                inner.links += ((inner.text, url),)
            return
        text = tidy("".join(self.pieces[piece:]))
        if not text:  # an icon
            named = element.get("title") or element.get("aria-label") or "".join(element.xpath("img/@alt"))
            text = named if named.lower() in LINK_WORDS else "link" if url.endswith(".pdf") else ""
            self.add(text and f" [{text}] ")
        if text and len(self.line.links) < _MOST_LINKS:
            self.line.links += ((text, url),)

    def add(self, text: str | None) -> None:
        if not text:
            return
        first, *others = text.split("\n")
        self.write(first)
        for part in others:
            if self.blocks and self.blocks[-1].keeps_breaks and (self.pieces or not self.from_markdown):
                self.line.gap = self.line.gap or not self.pieces
                self.close()
                self.line.opens = ("newline",)
            self.number += 1
            self.write(" " + part)

    def write(self, text: str) -> None:
        text = _SPACES.sub(" ", unicodedata.normalize("NFC", INVISIBLE.sub("", text)))
        if not self.pieces or self.pieces[-1].endswith(" "):
            text = text.lstrip()
        if not text:
            return
        if not self.pieces:
            self.line.number = max(self.number, self.lines[-1].number if self.lines else 1)
        if self.marks_changed or not self.pieces:
            self.runs.append((self.length, " ".join(mark for mark, _, _ in self.marks[-4:])))
            self.marks_changed = False
        self.pieces.append(text)
        self.length += len(text)

    def close(self) -> None:
        line, text = self.line, "".join(self.pieces).rstrip()
        line.printed, line.runs = text, tuple(self.runs)
        self.pieces, self.runs, self.length = [], [], 0
        line.text = text if text.startswith((".N", "... (")) else text.lstrip(".,:; ")
        if not any(map(str.isalnum, line.text)):
            return
        line.path = tuple(block.step for block in self.blocks[-_PATH_LENGTH:])
        headings = (re.match(r"h([1-6])\b", step) for step in line.path)
        line.heading = next((int(found[1]) for found in headings if found), 0)
        if self.cells and self.cells[-1][0]:
            line.row, line.column = self.cells[-1]
        self.lines.append(line)
        self.line = Line(self.number, "", depth=len(self.blocks))


def _mark(element: Element) -> str:
    """The tag with its classes and microdata property, less the numbers that tell one entry from the next."""
    tag: str = _SAME_MARK.get(element.tag, element.tag)
    if not element.attrib:
        return tag
    if tag == "span" and (style := element.get("style")):
        tag = next((mark for mark, sign in _STYLED if sign.search(style)), tag)
    names = re.sub(r"\d+", "", f"{element.get('class', '')} {element.get('itemprop', '')}"[:200]).split()
    return ".".join([tag, *names])


def _touches_next_field(element: Element) -> bool:
    """Whether only a stylesheet parts it from what follows, as a number may be from its title."""
    right, after = element.tail or "", element.getnext()
    if not right and after is not None and _mark(after) != _mark(element):
        right = next(after.itertext(), "")
    if not element.get("class") or not right[:1].isalnum() or right[0].islower():
        return False
    left = "".join(element.itertext())
    if left.isdigit():
        return element.getprevious() is None
    return right[0].isupper() and len(left) > _PART_OF_A_WORD and not left[-1].isupper()


def _is_unseen(element: Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSEEN:
        return True
    if element.tag == "footer":
        return bool(element.getparent().tag == "body")
    if not element.attrib:
        return False
    if element.get("role") in ("navigation", "dialog", "contentinfo"):
        return True
    if "line-through" in element.get("style", ""):
        return True
    # A class on the whole page may only say that it has a banner.
    named = _HIDDEN_CLASS.search(f"{element.get('class', '')} {element.get('id', '')}")
    return named is not None and element.tag not in ("html", "body", "main") and not _is_large(element)


def _is_large(element: Element) -> bool:
    return any(count > 200 for count, _ in enumerate(element.iter("li", "p", "div", "tr"))) or (
        element.find(".//h1") is not None
    )


def _is_block(element: Element) -> bool:
    if element.tag == "span":
        return not {"d-block", "block"}.isdisjoint(element.get("class", "").split())
    return element.tag in _BLOCKS


def _is_data_row(row: Element) -> bool:
    """A row of several cells, unless it only lays the page out."""
    cells = [child for child in row if child.tag in ("td", "th")]
    return len(cells) > 1 and not any(count > 12 for count, _ in enumerate(row.iter("p", "li", "tr", "br")))
