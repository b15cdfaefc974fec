"""arXiv: by a person's name, or by a venue that the authors name in their comment or journal reference."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from paperportal.model import Record, Work
from paperportal.readers.formats.services.arxiv import ATOM, is_reply
from paperportal.sources.client import Client
from paperportal.sources.replies import number, records_in, whole_xml
from paperportal.sources.service import Page, Query, Service
from paperportal.text.folding import words

_PAGE = 500  # of the 2,000 allowed, which are slow to come
_CANDIDATES = 5
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"


def pages(client: Client, query: Query) -> Iterator[Page]:
    phrase = '"' + query.value.replace('"', " ") + '"'
    wanted = f"au:{phrase}" if query.kind == "person" else f"co:{phrase} OR jr:{phrase}"
    order = {"sortBy": "submittedDate", "sortOrder": "ascending"}  # so that a new paper shifts no page
    start = 0
    while True:
        yield (page := _page(client, search_query=wanted, start=start, max_results=_PAGE, **order))
        start += len(page.ids)
        if not page.ids or start >= (page.total or 0):
            return


def by_number(client: Client, arxiv: str) -> Sequence[Record]:
    return records_in(_page(client, id_list=arxiv))


def search(client: Client, work: Work) -> Sequence[Record]:
    title = " ".join(words(work.title))
    return records_in(_page(client, search_query=f'ti:"{title}"', max_results=_CANDIDATES))


def _page(client: Client, **parameters: object) -> Page:
    reply = client.get("/api/query", **parameters)
    if not is_reply(feed := whole_xml(client, reply)):
        raise client.incomplete()
    ids = [entry.findtext(f"{ATOM}id", "") for entry in feed.iterfind(f"{ATOM}entry")]
    return Page(reply.body, ids, number(feed.findtext(_TOTAL)), "xml")


SERVICE = Service("arXiv", "https://export.arxiv.org", 3.0, pages, ("person", "venue"))
