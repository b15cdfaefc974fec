"""The MkDocs plugin, through which `mkdocs build`, `serve` and `gh-deploy` give the same site."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.exceptions import PluginError
from mkdocs.plugins import CombinedEvent, event_priority

from paperportal import loading, pipeline
from paperportal.diagnostics import Diagnostic, PortalError
from paperportal.publish.stamp import input_digest
from paperportal.site.render.config import open_portal
from paperportal.site.render.editions import languages
from paperportal.site.render.hooks import SiteHooks
from paperportal.terminal import summary

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

log = logging.getLogger("mkdocs.plugins.paperportal")


class PaperPortalPlugin(SiteHooks):  # type: ignore[no-untyped-call]
    _serving = False

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[list[Any], list[Any]]:
        """Leaves the options to `open_portal`, which knows their lines."""
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"

    @event_priority(101)
    def _load_portal(self, config: MkDocsConfig) -> None:
        # MkDocs empties the site folder after this hook, so bad input must stop the build here.
        if getattr(languages(config), "building", False):  # a further language of the same build
            return
        with _as_plugin_error():
            try:
                self._load(config)
            except PortalError as error:
                if not (self._serving and hasattr(self, "site")):
                    raise
                log.error("%s\nStill serving the last good catalogue.", error)
                self.start(self.portal, self.site)

    on_config = CombinedEvent(_load_portal, *SiteHooks.__dict__["on_config"].methods)

    def _load(self, config: MkDocsConfig) -> None:
        portal = open_portal(Path(config.config_file_path)).with_options(url=config.site_url)
        self._digest = input_digest(portal)
        run = loading.Run(
            progress=log.info, strict=config.strict, allow_removals=self._serving, parallel=True
        )
        self._run = pipeline.with_cache(portal, run)
        try:
            self._loaded, site = loading.prepare(portal, self._run)
        finally:
            _log(self._run.report.diagnostics)
        self._run.memory.save()
        self._run.memory.forget()
        self.start(portal, site)

    def finish(self, config: MkDocsConfig) -> None:
        folder = Path(config.site_dir)
        self._run.report.diagnostics.extend(self.said)
        with _as_plugin_error():
            written = pipeline.write_generated(self, folder, self._run)
            if not self._serving:
                pipeline.seal(self.portal, self._loaded, folder, written, self._run, self._digest)
        log.info(summary(self._loaded.assembly, len(self._run.report.warnings)))


def _log(diagnostics: list[Diagnostic]) -> None:
    for item in diagnostics:
        log.log(logging.INFO if item.severity == "note" else logging.WARNING, "%s", item)


@contextlib.contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except (PortalError, OSError) as error:
        raise PluginError(str(error)) from None
