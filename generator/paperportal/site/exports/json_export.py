"""The whole catalogue as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from functools import partial
from itertools import compress
from operator import attrgetter
from typing import TypeVar

import orjson

from paperportal.model import FIELDS, Author, Catalog, LeftOut, Paper, Person, Record, Source
from paperportal.model.entities import INSTITUTION
from paperportal.model.fetched import origin_of
from paperportal.model.fields import Revision
from paperportal.model.programme import Event
from paperportal.model.types import Group
from paperportal.model.volumes import Volume, VolumeFacts
from paperportal.site.exports.downloads import PAPERS_A_PIECE, Remember

FORMAT_VERSION = 1

# `_paper` writes these itself. Any other field is written as it stands, where it has a value.
_WRITTEN = (
    "title",
    "title_inferred",
    "abstract",
    "year",
    "date",
    "venue",
    "authors",
    "links",
    "editors",
    "revisions",
    "slots",
)
_OPTIONAL = (*(name for name in FIELDS if name not in _WRITTEN), "status", "notice", "in_volume")
_OF_NAME = ("given", "family", "suffix", "native", "organisation")
_OF_PERSON = ("affiliations", "ids", "homepage", "uncertain")
_optional_values, _name_values, _person_values = (
    attrgetter(*keys) for keys in (_OPTIONAL, _OF_NAME, _OF_PERSON)
)

_Object = dict[str, object]
_Item = TypeVar("_Item")


def catalog_json(catalog: Catalog, private: bool) -> str:
    return b"".join(json_parts(catalog, private)).decode()


def json_parts(catalog: Catalog, private: bool, remember: Remember | None = None) -> Iterator[bytes]:
    """One paper or person a line. Only the private form names the listings' files, records and omissions.

    `remember` is told the papers of each piece of papers, and none for a piece of people.
    """

    def lines(write: Callable[[_Item], _Object], items: Sequence[_Item], kept: str = "") -> Iterator[bytes]:
        for start in range(0, len(items), PAPERS_A_PIECE):
            piece = items[start : start + PAPERS_A_PIECE]
            make = partial(_joined, map(write, piece))
            papers = [one for one in piece if isinstance(one, Paper)] if kept == "papers" else ()
            yield remember((kept, start), papers, make) if remember and kept else make()

    sections = {
        "papers": lines(partial(_paper, private=private), catalog.papers, "papers"),
        "people": lines(_person, catalog.people, "people"),
        "institutions": lines(dict, [*_institutions(catalog.groups.get(INSTITUTION.kind, ()))]),
        "volumes": lines(_volume, catalog.volumes),
        "events": lines(_event, catalog.events),
    }
    if private:
        sections["left_out"] = lines(_left_out, catalog.left_out)
    yield b'{"format": %d' % FORMAT_VERSION
    for name, pieces in sections.items():
        yield f',\n"{name}": ['.encode()
        for position, piece in enumerate(pieces):
            yield from (b",\n" if position else b"\n", piece)
        yield b"\n]"
    yield b"}\n"


def _joined(objects: Iterable[_Object]) -> bytes:
    return b",\n".join(map(orjson.dumps, objects))


def _paper(paper: Paper, private: bool) -> _Object:
    data: _Object = {
        "id": paper.id,
        "title": paper.title,
        "title_inferred": paper.title_inferred,
        "abstract": paper.abstract,
        "year": paper.year,
        "date": paper.date or None,
        "venue": paper.venue,
        "authors": [_author(author) for author in paper.authors],
        "links": [{"label": link.label, "url": link.url, "kind": link.kind} for link in paper.links],
        "slots": paper.all_slots,
    }
    values = _optional_values(paper)
    data.update(compress(zip(_OPTIONAL, values, strict=True), values))
    if not paper.title_inferred:  # until it has a real title, a paper has no citation and its key may change
        data["citation_key"] = paper.citation_key
    if paper.editors:
        data["editors"] = [name.full for name in paper.editors]
    if paper.revisions:
        data["revisions"] = [_revision(item) for item in paper.revisions]
    if private:
        data["records"] = [_record(record) for record in paper.records]
        if any(origin_of(record.source.file).fetched for record in paper.records):
            data["value_sources"] = paper.value_sources()
    return data


def _revision(item: Revision) -> _Object:
    return {key: value for key, value in asdict(item).items() if value and key != "file"}


def _volume(volume: Volume) -> _Object:
    """A local file's name is the owner's business, so only a web address is given."""
    facts = {key.name: getattr(volume, key.name) for key in fields(VolumeFacts)}
    facts |= {key: "" for key in ("pdf", "front_matter") if "://" not in facts[key]}
    return {
        "id": volume.id,
        **{key: value for key, value in facts.items() if value},
        "year": volume.year,
        "editors": [editor.name.full for editor in volume.editors],
        "editor_people": [editor.person or None for editor in volume.editors],
        "isbn": volume.isbn,
        "papers": volume.papers,
    }


def _author(author: Author) -> _Object:
    data: _Object = {"name": author.name.full, "person": author.person}
    if author.name.native:
        data["native"] = author.name.native
    if author.affiliations:
        data["affiliations"] = author.affiliations
    return data


def _record(record: Record) -> _Object:
    authors = [_author(author) for author in record.authors]
    return {**_source(record.source), "title": record.title, "authors": authors}


def _person(person: Person) -> _Object:
    name = person.name
    data: _Object = {"id": person.id, "name": name.full, "variants": person.variants, "papers": person.papers}
    values = _name_values(name) + _person_values(person)
    data.update(compress(zip(_OF_NAME + _OF_PERSON, values, strict=True), values))
    return data


def _institutions(groups: Sequence[Group]) -> Iterator[_Object]:
    """An affiliation that names two institutions is a variant of neither."""
    named = Counter(text for group in groups for text in group.printed)
    for group in sorted(groups, key=attrgetter("id")):
        variants = sorted({*group.variants, *(text for text in group.printed if named[text] == 1)})
        yield {"id": group.id, "name": group.label, "variants": variants, "papers": group.papers}


def _event(event: Event) -> _Object:
    always = ("id", "title", "kind", "start", "end", "room", "speakers")
    optional = {key: value for key in ("chairs", "abstract", "url") if (value := getattr(event, key))}
    return {key: getattr(event, key) for key in always} | optional


def _left_out(entry: LeftOut) -> _Object:
    return {**_source(entry.source), "title": entry.title, "reason": entry.reason}


def _source(source: Source) -> _Object:
    guessed = {} if source.confidence is None else {"confidence": source.confidence}
    return {"file": source.file, "index": source.index, "line": source.line, "id": source.id, **guessed}
