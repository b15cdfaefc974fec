"""A file of finished records: what a site is built from, without anything else that its listings held.

Each line is one value, written and checked by its type's annotations, so a new field needs no code here.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import TYPE_CHECKING, Any

import orjson

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.messages import first_few
from paperportal.model import LeftOut, Link, Listing, Record, Source, making
from paperportal.model.extras import Extra
from paperportal.model.reasons import Cause
from paperportal.readers.files import ListingFile
from paperportal.text.filenames import suffix_of

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 1
FORMAT_NAME = "records"
PUBLIC_COPY = "public-copy.jsonl"  # among a portal's listings, it stands in for those that git ignores
_SIGNATURE = b'{"paperportal":"records"'
_WITHHELD = "kept out by a listing that is not in this checkout"
_WRITE_AGAIN = "paperportal writes this file. Restore it from version control, or have it written again."


def dump_records(values: Iterable[Record | LeftOut | Extra], **header: object) -> bytes:
    lines = [orjson.dumps({"paperportal": FORMAT_NAME, "format": FORMAT, **header})]
    for value in values:
        kind: type = type(value)
        body = _adapter(kind).dump_json(value, exclude_defaults=True)
        lines.append(b'{"%s":%s}' % (kind.__name__.encode(), body))
    return b"\n".join(lines) + b"\n"


def holds_records(data: bytes) -> bool:
    return data.removeprefix(b"\xef\xbb\xbf").startswith(_SIGNATURE)


def read_records(data: bytes, file: str, priority: int = 0) -> Listing:
    first, *lines = data.splitlines()
    _header(first, file)
    types = {kind.__name__: kind for kind in (Record, LeftOut, *_subclasses(Extra))}
    values: list[object] = []
    for number, line in enumerate(lines, 2):
        try:
            for name, body in orjson.loads(line.strip() or b"{}").items():
                value = _adapter(types[name]).validate_python(body)
                values.append(_placed(value, Source(file, len(values), number), priority))
                _require_web_links(values[-1])
        except (ValueError, KeyError, AttributeError):
            raise _damaged(file, number) from None
    return _listing_of(file, values)


def unfolded(listings: Iterable[Listing]) -> Iterator[Listing]:
    """The public copy as the listings that it was made from, since a volume covers those beside it."""
    for listing in listings:
        if listing.format != FORMAT_NAME or not listing.file.endswith(PUBLIC_COPY):
            yield listing
            continue
        by_file: dict[str, list[Record | LeftOut | Extra]] = {}
        values: list[Record | LeftOut | Extra] = [*listing.records, *listing.left_out, *listing.extras]
        for value in values:
            by_file.setdefault(value.file if isinstance(value, Extra) else value.source.file, []).append(
                value
            )
        for file in sorted(by_file, key=lambda name: name.split("/")):
            yield _listing_of(file, by_file[file])


def _listing_of(file: str, values: Sequence[object]) -> Listing:
    return Listing(
        file,
        FORMAT_NAME,
        tuple(value for value in values if isinstance(value, Record)),
        tuple(value for value in values if isinstance(value, LeftOut)),
        tuple(value for value in values if isinstance(value, Extra)),
    )


def _placed(value: object, here: Source, priority: int) -> object:
    """A fetched entry names no place, since one new paper would change the line of every later one."""
    if isinstance(value, Record) and not value.source.file:
        return replace(value, source=replace(here, id=value.source.id), priority=priority)
    if isinstance(value, LeftOut) and value.stub and not value.source.file:
        return replace(value, source=here, stub=replace(value.stub, source=here, priority=priority))
    return value


def header_of(file: ListingFile) -> dict[str, Any] | None:
    """The first line of a file of records; nothing for any other file."""
    if not file.path.is_file():
        return None
    with file.path.open("rb") as stream:
        start = stream.read(2 * len(_SIGNATURE))
        return _header(start + stream.readline(), file.name) if holds_records(start) else None


def withheld_key(entry: Record | LeftOut) -> str:
    """Names a record of a committed file, such as a fetched one, that a private listing keeps out."""
    return hashlib.sha256(f"{entry.source.file}|{entry.source.id}|{entry.title}".encode()).hexdigest()[:16]


def without_withheld(listings: Iterable[Listing], copy: ListingFile) -> Iterator[Listing]:
    keys = set((header_of(copy) or {}).get("withheld", ()))
    for listing in listings:
        out = {one.source: one for one in listing.records if keys and withheld_key(one) in keys}
        left_out = (LeftOut(one.source, one.title, _WITHHELD, Cause.UNDECIDED) for one in out.values())
        records = tuple(one for one in listing.records if one.source not in out)
        yield replace(listing, records=records, left_out=(*listing.left_out, *left_out))


def originals_or_copy(
    files: Sequence[ListingFile], report: Report
) -> tuple[list[ListingFile], ListingFile | None]:
    """The files to read, and the public copy if it is one. It is read only where no original is at hand."""
    copy = next((file for file in files if file.in_folder and file.path.name == PUBLIC_COPY), None)
    header = copy and header_of(copy)
    if not copy or not header:
        return list(files), None
    attached = {copy.path.parent / str(name) for name in header.get("attachments", ())}
    others = [file for file in files if file.path not in attached]
    # Git goes on tracking the PDF of a paper that was hidden. That is no original, unless all were PDFs.
    strays = {file for file in others if header.get("listed") and suffix_of(file.name)}
    listings = [file for file in others if file not in strays]
    if not all(map(header_of, listings)):
        return [file for file in files if file is not copy], None
    if strays:
        message = f"this copy is read, and no paper in it has {first_few(sorted(f.name for f in strays), 3)}"
        remedy = "Delete a hidden paper's files. To read new ones, put the listings back or delete the copy."
        report.warn("stray-file", message, remedy, copy.name)
    return listings, copy


def _header(line: bytes, file: str) -> dict[str, Any]:
    try:
        header: dict[str, Any] = orjson.loads(line.partition(b"\n")[0].removeprefix(b"\xef\xbb\xbf"))
    except ValueError:
        raise _damaged(file, 1) from None
    if header.get("format") != FORMAT:
        message = f"this file has format {header.get('format')}, and this paperportal reads format {FORMAT}"
        raise failure("records-too-new", message, "A newer paperportal wrote it: upgrade.", file, 1)
    return header


def _require_web_links(value: object) -> None:
    """Pages trust a record's links, and this file may have been edited."""
    if isinstance(value, Link) and value.url and not value.url.lower().startswith(("http://", "https://")):
        raise ValueError(value.url)
    if isinstance(value, tuple):
        for item in value:
            _require_web_links(item)
    elif isinstance(value, Record | LeftOut | Extra) and is_dataclass(value):
        _require_web_links(tuple(getattr(value, field.name) for field in fields(value)))


def _subclasses(kind: type) -> Iterator[type]:
    subclasses: list[type] = kind.__subclasses__()
    for subclass in (one for one in subclasses if one.__module__ != making.__name__):
        yield subclass
        yield from _subclasses(subclass)


@functools.cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def _damaged(file: str, line: int) -> PortalError:
    return failure("records-damaged", "this line is no record", _WRITE_AGAIN, file, line)
