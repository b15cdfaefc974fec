"""The plain lists that reach every paper and author without JavaScript."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from paperportal.model import Person
from paperportal.site.context import Site
from paperportal.site.facets import Facet, FacetValue
from paperportal.site.page import Route
from paperportal.site.pages.paging import paged
from paperportal.site.pages.team import of_group
from paperportal.text.folding import fold

NAMES_PER_PAPER = 6  # a name or a label takes about a sixth of the room that a paper does
_LEADING_MARKS = "'’‘(-. "  # 't Hooft is filed under T


def routes(site: Site) -> Iterator[Route]:
    size = site.settings.page_size
    browsable = [facet for facet in site.facets.values() if facet.address]
    everyone = len(site.listed)
    dividing = [one for one in browsable if len(one.groups) > 1 or len(one.groups[0].papers) < everyone]
    values = {"facets": browsable, "dividing": dividing, "group": None}
    yield from paged(site, "papers.md.j2", "papers/", site.t("nav.papers"), site.listed, size, **values)
    for facet in browsable:
        title = site.t(f"facets.all.{facet.key}")
        yield from paged(site, "groups.md.j2", facet.address, title, facet.groups, size * NAMES_PER_PAPER)
        if facet.key != "institution":  # which has pages of its own kind
            yield from _group_routes(site, facet)
    yield from _author_routes(site)


def _group_routes(site: Site, facet: Facet) -> Iterator[Route]:
    children: dict[str, list[FacetValue]] = defaultdict(list)
    for group in facet.groups:
        children[group.parent].append(group)
    for group in facet.groups:
        yield from paged(
            site,
            "papers.md.j2",
            group.address,
            group.name,
            group.papers,
            site.settings.page_size,
            facet=facet,
            group=group,
            children=children[group.label][: site.settings.page_size],
            members=of_group(site, group.label) if facet.key == "group" else [],
        )


def _filing_name(person: Person) -> str:
    return fold(f"{person.name.family.lstrip(_LEADING_MARKS)}\0{person.name.given}")


def _author_routes(site: Site) -> Iterator[Route]:
    filed = [(_filing_name(one), one) for one in site.catalog.people if one.id in site.with_page]
    filed.sort(key=itemgetter(0))  # namesakes stay in the order of their ids
    people = [person for _, person in filed]
    if not people:
        return
    size = site.settings.page_size * NAMES_PER_PAPER
    title = site.t("nav.authors")
    author_pages = partial(paged, site, "authors.md.j2", size=size, everyone=len(people))
    if len(people) <= size:
        yield from author_pages("authors/", title, people, letters={}, letter="")
        return
    by_letter: dict[str, list[Person]] = defaultdict(list)
    for name, person in filed:
        initial = name[0]
        by_letter[initial.upper() if "a" <= initial <= "z" else ""].append(person)
    letters = {
        letter or site.t("list.other_letters"): f"browse/authors/{letter.lower() or 'other'}/"
        for letter in by_letter
    }
    letters[next(iter(letters))] = "authors/"
    for (letter, address), members in zip(letters.items(), by_letter.values(), strict=True):
        yield from author_pages(address, f"{title} · {letter}", members, letters=letters, letter=letter)
