"""The links of a paper's records, each once."""

from __future__ import annotations

import re
from collections.abc import Sequence

from paperportal.model import Link

_PREFIX = re.compile(r"https?://(?:www\.|dx\.(?=doi\.org))?", re.IGNORECASE)
_ARXIV_ENDING = re.compile(r"(?:v\d+)?(?:\.pdf)?$")
_GENERAL_KINDS = ("page", "source")


def merge_links(links: Sequence[Link]) -> tuple[Link, ...]:
    """Keeps the order. A bare label goes when a real address has the host or the kind that it names."""
    if len(links) < 2:
        return tuple(links)
    real: dict[tuple[str, str], Link] = {}
    bare: dict[str, Link] = {}
    for link in links:
        if not link.url:
            bare.setdefault(link.label.lower().removeprefix("www."), link)
            continue
        key = _address(link.url)
        if key not in real or _preference(link) > _preference(real[key]):
            real[key] = link
    if not bare:
        return tuple(real.values())
    kinds = {link.kind for link in real.values()}.difference(_GENERAL_KINDS)
    unmatched = [
        link
        for label, link in bare.items()
        if not any(f".{host}".endswith(f".{label}") for host, _ in real)
        and ("." in label or link.kind not in kinds)
    ]
    return (*real.values(), *unmatched)


def _address(url: str) -> tuple[str, str]:
    """The host and the rest, without what leads to the same place."""
    host, _, rest = _PREFIX.sub("", url, 1).partition("/")
    host, rest = host.lower(), rest.rstrip("/")
    if host == "arxiv.org":
        rest = _ARXIV_ENDING.sub("", rest, 1)
    elif host in ("doi.org", "github.com"):
        rest = rest.lower().removesuffix(".git")
    return host, rest


def _preference(link: Link) -> tuple[bool, bool]:
    return link.kind not in _GENERAL_KINDS, (link.url or "").startswith("https")
