"""The work of `export --format crossref` and `--format dblp`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model import Catalog
from paperportal.settings import Settings
from paperportal.site.exports.deposits import crossref, dblp
from paperportal.site.exports.deposits.shared import prepare
from paperportal.site.portal import Portal
from paperportal.validation import validate

WRITERS = {"crossref": crossref.write, "dblp": dblp.write}


def with_settings(portal: Portal, options: Mapping[str, str | None]) -> Portal:
    """The portal with the command's options in place of the settings of the same names."""
    given = {name: value for name, value in options.items() if value}
    validate(Settings, given, "", None)
    return replace(portal, settings=portal.settings.model_copy(update=given))


def deposit_text(portal: Portal, catalog: Catalog, style: str, volumes: Sequence[str], report: Report) -> str:
    if portal.settings.doi_pattern and portal.content is None:
        message = "no ledger keeps these DOIs, so a changed listing could give them to other papers"
        report.warn("doi-unsaved", message, "Make a portal with `paperportal init`, and export from there.")
    url = portal.identity.url and portal.identity.url + portal.settings.mount
    return WRITERS[style](prepare(catalog, volumes, portal.settings, url, report))
