"""What a row of the table of services says, and what its functions take and give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from paperportal.sources.client import Client

# What a source may give, bare or at the end of an address.
ROR, ISSN = r"(?:^|/)(0[a-z\d]{6}\d\d)$", r"\d{4}-\d{3}[\dX]"


@dataclass(frozen=True, slots=True)
class Query:
    kind: str  # person, institution, venue or library
    value: str  # a person's is "scheme:id", or a name where the service knows no ids
    since: int | None = None  # a service may use it to send less; earlier papers are dropped in any case


@dataclass(frozen=True, slots=True)
class Page:
    """One reply, which the readers of listings understand."""

    body: bytes
    ids: Sequence[str]  # of its items, by which a page that comes twice is known
    total: int | None = None  # of items on all pages, where the service says
    extension: str = "json"


@dataclass(frozen=True, slots=True)
class Service:
    label: str
    address: str
    pause: float  # seconds between two requests, from its documented rate
    pages: Callable[[Client, Query], Iterator[Page]]
    kinds: tuple[str, ...]  # of the queries that it answers
    schemes: tuple[str, ...] = ()  # of the ids that it knows a person by, the best first
    # By environment variable: the header that carries its value, and the text to put before that.
    keys: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    login: tuple[str, ...] = ()  # environment variables that the service's own module sends
    headers: Mapping[str, str] = field(default_factory=dict)
