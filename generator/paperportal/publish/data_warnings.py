"""Warnings about data that can be published, but that its owner would want to look at first."""

from __future__ import annotations

import datetime

from paperportal.diagnostics import Report
from paperportal.model import Catalog, Paper
from paperportal.site.context import Site
from paperportal.site.exports.facts import link_url

EARLIEST_YEAR = 1450  # the invention of printing
YEARS_AHEAD = 2  # papers in press carry next year's date, or rarely the one after


def report_data_warnings(catalog: Catalog, today: datetime.date, report: Report) -> None:
    for paper in catalog.papers:
        for code, what, field in _doubts(paper, today):
            report.warn(
                code,
                f"{paper.address} {what}",
                f"Correct the listing, or set `{field}` for this paper in corrections.yml.",
                *paper.listed_at,
            )


def report_missing_pdfs(site: Site, folder: str, report: Report) -> None:
    """Notes, since many portals are meant to have none. Then one line says it all."""
    papers = site.catalog.papers
    lacking = [one for one in papers if not (one.status or site.files.pdf(one) or link_url(one, "pdf"))]
    if lacking and len(lacking) == len(papers) and not site.files.missing:
        report.note("no-pdf", "no paper has a PDF", f"To publish them, put them in {folder}.")
        return
    for paper in lacking:
        named = site.files.missing.get(paper.id)
        message = f"{paper.address} has no PDF" + (f": '{named}' is not there" if named else "")
        report.note("no-pdf", message, f"Add {folder}{named or f'{paper.id}.pdf'}.", *paper.listed_at)


def _doubts(paper: Paper, today: datetime.date) -> list[tuple[str, str, str]]:
    doubts = []
    if not paper.authors:
        doubts.append(("no-authors", "has no authors", "authors"))
    if paper.venue.startswith("\\"):
        doubts.append(("macro-venue", f"has the TeX macro {paper.venue} for a venue", "venue"))
    if paper.abstract_cut:
        doubts.append(("cut-off-abstract", "has an abstract that is cut off", "abstract"))
    if paper.year and not EARLIEST_YEAR <= paper.year <= today.year + YEARS_AHEAD:
        doubts.append(("impossible-date", f"has the impossible date {paper.date or paper.year}", "date"))
    if _ends_before_it_starts(paper):
        doubts.append(("impossible-date", "has a session that ends before it starts", "end"))
    return doubts


def _ends_before_it_starts(paper: Paper) -> bool:
    try:
        return datetime.datetime.fromisoformat(paper.end) < datetime.datetime.fromisoformat(paper.start)
    except (ValueError, TypeError):  # one is missing, or only one has a time zone
        return False
