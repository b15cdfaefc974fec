"""A site that makes each page when it is asked for, so that an edit shows without a whole build."""

from __future__ import annotations

import threading
from pathlib import Path

from paperportal.site import contents
from paperportal.site.render.editions import Edition, sitemaps
from paperportal.site.render.hooks import SiteHooks


class Preview:
    """`folder` holds what MkDocs wrote for `hooks`."""

    def __init__(self, hooks: SiteHooks, folder: Path) -> None:
        self.folder = folder.resolve()
        self._editions = sorted(hooks.editions, key=lambda edition: -len(edition.site.base))
        self._made: dict[str, bytes | Path] = dict(sitemaps(hooks.editions))
        self._pending: dict[str, list[contents.Bundle]] = {}
        for edition in hooks.editions:
            base = edition.site.base
            self._made |= {base + name: script for name, script in edition.frames.scripts.items()}
            self._pending[base] = list(contents.bundles(edition.site).values())
        self._lock = threading.RLock()

    def has_page(self, address: str) -> bool:
        edition = self._edition_of(address)
        generated = edition is not None and address.removeprefix(edition.site.base) in edition.routes
        return generated or self._written(f"{address}index.html") is not None

    def read(self, path: str) -> bytes | None:
        """The file at `path` from the site's root, if there is one."""
        if edition := self._edition_of(path):
            inner = path.removeprefix(edition.site.base)
            if make := edition.routes.get(inner.removesuffix("index.html")):
                return edition.frames.fill(make())
            if path not in self._made:
                self._make_bundles(edition, inner)
        return self._written(path)

    def _edition_of(self, path: str) -> Edition | None:
        return next((edition for edition in self._editions if path.startswith(edition.site.base)), None)

    def _make_bundles(self, edition: Edition, path: str) -> None:
        base = edition.site.base
        with self._lock:
            for bundle in [bundle for bundle in self._pending[base] if path.startswith(bundle.prefix)]:
                for name, content in bundle.make(edition.site):
                    self._made[base + name] = (
                        content if isinstance(content, bytes | Path) else b"".join(content)
                    )
                self._pending[base].remove(bundle)

    def _written(self, path: str) -> bytes | None:
        """What a bundle has made, or else MkDocs."""
        try:
            if (made := self._made.get(path)) is not None:
                return made.read_bytes() if isinstance(made, Path) else made
            file = (self.folder / path).resolve()
            return file.read_bytes() if file.is_relative_to(self.folder) else None
        except (OSError, ValueError):
            return None
