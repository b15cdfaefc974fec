"""dblp: by person (pid), and by a series such as conf/icse or one table of contents, conf/icse/icse2014."""

from __future__ import annotations

import re
from collections.abc import Iterator

from paperportal.readers.nested import objects_at, text_at
from paperportal.sources.client import Client
from paperportal.sources.replies import number, whole_xml
from paperportal.sources.service import Page, Query, Service

_PAGE = 1000
_VENUE = re.compile(r"\b((?:conf|journals)/[\w-]+)(?:/(?!index\b)([\w-]+))?")


def pages(client: Client, query: Query) -> Iterator[Page]:
    return _of_person(client, query.value) if query.kind == "person" else _of_venue(client, query.value)


def _of_person(client: Client, pid: str) -> Iterator[Page]:
    reply = client.get(f"/pid/{pid.removeprefix('dblp:')}.xml")
    if (person := whole_xml(client, reply)).tag != "dblpperson":
        raise client.incomplete()
    keys = [record.get("key", "") for record in person.iterfind("r/*")]
    yield Page(reply.body, keys, number(person.get("n")), "xml")


def _of_venue(client: Client, key: str) -> Iterator[Page]:
    if not (venue := _VENUE.search(key)):
        remedy = "Paste the address of its page on dblp, or write its key, as conf/icse."
        raise client.fault("fetch-source", "knows no venue by its name", remedy)
    wanted = f"toc:db/{venue[1]}/{venue[2]}.bht:" if venue[2] else f"stream:streams/{venue[1]}:"
    first = 0
    while True:
        reply = client.get("/search/publ/api", format="json", q=wanted, h=_PAGE, f=first)
        data = client.json(reply)
        if (total := number(text_at(data, "result", "hits", "@total"))) is None:
            raise client.incomplete()
        hits = objects_at(data, "result", "hits", "hit")
        yield Page(reply.body, [text_at(hit, "info", "key") for hit in hits], total)
        first += len(hits)
        if not hits or first >= total:
            return


SERVICE = Service("dblp", "https://dblp.org", 2.0, pages, ("person", "venue"), ("dblp",))
