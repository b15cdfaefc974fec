"""OpenReview: by person (profile id) and venue (its id). Only what everyone may read is kept."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import orjson

from paperportal.diagnostics import PortalError
from paperportal.readers.nested import Json, text_at, value_at
from paperportal.readers.values import items_of, text_of
from paperportal.sources.client import Client
from paperportal.sources.replies import items_at, number
from paperportal.sources.service import Page, Query, Service

_PAGE = 1000
_USERNAME, _PASSWORD = "OPENREVIEW_USERNAME", "OPENREVIEW_PASSWORD"


def pages(client: Client, query: Query) -> Iterator[Page]:
    _log_in(client)
    field = "content.authorids" if query.kind == "person" else "content.venueid"
    asked = {field: query.value.removeprefix("openreview:").rpartition("group?id=")[2]}
    after = None
    while True:
        data = client.json(client.get("/notes", limit=_PAGE, sort="id", after=after, **asked))
        notes = items_at(client, data, "notes")
        public = [kept for note in notes if (kept := _public_part(note))]
        ids = [text_at(note, "id") for note in notes]
        yield Page(orjson.dumps({"notes": public}), ids, number(text_at(data, "count")))
        if not notes:
            return
        after = ids[-1]


def _log_in(client: Client) -> None:
    username, password = (client.secrets.get(name, "") for name in (_USERNAME, _PASSWORD))
    if "Authorization" in client.headers or not (username and password):
        return
    try:
        reply = client.post("/login", {"id": username, "password": password})
    except PortalError:
        client.gave_up = True  # a wrong password, tried for each member, could lock the account
        raise
    if not (token := reply and text_at(client.json(reply), "token")):
        remedy = "Use an account without a second factor, or save the list in a browser."
        raise client.fault("fetch-refused", "did not complete the login", remedy, final=True)
    client.secrets["token"] = token
    client.headers["Authorization"] = f"Bearer {token}"


def _public_part(note: Json) -> Json | None:
    """A paper whose authors are hidden is dropped: a member's file that held it would name one of them."""
    content = note.get("content")
    if not isinstance(content, dict) or "readers" not in note or not _is_public(note):
        return None
    public = {name: value for name, value in content.items() if _is_public(value)}
    names = [
        text_of(name) for name in items_of(value_at(public, "authors", "value") or public.get("authors"))
    ]
    if not names or names == ["Anonymous"] or ("authorids" in content and "authorids" not in public):
        return None
    return {**note, "content": public, "details": None}


def _is_public(holder: object) -> bool:
    readers = value_at(holder, "readers")
    return readers is None or ("everyone" in items_of(readers) and not value_at(holder, "nonreaders"))


SERVICE = Service(
    "OpenReview", "https://api2.openreview.net", 1.0, pages, ("person", "venue"), ("openreview",),
    login=(_USERNAME, _PASSWORD),
)  # fmt: skip
VERSION_1 = replace(SERVICE, label="OpenReview's first API", address="https://api.openreview.net")
