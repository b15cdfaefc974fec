"""A compact site stores its scripts' data gzipped, which assets/packed.js undoes."""

from __future__ import annotations

import gzip

from paperportal.site.context import Site


def ending(site: Site) -> str:
    """Of a data file's name."""
    return ".json.gz" if site.compact else ".json"


def packed(site: Site, content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0) if site.compact else content
