"""statistics/: bar charts of topics, years and institutions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from paperportal.analysis.institutions import count_institutions, names_of
from paperportal.site.context import Page, Route, Site
from paperportal.site.facets import Group

ADDRESS = "statistics/"
MOST_BARS = 20


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    count: int
    address: str = ""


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
    for key, groups in (
        ("topics", [group for group in topics if not group.parent]),
        ("subtopics", [group for group in topics if group.parent]),
    ):
        if len(groups) > 1:
            yield _largest(key, map(_bar, groups), len({p.id for group in groups for p in group.papers}))
    if (years := site.facets.get("year")) and len(years.groups) > 1:
        yield Chart("years", [_bar(group) for group in reversed(years.groups)], 0, len(years.of_paper))


def _bar(group: Group) -> Bar:
    label = f"{group.name} ({group.parent})" if group.parent else group.name
    return Bar(label, len(group.papers), group.address)


def _largest(key: str, bars: Iterable[Bar], papers: int) -> Chart:
    ranked = sorted(bars, key=lambda bar: -bar.count)
    return Chart(key, ranked[:MOST_BARS], len(ranked[MOST_BARS:]), papers)
