"""From a file to its bytes, and from bytes to text, however it was compressed and encoded."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import re
import stat
import zlib

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.readers import limits
from paperportal.readers.files import ListingFile
from paperportal.text.cleaning import COLOUR_CODE

_CHUNK = 1 << 24
_SAMPLE = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_LISTINGS = (
    (b"%PDF-", "a PDF", "Keep PDFs outside the listings. To read a list from one, paste its text in a file."),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file", "Save it as .xlsx or CSV, with no password."),
    (b"{\\rtf", "a rich-text document", "Save it as plain text."),
    (b"version https://git-lfs", "a Git LFS pointer", "Run 'git lfs pull' to fetch the real file."),
)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\x0b\x0c\x1a\x1b"))
_BINARY_SHARE = 0.02  # compressed or random bytes have 0.1; pasted text has a stray one at most
_DECLARED = re.compile(rb"""(?:<\?xml[^<>]*encoding=|<meta[^<>]*charset=|% Encoding: )["']?([\w-]+)""", re.I)
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")
# What a wrong Latin code page makes of accents: a symbol in a word, or a capital after a small letter.
_IMPLAUSIBLE = re.compile(
    r"[a-z](?:[À-ÖØ-ÞŒŠŽŸ]|[^\x00-\x7f\w’‘“”–—…·´«»\xa0\xad®™°†‡]|[¹³¼½¾ªº](?=[a-z])|[†‡](?=[a-z]))"
    r"|[£¥¯³¦](?=[^\W\d])|œ(?![uidlnst])|[\ufffd\x80-\x9f]"
)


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


def decode(data: bytes, encoding: str | None, file: str, report: Report) -> str:
    """Text with `\\n` for every line end. An empty or binary file is an error."""
    for start, what, remedy in _NOT_LISTINGS:
        if data.startswith(start):
            raise failure("binary-listing", f"this is {what}, not a listing", remedy, file)
    text = _as_set(data, encoding, file) if encoding else _as_found(data, file, report)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if not text or text.isspace():
        raise failure("empty-listing", "the listing is empty", "Export or save it again, or remove it.", file)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Copied from a terminal with its colours, or from a chat or a README with its code fence.
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    if fence := _FENCE.match(text):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    return text


def _as_set(data: bytes, encoding: str, file: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        remedy = "Correct or remove 'encoding' in this listing's settings."
        raise failure("wrong-encoding", f"the text is not valid {encoding}", remedy, file, line) from None
    except (LookupError, ValueError):
        remedy = "Name one such as utf-8, utf-16, cp1252 or mac-roman."
        raise failure("unknown-encoding", f"'{encoding}' is no encoding", remedy, file) from None


def _as_found(data: bytes, file: str, report: Report) -> str:
    sample = data[:_SAMPLE]
    if wide := _wide_encoding(sample):
        text = data.decode(wide, "replace")
        if _is_binary(text[:_SAMPLE].encode()) or text.count("\ufffd") > _BINARY_SHARE * len(text) + 1:
            raise _binary(file)
        return text
    if _is_binary(sample):
        raise _binary(file)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if (declared := _DECLARED.search(sample)) and (text := _attempt(data, declared[1].decode())):
        return text
    text, guess = _guess(data)
    remedy = "If accents look wrong, save it as UTF-8, or set 'encoding' for this listing in mkdocs.yml."
    report.warn("guessed-encoding", f"the text is not UTF-8; read as {guess}", remedy, file, line)
    return text


def _wide_encoding(sample: bytes) -> str:
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _is_binary(sample: bytes) -> bool:
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    return controls > _BINARY_SHARE * len(sample)


def _binary(file: str) -> PortalError:
    remedy = "Give a text, CSV, XLSX, JSON, YAML, BibTeX, RIS or HTML file; keep others outside the listings."
    return failure("binary-listing", "this is a binary file, not a listing", remedy, file)


def _attempt(data: bytes, encoding: str) -> str:
    """The text in the encoding that it declares. As in browsers, Latin-1 means its Windows superset."""
    try:
        name = codecs.lookup(encoding).name
        return "" if name.startswith("utf") else data.decode("cp1252" if name == "iso8859-1" else name)
    except (LookupError, ValueError):
        return ""


def _guess(data: bytes) -> tuple[str, str]:
    patched = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(patched))
    high = len(data) - len(data.decode("ascii", "ignore"))
    if strays < high / 2:  # two files joined, or a line pasted in
        text = _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "ignore"), patched)
        return text, "UTF-8 with some cp1252"
    # Accents stand alone among ASCII letters. Other scripts fill whole words, and only there is
    # charset-normalizer's guess better than ours.
    if sum(map(len, _HIGH_RUN.findall(data))) > high / 3:
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():
            return str(best), best.encoding
    sample = b"\n".join(line for line in data[: 16 * _SAMPLE].splitlines() if not line.isascii())
    encoding = min(_LATIN, key=lambda name: len(_IMPLAUSIBLE.findall(sample.decode(name, "replace"))))
    return data.decode(encoding, "replace"), encoding
