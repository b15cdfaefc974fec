"""Warnings about data that can be published, but that its owner would want to look at first."""

from __future__ import annotations

import datetime

from paperportal.diagnostics import Report
from paperportal.messages import first_few
from paperportal.model import Catalog, Name, Paper
from paperportal.site.context import Site
from paperportal.site.exports.facts import link_url
from paperportal.text.folding import fold, words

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


def report_missed_members(catalog: Catalog, report: Report) -> None:
    """Of a member without a paper, where an author has their initial and the end of their family name."""
    missed = [member for member in catalog.members if not member.person]
    found = {member.person for member in catalog.members}
    others: dict[tuple[str, ...], list[str]] = {}
    for person in catalog.people if missed else ():
        if person.id not in found:
            others.setdefault(_initial_and_family(person.name), []).append(f"“{person.name.full}”")
    for member in missed:
        if names := others.get(_initial_and_family(member.name)):
            message = f"the member {member.name.full} has no paper, but {first_few(names, 3)} may be them"
            report.note("member-missed", message, "If so, add that spelling to their `aliases`.")


def _initial_and_family(name: Name) -> tuple[str, ...]:
    return fold(name.given)[:1], *words(name.family)[-1:]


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
