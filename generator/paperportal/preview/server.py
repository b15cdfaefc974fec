"""The preview's web server, which tells open pages when to reload and what is wrong."""

from __future__ import annotations

import contextlib
import json
import mimetypes
import socket
import socketserver
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, quote, unquote, urlsplit

from paperportal.diagnostics import PortalError
from paperportal.site.portal import TEMPLATES

if TYPE_CHECKING:
    from paperportal.preview.pages import Preview

LIVE = "__paperportal/"
LONG_POLL_SECONDS = 30
# Windows takes these from its registry, where scripts are often listed as plain text.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "json": "application/json"}


class Server(socketserver.ThreadingTCPServer):
    """Serves the last good preview, beside the error of any later attempt."""

    daemon_threads = True
    allow_reuse_address = hasattr(socket, "SO_REUSEPORT")  # on Windows it would let two servers share a port
    request_queue_size = 64

    def __init__(self, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Handler)
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        self.url = f"http://{shown}:{self.server_address[1]}/"
        self.preview: Preview | None = None
        self.error = ""
        self.version = ""
        self.changed = threading.Condition()

    def show(self, preview: Preview | None, error: str = "") -> None:
        with self.changed:
            self.preview = preview or self.preview
            self.error = error
            self.version = str(time.time_ns())  # also differs from that of an earlier run
            self.changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        target = urlsplit("/" + self.path.lstrip("/"))
        path = unquote(target.path[1:])
        with contextlib.suppress(ConnectionError):  # the browser has moved on
            if path == f"{LIVE}state":
                self._state(parse_qs(target.query).get("version", [""])[0])
            elif path == f"{LIVE}reload.js":
                self._send(HTTPStatus.OK, path, (TEMPLATES / "preview" / "reload.js").read_bytes())
            else:
                self._file(path, target.query)

    do_HEAD = do_GET

    def _state(self, known: str) -> None:
        with self.server.changed:
            self.server.changed.wait_for(lambda: self.server.version != known, LONG_POLL_SECONDS)
            state = {"version": self.server.version, "error": self.server.error}
        self._send(HTTPStatus.OK, "state.json", json.dumps(state).encode())

    def _file(self, path: str, query: str) -> None:
        with self.server.changed:
            preview, version, error = self.server.preview, self.server.version, self.server.error
        assert preview is not None
        if preview.has_page(f"{path}/"):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{quote(path)}/{query and '?'}{query}")
            self.end_headers()
            return
        name = f"{path}index.html" if path.endswith("/") or not path else path
        try:
            status, content = HTTPStatus.OK, preview.read(name)
        except PortalError as fault:
            status, name, content, error = (
                HTTPStatus.INTERNAL_SERVER_ERROR,
                "500.html",
                b"<body></body>",
                str(fault),
            )
        if content is None:
            status, name, content = HTTPStatus.NOT_FOUND, "404.html", preview.read("404.html") or b""
        if name.endswith(".html"):
            state = quote(json.dumps({"version": version, "error": error}))
            script = f'<script type="module" src="/{LIVE}reload.js#{state}"></script></body>'
            content = content.replace(b"</body>", script.encode())
        self._send(status, name, content)

    def _send(self, status: HTTPStatus, name: str, content: bytes) -> None:
        kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "text/plain"
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Requests would bury the messages about the listings."""
