"""Crossref: by person (ORCID), institution (ROR or name) and venue (title, ISSN, ISBN or DOI prefix)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

import orjson

from paperportal.model import Record, Work
from paperportal.readers.nested import Json, objects_at, text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at, number, records_in
from paperportal.sources.service import ISSN, ROR, Page, Query, Service
from paperportal.text.folding import words

_PAGE = 500  # of the 1,000 allowed: with their references, those would near the limit on a reply's size
_CANDIDATES = 5
_VENUE_FILTERS = {ISSN: "issn", r"97[89][\d-]{10,14}": "isbn", r"10\.\d+": "prefix"}


def pages(client: Client, query: Query) -> Iterator[Page]:
    ror = re.search(ROR, query.value)
    affiliation = query.value if query.kind == "institution" and not ror else None
    filters = [f"from-pub-date:{query.since}"] if query.since else []
    if query.kind == "venue":
        shapes = (name for shape, name in _VENUE_FILTERS.items() if re.fullmatch(shape, query.value))
        filters.append(f"{next(shapes, 'container-title')}:{query.value}")
    elif not affiliation:
        filters.append(f"ror-id:{ror[1]}" if ror else query.value)
    asked = {"filter": ",".join(filters) or None, "query.affiliation": affiliation, "rows": _PAGE}
    cursor = "*"
    while cursor:  # it may be the same on every page, so only an empty page ends the list
        data = client.json(client.get("/works", cursor=cursor, mailto=_contact(client), **asked))
        works = items_at(client, data, "message", "items")
        wanted = [work for work in works if not affiliation or _is_from(work, affiliation)]
        total = number(text_at(data, "message", "total-results"))
        yield Page(orjson.dumps(wanted), [text_at(work, "DOI") for work in works], total)
        cursor = text_at(data, "message", "next-cursor") if works else ""


def _is_from(work: Json, institution: str) -> bool:
    """The query finds any affiliation that has one word of the name."""
    name = f" {' '.join(words(institution))} "
    places = (place for author in objects_at(work, "author") for place in objects_at(author, "affiliation"))
    return any(name in f" {' '.join(words(text_at(place, 'name')))} " for place in places)


def _contact(client: Client) -> str | None:
    return client.secrets.get("CROSSREF_MAILTO") or None


def by_doi(client: Client, doi: str) -> tuple[Sequence[Record], str]:
    """The work, and the DOI under which a preprint was published."""
    if not (reply := client.find(f"/works/{quote(doi)}", mailto=_contact(client))):
        return (), ""
    later = objects_at(client.json(reply), "message", "relation", "is-preprint-of")
    published = next((text_at(one, "id").lower() for one in later if one.get("id-type") == "doi"), "")
    return records_in(Page(reply.body, [doi])), published


def search(client: Client, work: Work) -> Sequence[Record]:
    citation = " ".join([work.title, *(author.name.family for author in work.authors[:3])])
    reply = client.get(
        "/works", rows=_CANDIDATES, mailto=_contact(client), **{"query.bibliographic": citation}
    )
    works = items_at(client, client.json(reply), "message", "items")
    return records_in(Page(reply.body, [text_at(one, "DOI") for one in works]))


SERVICE = Service(
    "Crossref", "https://api.crossref.org", 1.0, pages, ("person", "institution", "venue"), ("orcid",),
    login=("CROSSREF_MAILTO",),
)  # fmt: skip
