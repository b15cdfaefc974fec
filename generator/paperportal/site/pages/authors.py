"""A page for each author."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby

from paperportal.model import Paper, Person
from paperportal.site.context import Site
from paperportal.site.exports.head import person_head, profiles
from paperportal.site.facets import FacetValue
from paperportal.site.page import Page, Route, Tracked, root_of
from paperportal.site.pages.namesakes import namesakes_of, telling_facts
from paperportal.site.pages.team import member_values
from paperportal.site.templating.templates import Escaped

COAUTHORS_SHOWN = 12
TOPICS_SHOWN = 8
FREQUENT = 2  # papers together; one shared paper already shows in the list
_ROOT = root_of("authors/id/")


def routes(site: Site) -> Iterator[Route]:
    rank = {paper.id: position for position, paper in enumerate(site.listed)}

    @lru_cache(maxsize=256)  # namesakes come in a row
    def namesake(key: str) -> Escaped:
        other = site.people[key]
        return Escaped(site.fragment("namesake.md.j2", _ROOT, other=other, facts=telling_facts(site, other)))

    page, untracked = partial(_page, site, rank, namesake), {*site.members, *site.edited}

    def facts(key: str) -> bytes:
        return site.fingerprints.people[key]

    for key in filter(site.has_page, site.people):
        yield f"authors/{key}/", partial(page, key) if key in untracked else Tracked(key, page, facts)


def _page(site: Site, rank: Mapping[str, int], namesake: Callable[[str], Escaped], key: str) -> Page:
    person = site.people[key]
    papers = [site.papers[paper_id] for paper_id in sorted(person.papers, key=rank.__getitem__)]
    name, member = person.name.full, site.members.get(person.id)
    if member and not person.homepage:
        person = replace(person, homepage=member.homepage)
    return site.page(
        "author.md.j2",
        f"authors/{person.id}/",
        title=name,
        head=person_head(person, site.identity, site.compact),
        described=True,
        description=site.t("author.description", count=len(papers), site=site.identity.name).replace(
            "{name}", name
        ),
        person=person,
        years=[(year, list(group)) for year, group in groupby(papers, key=lambda paper: paper.year)],
        citable=any(not paper.title_inferred for paper in papers),
        namesakes=site.bearers[name] - 1,
        others=[namesake(other.id) for other in namesakes_of(site, person)],
        spellings=[variant for variant in person.variants if variant.lower() != name.lower()],
        profiles=[*_profiles(site, person), *(member.links if member else ())],
        **member_values(site, member),
        coauthors=_frequent_coauthors(site, person, papers) if len(papers) >= FREQUENT else [],
        topics=_topics(site, papers),
    )


def _frequent_coauthors(site: Site, person: Person, papers: list[Paper]) -> list[tuple[Person, int]]:
    together = Counter([author.person for paper in papers for author in paper.authors])
    del together[person.id]
    frequent = [other for other, count in together.items() if count >= FREQUENT and other in site.with_page]
    frequent.sort(key=together.__getitem__, reverse=True)
    return [(site.people[other], together[other]) for other in frequent[:COAUTHORS_SHOWN]]


def _topics(site: Site, papers: list[Paper]) -> list[tuple[FacetValue, int]]:
    topics = [group for paper in papers for group in site.groups("topic", paper)[-1:]]
    if len(topics) < 2:  # as for most authors, for whom a Counter would be a tenth of their page's cost
        return [(topic, 1) for topic in topics]
    return Counter(topics).most_common(TOPICS_SHOWN)


def _profiles(site: Site, person: Person) -> list[tuple[str, str]]:
    homepage = [(site.t("author.homepage"), person.homepage)] if person.homepage else []
    return homepage + profiles(person)
