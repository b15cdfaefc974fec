"""What lets the portal open with no network and sit on a home screen: sw.js, the manifest and its icons."""

from __future__ import annotations

import hashlib
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import orjson

from paperportal.site.browser import assets
from paperportal.site.context import Site

WORKER = "sw.js"
MANIFEST = "manifest.webmanifest"
SEARCH_FILES = "search/files.json"
ICON_SIZES = (192, 512)  # the two that browsers ask for

_Content = TypeVar("_Content")


def worker(site: Site, pages: Sequence[str], store_index: bytes) -> tuple[str, bytes]:
    """Its text changes with anything that it may have kept, which is how browsers learn of a deploy.

    A portal that is not to work offline still has one, which removes what an earlier deploy kept.
    """
    config: dict[str, object] = {"off": True}
    if site.settings.offline:
        own = dict(assets.files(site))
        digest = hashlib.sha256(
            store_index + repr((site.identity, site.settings, site.catalog.events)).encode()
        )
        for content in (*own.values(), *(paper.abstract.encode() for paper in site.catalog.papers)):
            digest.update(content)
        searching = [name for name in own if name.startswith(f"{assets.FOLDER}search/")]
        drawing = f"{assets.FOLDER}map/"
        config = {
            "version": digest.hexdigest()[:12],
            "pages": pages,
            "assets": [name for name in own if name not in searching and not name.startswith(drawing)],
            "search": searching,
            "language": site.identity.language,
            "words": {key: site.t(f"offline.{key}") for key in ("title", "missing", "open")},
        }
    script = f'importScripts("{assets.FOLDER}offline/worker.js");'
    return WORKER, b"self.PORTAL = %b;\n%b\n" % (orjson.dumps(config), script.encode())


def with_inventory(files: Iterable[tuple[str, _Content]]) -> Iterator[tuple[str, _Content | bytes]]:
    """The search's files, and their list, with the size that a reader is told before keeping them."""
    names, size = [], 0
    for name, content in files:
        names.append(name)
        size += len(content) if isinstance(content, bytes) else 0
        yield name, content
    yield SEARCH_FILES, orjson.dumps({"bytes": size, "files": names})


def manifest_files(site: Site) -> Iterator[tuple[str, bytes]]:
    if not site.settings.offline:
        return
    icons = {f"manifest-{size}.png": size for size in ICON_SIZES}
    manifest = {
        "name": site.identity.name,
        "lang": site.identity.language,
        "start_url": "schedule/" if site.timetable.sittings else "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": site.settings.color,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for name, size in icons.items()
        ],
    }
    yield MANIFEST, orjson.dumps(manifest)
    for name, size in icons.items():
        yield name, _icon(size, bytes.fromhex(site.settings.color[1:]))


def _icon(size: int, colour: bytes) -> bytes:
    """A white bookmark on the portal's colour, as a PNG: home screens do not all take SVG."""
    left, top, bottom = size * 35 // 100, size * 28 // 100, size * 73 // 100
    rows = []
    for y in range(size):
        notch = max(0, (y - size * 60 // 100) * 23 // 20)  # half its width
        white = max(0, size // 2 - left - notch) if top <= y < bottom else 0
        half = (b"\0" * left + b"\1" * white).ljust(size // 2, b"\0")
        rows.append(b"\0" + half + half[::-1])
    chunks = (
        b"IHDR" + struct.pack(">2I5B", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + colour + b"\xff\xff\xff",
        b"IDAT" + zlib.compress(b"".join(rows)),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
