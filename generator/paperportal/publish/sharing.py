"""Keeps the listings out of git, and beside them a copy of only what the site is built from."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.corrections.schema import Corrections, PaperEdit, PaperRef
from paperportal.catalog.ledger.hashes import short_hash
from paperportal.catalog.programme.unpublished import without_session, without_sessions
from paperportal.diagnostics import Report
from paperportal.model import LeftOut, Listing, Record
from paperportal.model.entities import PAPER
from paperportal.model.extras import Extra
from paperportal.model.programme import Placement
from paperportal.model.reasons import Cause
from paperportal.model.volumes import VolumeRecord
from paperportal.publish import staging
from paperportal.readers.files import ACLPUB2_FOLDERS, ListingFile
from paperportal.readers.public_copy import FORMAT_NAME, PUBLIC_COPY, dump_records, header_of, withheld_key
from paperportal.readers.site_folders import asset_folders
from paperportal.site.owners_files import load_members
from paperportal.site.portal import PUBLIC_MEMBERS, Portal
from paperportal.text.folding import text_key

_IGNORE_ALL = "# paperportal writes this file. Git keeps only what is named here.\n*\n!*/\n!/.gitignore\n"
_IGNORE_ALL += "!/fetched/**\n"  # what `fetch` saves is public already


def copy_path(portal: Portal) -> Path | None:
    return portal.listings[0] / PUBLIC_COPY if portal.content else None


def has_copy(portal: Portal) -> bool:
    return bool((path := copy_path(portal)) and path.is_file())


def originals(listings: Sequence[Listing]) -> list[Listing]:
    return [listing for listing in listings if listing.format != FORMAT_NAME]


def stale_files(portal: Portal, listings: Sequence[Listing], assembly: Assembly) -> dict[Path, bytes]:
    """The copy and the list of what git keeps, where they differ from what they should hold."""
    path = copy_path(portal)
    if path is None or not originals(listings):
        return {}
    values = list(_public_values(originals(listings), assembly))
    read = {listing.file: listing.format for listing in listings}
    others = {
        file.relative_to(path.parent).as_posix(): read.get(portal.shown(file))
        for file in sorted(path.parent.rglob("[!.]*"))
        if file.is_file() and file != path
    }
    places = {os.path.normpath(place).lower() for place in attachments(portal, values)}
    named = [
        name
        for name, kind in others.items()
        if kind in (None, "pdf") and os.path.normpath(path.parent / name).lower() in places
    ]
    # Where git keeps every listing, as it may a folder of PDFs, they are read in place of the copy.
    is_all_kept = {name for name, kind in others.items() if kind not in (None, FORMAT_NAME)} <= {*named}
    kept = [PUBLIC_COPY, *named, *(name for name, kind in others.items() if kind == FORMAT_NAME)]
    ignore = _IGNORE_ALL + "".join("!/" + _literal(name) + "\n" for name in kept)
    header: dict[str, object] = {"attachments": [] if is_all_kept else named, "hidden": _hidden_ids(assembly)}
    if any(listing.format != "pdf" for listing in originals(listings)):
        header["listed"] = True  # so that a checkout takes no PDF for an original
    # Git keeps a fetched file whole, so a checkout must be told which of its records a listing turns down.
    finished = (listing for listing in listings if listing.format == FORMAT_NAME)
    if withheld := sorted(withheld_key(one) for each in finished for one in each.left_out if not one.stub):
        header["withheld"] = withheld
    wanted = {
        path.with_name(".gitignore"): ignore.encode(),
        path: dump_records(values, **header),
    }
    return _differing(wanted)


def write_copy(portal: Portal, listings: Sequence[Listing], assembly: Assembly) -> bool:
    """Says whether anything changed."""
    return _write(stale_files(portal, listings, assembly))


def has_member_copy(portal: Portal) -> bool:
    return bool(portal.root and portal.members and (portal.root / PUBLIC_MEMBERS).is_file())


def stale_member_files(portal: Portal) -> dict[Path, bytes]:
    """As `stale_files`, for a list of members that lies in the portal. Their photos stay in git."""
    if not (portal.root and portal.members and portal.root.resolve() in portal.members.parents):
        return {}
    from paperportal.readers.members.profiles import PROFILE_SUFFIXES
    from paperportal.readers.members.public_list import dump_members, profile_files

    if not profile_files(portal.members):
        return {}
    name = "/" + _literal(portal.members.relative_to(portal.root.resolve()).as_posix())
    rules = [f"{name}/**/*{suffix}" for suffix in PROFILE_SUFFIXES] if portal.members.is_dir() else [name]
    ignore = portal.root / ".gitignore"
    ignored = ignore.read_bytes() if ignore.is_file() else b""
    if new := [rule.encode() for rule in rules if rule.encode() not in ignored.splitlines()]:
        ignored = b"\n".join([*ignored.splitlines(), *new, b""])
    copy = dump_members(load_members(portal, Report()), portal.root)
    return _differing({ignore: ignored, portal.root / PUBLIC_MEMBERS: copy})


def write_member_copy(portal: Portal) -> bool:
    return _write(stale_member_files(portal))


def _literal(name: str) -> str:
    return re.sub(r"[*?\[\\]", r"\\\g<0>", name)


def _differing(wanted: dict[Path, bytes]) -> dict[Path, bytes]:
    return {file: data for file, data in wanted.items() if not file.is_file() or file.read_bytes() != data}


def _write(files: dict[Path, bytes]) -> bool:
    for file, data in files.items():
        staging.replace_file(file, data)
    return bool(files)


def _public_values(listings: Sequence[Listing], assembly: Assembly) -> Iterator[Record | LeftOut | Extra]:
    book = assembly.papers.directory.book
    hidden = {
        assembly.records[row].source for name in assembly.papers.hidden for row in book.groups.get(name, ())
    }
    # The notice at a published address says "withdrawn" if a listing does.
    noticed = {text_key(gone.title) for gone in assembly.catalog.vanished if gone.section == PAPER.folder}
    for listing in listings:
        for record in listing.records:
            row = record.source.file, record.source.line, record.title
            if record.source not in hidden and row not in assembly.withheld_rows:
                yield without_sessions(record, assembly.withheld_sessions)
        for entry in listing.left_out:
            if entry.stub:  # a DOI alone, which waits to be looked up
                yield entry
            elif entry.cause is Cause.WITHDRAWN and text_key(entry.title) in noticed:
                yield replace(entry, reason=Cause.WITHDRAWN.value)
        for extra in listing.extras:
            if (extra.file, extra.line, getattr(extra, "title", "")) in assembly.withheld_rows:
                continue
            if isinstance(extra, Placement):
                extra = replace(extra, slot=without_session(extra.slot, assembly.withheld_sessions))
            yield extra


def attachments(portal: Portal, values: Sequence[Record | LeftOut | Extra]) -> Iterator[Path]:
    """Where the files may lie that public records name, as a paper does its PDF."""
    for value in values:
        if isinstance(value, Record):
            listing, names = value.source.file, [file.name for file in value.source.files]
        elif isinstance(value, VolumeRecord):
            listing, names = value.file, [value.facts.pdf, value.facts.front_matter]
        else:
            continue
        own = (portal.root or Path()) / listing
        folders = [*(own.parent / folder for folder in ("", *ACLPUB2_FOLDERS)), *asset_folders(own)]
        for name, folder in product(filter(None, names), folders):
            yield folder / name.replace("\\", "/")


def _hidden_ids(assembly: Assembly) -> dict[str, str]:
    edits, book = assembly.papers.edits, assembly.books[PAPER]
    return {
        _digest(edit.paper): book.current(name)
        for name in sorted(assembly.papers.hidden)
        for _, edit in edits[name]
    }


def _digest(ref: PaperRef) -> str:
    return short_hash(ref.model_dump_json(exclude_unset=True))


def for_copy(corrections: Corrections, portal: Portal) -> Corrections:
    """The copy lacks the records of hidden papers, so their corrections name their lines of the ledger."""
    path = copy_path(portal)
    header = path and header_of(ListingFile(path, portal.shown(path)))
    hidden = header.get("hidden", {}) if header else {}
    entries = (
        (line, entry.model_copy(update={"paper": PaperRef(title=name)}))
        if isinstance(entry, PaperEdit) and (name := hidden.get(_digest(entry.paper)))
        else (line, entry)
        for line, entry in corrections.entries
    )
    return replace(corrections, entries=tuple(entries))
