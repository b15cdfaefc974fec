"""The page of an institute's members, and their photos."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from paperportal.model import Person
from paperportal.model.members import Member
from paperportal.site.context import Site
from paperportal.site.exports.head import profiles
from paperportal.site.facets import FacetValue
from paperportal.site.files.photos import without_metadata
from paperportal.site.page import Page, Route
from paperportal.text.folding import fold, words

ADDRESS, PHOTOS = "team/", "team/photos/"
_LEADING_ROLES = frozenset(words("pi principal director directeur directrice head leader responsable"))


def routes(site: Site) -> Iterator[Route]:
    if site.catalog.members:
        yield ADDRESS, partial(_page, site)
    for member in site.catalog.members:
        if not member.person:
            yield member.address, partial(_member_page, site, member)


def files(site: Site) -> Iterator[tuple[str, bytes]]:
    for member in site.catalog.members:
        if member.photo:
            yield member.photo_address, without_metadata(member.photo.read_bytes())


def of_group(site: Site, label: str) -> list[Member]:
    """The present members of a group."""
    return [one for one in _ordered(site) if not one.alumni and fold(label) in map(fold, one.groups)]


def group_page(site: Site, label: str) -> FacetValue | None:
    """A group has a page once it has a paper."""
    groups = site.facets["group"].groups if "group" in site.facets else ()
    return next((group for group in groups if fold(group.label) == fold(label)), None)


def _page(site: Site) -> Page:
    members = _ordered(site)
    present = [member for member in members if not member.alumni]
    labels = {fold(label): label for member in present for label in member.groups}
    return site.page(
        "team.md.j2",
        ADDRESS,
        title=site.t("nav.team"),
        present=present,
        ungrouped=[member for member in present if not member.groups],
        groups=[(label, group_page(site, label), of_group(site, label)) for label in labels.values()],
        alumni=[member for member in members if member.alumni],
    )


def _member_page(site: Site, member: Member) -> Page:
    homepage = [(site.t("author.homepage"), member.homepage)] if member.homepage else []
    links = [*homepage, *profiles(Person(id=member.key, name=member.name, ids=member.ids)), *member.links]
    return site.page(
        "member_alone.md.j2",
        member.address,
        title=member.name.full,
        profiles=links,
        **member_values(site, member),
    )


def member_values(site: Site, member: Member | None) -> dict[str, Any]:
    """What the top of a member's page shows."""
    groups = [(label, group_page(site, label)) for label in member.groups] if member else []
    return {"member": member, "member_groups": groups}


def _ordered(site: Site) -> list[Member]:
    """As the list has them, but those who lead come first: a folder of profiles has no order of its own."""
    return sorted(site.catalog.members, key=lambda member: _LEADING_ROLES.isdisjoint(words(member.role)))
