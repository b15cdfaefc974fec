"""Counts the pages of the owner's PDFs."""

from __future__ import annotations

import contextlib

from paperportal.diagnostics import Report
from paperportal.model import Catalog
from paperportal.site.files.matching import match_files
from paperportal.site.portal import Portal


def page_counts(portal: Portal, catalog: Catalog, report: Report) -> dict[str, int]:
    """Of each paper of a volume as it first appeared, since a revision moves no page numbers."""
    import pypdfium2

    files, counts = match_files(portal, catalog, Report()), {}  # a build reports on the matching itself
    if not catalog.volumes:
        report.warn("count-pages", "there is no volume to number", "Describe one in listings/volumes.yml.")
    for paper in (paper for paper in catalog.papers if paper.in_volume):
        wanted = ("version", 1) if any(item.kind == "version" for item in paper.revisions) else None
        own = files.by_paper.get(paper.id, ())
        for path in (file.path for file in own if file.kind == "pdf" and file.revision == wanted):
            try:
                with contextlib.closing(pypdfium2.PdfDocument(path)) as document:
                    counts[paper.id] = len(document)
            except pypdfium2.PdfiumError:
                message = "the pages of this PDF cannot be counted: it is damaged, or needs a password"
                remedy = "Replace it, or set its paper's `pages`."
                report.warn("pdf-unreadable", message, remedy, portal.shown(path))
    return counts
