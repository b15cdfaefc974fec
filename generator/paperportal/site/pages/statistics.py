"""statistics/: totals and bar charts. Every number is the length of the list that it links to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperportal.model import Paper
from paperportal.site.context import Site
from paperportal.site.facets import Facet, FacetValue
from paperportal.site.page import Page, Route
from paperportal.site.pages.paging import paged

ADDRESS = "statistics/"
MOST_BARS = 20
_CHARTS = {  # the facet of each, in the order of the page
    "topics": "topic",
    "subtopics": "topic",
    "institutions": "institution",
    "venues": "venue",
    "years": "year",
    "distinctions": "distinction",
}


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    address: str
    within: str = ""  # a subtopic's topic


@dataclass(frozen=True, slots=True)
class Chart:
    key: str  # names its phrases under "statistics" in the translations
    bars: list[Bar]
    left_off: int  # how many smaller bars are not drawn
    papers: int  # how many papers have the data
    lacking: Sequence[Paper]
    index: str  # the address of the list of all its groups

    @property
    def lacking_address(self) -> str:
        return f"browse/without-{self.key}/"

    def percent(self, bar: Bar) -> str:
        """A bar's length, beside the longest."""
        return f"{100 * bar.count / max(other.count for other in self.bars):.1f}"


def routes(site: Site) -> Iterator[Route]:
    charts = list(_charts(site))
    if charts:
        yield ADDRESS, lambda: _page(site, charts)
    for chart in (chart for chart in charts if chart.lacking and not site.compact):
        title, size = site.t(f"statistics.without.{chart.key}"), site.settings.page_size
        yield from paged(site, "without.md.j2", chart.lacking_address, title, chart.lacking, size)


def _page(site: Site, charts: Sequence[Chart]) -> Page:
    everyone = len(site.with_page) == len(site.people)
    totals = [("papers", len(site.papers), "papers/")]
    totals.append(("authors" if everyone else "authors_with_page", len(site.with_page), "authors/"))
    for key in ("institution", "venue", "session"):
        if (facet := site.facets.get(key)) and len(facet.groups) > 1:
            totals.append((key, len(facet.groups), facet.address))
    totals = [total for total in totals if total[1]]
    return site.page(
        "statistics.md.j2", ADDRESS, title=site.t("nav.statistics"), charts=charts, totals=totals
    )


def _charts(site: Site) -> Iterator[Chart]:
    for key, kind in _CHARTS.items():
        if (facet := site.facets.get(kind)) and (groups := _charted(key, facet)):
            known = {paper.id for group in groups for paper in group.papers}
            bars = [Bar(group.name, len(group.papers), group.address, group.parent) for group in groups]
            bars = bars[::-1] if key == "years" else sorted(bars, key=lambda bar: -bar.count)[:MOST_BARS]
            lacking = [paper for paper in site.listed if paper.id not in known]
            yield Chart(key, bars, len(groups) - len(bars), len(known), lacking, facet.address)


def _charted(key: str, facet: Facet) -> Sequence[FacetValue]:
    """None where a chart would compare nothing."""
    main = [group for group in facet.groups if not group.parent]
    if key != "subtopics":
        return main if len(main) > 1 or key == "institutions" else ()
    sub = [group for group in facet.groups if group.parent]
    subdivided = len({paper.id for group in sub for paper in group.papers})
    # Beside the topics, a second chart of mostly single papers would add nothing.
    return sub if len(sub) > 1 and (len(main) == 1 or subdivided >= 2 * len(sub)) else ()
