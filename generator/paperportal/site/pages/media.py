"""Which of a paper's videos, slides and posters can be shown on its page, and from what address."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

Element = Literal["iframe", "video", "img"]

_KINDS = ("video", "slides", "poster")
# Each service's page for a talk, and the address of its player.
_PLAYERS = {
    r"(?:youtu\.be/|youtube\.com/(?:watch\?(?:.*&)?v=|embed/|live/|shorts/))([\w-]{11})(?![\w-])": (
        r"www.youtube-nocookie.com/embed/\1?autoplay=1"
    ),
    r"(?:player\.)?vimeo\.com/(?:video/)?(\d+)/?$": r"player.vimeo.com/video/\1?dnt=1",
    r"vimeo\.com/(\d+)/([0-9a-f]+)": r"player.vimeo.com/video/\1?h=\2&dnt=1",  # an unlisted one
    r"slideslive\.com/(?:embed/presentation/)?(\d+)": r"slideslive.com/embed/presentation/\1",
    r"docs\.google\.com/presentation/d/((?:e/)?[\w-]+)": r"docs.google.com/presentation/d/\1/embed",
    r"drive\.google\.com/file/d/([\w-]+)": r"drive.google.com/file/d/\1/preview",
}
_FILES: dict[str, Element] = {
    "mp4": "video", "webm": "video", "m4v": "video", "png": "img", "jpg": "img", "jpeg": "img", "webp": "img",
    "gif": "img", "svg": "img", "pdf": "iframe",
}  # fmt: skip
_ORIGIN = re.compile(r"https://(?:www\.|m\.)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Medium:
    """Something to show in place. Only a file of the site's own has no `host`."""

    kind: str
    url: str
    element: Element
    source: str
    host: str


def media_of(links: Iterable[tuple[str, str]]) -> list[Medium]:
    """The first of each kind that can be shown, from kinds and addresses."""
    found: dict[str, Medium] = {}
    for kind, url in links:
        if kind in _KINDS and kind not in found and (medium := _medium(kind, url)):
            found[kind] = medium
    return [found[kind] for kind in _KINDS if kind in found]


def _medium(kind: str, url: str) -> Medium | None:
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    origin = _ORIGIN.match(url.replace("http:", "https:", 1))
    for page, player in _PLAYERS.items():
        if origin and (match := re.match(page, origin.string[origin.end() :])):
            source = match.expand(player)
            return Medium(kind, url, "iframe", f"https://{source}", source.split("/")[0].removeprefix("www."))
    element = _FILES.get(parts.path.rpartition(".")[2].lower())
    # A secure page may not load from http, and a code host's /blob/ address is a page about the file.
    if element and parts.scheme != "http" and "/blob/" not in parts.path:
        return Medium(kind, url, element, url, host)
    return None
