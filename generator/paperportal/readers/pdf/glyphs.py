"""The visible, upright glyphs of a PDF's first pages. Only this module of the reader calls PDFium."""

from __future__ import annotations

import contextlib
import ctypes
import re
import threading
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

PAGES_READ = 2
_MOST_GLYPHS = 20_000  # of a page; a dense one in two columns has 8,000
_SLANT = 0.02  # the slope from which text is a stamp or a watermark
_ASCENDER = 0.69  # of a font's size
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_BITMAP = "bitmap-"
_HYPHENS = (0x02, 0xFFFE, 0xAD)  # as PDFium marks one that ends a line
_SPACES = " \t\r\n\xa0\u2002\u2003\u2009\u200b\u202f\u3000"
_PDFIUM = threading.Lock()  # the library serves one thread at a time


class Locked(Exception):
    """The PDF needs a password."""


class Damaged(Exception):
    """The bytes are no whole PDF."""


@dataclass(slots=True)
class Glyph:
    """Lengths are in points, from the page's top left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    spaced: bool = False  # a space stands before it


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    height: float
    glyphs: list[Glyph]  # in the order of drawing, which is nearly always the order of reading


@dataclass(frozen=True, slots=True)
class Document:
    pages: list[Page]
    title: str  # these two as its properties state them: often empty, or a template's
    authors: str


def open_document(data: bytes) -> Document:
    import pypdfium2

    try:
        with _PDFIUM, contextlib.closing(pypdfium2.PdfDocument(data)) as pdf:
            pages = [_page(pdf[index], pypdfium2.raw) for index in range(min(PAGES_READ, len(pdf)))]
            return Document(pages, _property(pdf, "Title"), _property(pdf, "Author"))
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise (Locked if error.err_code in locks else Damaged) from None


def _property(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:
        return ""


def _page(page: Any, raw: Any) -> Page:
    left, bottom, right, top = page.get_bbox()
    text_page = page.get_textpage()
    text, x, y, box = text_page.raw, ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    styles: dict[int, tuple[str, float] | None] = {}
    glyphs: list[Glyph] = []
    heights: defaultdict[str, list[float]] = defaultdict(list)
    spaced = False
    for index in range(min(text_page.count_chars(), _MOST_GLYPHS)):
        code = raw.FPDFText_GetUnicode(text, index)
        is_character = code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
        letter = "-" if code in _HYPHENS else chr(code) if is_character else "\ufffd"
        if letter in _SPACES or not (drawn := raw.FPDFText_GetTextObject(text, index)):
            spaced = True
            continue
        if 0xDC00 <= code <= 0xDFFF and index:  # the second half of a character such as a mathematical italic
            high = raw.FPDFText_GetUnicode(text, index - 1)
            if glyphs and 0xD800 <= high < 0xDC00:
                glyphs[-1].text = chr(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00)
            continue
        if (key := ctypes.addressof(drawn.contents)) not in styles:
            styles[key] = _style(text, index, drawn, raw)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if not (style := styles[key]) or not (left <= x.value <= right and bottom <= y.value <= top):
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        font, size = style
        glyphs.append(Glyph(letter, x.value - left, box.right - left, top - y.value, size, font, spaced))
        spaced = False
        if font.startswith(_BITMAP) and letter.isalnum():
            heights[font].append(text_page.get_charbox(index)[3] - y.value)
    sizes = {font: max(max(own) / _ASCENDER, 1) for font, own in heights.items()}
    for glyph in glyphs if sizes else ():  # TeX's bitmap fonts all state one size
        glyph.size = sizes.get(glyph.font, glyph.size)
    return Page(right - left, top - bottom, glyphs)


def _style(text: Any, index: int, drawn: Any, raw: Any) -> tuple[str, float] | None:
    """The font and size of a piece of text. None if it is turned, or unseen as the text behind a scan is."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    size = abs(raw.FPDFText_GetFontSize(text, index) * matrix.d)
    is_unseen = raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    if is_unseen or not size or abs(matrix.b) > _SLANT * matrix.a:
        return None
    font, name = raw.FPDFTextObj_GetFont(drawn), ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    named = _SUBSET.sub("", name.value.decode("latin-1"))
    return named or f"{_BITMAP}{ctypes.cast(font, ctypes.c_void_p).value}", size
