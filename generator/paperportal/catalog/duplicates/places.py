"""Where a record says that it was published: venue, volume, issue and pages."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from paperportal.model import Work
from paperportal.text.folding import words

_PREPRINT_VENUE = re.compile(
    r"arxiv|\bcorr\b|rxiv|\bssrn\b|pre-?print|pr[ée]publication|research square|eprint|submitted to"
    r"|under review|working paper",
    re.IGNORECASE,
)
# arXiv, bioRxiv (whose publisher also has journals, with letters after the slash), SSRN, Research Square,
# Preprints.org, OSF, ChemRxiv, TechRxiv and Zenodo.
_PREPRINT_DOI = re.compile(r"10\.(?:48550/|1101/\d|2139/|21203/|20944/|3123\d/|31219/|26434/|36227/|5281/)")
_MEETING = frozenset("conf conference congress proc proceedings symposium workshop meeting".split())
_JOURNAL = frozenset("j journal trans transactions".split())
_FILLER = (_MEETING - {"conference", "workshop", "symposium"}) | frozenset(
    "a an and annual de for in of on the st nd rd th".split()
)
_NUMBER = re.compile(r"\d+")
_PAGES = re.compile(r"([a-z]*)(\d+)([a-z]*)(?:\W+[a-z]*(\d+))?", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


@dataclass(frozen=True, slots=True)
class Place:
    venue: str  # as written
    volume: str
    issue: str
    first_page: int | None
    last_page: int | None
    supplement: bool  # "S12", "A39", "Suppl 2": where journals print the abstracts of a meeting


def place_of(work: Work) -> Place:
    pages = _PAGES.match(work.pages)
    first = last = None
    if pages:
        first = last = int(pages[2][:9])
        if pages[4]:  # "1676-87" leaves out the digits that do not change
            last = int((pages[2][: -len(pages[4])] + pages[4])[:9])
    supplement = bool(pages and (pages[1] or pages[3])) or "sup" in (work.number + work.volume).lower()
    return Place(
        work.venue or work.proceedings, _number(work.volume), _number(work.number), first, last, supplement
    )


def is_preprint(work: Work) -> bool:
    """Whether the record describes a version from before publication."""
    if work.kind == "preprint":
        return True
    if work.venue or work.proceedings:
        return bool(_PREPRINT_VENUE.search(work.venue or work.proceedings))
    return is_preprint_doi(work.doi) if work.doi else bool(work.arxiv)


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def year_in(venue: str) -> int | None:
    found = _YEAR.search(venue)
    return int(found[0]) if found else None


@lru_cache(maxsize=4096)
def same_venue(left: str, right: str) -> bool:
    """Whether one name is the other, shortened or lengthened. Two names may still be one venue."""
    one, other = _venue_words(left), _venue_words(right)
    if not one or not other:
        return False
    return _shortens(one, other) or _shortens(other, one)


@lru_cache(maxsize=4096)
def venue_kind(venue: str) -> str:
    """ "journal" or "meeting" where the name says so."""
    found = set(words(venue))
    journal, meeting = bool(found & _JOURNAL), bool(found & _MEETING)
    return "" if journal == meeting else "journal" if journal else "meeting"


def _number(text: str) -> str:
    found = _NUMBER.search(text)
    return found[0].lstrip("0") if found else ""


def _venue_words(venue: str) -> list[str]:
    return [word for word in words(_NUMBER.sub(" ", venue)) if word not in _FILLER]


def _shortens(short: list[str], long: list[str]) -> bool:
    """ "N Engl J Med" and "NEJM" both shorten "New England Journal of Medicine"."""
    initials = "".join(word[0] for word in long)
    if any(len(word) >= 3 and word in initials for word in short) or "".join(short) == "".join(long):
        return True
    rest = iter(long)
    return all(any(whole.startswith(word) for whole in rest) for word in short)
