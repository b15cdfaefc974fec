"""One server on loopback that answers as each service documents: its paging, its limits and its errors."""

import json
import re
import sys
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

CHALLENGE = b"<!doctype html><html><head><title>Making sure you're not a bot!</title></head></html>"


@dataclass
class Request:
    service: str
    path: str
    query: dict
    headers: dict
    body: bytes
    time: float


@dataclass
class Answer:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False  # the connection ends in the middle of the body


class Refused(Exception):
    """The request breaks a documented rule."""


def require(condition):
    if not condition:
        raise Refused


class StandIn(ThreadingHTTPServer):
    """`items` are each service's works in its own shape. `trouble(request)` may answer in its place."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.items = defaultdict(list)
        self.requests = []
        self.trouble = lambda request: None
        self.most = 1 << 20  # items a page: a service may send fewer than were asked for
        self.stuck = False  # every cursor leads to the first page
        self._scrolled = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):  # a client may give up, or close a redirect
            super().handle_error(request, address)

    def asked(self, service):
        return [request for request in self.requests if request.service == service]

    def answer(self, request):
        service = request.service.removesuffix("_v1")
        try:
            return self.trouble(request) or getattr(self, service)(request, self.items[request.service])
        except (Refused, KeyError):
            return Answer({"error": "Invalid query parameters"}, 400)

    def _page(self, items, start, size, limit):
        require(0 < int(size) <= limit)
        start = 0 if self.stuck else int(start)
        return items[start : start + min(int(size), self.most)]

    def openalex(self, request, items):
        if doi := request.path.partition("/works/doi:")[2]:
            found = [work for work in items if work.get("doi") == f"https://doi.org/{doi}"]
            return Answer(found[0]) if found else Answer(b"<!doctype html><title>404</title>", 404)
        require(
            request.path == "/works"
            and re.match(r"(authorships|primary_location)\.", request.query["filter"])
        )
        if orcid := request.query["filter"].partition("author.orcid:")[2][:19]:
            items = [work for work in items if work.get("filed_under", orcid) == orcid]
        start = int(request.query["cursor"].strip("*c") or 0)
        page = self._page(items, start, request.query["per-page"], 200)
        return Answer(
            {
                "meta": {"count": len(items), "next_cursor": f"c{start + len(page)}" if page else None},
                "results": page,
            }
        )

    def crossref(self, request, items):
        if doi := request.path.partition("/works/")[2]:
            found = [work for work in items if work["DOI"].lower() == doi]
            return (
                Answer({"status": "ok", "message": found[0]})
                if found
                else Answer(b"Resource not found.", 404)
            )
        if wanted := request.query.get("query.bibliographic"):
            said = set(wanted.lower().split())
            ranked = sorted(items, key=lambda work: -len(said & set(work["title"][0].lower().split())))
            return Answer({"status": "ok", "message": {"items": ranked[: int(request.query["rows"])]}})
        # The cursor is the same on every page, and the service remembers how far it has got.
        start = 0 if request.query["cursor"] == "*" else self._scrolled
        page = self._page(items, start, request.query["rows"], 1000)
        self._scrolled = start + len(page)
        return Answer(
            {"status": "ok", "message": {"next-cursor": "D+n=", "total-results": len(items), "items": page}}
        )

    def orcid(self, request, items):
        require(request.headers["accept"] == "application/json")
        person, codes = re.fullmatch(r"/v3\.0/([\dX-]{19})/works/?(.*)", request.path).groups()
        items = [work for work in items if work.get("filed_under", person) == person]
        if not codes:
            summaries = ({key: work[key] for key in work if key != "contributors"} for work in items)
            return Answer({"group": [{"work-summary": [summary]} for summary in summaries]})
        require(len(codes := codes.split(",")) <= 100)
        works = items[:1] if self.stuck else [work for work in items if str(work["put-code"]) in codes]
        return Answer({"bulk": [{"work": work} for work in works]})

    def arxiv(self, request, items):
        require(request.path == "/api/query")
        query = request.query
        if "id_list" in query:
            items = [entry for entry in items if f"/abs/{query['id_list']}v" in entry]
        elif query["search_query"].startswith("ti:"):
            items = [entry for entry in items if query["search_query"][4:-1] in entry.lower()]
        page = self._page(items, query.get("start", 0), query.get("max_results", 10), 2000)
        return Answer(
            '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
            'xmlns:o="http://a9.com/-/spec/opensearch/1.1/"><id>https://arxiv.org/api/x</id>'
            f"<o:totalResults>{len(items)}</o:totalResults>{''.join(page)}</feed>".encode()
        )

    def semanticscholar(self, request, items):
        bulk = request.path == "/graph/v1/paper/search/bulk"
        require(bulk or re.fullmatch(r"/graph/v1/author/\d+/papers", request.path))
        start = int(request.query.get("token" if bulk else "offset", 0))
        fields = {"paperId", *request.query["fields"].split(",")}
        page = self._page(items, start, request.query.get("limit", 1000 if bulk else 100), 1000)
        more = {"token" if bulk else "next": start + len(page)} if start + len(page) < len(items) else {}
        data = [{key: paper[key] for key in paper.keys() & fields} for paper in page]
        return Answer({"data": data, **more, **({"total": len(items)} if bulk else {})})

    def zotero(self, request, items):
        require(request.headers["zotero-api-version"] == "3")
        require(
            re.fullmatch(
                r"/(groups|users)/\d+((/collections/\w{8})?/items/top|/publications/items)", request.path
            )
        )
        start, size = int(request.query.get("start", 0)), request.query["limit"]
        page = self._page(items, start, size, 100)
        headers = {"Total-Results": len(items)}
        if (end := start + len(page)) < len(items):
            headers["Link"] = f'<{self.address}/zotero{request.path}?limit={size}&start={end}>; rel="next"'
        return Answer(page, headers=headers)

    def dblp(self, request, items):
        if request.path.startswith("/pid/"):
            records = "".join(f"<r>{record}</r>" for record in self.items["dblp person"])
            return Answer(f'<dblpperson n="{len(self.items["dblp person"])}">{records}</dblpperson>'.encode())
        require(
            request.query["format"] == "json"
            and re.fullmatch(r"(toc:db|stream:streams)/\S+:", request.query["q"])
        )
        page = self._page(items, request.query["f"], request.query["h"], 1000)
        hits = {"@total": str(len(items)), **({"hit": page} if page else {})}
        return Answer({"result": {"status": {"@code": "200", "text": "OK"}, "hits": hits}})

    def openreview(self, request, items):
        if request.path == "/login":
            return Answer({"token": "token-of-" + json.loads(request.body)["password"]})
        require(
            request.query["sort"] == "id" and request.query.keys() & {"content.venueid", "content.authorids"}
        )
        ordered = sorted(items, key=lambda note: note["id"])
        start = sum(note["id"] <= request.query.get("after", "") for note in ordered)
        return Answer({"notes": self._page(ordered, start, request.query["limit"], 1000)})

    def files(self, request, items):
        return items[0]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        _, service, path = f"{unquote(url.path)}/".split("/", 2)
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(
            service, f"/{path}".rstrip("/"), dict(parse_qsl(url.query)), headers, sent, time.monotonic()
        )
        self.server.requests.append(request)
        answer = self.server.answer(request)
        body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {"Content-Length": len(body), **answer.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if answer.cut else body)

    do_POST = do_GET

    def log_message(self, *args):
        pass
