"""Digests of what pages show, by which a rebuild knows those that it can keep.

A page that is `Tracked` may read nothing of the site that its facts or its edition's `look` leave out.
tests/publish/test_rebuild.py checks this with random edits.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from paperportal.model import Author, Paper, Person
from paperportal.model.making import field_names, values_of
from paperportal.site.facets import Facet, FacetValue

if TYPE_CHECKING:
    from paperportal.site.context import Site

_SIZE = 12


_of_paper, _of_author, _of_person = (
    values_of(Paper, "records", "authors"),
    values_of(Author),
    values_of(Person),
)


def _digest(content: bytes) -> bytes:
    return sha256(content).digest()[:_SIZE]


class Derived:
    """A template's value that is worked out when it is called, and that counts by what it is made from."""

    def __init__(self, make: Callable[[], object], *sources: object) -> None:
        self._make, self.sources = make, sources

    def __call__(self) -> object:
        return self._make()


class Fingerprints:
    def __init__(self, site: Site) -> None:
        self._site = site

    @cached_property
    def papers(self) -> dict[str, bytes]:
        """By id: each paper, with its groups, its files, its volume and how its authors are linked."""
        site = self._site
        around: dict[str, list[object]] = {name: [] for name in site.papers}
        for facet in site.facets.values():
            shown = {group: f"{facet.key} {group.address} {group.label}" for group in facet.groups}
            for name, groups in facet.of_paper.items():
                around[name] += map(shown.__getitem__, groups)
        for name, files in site.files.by_paper.items():
            if name in around:
                around[name] += [(file.kind, file.label, file.href, file.revision) for file in files]
        volumes = {name: self.of(volume).hex() for name, volume in site.volumes.items()}
        linked = {one.id: name for name, bearers in site.namesakes.items() for one in bearers}
        linked |= {key: f"member {linked[key]}" for key in site.members}
        return {
            name: _digest(
                orjson.dumps(
                    (
                        _of_paper(paper),
                        self._bylines[name].hex(),
                        around[name],
                        site.venues.get(paper.venue),
                        volumes.get(paper.in_volume),
                        [linked.get(one.person) for one in paper.authors],
                    )
                )
            )
            for name, paper in site.papers.items()
        }

    @cached_property
    def people(self) -> dict[str, bytes]:
        """By id: each person who has a page, with their papers, and all who bear their name likewise."""
        own, papers = self._persons, self.papers.__getitem__
        prints = {}
        for bearers in self._site.namesakes.values():
            each = [_digest(own[one.id] + b"".join(map(papers, one.papers))) for one in bearers]
            together = _digest(b"".join(each)) if len(each) > 1 else b""
            for one, digest in zip(bearers, each, strict=True):
                prints[one.id] = digest + together
        return prints

    @cached_property
    def names(self) -> bytes:
        """Of every byline and person, whatever the papers say."""
        return _digest(b"".join((*self._bylines.values(), *self._persons.values())))

    @cached_property
    def _bylines(self) -> dict[str, bytes]:
        return {
            key: _digest(orjson.dumps([*map(_of_author, one.authors)]))
            for key, one in self._site.papers.items()
        }

    @cached_property
    def _persons(self) -> dict[str, bytes]:
        return {key: _digest(orjson.dumps(_of_person(one))) for key, one in self._site.people.items()}

    def made(self) -> dict[str, object]:
        """All of them, for `take` in another process."""
        return {key: getattr(self, key) for key in ("papers", "people", "names")}

    def take(self, made: Mapping[str, object]) -> None:
        vars(self).update(made)

    def of(self, *values: object) -> bytes:
        """Of a template's values. A group counts by its name and size, and a facet only by its name."""
        return _digest(
            orjson.dumps([*map(self._brief, values)], self._plain, orjson.OPT_PASSTHROUGH_DATACLASS)
        )

    def _brief(self, value: object) -> object:
        """A list of papers or of people in one step."""
        if isinstance(value, list | tuple) and value and isinstance(value[0], Paper | Person):
            prints = self.papers if isinstance(value[0], Paper) else self.people
            return _digest(b"".join([prints[one.id] for one in value])).hex()
        return value

    def _plain(self, value: object) -> object:
        if isinstance(value, Derived):
            return [*map(self._brief, value.sources)]
        if isinstance(value, Paper | Person):
            return self._brief([value])
        if isinstance(value, FacetValue):
            return value.label, value.address, len(value.papers)
        if isinstance(value, Facet):
            return value.key, value.address
        if is_dataclass(kind := type(value)):
            return [getattr(value, name) for name in field_names(kind)]
        if isinstance(value, tuple):
            return list(value)
        if isinstance(value, Path):
            return value.as_posix()
        if callable(value):
            return value()
        raise TypeError(type(value))
