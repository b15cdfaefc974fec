"""A page for each institution, with its papers and its people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from paperportal.catalog.institutions.names import key_of
from paperportal.model import Person
from paperportal.model.entities import INSTITUTION
from paperportal.model.types import Group
from paperportal.site.context import Site
from paperportal.site.facets import FacetValue
from paperportal.site.fingerprints import Derived
from paperportal.site.page import Route
from paperportal.site.pages.paging import paged

PEOPLE_SHOWN = 30
SPELLINGS_SHOWN = 6


class People(NamedTuple):
    """Each with a count of papers. A paper's own list of institutions does not say who is where."""

    affiliated: list[tuple[Person, int]]  # by their own affiliations
    others: list[tuple[Person, int]]  # frequent on the papers that name it for no author


def routes(site: Site) -> Iterator[Route]:
    groups = {group.id: group for group in site.catalog.groups.get(INSTITUTION.kind, ())}
    facet = site.facets.get(INSTITUTION.kind)
    for value in facet.groups if facet else ():
        group = groups[value.slug]
        yield from paged(
            site,
            "institution.md.j2",
            value.address,
            value.label,
            value.papers,
            site.settings.page_size,
            facet=facet,
            spellings=Derived(partial(_other_spellings, group), group.label, group.variants),
            people=Derived(partial(_people, site, group, value), group.printed, value.papers),
        )


def _other_spellings(group: Group) -> list[str]:
    """Its other names: no typing slip, and none that only adds a town."""
    distinct = {key_of(name): name for name in reversed(group.variants) if "," not in name}
    distinct.pop(key_of(group.label), None)
    return [name for name in group.variants if name in distinct.values()][:SPELLINGS_SHOWN]


def _people(site: Site, group: Group, value: FacetValue) -> People:
    printed = set(group.printed)
    affiliated: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for paper in value.papers:
        there = [author.person for author in paper.authors if not printed.isdisjoint(author.affiliations)]
        affiliated.update(there)
        others.update(() if there else (author.person for author in paper.authors if not author.affiliations))

    def listed(counts: Counter[str], least: int) -> list[tuple[Person, int]]:
        ranked = sorted(
            (-count, key) for key, count in counts.items() if count >= least and site.has_page(key)
        )
        return [(site.people[key], -count) for count, key in ranked]

    frequent = [pair for pair in listed(others, 2) if pair[0].id not in affiliated]
    return People(listed(affiliated, 1), frequent[:PEOPLE_SHOWN])
