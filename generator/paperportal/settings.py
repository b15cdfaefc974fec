"""What an owner can set in mkdocs.yml."""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from paperportal.validation import Strict

CONFIG_FILE = "mkdocs.yml"


def _colour(value: str) -> str:
    digits = value.removeprefix("#").lower()
    if len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        raise ValueError('a colour is written in quotes as "#1a4f8b"')
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _time_zone(value: str) -> str:
    try:
        ZoneInfo(value)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"'{value}' is no time zone; write one such as Europe/Vienna") from None
    return value


def _folder(value: str) -> str:
    if not re.fullmatch(r"/?(?:\w[\w.-]*/)*\w[\w.-]*/?", value, re.ASCII):
        raise ValueError("this is no folder of the site; write one such as publications, or research/papers")
    return value.strip("/") + "/"


def _pattern(*placeholders: str, one_of: tuple[str, ...] = ()) -> AfterValidator:
    def check(value: str) -> str:
        used = set(re.findall(r"\{([^{}]*)\}", value))
        if unknown := used.difference(placeholders):
            raise ValueError(f"{{{min(unknown)}}} is unknown; there are {{{'}, {'.join(placeholders)}}}")
        if one_of and used.isdisjoint(one_of):
            raise ValueError(f"this would be the same for every paper; put {{{one_of[0]}}} in it")
        return value

    return AfterValidator(check)


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value or []


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.username or parts.port == 0:
        raise ValueError("write the whole address, from https:// on, without a user name or password")
    return value


Colour = Annotated[str, AfterValidator(_colour)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Patterns = Annotated[list[str], BeforeValidator(_listed)]
_EntryPattern = Annotated[str, _pattern("id", "year", "volume", one_of=("id",))]
DoiPattern = Annotated[
    str,
    Field(pattern=r"^10\.\d{4,9}/[A-Za-z0-9._;()/{}-]+$"),
    _pattern("volume", "year", "number", "id", "source_id", one_of=("number", "id", "source_id")),
]


class ListingSettings(Strict):
    """How to read the listings that one name or pattern matches, where the guess will not do."""

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    columns: dict[str, str | list[str]] = Field(default_factory=dict)  # our field to their column or columns
    defaults: dict[str, str | datetime.date] = Field(default_factory=dict)  # for fields that a record lacks
    date_order: Literal["dmy", "mdy"] | None = None
    accept: list[str] = Field(default_factory=list)  # decisions that mean "accepted", beyond the known ones
    priority: int = 0
    files: dict[str, _EntryPattern] = Field(default_factory=dict)  # by their labels: {pdf: "{id}.pdf"}
    former_addresses: Annotated[list[_EntryPattern], BeforeValidator(_listed)] = Field(default_factory=list)
    keep_ids: bool = False
    keep_citation_keys: bool = False
    # For web pages and pasted text:
    address: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None  # where relative links start from
    order: Literal["title, authors", "authors, title", "title"] | None = None
    markup: dict[Literal["title", "authors", "venue", "abstract"], str] = Field(default_factory=dict)


ServiceName = Literal[
    "openalex",
    "crossref",
    "orcid",
    "arxiv",
    "semanticscholar",
    "zotero",
    "dblp",
    "openreview",
    "openreview_v1",
]
_SUBJECTS = ("person", "institution", "venue", "library")


class ServiceSettings(Strict):
    """For a mirror of a service, or a stand-in."""

    address: WebAddress = ""
    pause: float | None = Field(default=None, ge=0, le=60)  # seconds between two requests


class SourceSettings(Strict):
    """One thing to fetch: a plain address, the members' papers, or one subject at one service."""

    url: WebAddress = ""
    read: ListingSettings = Field(default_factory=ListingSettings)  # how to read what `url` sends
    service: ServiceName | None = None
    members: bool = False
    person: str = ""
    institution: str = ""
    venue: str = ""
    library: str = ""
    since: int | None = Field(default=None, ge=1000, le=9999)
    name: str = ""  # of its file

    @property
    def subject(self) -> tuple[str, str]:
        """Its kind and its value."""
        return next(
            ((kind, getattr(self, kind)) for kind in _SUBJECTS if getattr(self, kind)), ("person", "")
        )

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        kinds = ("url", "members", *_SUBJECTS)
        if sum(bool(getattr(self, kind)) for kind in kinds) != 1:
            raise ValueError(f"a source has exactly one of {', '.join(kinds)}")
        if not self.members and bool(self.url) == bool(self.service):
            raise ValueError("a source names either its 'service' or a 'url'")
        return self


class Settings(Strict):
    """The options of the `paperportal` plugin."""

    mount: Annotated[str, AfterValidator(_folder)] = ""  # with its closing slash
    start_date: datetime.date | None = None
    end_date: datetime.date | None = None
    place: str = ""
    timezone: Annotated[str, AfterValidator(_time_zone)] | None = None
    color: Colour = "#1f4e79"
    accent: Colour = "#b4491c"
    map: bool = False
    offline: bool = True
    compact: bool | None = None  # by the number of papers, unless it is set
    page_size: int = Field(default=50, ge=5, le=500)
    author_page_min_papers: int = Field(default=1, ge=1)
    members: str = ""  # a file or a folder, from the folder of mkdocs.yml
    sources: list[SourceSettings] = Field(default_factory=list)
    services: dict[ServiceName, ServiceSettings] = Field(default_factory=dict)
    fill_gaps: bool = False
    venues: dict[str, Annotated[list[str], BeforeValidator(_listed)]] = Field(default_factory=dict)  # aliases
    author_pages: Literal["everyone", "members"] = "everyone"
    listings: dict[str, ListingSettings] = Field(default_factory=dict)
    count_pages: bool | Literal["afresh"] = False
    doi_pattern: DoiPattern | None = None
    depositor: str = ""  # "Name <address>", as Crossref knows its member
    download_abstracts: bool = False
    correction_url: Annotated[str, Field(pattern="^https?://"), _pattern("id", "title", "url")] | None = None

    @field_validator("end_date")
    @classmethod
    def _after_start(cls, end: datetime.date | None, others: ValidationInfo) -> datetime.date | None:
        if end and end < (others.data.get("start_date") or end):
            raise ValueError("this is before start_date")
        return end

    @field_validator("author_pages")
    @classmethod
    def _with_members(cls, pages: str, others: ValidationInfo) -> str:
        if pages == "members" and not others.data.get("members"):
            raise ValueError("this needs the setting 'members'")
        return pages


@dataclass(frozen=True, slots=True)
class Identity:
    """What MkDocs' own keys say about the site."""

    name: str = ""
    url: str = ""  # with its closing slash; empty when the site does not know where it will live
    description: str = ""
    language: str = "en"
    logo: str = ""  # a path in content/
    repo_url: str = ""
