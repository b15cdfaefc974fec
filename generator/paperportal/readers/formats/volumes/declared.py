"""volumes.yml, in which an owner describes volumes or corrects what other files say of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated

import yaml
from pydantic import AfterValidator, Field

from paperportal.diagnostics import Report, failure
from paperportal.model.volumes import VolumeRecord
from paperportal.readers.formats.objects.yaml_file import parse_yaml
from paperportal.readers.records.volumes import iso_date, volume_facts
from paperportal.readers.values import items_of
from paperportal.settings import ListingSettings, Patterns
from paperportal.text import dates, links
from paperportal.text.filenames import is_paper_file
from paperportal.validation import Strict, syntax_error, validate

FORMAT = 1


def _such_as(example: str, read: Callable[[str], object]) -> AfterValidator:
    def check(value: str) -> str:
        if not read(value):
            raise ValueError(f"write it as in {example}")
        return value

    return AfterValidator(check)


_Date = Annotated[str, _such_as("2026-07-14", iso_date)]
_Url = Annotated[str, _such_as("https://example.org/", links.web_url)]
_File = Annotated[
    str,
    _such_as("front.pdf, or as a web address", lambda value: is_paper_file(value) or links.web_url(value)),
]


class _Declared(Strict):
    id: str = ""
    title: str = ""
    short_name: str = ""
    editors: str | list[str | dict[str, str]] = ""
    publisher: str = ""
    series: str = ""
    number: str = ""
    isbn: str = ""
    issn: str = ""
    doi: Annotated[str, _such_as("10.1000/xyz123", links.find_doi)] = ""
    license: str = ""
    year: Annotated[str, _such_as("2026", dates.find_year)] = ""
    date: _Date = ""
    event: str = ""
    event_number: str = ""
    event_url: _Url = ""
    start: _Date = ""
    end: _Date = ""
    place: str = ""
    pdf: _File = ""
    front_matter: _File = ""
    sections: list[str | dict[str, str]] = Field(default_factory=list)
    listings: Patterns = Field(default_factory=list)
    track: str = ""


def read_declared(text: str, file: str, settings: ListingSettings, report: Report) -> Iterator[VolumeRecord]:
    """A list of volumes, one alone, or a list under `volumes` beside the file's `format`."""
    try:
        top = next((value for _, value in parse_yaml(text, file)), None)
        document = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise syntax_error(error, file) from None
    path: list[str | int] = []
    if isinstance(top, dict) and (version := top.pop("format", str(FORMAT))) != str(FORMAT):
        message = f"the file has format '{version}', and this paperportal reads only format {FORMAT}"
        raise failure("volumes-format", message, "If a newer paperportal wrote it, upgrade.", file, 1)
    if isinstance(top, dict) and "volumes" in top:
        top, path = top["volumes"], ["volumes"]
    for position, item in enumerate(items_of(top)):
        line = getattr(item, "line", 1)
        given = {key: value for key, value in item.items() if value} if isinstance(item, dict) else item
        own = validate(_Declared, given, file, document, [*path, position] if isinstance(top, list) else path)
        if not (own.title or own.id):
            remedy = "Give it a 'title', or the 'id' of the volume that it corrects."
            raise failure("invalid-value", "this volume has no title", remedy, file, line)
        yield VolumeRecord(
            facts=volume_facts(own.model_dump()),
            id=own.id,
            declared=True,
            listings=tuple(own.listings),
            track=own.track,
            file=file,
            line=line,
        )
