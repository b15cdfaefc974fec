"""Readable ASCII names for addresses, safe as file names on every system."""

from __future__ import annotations

import re

from anyascii import anyascii

_SILENT = re.compile(r"['`]|\\(?:math|text|operatorname|bold)[a-z]*|\\(?:bf|rm|it|tt|cal)\b")
_WORD = re.compile(r"[a-z0-9]+")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def slugify(text: str, fallback: str, limit: int = 60) -> str:
    """Lower-case words joined by hyphens, cut at a word to at most `limit` characters."""
    plain = text if text.isascii() else anyascii(text)
    slug = "-".join(_WORD.findall(_SILENT.sub("", plain).lower()))
    if len(slug) > limit:
        slug = slug[: limit + 1].rpartition("-")[0] or slug[:limit]
    if _WINDOWS_DEVICE.fullmatch(slug):
        return f"{slug}-{fallback}"
    return slug or fallback
