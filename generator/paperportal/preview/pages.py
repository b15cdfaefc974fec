"""A site that makes each page when it is asked for, so that an edit shows without a whole build."""

from __future__ import annotations

import threading
from pathlib import Path

from paperportal.site import contents
from paperportal.site.render.hooks import SiteHooks


class Preview:
    """`folder` holds what MkDocs wrote for `hooks`."""

    def __init__(self, hooks: SiteHooks, folder: Path) -> None:
        self.folder = folder.resolve()
        self._hooks = hooks
        self._made: dict[str, bytes] = dict(
            contents.sitemap_files(hooks.site, [*hooks.routes, *hooks.hand_written])
        )
        self._pending = list(contents.BUNDLES)
        self._lock = threading.RLock()

    def has_page(self, address: str) -> bool:
        return address in self._hooks.routes or address in self._hooks.hand_written

    def read(self, path: str) -> bytes | None:
        """The file at `path` from the site's root, if there is one."""
        if make := self._hooks.routes.get(path.removesuffix("index.html")):
            return self._hooks.frames.fill(make())
        if path not in self._made:
            with self._lock:
                for bundle in [bundle for bundle in self._pending if path.startswith(bundle.prefix)]:
                    for name, content in bundle.make(self._hooks.site):
                        self._made[name] = content if isinstance(content, bytes) else b"".join(content)
                    self._pending.remove(bundle)
        if path in self._made:
            return self._made[path]
        try:
            file = (self.folder / path).resolve()
            return file.read_bytes() if file.is_relative_to(self.folder) else None
        except (OSError, ValueError):
            return None
