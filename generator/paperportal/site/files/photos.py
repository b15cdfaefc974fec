"""A photo without what a camera wrote into it, such as the place and the owner. No pixel changes."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

_JPEG, _PNG = b"\xff\xd8", b"\x89PNG\r\n\x1a\n"
_EXIF, _START_OF_SCAN, _COMMENT = 0xE1, 0xDA, 0xFE
_APPLICATIONS = range(0xE0, 0xF0)
_FOR_DISPLAY = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_SEGMENT = re.compile(rb"\xff++(.)(..)", re.DOTALL)
# The first entry of Exif that is tagged "orientation" and holds one short number, in either byte order.
_ORIENTATION = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0([\x01-\x08])|\x12\x01\x03\0\x01\0\0\0([\x01-\x08])\0")
_PNG_METADATA = (b"eXIf", b"tEXt", b"iTXt", b"zTXt", b"tIME")
_WEBP_METADATA, _WEBP_METADATA_FLAGS = (b"EXIF", b"XMP "), 0b1100


def without_metadata(data: bytes) -> bytes:
    """Of a JPEG, PNG or WebP file. Any other is given as it is."""
    if data.startswith(_JPEG):
        return b"".join(_jpeg_parts(data))
    if data.startswith(_PNG):
        return b"".join(_png_parts(data))
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        body = b"WEBP" + b"".join(_webp_parts(data))
        return b"RIFF" + struct.pack("<I", len(body)) + body
    return data


def _jpeg_parts(data: bytes) -> Iterator[bytes]:
    yield _JPEG
    at = len(_JPEG)
    while (segment := _SEGMENT.match(data, at)) and (marker := segment[1][0]) != _START_OF_SCAN:
        end = segment.start(2) + max(2, int.from_bytes(segment[2]))
        body = data[segment.end() : end]
        if (marker not in _APPLICATIONS and marker != _COMMENT) or body.startswith(_FOR_DISPLAY):
            yield data[at:end]
        elif marker == _EXIF and (
            turn := _ORIENTATION.search(body)
        ):  # or a phone's portrait lies on its side
            exif = b"Exif\0\0MM" + struct.pack(
                ">HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, ord(turn[1] or turn[2]), 0, 0
            )
            yield struct.pack(">BBH", 0xFF, _EXIF, len(exif) + 2) + exif
        at = end
    yield b"".join(data[at:].partition(b"\xff\xd9")[:2])  # phones append further pictures and clips


def _png_parts(data: bytes) -> Iterator[bytes]:
    yield _PNG
    at = len(_PNG)
    while at < len(data):
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] not in _PNG_METADATA:
            yield data[at:end]
        at = end


def _webp_parts(data: bytes) -> Iterator[bytes]:
    at = 12
    while at < len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        chunk = bytearray(data[at : at + 8 + size + size % 2])
        if chunk.startswith(b"VP8X") and len(chunk) > 8:
            chunk[8] &= ~_WEBP_METADATA_FLAGS
        if not chunk.startswith(_WEBP_METADATA):
            yield bytes(chunk)
        at += len(chunk)
