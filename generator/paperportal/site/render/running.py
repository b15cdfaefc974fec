"""Runs MkDocs for a site that is already loaded, and turns its log into diagnostics."""

from __future__ import annotations

import contextlib
import io
import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from paperportal.diagnostics import Diagnostic, PortalError, Report
from paperportal.settings import CONFIG_FILE
from paperportal.site.context import Site
from paperportal.site.portal import PLUGIN, Portal, other_plugins
from paperportal.site.render.hooks import SiteHooks
from paperportal.site.render.theme import own_settings

_REMEDY = f"Correct {CONFIG_FILE}, or the page or template that the message names."


def render_theme(portal: Portal, site: Site, folder: Path, report: Report) -> SiteHooks:
    """Writes what MkDocs makes (theme files, hand-written pages, home, 404). Gives the filled hooks."""
    hooks = SiteHooks()
    hooks.start(portal, site)
    with _logged(report), tempfile.TemporaryDirectory() as empty:
        config = _config(portal, site, folder, Path(empty))
        config.plugins[PLUGIN] = hooks
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    report.diagnostics += sorted((one for one in hooks.said if one.severity == "note"), key=str)
    return hooks


def _config(portal: Portal, site: Site, folder: Path, empty: Path) -> MkDocsConfig:
    options: dict[str, Any] = {
        "site_name": site.identity.name,
        "site_url": portal.identity.url or None,
        "site_dir": str(folder.resolve()),
        "strict": False,  # warnings are counted with all the others
        "plugins": other_plugins(portal),
        "theme": own_settings(portal.config),
    }
    if portal.config_file:
        return load_config(str(portal.config_file), **options)
    (empty / "docs").mkdir()
    return load_config(io.StringIO("{}"), config_file_path=str(empty / CONFIG_FILE), **options)


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)


@contextlib.contextmanager
def _logged(report: Report) -> Iterator[None]:
    logger, collector = logging.getLogger("mkdocs"), _Collector()
    logger.addHandler(collector)
    try:
        yield
    except PortalError:
        raise
    except Exception as error:  # other people's plugins and an owner's hooks may raise anything
        messages = [record.getMessage() for record in collector.records if record.levelno >= logging.ERROR]
        file, line = getattr(error, "filename", None) or "", getattr(error, "lineno", None)
        faults = (
            Diagnostic("error", "mkdocs", text, _REMEDY, file, line) for text in messages or [str(error)]
        )
        raise PortalError(*faults) from None
    finally:
        logger.removeHandler(collector)
    said = (
        getattr(record, "diagnostic", Diagnostic("warning", "mkdocs", record.getMessage(), _REMEDY))
        for record in collector.records
    )
    report.diagnostics += dict.fromkeys(said)  # each language meets an untranslated page's faults again
