"""The ledger: every address that a portal has published, and how to know its subject again."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model.entities import ENTITIES, PAPER, PERSON, Entity

FORMAT = 2  # format 1 has only papers and authors, in the same lines
SEAL = "~"  # starts the hash that stands for an address which must be neither shown nor used again

_HEADER = {"format": FORMAT, "about": "paperportal writes this file. Commit it; do not edit it."}
_ID = re.compile(rf"{SEAL}?[a-z0-9]+(?:-[a-z0-9]+)*")
_CONFLICT = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_HAS_PAGE = "page"
_STATES = ("", "moved", "gone", "hidden")
_RESTORE = "Restore the file from version control. Without it, published addresses may change."


class LedgerEntry(NamedTuple):
    """One address. A tuple, because a large portal reads and writes tens of thousands on every build."""

    id: str
    label: str = ""  # the title or the name, as last shown
    record_hashes: str = ""  # one for each record of a paper, mention of a person, or paper of a group
    field_hashes: str = ""  # of single facts, to know it by when no record hash fits any more
    state: Literal["", "moved", "gone", "hidden"] = ""  # empty while it is published
    to: str = ""  # where a moved address leads
    key: str = ""  # this and the rest are for papers only
    feed: str = ""
    digest: str = ""  # of the public facts, to tell when they change
    doi: str = ""  # that the portal gave, and likewise the pages that it counted
    pages: str = ""
    pages_in: str = ""  # the volume that they were counted in
    first_title: str = ""  # where a listing has edited it since
    listings: tuple[str, ...] = ()


Entries = Mapping[str, LedgerEntry]  # by id
# What the file calls each field of an entry.
_KEYS = {row: (row.kind, row.label_key, "marks", "clues", *LedgerEntry._fields[4:]) for row in ENTITIES}
_NO_MORE = LedgerEntry("")[3:]


@dataclass(frozen=True, slots=True)
class Ledger:
    sections: Mapping[Entity, Entries] = field(default_factory=lambda: {row: {} for row in ENTITIES})
    # The people whose address is reserved, but whom the settings give no page. Format 1 did not say.
    pageless: frozenset[str] | None = field(default=frozenset(), compare=False)


def follow(entries: Entries, name: str) -> str:
    """Where an address ends up. The ledger keeps each step, so that undoing a merge undoes only its own."""
    while entries[name].to:
        name = entries[name].to
    return name


def load_ledger(path: Path | None, name: str, memory: Memory = NO_MEMORY) -> Ledger:
    """Reads the ledger, which messages call `name`. A portal that was never built has an empty one."""
    if path is None or not path.exists():
        return Ledger()
    try:
        content = path.read_bytes()
    except OSError as error:
        message = f"the ledger cannot be read: {error.strerror}"
        raise failure("ledger-unreadable", message, "Check the file's permissions.", name) from None
    return memory.recall(Ledger, content, Report(), lambda: parse_ledger(content, name))


def parse_ledger(content: bytes, name: str) -> Ledger:
    """The ledger in a file's bytes. Any damage is an error, since a guess could break addresses."""
    lines = content.removeprefix(b"\xef\xbb\xbf").splitlines() or [b""]
    _check_header(header := _object(lines[0], name, 1), name)
    pageless: set[str] = set()
    sections: dict[Entity, dict[str, LedgerEntry]] = {row: {} for row in ENTITIES}
    moved: list[tuple[dict[str, LedgerEntry], LedgerEntry, int]] = []
    for number, line in enumerate(lines[1:], 2):
        if not line.strip():
            continue
        data = _object(line, name, number)
        has_page = data.pop(_HAS_PAGE, True)
        kind, entry = _entry(data, name, number)
        if not has_page:
            pageless.add(entry.id)
        section = sections[kind]
        if entry.id in section:
            raise _damaged(f"'{entry.id}' stands in it twice", name, number)
        section[entry.id] = entry
        if entry.to:
            moved.append((section, entry, number))
    for section, entry, number in moved:
        step: LedgerEntry | None = entry
        passed = set()
        while step and step.to and step.id not in passed:
            passed.add(step.id)
            step = section.get(step.to)
        if step is None or step.to:
            raise _damaged(f"'{entry.id}' leads to no page", name, number)
    return Ledger(sections, frozenset(pageless) if header["format"] > 1 else None)


def dump_ledger(ledger: Ledger) -> str:
    """The file's text: a header, then one line an address, sorted by entity and id."""
    text = bytearray(orjson.dumps(_HEADER))  # each of orjson's own results takes a page of memory
    for entity, keys in _KEYS.items():
        entries, pageless = ledger.sections[entity], (entity is PERSON and ledger.pageless) or ()
        for name in sorted(entries):
            entry = entries[name]
            if entry[3:] == _NO_MORE and entry.label and entry.record_hashes:  # as most people's, and quicker
                line: dict[str, object] = {keys[0]: name, keys[1]: entry.label, keys[2]: entry.record_hashes}
            else:
                line = dict(compress(zip(keys, entry, strict=True), entry))  # without the empty values
            text += b"\n" + orjson.dumps(line | {_HAS_PAGE: False} if name in pageless else line)
    return text.decode() + "\n"


def _object(line: bytes, name: str, number: int) -> dict[str, Any]:
    try:
        data = orjson.loads(line)
    except orjson.JSONDecodeError:
        data = None
    if isinstance(data, dict):
        return data
    if line.startswith(_CONFLICT):
        remedy = f"Keep the side that was published (git checkout --ours or --theirs {name}) and build again."
        raise failure("ledger-conflict", "the ledger holds a git conflict marker", remedy, name, number)
    raise _damaged("this line is no JSON object" if line else "it starts with nothing", name, number)


def _check_header(header: dict[str, Any], name: str) -> None:
    version = header.get("format")
    if type(version) is not int or version < 1:
        raise _damaged("its first line does not give its format", name, 1)
    if version > FORMAT:
        message = f"the ledger has format {version}, and this paperportal reads none past format {FORMAT}"
        raise failure("ledger-too-new", message, "A newer paperportal wrote it: upgrade.", name, 1)


def _entry(data: dict[str, Any], name: str, number: int) -> tuple[Entity, LedgerEntry]:
    if len(data) == 3:  # most lines are a person's with these keys, and this reads them far quicker
        person, shown, hashes = data.get("author"), data.get("name"), data.get("marks")
        if type(person) is str and type(shown) is str and type(hashes) is str and _ID.fullmatch(person):
            return PERSON, tuple.__new__(LedgerEntry, (person, shown, hashes, *_NO_MORE))
    kind = next((row for row in ENTITIES if row.kind in data), PAPER)
    texts = [data.pop(key, "") for key in _KEYS[kind][:-1]]
    listings = data.pop("listings", [])
    if data:
        raise _damaged(f"this line has the unknown key '{min(data)}'", name, number)
    if type(listings) is not list or {*map(type, texts), *map(type, listings)} != {str}:
        raise _damaged("a value on this line has the wrong type", name, number)
    entry = LedgerEntry._make((*texts, tuple(listings)))
    if not _ID.fullmatch(entry.id):
        raise _damaged("this line has no valid id", name, number)
    if entry.state not in _STATES or (entry.state == "moved") != bool(entry.to):
        raise _damaged("this line has an impossible state", name, number)
    return kind, entry


def _damaged(reason: str, name: str, number: int) -> PortalError:
    return failure("ledger-damaged", f"the ledger is damaged: {reason}", _RESTORE, name, number)
