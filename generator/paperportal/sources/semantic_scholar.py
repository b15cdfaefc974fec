"""Semantic Scholar: by person (its own id) and venue (by name)."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.readers.nested import text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at, number
from paperportal.sources.service import Page, Query, Service

_PAGE = 500  # of the 1,000 allowed: it refuses a reply of over 10 MB
_FIELDS = (
    "title,authors,abstract,venue,year,publicationDate,publicationTypes,journal,externalIds,openAccessPdf"
)


def pages(client: Client, query: Query) -> Iterator[Page]:
    asked: dict[str, object]
    if query.kind == "person":
        path, asked = f"/graph/v1/author/{query.value.partition(':')[2]}/papers", {"limit": _PAGE}
        given, sent = "next", "offset"
    else:
        path, asked = (
            "/graph/v1/paper/search/bulk",
            {"venue": query.value, "year": query.since and f"{query.since}-"},
        )
        given, sent = "token", "token"
    while True:
        reply = client.get(path, fields=_FIELDS, **asked)
        papers = items_at(client, data := client.json(reply), "data")
        ids = [text_at(paper, "paperId") or text_at(paper, "title") for paper in papers]
        yield Page(reply.body, ids, number(text_at(data, "total")))
        asked[sent] = text_at(data, given)
        if not asked[sent]:
            return
        if not papers:
            raise client.incomplete()


SERVICE = Service(
    "Semantic Scholar", "https://api.semanticscholar.org", 1.1, pages, ("person", "venue"),
    ("semanticscholar",), keys={"SEMANTIC_SCHOLAR_API_KEY": ("x-api-key", "")},
)  # fmt: skip
