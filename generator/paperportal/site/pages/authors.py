"""A page for each author."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from urllib.parse import quote

from paperportal.model import Person
from paperportal.site.context import Page, Route, Site
from paperportal.site.head import person_head

COAUTHORS_SHOWN = 12
TOPICS_SHOWN = 8
FREQUENT = 2  # papers together; one shared paper already shows in the list
_PROFILES = {
    "orcid": ("ORCID", "https://orcid.org/"),
    "openreview": ("OpenReview", "https://openreview.net/profile?id="),
}


def routes(site: Site) -> Iterator[Route]:
    rank = {paper.id: position for position, paper in enumerate(site.listed)}
    for person in site.catalog.people:
        if site.has_page(person.id):
            yield f"authors/{person.id}/", partial(_page, site, person, rank)


def _page(site: Site, person: Person, rank: Mapping[str, int]) -> Page:
    papers = [site.papers[paper_id] for paper_id in sorted(person.papers, key=rank.__getitem__)]
    name = person.name.full
    together = Counter(
        other for paper in papers for other in dict.fromkeys(author.person for author in paper.authors)
    )
    together.pop(person.id, None)
    topics = Counter(group for paper in papers for group in site.groups("topic", paper)[-1:])
    return site.page(
        "author.md.j2",
        f"authors/{person.id}/",
        title=name,
        head=person_head(person, site.identity),
        described=True,
        description=site.t("author.description", count=len(papers), site=site.identity.name).replace(
            "{name}", name
        ),
        person=person,
        years=[(year, list(group)) for year, group in groupby(papers, key=lambda paper: paper.year)],
        citable=any(not paper.title_inferred for paper in papers),
        spellings=[variant for variant in person.variants if variant.lower() != name.lower()],
        profiles=_profiles(site, person),
        coauthors=[
            (site.people[other], count)
            for other, count in together.most_common(COAUTHORS_SHOWN)
            if count >= FREQUENT
        ],
        topics=topics.most_common(TOPICS_SHOWN),
    )


def _profiles(site: Site, person: Person) -> list[tuple[str, str]]:
    profiles = [(site.t("author.homepage"), person.homepage)] if person.homepage else []
    for identifier in person.ids:
        scheme, _, value = identifier.partition(":")
        if scheme in _PROFILES:
            label, prefix = _PROFILES[scheme]
            profiles.append((label, prefix + quote(value)))
    return profiles
