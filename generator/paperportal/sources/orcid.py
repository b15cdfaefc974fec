"""ORCID: the works on a person's record."""

from __future__ import annotations

from collections.abc import Iterator

import orjson

from paperportal.readers.formats.services.orcid import preferred
from paperportal.readers.nested import objects_at, text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at
from paperportal.sources.service import Page, Query, Service

_PAGE = 100


def pages(client: Client, query: Query) -> Iterator[Page]:
    """The list has no authors, so the works are then asked for whole."""
    path = f"/v3.0/{query.value.removeprefix('orcid:')}/works"
    groups = items_at(client, client.json(client.get(path)), "group")
    by_code = {text_at(preferred(group), "put-code"): group for group in groups}
    codes = sorted(filter(str.isdecimal, by_code))
    for start in range(0, len(codes), _PAGE):
        bulk = items_at(
            client, client.json(client.get(f"{path}/{','.join(codes[start : start + _PAGE])}")), "bulk"
        )
        works = {text_at(work, "put-code"): work for item in bulk for work in objects_at(item, "work")}
        # The group has the identifiers that any of its sources gave.
        whole = [{**by_code.get(code, {}), "work-summary": [work]} for code, work in works.items()]
        yield Page(orjson.dumps(whole), list(works), len(codes))


SERVICE = Service(
    "ORCID", "https://pub.orcid.org", 0.2, pages, ("person",), ("orcid",),
    keys={"ORCID_TOKEN": ("Authorization", "Bearer ")}, headers={"Accept": "application/json"},
)  # fmt: skip
