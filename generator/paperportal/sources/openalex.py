"""OpenAlex: by person, institution (ROR or its own id) and venue (ISSN or its own id)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from paperportal.model import Record
from paperportal.readers.nested import text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at, number, records_in
from paperportal.sources.service import ISSN, ROR, Page, Query, Service

_PAGE = 200
_FILTERS = {  # by the kind of query: what its value looks like, and the filter for that
    "person": {r"^orcid:(.+)": "authorships.author.orcid", r"^openalex:(.+)": "authorships.author.id"},
    "institution": {
        ROR: "authorships.institutions.ror",
        r"(?:^|/)([Ii]\d+)$": "authorships.institutions.lineage",
    },
    "venue": {
        r"(?:^|/)([Ss]\d+)$": "primary_location.source.id",
        f"^({ISSN})$": "primary_location.source.issn",
    },
}


def pages(client: Client, query: Query) -> Iterator[Page]:
    tried = ((name, re.search(shape, query.value)) for shape, name in _FILTERS[query.kind].items())
    filters = [f"{name}:{match[1]}" for name, match in tried if match]
    if not filters:
        remedy = "Give an institution's ROR id, a venue's ISSN, or the address of either's page on OpenAlex."
        raise client.fault("fetch-source", f"knows no {query.kind} by its name", remedy)
    filters += [f"from_publication_date:{query.since}-01-01"] if query.since else []
    cursor = "*"
    while cursor:
        reply = client.get("/works", filter=",".join(filters), cursor=cursor, **{"per-page": _PAGE})
        works = items_at(client, data := client.json(reply), "results")
        yield Page(
            reply.body, [text_at(work, "id") for work in works], number(text_at(data, "meta", "count"))
        )
        cursor = text_at(data, "meta", "next_cursor") if works else ""


def by_doi(client: Client, doi: str) -> Sequence[Record]:
    if not (reply := client.find(f"/works/doi:{quote(doi)}")):
        return ()
    return records_in(Page(reply.body, [text_at(client.json(reply), "id")]))


SERVICE = Service(
    "OpenAlex", "https://api.openalex.org", 0.2, pages, ("person", "institution", "venue"),
    ("openalex", "orcid"), keys={"OPENALEX_API_KEY": ("Authorization", "Bearer ")},
)  # fmt: skip
