"""The work of `export`: the catalogue in one format, or a deposit."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from paperportal import loading, pipeline
from paperportal.catalog.review.changes import guard
from paperportal.messages import counted
from paperportal.publish import staging
from paperportal.publish.locking import locked
from paperportal.settings import Settings
from paperportal.site.exports.deposits import crossref, dblp
from paperportal.site.exports.deposits.deposit import prepare
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.json_export import catalog_json
from paperportal.site.portal import Portal
from paperportal.validation import validate

DEPOSITS = {"crossref": crossref.write, "dblp": dblp.write}


def export(portal: Portal, run: loading.Run, style: str) -> tuple[loading.Loaded, str]:
    loaded = loading.load(portal, run)
    run.require_clean()
    catalog = loaded.assembly.catalog
    if style == "json":
        return loaded, catalog_json(catalog, private=True)
    if FORMATS[style].is_citation and (untitled := sum(paper.title_inferred for paper in catalog.papers)):
        message = f"not cited, for want of a real title: {counted(untitled, 'paper')}"
        remedy = "Add fuller records, or give the titles in corrections.yml."
        run.report.note("working-title", message, remedy)
    return loaded, FORMATS[style].many(catalog.papers, _url(portal))


def deposit(
    portal: Portal, run: loading.Run, style: str, volumes: Sequence[str], options: Mapping[str, str]
) -> tuple[loading.Loaded, str]:
    """Its DOIs and addresses are entered in the ledger, since others will hold them.

    `options` stand in for the settings of the same names.
    """
    validate(Settings, options, "", None)
    portal = replace(portal, settings=portal.settings.model_copy(update=options))
    if portal.settings.doi_pattern and portal.content is None:
        message = "no ledger keeps these DOIs, so a changed listing could give them to other papers"
        run.report.warn(
            "doi-unsaved", message, "Make a portal with `paperportal init`, and export from there."
        )
    with locked(staging.lock_file(portal.cache), run.progress) if portal.cache else contextlib.nullcontext():
        loaded = loading.load(portal, run)
        guard(loaded.ledger, loaded.assembly)
        text = DEPOSITS[style](
            prepare(loaded.assembly.catalog, volumes, portal.settings, _url(portal), run.report)
        )
        run.require_clean()
        pipeline.save_ledger(portal, loaded)
    return loaded, text


def _url(portal: Portal) -> str:
    return portal.identity.url and portal.identity.url + portal.settings.mount
