"""A licence's usual name and its address, from however a listing writes it."""

from __future__ import annotations

import functools
import re

from paperportal.text.links import web_url

_CREATIVE_COMMONS = re.compile(
    r"(?:cc[ _-]?|https?://(?:www\.)?creativecommons\.org/licenses/)(by(?:[ _-](?:nc|nd|sa)){0,2})"
    r"[ _/-]?v?([1-4]\.[05])(?: international| unported|/|/legalcode|/deed\.\w+)?"
)
_PUBLIC_DOMAIN = re.compile(r"cc[ -]?0(?:[ -]1\.0)?|https?://creativecommons\.org/publicdomain/zero/1\.0/?")


@functools.lru_cache(maxsize=64)
def license_of(text: str) -> tuple[str, str]:
    """The address is empty unless the text settles it: "CC BY" does not say which version."""
    if match := _CREATIVE_COMMONS.fullmatch(text.lower()):
        terms = re.sub("[ _]", "-", match[1])
        return f"CC {terms.upper()} {match[2]}", f"https://creativecommons.org/licenses/{terms}/{match[2]}/"
    if _PUBLIC_DOMAIN.fullmatch(text.lower()):
        return "CC0 1.0", "https://creativecommons.org/publicdomain/zero/1.0/"
    return text, web_url(text)
