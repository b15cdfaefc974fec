"""What an entry says that is not published as it stands: its volume, its files and its former addresses."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from paperportal.model import LinkKind, Source
from paperportal.model.types import NamedFile
from paperportal.readers.site_folders import PMLR_POSTS
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line
from paperportal.text.filenames import is_paper_file
from paperportal.text.links import kind_of_label
from paperportal.text.slugs import slugify

_FILE_INPUTS: dict[str, LinkKind] = {
    "file": "pdf", "pdf": "pdf", "supplement": "supplement", "slides": "slides", "poster": "poster",
    "video": "video", "code": "code", "data": "data",
}  # fmt: skip
_INPUTS = frozenset({*_FILE_INPUTS, "links", "in_volume", "former_address"})
_CITATION_KEY = re.compile(r"[A-Za-z0-9_:./+-]+")
_PLACEHOLDER = re.compile(r"\{(id|year|volume)\}")


def with_source_facts(source: Source, fields: Mapping[str, object], settings: ListingSettings) -> Source:
    """A refused entry keeps these too, so that its files are known for what they are."""
    patterns = settings.files or settings.former_addresses or settings.keep_ids or settings.keep_citation_keys
    if not patterns and _INPUTS.isdisjoint(fields):
        return source
    fill = functools.partial(_filled, source, fields)
    files = [*_named_files(fields), *_repository_files(source, fields)]
    for label, pattern in settings.files.items():
        if (name := fill(pattern)) and is_paper_file(name):
            files.append(labelled_file(label, name, expected=False))
    former = [part for item in items_of(fields.get("former_address")) for part in text_of(item).split()]
    former = [clean_line(part).rstrip(";,") for part in (*former, *map(fill, settings.former_addresses))]
    key = text_of(fields.get("citation_key")) or source.id or ""
    return replace(
        source,
        volume=clean_line(text_of(fields.get("in_volume"))),
        files=tuple(dict.fromkeys(files)),
        former_addresses=tuple(filter(None, former)),
        kept_id=slugify(source.id, "") if settings.keep_ids and source.id else "",
        kept_key=key if settings.keep_citation_keys and _CITATION_KEY.fullmatch(key) else "",
    )


def with_remote_files(
    source: Source, fields: Mapping[str, object], settings: ListingSettings
) -> Mapping[str, object]:
    """A pattern of the `files` setting that is a web address gives each entry a link."""
    for label, pattern in settings.files.items():
        if "://" in pattern and (url := _filled(source, fields, pattern)):
            fields = {**fields, "links": [*items_of(fields.get("links")), (label, url)]}
    return fields


def _filled(source: Source, fields: Mapping[str, object], pattern: str) -> str:
    """Empty where the entry lacks a value that the pattern needs."""
    values = {
        name: source.id if name == "id" else clean_line(text_of(fields.get(name)))
        for name in _PLACEHOLDER.findall(pattern)
    }
    return _PLACEHOLDER.sub(lambda match: values[match[1]] or "", pattern) if all(values.values()) else ""


def _named_files(fields: Mapping[str, object]) -> Iterator[NamedFile]:
    for name in filter(fields.__contains__, _FILE_INPUTS):
        for item in items_of(fields[name]):
            for part in filter(is_paper_file, map(str.strip, text_of(item).split(";"))):
                yield NamedFile(_FILE_INPUTS[name], part)
    for item in items_of(fields.get("links")):  # aclpub2's attachments
        if isinstance(item, dict) and is_paper_file(file := text_of(item.get("file"))):
            yield labelled_file(text_of(item.get("type")), file, expected=True)


def _repository_files(source: Source, fields: Mapping[str, object]) -> Iterator[NamedFile]:
    """A PMLR post gives the web address of each file that its repository holds, as ID/ID.pdf or ID.pdf."""
    if not source.id or source.file.split("/")[-2:-1] != [PMLR_POSTS]:
        return
    extras = (item for item in items_of(fields.get("links")) if isinstance(item, dict))
    links = [("pdf", fields.get("pdf")), *((item.get("label"), item.get("link")) for item in extras)]
    for label, url in links:
        *folders, name = text_of(url).split("/")
        if "://" in text_of(url) and name.startswith(source.id) and is_paper_file(name):
            path = f"{source.id}/{name}" if folders[-1] == source.id else name
            yield labelled_file(text_of(label), path, expected=False)


def labelled_file(label: str, name: str, expected: bool) -> NamedFile:
    kind = kind_of_label(label)
    return NamedFile(kind or "supplement", name, "" if kind else clean_line(label), expected)
