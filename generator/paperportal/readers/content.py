"""A listing's bytes, decompressed, and its text without what copying and saving put round it."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import stat
import zlib

from paperportal.diagnostics import Report, failure
from paperportal.readers import limits
from paperportal.readers.files import ListingFile
from paperportal.text.cleaning import COLOUR_CODE
from paperportal.text.encodings import decode

_CHUNK = 1 << 24
_NOT_LISTINGS = (
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file", "Save it as .xlsx or CSV, with no password."),
    (b"{\\rtf", "a rich-text document", "Save it as plain text."),
    (b"version https://git-lfs", "a Git LFS pointer", "Run 'git lfs pull' to fetch the real file."),
)
_GIVE_TEXT = "Give a text, CSV, XLSX, JSON, YAML, BibTeX, RIS, HTML or PDF file; keep others elsewhere."
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")
_COLOUR_CODE = re.compile(COLOUR_CODE.pattern.encode())


def read_bytes(file: ListingFile) -> bytes:
    """The file's content, decompressed."""
    try:
        status = file.path.stat()
        if status.st_size > limits.MAX_BYTES:
            raise limits.too_large(file.name)
        if file.in_folder and not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise failure("unreadable-listing", "this is no ordinary file", "Move it away.", file.name)
        with file.path.open("rb") as stream:
            data = _read_bounded(stream, file.name)
    except OSError as error:
        message = f"the file cannot be read: {error.strerror}"
        raise failure("unreadable-listing", message, "Check its path and permissions.", file.name) from None
    try:
        if data.startswith(b"\x1f\x8b"):
            return _read_bounded(gzip.GzipFile(fileobj=io.BytesIO(data)), file.name)
        if data.startswith(b"BZh") and data[4:10] == b"1AY&SY":
            return _read_bounded(bz2.BZ2File(io.BytesIO(data)), file.name)
        if data.startswith(b"\xfd7zXZ\x00"):
            return _read_bounded(lzma.LZMAFile(io.BytesIO(data)), file.name)
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        message = "the compressed file is damaged or incomplete"
        raise failure("damaged-listing", message, "Download or compress it again.", file.name) from None
    return data


def _read_bounded(stream: io.BufferedIOBase, file: str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK):
        size += len(chunk)
        if size > limits.MAX_BYTES:
            raise limits.too_large(file)
        chunks.append(chunk)
    return b"".join(chunks)


def listing_text(data: bytes, encoding: str | None, file: str, report: Report) -> str:
    """Text with `\\n` for every line end. An empty or binary file is an error."""
    for start, what, remedy in _NOT_LISTINGS:
        if data.startswith(start):
            raise failure("binary-listing", f"this is {what}, not a listing", remedy, file)
    if b"\x1b[" in data:  # copied from a terminal with its colours
        data = _COLOUR_CODE.sub(b"", data)
    remedy = "If accents look wrong, save it as UTF-8, or set 'encoding' for this listing in mkdocs.yml."
    text = _decode_as(encoding, data, file) if encoding else decode(data, file, report, remedy)
    if text is None:
        raise failure("binary-listing", "this is a binary file, not a listing", _GIVE_TEXT, file)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if not text or text.isspace():
        raise failure("empty-listing", "the listing is empty", "Export or save it again, or remove it.", file)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if fence := _FENCE.match(text):  # copied from a chat or a README
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    return text


def _decode_as(encoding: str, data: bytes, file: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        remedy = "Correct or remove 'encoding' in this listing's settings."
        raise failure("wrong-encoding", f"the text is not valid {encoding}", remedy, file, line) from None
    except (LookupError, ValueError):
        remedy = "Name one such as utf-8, utf-16, cp1252 or mac-roman."
        raise failure("unknown-encoding", f"'{encoding}' is no encoding", remedy, file) from None
