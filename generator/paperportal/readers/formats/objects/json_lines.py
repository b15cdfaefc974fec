"""JSON Lines: one object a line."""

from __future__ import annotations

import json
from collections.abc import Iterator

import orjson

from paperportal.diagnostics import Report
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.entries import entries_of
from paperportal.readers.formats.objects.json_file import as_strict_json, object_lines
from paperportal.readers.formats.objects.located import Broken
from paperportal.settings import ListingSettings

_REMEDY = "Write each paper as one JSON object on one line."


def read_json_lines(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[Entry]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace()]
    if len(lines) > limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    documents = [
        (number, _parse(line, number, file)) for number, line in lines if not line.startswith(("#", "//"))
    ]
    return entries_of(documents, file, settings, report)


def _parse(line: str, number: int, file: str) -> object:
    if line.count("{") + line.count("[") > limits.MAX_DEPTH:
        object_lines(line, file, number)
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        pass
    try:  # Python itself writes NaN and lone surrogates, which orjson refuses
        return json.loads(as_strict_json(line).strip().lstrip("\ufeff").removesuffix(","), strict=False)
    except ValueError as error:
        where = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        return Broken(number, f"invalid JSON{where}", _REMEDY)
