"""Undoes what saving, escaping and copying do to text."""

from __future__ import annotations

import html
import re
import unicodedata
from html.entities import html5

from paperportal.text.emails import may_hold_email, scrub_emails

# Only with the semicolon: html.unescape alone turns "Plug&not" and "?a=1&copy=2" into symbols.
_ENTITY = re.compile(r"&(?:amp;)*+(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)?")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
_EXCEL_ESCAPE = re.compile(r"_x00[01][0-9A-F]_")
# Controls, lone surrogates, soft hyphens, zero-width spaces and direction overrides. The two joiners stay,
# since Persian and Indic scripts spell with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F)) + b"\n"
_LIGATURES = re.compile("[\ufb00-\ufb06]")

# UTF-8 once read as Windows-1252 has such a pair for each letter: "Ã©" for "é". Only text with one goes to
# ftfy, which would otherwise add a second to a build of 6,000 abstracts.
_MOJIBAKE = re.compile("[Â-ô][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]")


def clean_text(text: str) -> str:
    """NFC text with no entities, invisible characters or e-mail addresses. Line breaks stay, as `\\n`."""
    return scrub_emails(normalise(unescape(text)))


def clean_line(text: str) -> str:
    """`clean_text` on one line, with single spaces."""
    if text.isascii() and text.isprintable() and not ("&" in text or "_x" in text or may_hold_email(text)):
        return " ".join(text.split()) if "  " in text else text.strip()
    return " ".join(clean_text(text).split())


def unescape(text: str) -> str:
    """Decodes HTML entities, however many times they were escaped."""
    return _ENTITY.sub(_entity, text) if "&" in text else text


def _entity(match: re.Match[str]) -> str:
    name = match[1] or ""
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")


def normalise(text: str) -> str:
    """NFC, with one kind of line break and nothing invisible."""
    if "_" in text:
        text = _EXCEL_ESCAPE.sub(" ", text)
    if not text.isascii():
        if _MOJIBAKE.search(text):
            from ftfy import fix_encoding

            text = fix_encoding(text)
        text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    if not _is_printable(text):
        text = _INVISIBLE.sub("", _BREAKS.sub("\n", COLOUR_CODE.sub("", text)))
    return unicodedata.normalize("NFC", text)


def _is_printable(text: str) -> bool:
    if text.isascii():  # several times as fast as str.isprintable on an abstract
        return not text.encode().translate(None, _PRINTABLE_ASCII)
    return text.isprintable()
