"""What every citation format needs to know about a paper."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

from paperportal.model import FIELDS, Paper, WorkKind
from paperportal.model.rows import Row
from paperportal.text.venues import names_meeting

_PREPRINT_SERVER = re.compile(r"rxiv|^corr\b|preprint|prépublication|^ssrn", re.IGNORECASE)
_JOURNAL = re.compile(
    r"\b(?:journal|transactions|trans\.|j\.|letters|annals|reviews?|revue|magazine)(?!\w)", re.I
)


def cited_fields(names: Callable[[Row], str]) -> dict[str, str]:
    """From a format's name for it to each field that citations print as it stands."""
    return {names(row).split()[0]: field for field, row in FIELDS.items() if row.cited and names(row)}


def work_kind(paper: Paper) -> WorkKind:
    """The kind that the source states, else the one that the venue suggests."""
    if paper.kind:
        return paper.kind
    if paper.proceedings:
        return "conference"
    if not paper.venue:
        return "preprint" if paper.arxiv else "other"
    return _kind_of_venue(paper.venue, bool(paper.volume and paper.number))


@functools.lru_cache(maxsize=4096)
def _kind_of_venue(venue: str, has_issue: bool) -> WorkKind:
    if _PREPRINT_SERVER.search(venue):
        return "preprint"
    if not names_meeting(venue) and (has_issue or _JOURNAL.search(venue)):
        return "article"
    return "conference"


def container(paper: Paper) -> str:
    """The book or journal that holds the paper."""
    return paper.proceedings or paper.venue


def date_parts(paper: Paper) -> list[int]:
    """Year, month and day, as far as they are known."""
    if paper.date:
        parts = [int(part) for part in paper.date.split("-")]
        if paper.year in (None, parts[0]):
            return parts
    return [paper.year] if paper.year else []


def page_range(paper: Paper) -> tuple[str, str]:
    """The first page and the last; either may be empty."""
    first, _, last = paper.pages.partition("-")
    return first.strip(), last.strip("- ")


def link_url(paper: Paper, kind: str) -> str:
    """The paper's first address of one kind."""
    for link in paper.links:
        if link.kind == kind and link.url:
            return link.url
    return ""


def cited_url(paper: Paper, url: str) -> str:
    """The portal's page for the paper; where the portal has no address, the best one that a listing gave."""
    if url or not paper.links:
        return url
    return next(filter(None, (link_url(paper, kind) for kind in ("page", "openreview", "arxiv", "pdf"))), "")


def paper_url(paper: Paper, site_url: str) -> str:
    """The paper's page, if the site knows where it lives."""
    return f"{site_url.rstrip('/')}/{paper.address}" if site_url else ""
