"""statistics/: bar charts of topics, years and institutions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from paperportal.analysis.institutions import count_institutions, names_of
from paperportal.site.context import Page, Route, Site
from paperportal.site.facets import FacetValue

ADDRESS = "statistics/"
MOST_BARS = 20


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    address: str = ""
    within: str = ""  # a subtopic's topic


@dataclass(frozen=True, slots=True)
class Chart:
    key: str  # names its heading under "statistics" in the translations
    bars: list[Bar]
    left_off: int  # how many smaller bars are not drawn
    papers: int  # how many papers have the data

    def percent(self, bar: Bar) -> str:
        """A bar's length, beside the longest."""
        return f"{100 * bar.count / max(other.count for other in self.bars):.1f}"


def routes(site: Site) -> Iterator[Route]:
    named = (name for paper in site.catalog.papers for name in names_of(paper))
    if any(_facet_charts(site)) or any(named):
        yield ADDRESS, lambda: _page(site)


def _page(site: Site) -> Page:
    charts = list(_facet_charts(site))
    if institutions := count_institutions(site.catalog.papers):
        papers = sum(any(names_of(paper)) for paper in site.catalog.papers)
        charts.append(_largest("institutions", (Bar(*counted) for counted in institutions), papers))
    return site.page("statistics.md.j2", ADDRESS, title=site.t("nav.statistics"), charts=charts)


def _facet_charts(site: Site) -> Iterator[Chart]:
    """Those with at least two bars: one alone compares nothing."""
    topics = site.facets["topic"].groups if "topic" in site.facets else ()
    main, sub = [group for group in topics if not group.parent], [group for group in topics if group.parent]
    if len(main) > 1:
        yield _largest("topics", map(_bar, main), sum(len(group.papers) for group in main))
    subdivided = len({paper.id for group in sub for paper in group.papers})
    # Beside the topics, a second chart of mostly single papers would add nothing.
    if len(sub) > 1 and (len(main) == 1 or subdivided >= 2 * len(sub)):
        yield _largest("subtopics", map(_bar, sub), subdivided)
    if (years := site.facets.get("year")) and len(years.groups) > 1:
        yield Chart("years", [_bar(group) for group in reversed(years.groups)], 0, len(years.of_paper))


def _bar(group: FacetValue) -> Bar:
    return Bar(group.name, len(group.papers), group.address, group.parent)


def _largest(key: str, bars: Iterable[Bar], papers: int) -> Chart:
    ranked = sorted(bars, key=lambda bar: -bar.count)
    return Chart(key, ranked[:MOST_BARS], len(ranked[MOST_BARS:]), papers)
