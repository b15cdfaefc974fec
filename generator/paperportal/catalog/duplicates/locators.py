"""Where a record says that it was published: venue, volume, issue and pages."""

from __future__ import annotations

import re
from dataclasses import dataclass

from paperportal.model import Work

_PREPRINT_VENUE = re.compile(
    r"arxiv|\bcorr\b|rxiv|\bssrn\b|pre-?print|pr[ée]publication|research square|eprint|submitted to"
    r"|under review|working paper|^cold spring harbor laboratory$",  # the last is bioRxiv's publisher
    re.IGNORECASE,
)
# arXiv, bioRxiv (whose publisher also has journals, with letters after the slash), SSRN, Research Square,
# Preprints.org, OSF, ChemRxiv, TechRxiv and Zenodo.
_PREPRINT_DOI = re.compile(
    r"10\.(?:48550/|1101/\d|64898/|2139/|21203/|20944/|3123\d/|31219/|26434/|36227/|5281/)"
)
_NUMBER = re.compile(r"\d+")
_PAGES = re.compile(r"([a-z]*)(\d+)([a-z]*)(?:\W+[a-z]*(\d+))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Locator:
    venue: str  # as written
    volume: str
    issue: str
    first_page: int | None
    last_page: int | None


def locator_of(work: Work) -> Locator:
    pages = _PAGES.match(work.pages)
    first = last = None
    if pages:
        first = last = int(pages[2][:9])
        if pages[4]:  # "1676-87" leaves out the digits that do not change
            last = int((pages[2][: -len(pages[4])] + pages[4])[:9])
    return Locator(work.venue or work.proceedings, _number(work.volume), _number(work.number), first, last)


def is_preprint(work: Work) -> bool:
    """Whether the record describes a version from before publication."""
    if work.kind == "preprint":
        return True
    if work.venue or work.proceedings:
        return bool(_PREPRINT_VENUE.search(work.venue or work.proceedings))
    return is_preprint_doi(work.doi) if work.doi else bool(work.arxiv)


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def _number(text: str) -> str:
    found = _NUMBER.search(text)
    return found[0].lstrip("0") if found else ""
