"""Requests to one service: paced, retried, bounded in time and size, and with keys that go nowhere else."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin, urlsplit

import orjson
import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import HTTPError

from paperportal.diagnostics import PortalError, failure
from paperportal.text.cleaning import clean_line
from paperportal.version import __version__

RETRIES = 4
TIMEOUT = 30  # seconds of silence
LONGEST_REPLY = 300  # seconds, against one that trickles
LONGEST_WAIT = 120  # seconds; a service that asks for more is left for the next run
MAX_BYTES = 100 << 20  # of one reply, decompressed
AGAIN = "Run `paperportal fetch` again later."
HIDDEN = "[key]"

_CHUNK = 1 << 16
_LONGEST_COMPLAINT = 200
_PASSING = (429, 500, 502, 503, 504)
_WEB_PAGE = re.compile(rb"\s*+<(?:!doctype html|html)", re.IGNORECASE)
_CHALLENGE = re.compile(
    rb"<title>[^<]{0,80}(?:not a bot|just a moment|attention required|captcha|verify(?:ing)? (?:that )?you)"
    rb'|"ChallengeRequiredError"|id="anubis_challenge"',
    re.IGNORECASE,
)
_COMPLAINT = re.compile(r'"(?:user-message|message|error)" ?: ?"([^"]+)"|<summary>([^<]+)</summary>')


@dataclass(frozen=True, slots=True)
class Reply:
    body: bytes
    content_type: str
    total: str  # the header Total-Results
    next: str  # the address that the header Link gives for the next page


class Client:
    """With `anywhere`, redirects may lead to other hosts; such a client is given no keys."""

    def __init__(
        self,
        label: str,
        address: str,
        pause: float,
        headers: Mapping[str, str],
        secrets: Mapping[str, str],
        anywhere: bool = False,
    ) -> None:
        self.label, self.address = label, address
        self.headers = {"User-Agent": f"paperportal/{__version__}", **headers}
        self.secrets = dict(secrets)  # by environment variable, which is empty if it is not set
        self.gave_up = False  # so that fifty members do not each wait for a service that is down
        self._pause, self._ready, self._anywhere = pause, 0.0, anywhere
        self._session = _Session(self)
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=_retry(self, pause)))

    def get(self, path: str, **parameters: object) -> Reply:
        reply = self.find(path, **parameters)
        if reply is None:
            raise self.fault("fetch-refused", "does not know this (404)", "Check the source's id or address.")
        return reply

    def find(self, path: str, **parameters: object) -> Reply | None:
        """None where the service does not know the thing. Parameters that are None are not sent."""
        return self._request("GET", path, params=parameters)

    def post(self, path: str, body: Mapping[str, str]) -> Reply | None:
        return self._request("POST", path, json=body)

    def json(self, reply: Reply) -> Any:
        try:
            return orjson.loads(reply.body)
        except orjson.JSONDecodeError:
            raise self.incomplete() from None

    def incomplete(self) -> PortalError:
        return self.fault(
            "fetch-incomplete", "sent a reply that is empty, cut short or of another kind", AGAIN
        )

    def fault(self, code: str, words: str, remedy: str, final: bool = False) -> PortalError:
        """After a `final` one, the service is asked nothing more."""
        self.gave_up |= final
        return failure(code, f"{self.label} {words}", remedy)

    def require_own(self, url: str) -> None:
        target, own = urlsplit(url), urlsplit(self.address)
        if self._anywhere and target.scheme in ("https", own.scheme):
            return
        if (target.scheme, target.netloc) != (own.scheme, own.netloc):
            host = self._without_secrets(target.hostname or "")
            words = f"leads on to {target.scheme}://{host}, which is not followed"
            raise self.fault("fetch-redirect", words, "If it has moved, give its new address in mkdocs.yml.")

    def wait_at_least(self, seconds: float) -> None:
        if seconds > LONGEST_WAIT:
            raise self.fault(
                "fetch-limited", f"asks for a pause of {seconds:,.0f} seconds", AGAIN, final=True
            )
        self._ready = max(self._ready, time.monotonic() + seconds)

    def _request(self, method: str, path: str, **options: Any) -> Reply | None:
        if self.gave_up:
            raise self.fault("fetch-skipped", "was not asked, since it failed before", AGAIN)
        url = self.address.rstrip("/") + path if path.startswith("/") else urljoin(self.address, path)
        self.require_own(url)
        time.sleep(max(0.0, self._ready - time.monotonic()))
        try:
            with self._session.request(method, url, timeout=TIMEOUT, stream=True, **options) as response:
                body = self._read(response)
        except (requests.RequestException, HTTPError) as error:  # their words may hold the address, or a key
            tls = isinstance(error, requests.exceptions.SSLError)
            words = "has a certificate that cannot be trusted" if tls else "cannot be reached, or broke off"
            raise self.fault("fetch-unreachable", words, f"Check the network. {AGAIN}", final=True) from None
        self.wait_at_least(self._pause)
        if (backoff := response.headers.get("Backoff", "")).isdecimal():  # Zotero's, even with a good reply
            self.wait_at_least(int(backoff))
        self._require_data(response.status_code, body)
        if response.status_code == HTTPStatus.NOT_FOUND:
            return None
        about = (response.headers.get(name, "") for name in ("Content-Type", "Total-Results"))
        return Reply(body, next(about), next(about), response.links.get("next", {}).get("url", ""))

    def _read(self, response: requests.Response) -> bytes:
        body, deadline = bytearray(), time.monotonic() + LONGEST_REPLY
        while chunk := response.raw.read1(_CHUNK, decode_content=True):
            body += chunk
            if len(body) > MAX_BYTES or time.monotonic() > deadline:
                words = f"sent over {MAX_BYTES >> 20} MB, or for over {LONGEST_REPLY} seconds, in one reply"
                raise self.fault("fetch-limit", words, "Ask for less, or download the file by hand.")
        return bytes(body)

    def _require_data(self, status: int, body: bytes) -> None:
        unset = " and ".join(
            name for name, value in self.secrets.items() if not value and "MAILTO" not in name
        )
        keys = f"Set {unset} in the environment." if unset else ""
        if _CHALLENGE.search(body[:_CHUNK]):
            remedy = f"{keys} Or save" if keys else "Save"
            remedy += " the list in a browser, and put the file among the listings."
            raise self.fault("fetch-challenge", "asks for proof that a person is there", remedy, final=True)
        if status in _PASSING:
            code, words = (
                ("fetch-limited", "limits our requests") if status == 429 else ("fetch-down", "fails")
            )
            remedy = f"{keys} {AGAIN}".strip() if status == 429 else AGAIN
            raise self.fault(code, f"{words} ({status}), also when asked again", remedy, final=True)
        if status not in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
            said = _COMPLAINT.search(self._without_secrets(body[:_CHUNK].decode("utf-8", "replace")))
            why = f": “{clean_line(said[1] or said[2])[:_LONGEST_COMPLAINT]}”" if said else ""
            barred = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
            remedy = (
                keys or "Check that it is public, or the key."
                if barred
                else "Check the source in mkdocs.yml."
            )
            raise self.fault("fetch-refused", f"refuses ({status}){why}", remedy)
        if status == HTTPStatus.OK and not self._anywhere and _WEB_PAGE.match(body):
            raise self.fault("fetch-incomplete", "sent a web page in place of data", AGAIN, final=True)

    def _without_secrets(self, text: str) -> str:
        for secret in filter(None, self.secrets.values()):
            text = re.sub(re.escape(secret), HIDDEN, text, flags=re.IGNORECASE)
        return text


class _Session(requests.Session):
    """requests would carry any header but Authorization along a redirect, and add passwords from ~/.netrc."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client
        self.auth = self._with_headers
        self.hooks["response"].append(self._close_redirect)

    def _with_headers(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.update(self._client.headers)
        return request

    def _close_redirect(self, response: requests.Response, **_: object) -> None:
        if response.is_redirect:  # its body would be read, whatever its size
            response.close()

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        self._client.require_own(prepared_request.url or "")


def _retry(client: Client, pause: float) -> Retry:
    class Paced(Retry):
        """urllib3's first retry would come at once, and it would wait for as long as it is told to."""

        def get_backoff_time(self) -> float:
            return max(pause, super().get_backoff_time())

        def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
            try:
                seconds = super().get_retry_after(response)
            except HTTPError:  # the header cannot be read
                return None
            client.wait_at_least(seconds or 0)
            return seconds and max(seconds, pause)

    return Paced(RETRIES, status_forcelist=_PASSING, backoff_factor=2 * pause, raise_on_status=False)
