"""The home page, around the owner's own Markdown."""

from __future__ import annotations

import re
from functools import partial
from itertools import groupby

from paperportal.model.volumes import Volume
from paperportal.site.context import Site
from paperportal.site.facets import FacetValue
from paperportal.site.page import Page
from paperportal.site.pages.volumes import when
from paperportal.site.templating.templates import Escaped

FEATURED = 6  # papers in each showcase
SHORT_LIST = 20  # a collection up to this size stands whole on the home page
WAYS_IN = 12
_OPENING_COMMENT = re.compile(r"\A\s*<!--.*?-->", re.DOTALL)  # such as the hint in a new portal
_TITLE = re.compile(r"\A\s*# +(.+?)[ #]*(?:\n|\Z)")
_ORAL = re.compile(r"\boral", re.IGNORECASE)


def split(introduction: str) -> tuple[str, str]:
    """The heading at the top of content/index.md, if there is one, and the rest."""
    introduction = _OPENING_COMMENT.sub("", introduction)
    heading = _TITLE.match(introduction)
    return (f"# {heading[1]}\n", introduction[heading.end() :]) if heading else ("", introduction)


def page(site: Site, introduction: str) -> Page:
    """`introduction` is content/index.md. Its own heading, if it has one, replaces the site's name."""
    heading, introduction = split(introduction)
    latest = _latest_volumes(site)
    lead = [site.papers[name] for volume in latest for name in volume.papers] or site.listed
    standing = [paper for paper in lead if not paper.status]
    awards = [paper for paper in standing if paper.award]
    orals = [paper for paper in standing if _ORAL.search(paper.decision) and not paper.award]
    short = len(site.listed) <= SHORT_LIST
    first, last = site.settings.start_date, site.settings.end_date
    return site.page(
        "home.md.j2",
        "",
        title=site.title,
        heading=Escaped(heading[2:-1]) if heading else site.title,
        introduction=Escaped(introduction.strip()),
        dates=site.words.days(first, last or first) if first else "",
        counts=_counts(site),
        showcases=[
            (key, papers[:FEATURED], _more(site, key) if len(papers) > FEATURED else "")
            for key, papers in (("awards", awards), ("orals", orals))
            if papers
        ],
        latest=latest[:FEATURED],
        earlier=_earlier_years(site) if latest else [],
        when=partial(when, site),
        ways_in={
            key: groups
            for key in (("topic",) if latest else ("topic", "year", "venue"))
            if len(groups := _largest(site, key)) > 1
        },
        papers=site.listed
        if short
        else []
        if awards or orals
        else (standing if latest else site.listed)[:FEATURED],
    )


def _latest_volumes(site: Site) -> list[Volume]:
    """Those of the latest year, if the site is a series. A lab's list has a paper or so in each of many."""
    volumes = site.catalog.volumes
    held = sum(len(volume.papers) for volume in volumes)
    is_series = 2 * held > len(site.listed) and held >= 2 * len(volumes)
    return [volume for volume in volumes if is_series and volume.year == volumes[0].year]


def _earlier_years(site: Site) -> list[tuple[int, str]]:
    """Each leads to its one volume, or to its place in the index."""
    years = [(year, list(own)) for year, own in groupby(site.catalog.volumes, lambda volume: volume.year)]
    return [
        (year, own[0].address if len(own) == 1 else f"volumes/#y{year}") for year, own in years[1:] if year
    ]


def _counts(site: Site) -> list[tuple[str, int, str]]:
    """What there is several of: its key, the number, and the address of its list."""
    counts = [("papers", len(site.listed), "papers/")] if site.listed else []
    if site.with_page:
        counts.append(("authors", len(site.people), "authors/"))
    if is_series := bool(_latest_volumes(site)) and len(site.volumes) > 1:
        counts.append(("volumes", len(site.volumes), "volumes/"))
    for key in ("topic", "session") if is_series else ("venue", "topic", "session"):
        if (count := len(_main_groups(site, key))) > 1:
            counts.append((key, count, site.facets[key].address))
    return counts


def _more(site: Site, showcase: str) -> str:
    facet = site.facets["distinction"]
    orals = [group for group in facet.groups if _ORAL.search(group.label)]
    return orals[0].address if showcase == "orals" and len(orals) == 1 else facet.address


def _main_groups(site: Site, key: str) -> list[FacetValue]:
    return [group for group in site.facets[key].groups if not group.parent] if key in site.facets else []


def _largest(site: Site, key: str) -> list[FacetValue]:
    groups = _main_groups(site, key)
    if key != "year":
        groups.sort(key=lambda group: -len(group.papers))
    return groups[:WAYS_IN]
