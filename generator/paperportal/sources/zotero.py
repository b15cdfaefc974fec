"""Zotero: a group's or a user's library, one of its collections, or a user's "My Publications"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperportal.readers.nested import text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at, number
from paperportal.sources.service import Page, Query, Service

_PAGE = 100
# As the API writes it, or as the address in a browser, where the group's name follows its number.
_LIBRARY = re.compile(r"\b((?:groups|users)/\d+)(?:.*?(/collections/[A-Z\d]{8}|/publications))?")


def pages(client: Client, query: Query) -> Iterator[Page]:
    if not (library := _LIBRARY.search(query.value)):
        remedy = "Write it as groups/NUMBER, groups/NUMBER/collections/KEY or users/NUMBER/publications."
        raise client.fault("fetch-source", "has no library of this form", remedy)
    items = "items" if library[2] == "/publications" else "items/top"
    reply = client.get(
        f"/{library[1]}{library[2] or ''}/{items}", limit=_PAGE, sort="dateAdded", direction="asc"
    )
    while True:
        keys = [text_at(item, "key") for item in items_at(client, client.json(reply))]
        yield Page(reply.body, keys, number(reply.total))
        if not (keys and reply.next):
            return
        reply = client.get(reply.next)


SERVICE = Service(
    "Zotero", "https://api.zotero.org", 0.5, pages, ("library",),
    keys={"ZOTERO_API_KEY": ("Authorization", "Bearer ")}, headers={"Zotero-API-Version": "3"},
)  # fmt: skip
