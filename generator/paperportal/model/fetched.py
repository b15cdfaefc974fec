"""Where `fetch` keeps its listings. A file's place there says how far its records are trusted."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass
from typing import NamedTuple

from paperportal.model.extras import Extra

FOLDER = "fetched"  # in the folder of listings
OF_MEMBERS = "members"  # holds KEY.SERVICE.jsonl, whose papers may be a namesake's
OF_GAPS = "gaps"  # holds SERVICE.jsonl, whose records only complete others
SUFFIX = ".jsonl"
DOUBTS = "doubts.jsonl"  # among the gaps

_PLACE = re.compile(
    rf"(?:^|/)listings/{FOLDER}/"
    rf"(?:{OF_MEMBERS}/(?P<member>[^/.]+)\.(?P<service>\w+)|(?P<gaps>{OF_GAPS}/)?[^/]+)\{SUFFIX}$"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate(Extra):
    """A work that a service has, and that may be one of the portal's papers."""

    paper: str  # its id
    title: str
    authors: str
    published: str
    doi: str
    arxiv: str
    confidence: float
    evidence: tuple[str, ...]


class Origin(NamedTuple):
    """Of a listing. The owner's own have the defaults."""

    fetched: bool = False
    fills_gaps: bool = False
    member: str = ""  # the key of the member for whom it was fetched
    service: str = ""  # and from where


@functools.cache
def origin_of(file: str) -> Origin:
    if not (place := _PLACE.search(file)):
        return Origin()
    return Origin(True, bool(place["gaps"]), place["member"] or "", place["service"] or "")
