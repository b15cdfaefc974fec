"""Records as paperportal writes them: JSON Lines that hold every public field and nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict

import orjson

from paperportal.model import FIELDS, Author, Name, Record, Status
from paperportal.readers.entry import Entry
from paperportal.readers.formats.services.paths import Json, objects_at, text_at
from paperportal.readers.values import items_of, text_of
from paperportal.text.cleaning import clean_line
from paperportal.text.links import person_id

FORMAT = 1
_MARK = "paperportal"  # the key of the format's version
_STATUSES: dict[str, Status] = {"withdrawn": "withdrawn", "retracted": "retracted"}


def dump_records(records: Iterable[Record]) -> bytes:
    """One a line, in the order given."""
    return b"".join(orjson.dumps(_object(record)) + b"\n" for record in records)


def _object(record: Record) -> dict[str, object]:
    values = {name: getattr(record, name) for name in FIELDS} | {
        "authors": [_filled(asdict(one.name) | {"affiliations": one.affiliations, "ids": one.ids}) for one in record.authors],
        "editors": [_filled(asdict(name)) for name in record.editors],
    }
    return _filled({**values, "id": record.source.id, "status": record.status, _MARK: FORMAT})


def _filled(values: Json) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def is_record(record: Json) -> bool:
    return _MARK in record and text_at(record, _MARK).isdigit()


def error(record: Json) -> str:
    newer = is_record(record) and int(text_at(record, _MARK)) > FORMAT
    return "written by a later release of paperportal: upgrade it" if newer else ""


def read_record(record: Json, line: int) -> Entry:
    fields = {name: value for name, value in record.items() if name in FIELDS or name == "id"}
    for name in fields.keys() & {"authors", "editors"}:
        fields[name] = [author for one in objects_at(record, name) if (author := _author(one)).name.family]
    return Entry(line, fields, status=_STATUSES.get(text_at(record, "status"), ""))


def _author(person: Json) -> Author:
    """The parts stay as they were split."""
    given, family, suffix, native = (
        clean_line(text_at(person, part)) for part in ("given", "family", "suffix", "native")
    )
    name = Name(given, family, suffix, native, bool(person.get("explicit")), bool(person.get("organisation")))
    ids = (person_id(text_of(one)) for one in items_of(person.get("ids")))
    return Author(name, tuple(map(text_of, items_of(person.get("affiliations")))), tuple(filter(None, ids)))
