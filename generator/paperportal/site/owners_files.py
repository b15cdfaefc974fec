"""The owner's files in content/: which are published, and which were put in the wrong place."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import unquote

from paperportal.diagnostics import Report, failure
from paperportal.model import Catalog
from paperportal.site.portal import CORRECTIONS, LISTINGS, PDFS, Portal, is_private

# What review systems export. Published by a slip, such a file would give away reviews and e-mail addresses.
_DATA = (".xlsx", ".xls", ".ods", ".csv", ".tsv", ".json", ".jsonl", ".yml", ".yaml", ".bib", ".ris", ".gz")
_LINKING = (".md", ".html", ".js")


def public_files(content: Path | None) -> dict[str, Path]:
    """The files that are no input of the catalogue, by their names in content/."""
    if content is None:
        return {}
    named = ((path.relative_to(content).as_posix(), path) for path in sorted(content.rglob("*")))
    return {
        name: path
        for name, path in named
        if not is_private(name) and "/." not in f"/{name}" and path.is_file()
    }


def withheld_files(portal: Portal, report: Report) -> frozenset[str]:
    """Data files that no page of the owner's names, and that are likely listings gone astray."""
    files = public_files(portal.content)
    data = [name for name in files if name.lower().endswith(_DATA)]
    if not data:
        return frozenset()
    pages = (path.read_text("utf-8", "replace") for name, path in files.items() if name.endswith(_LINKING))
    mentions = unquote("\n".join(pages)) + repr(portal.config.get("nav"))
    withheld = [name for name in data if files[name].name not in mentions]
    for name in withheld:
        remedy = (
            f"If it is a listing, move it into {LISTINGS}/. To publish it as it is, link to it from a page."
        )
        report.warn(
            "stray-file", "this file is neither read nor published", remedy, portal.shown(files[name])
        )
    return frozenset(withheld)


def require_corrections_in_place(portal: Portal) -> None:
    """Corrections that are passed over would bring back hidden papers and former names."""
    right = portal.file(CORRECTIONS)
    if portal.root is None or right is None:
        return
    for folder in (portal.root, right.parent):
        for path in folder.glob("[cC]orrection*.y*ml"):
            if not (right.exists() and path.samefile(right)):
                remedy = f"Move its entries to {portal.shown(right)}, and delete it."
                raise failure("stray-file", "these corrections would not be read", remedy, portal.shown(path))


def report_missing_logo(portal: Portal, report: Report) -> None:
    logo = portal.identity.logo
    folders = filter(None, (portal.content, portal.overrides))
    if logo and "://" not in logo and not any((folder / logo).is_file() for folder in folders):
        remedy = f"Put the file in {portal.shown(portal.content)}/, and give its name from there."
        report.warn("no-logo", f"the logo '{logo}' is not there", remedy, portal.shown(portal.config_file))


def pdf_files(portal: Portal, catalog: Catalog, report: Report) -> dict[str, Path]:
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
