"""Turns the bytes of an owner's file into text."""

from __future__ import annotations

import re

import chardet

from paperportal.diagnostics import Report

# What spreadsheets save and web pages declare. With all that chardet knows, it takes "~{" for HZ-encoded
# Chinese and misreads 1 in 60 small cp1252 files; with these, none.
_CANDIDATES = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256"
    " iso8859-1 iso8859-2 iso8859-15 mac-roman koi8-r gb18030 big5hkscs cp932 shift_jis_2004 euc_jis_2004"
    " cp949 euc_kr"
).split()
_DECLARED_BY_MARKUP = ("text/html", "text/xml")  # the types that chardet gives where it obeyed a declaration


def decode(data: bytes, file: str, report: Report, remedy: str) -> str | None:
    """The text, or None if the bytes are no text. A guess is warned of, with `remedy`."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, prefer_superset=True, compat_names=False
    )
    encoding = found["encoding"]
    if encoding is None:
        return None
    is_known = encoding.startswith("utf") or found["mime_type"] in _DECLARED_BY_MARKUP or data.isascii()
    if not is_known and (accent := re.search(rb"[\x80-\xff]", data)):
        line = data.count(b"\n", 0, accent.start()) + 1
        report.warn("guessed-encoding", f"the text is not UTF-8; read as {encoding}", remedy, file, line)
    return data.decode(encoding, "replace")
