"""Joins a catalogue with what the portal around it adds: a name, overrides and the owner's PDFs."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from paperportal.diagnostics import Report
from paperportal.memory import Memory
from paperportal.model import Catalog
from paperportal.settings import Identity
from paperportal.site.context import Site
from paperportal.site.portal import PDFS, Portal


def make_site(portal: Portal, catalog: Catalog, report: Report, memory: Memory) -> Site:
    site = Site(
        catalog,
        portal.settings,
        portal.identity,
        portal.overrides,
        _pdfs(portal, catalog, report),
        portal.cache,
        memory,
    )
    if not site.words.translated:
        report.warn(
            "no-translation",
            f"there are no words for the language '{portal.identity.language}', so the site is in English",
            "Add a translation file, as docs/customising.md shows, or choose en or fr.",
        )
    return site if portal.identity.name else replace(site, identity=_named(site))


def _named(site: Site) -> Identity:
    """A site without a name takes its papers' venue, if they have but one, and likewise their year."""
    venues = set(site.venues.values())
    years = {paper.year for paper in site.catalog.papers if paper.year}
    if len(venues) != 1:
        return replace(site.identity, name=site.t("frame.untitled"))
    return replace(site.identity, name=f"{venues.pop()} {years.pop() if len(years) == 1 else ''}".strip())


def _pdfs(portal: Portal, catalog: Catalog, report: Report) -> dict[str, Path]:
    """The files of content/pdfs/, each named after a paper's id (old or new), citation key or source id."""
    folder = portal.file(PDFS)
    if folder is None or not folder.is_dir():
        return {}
    claims: dict[str, set[str]] = {}
    for paper in catalog.papers:
        for name in (paper.citation_key, *(record.source.id for record in paper.records)):
            claims.setdefault((name or "").lower(), set()).add(paper.id)
    for old, new in catalog.redirects.items():
        if old.startswith("papers/"):
            claims[old.split("/")[1]] = {new.split("/")[1]}
    standing = {paper.id for paper in catalog.papers}
    claims |= {paper_id: {paper_id} for paper_id in standing}

    pdfs: dict[str, Path] = {}
    for path in sorted(folder.rglob("[!.]*.[pP][dD][fF]")):
        owners = claims.get(path.stem.lower(), set()) & standing
        if len(owners) == 1 and not owners & pdfs.keys():
            pdfs[min(owners)] = path
        else:
            why = (
                "no published paper"
                if not owners
                else "several papers"
                if len(owners) > 1
                else "a paper that has one"
            )
            report.warn(
                "pdf-unmatched",
                f"this PDF is named after {why}, and is not published",
                "Name it after the last part of its paper's address, as in some-paper-id.pdf, or remove it.",
                portal.shown(path),
            )
    return pdfs
