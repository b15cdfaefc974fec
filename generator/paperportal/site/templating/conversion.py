"""Converts generated Markdown with cmark, which is many times as quick as MkDocs' own converter."""

from __future__ import annotations

import ctypes
import sys

from cmarkgfm._cmark import ffi, lib

# `cmarkgfm.markdown_to_html` never frees its result, which for a large site comes to a gigabyte.
_free = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).free
_free.argtypes, _free.restype = [ctypes.c_void_p], None


def to_html(markdown: str) -> str:
    return to_html_bytes(markdown).decode()


def to_html_bytes(markdown: str) -> bytes:
    """What MkDocs makes of a generated page. In a listing's text `>` is escaped, so it never matches."""
    source = markdown.encode()
    result = lib.cmark_markdown_to_html(source, len(source), lib.CMARK_OPT_UNSAFE)
    html: bytes = ffi.string(result)
    _free(int(ffi.cast("uintptr_t", result)))
    return html.replace(b" markdown>", b">").replace(b'/index.md">', b'/">')
