"""Warnings about data that can be published, but that its owner would want to look at first."""

from __future__ import annotations

import datetime

from paperportal.diagnostics import Report
from paperportal.model import Catalog, Paper

EARLIEST_YEAR = 1450  # the invention of printing
YEARS_AHEAD = 2  # papers in press carry next year's date, or rarely the one after


def report_data_warnings(catalog: Catalog, today: datetime.date, report: Report) -> None:
    for paper in catalog.papers:
        source = paper.records[0].source if paper.records else None
        for code, what, field in _doubts(paper, today):
            report.warn(
                code,
                f"papers/{paper.id}/ {what}",
                f"Correct the listing, or set `{field}` for this paper in corrections.yml.",
                source.file if source else "",
                source.line if source else None,
            )


def _doubts(paper: Paper, today: datetime.date) -> list[tuple[str, str, str]]:
    doubts = []
    if not paper.authors:
        doubts.append(("no-authors", "has no authors", "authors"))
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
