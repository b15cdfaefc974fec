"""The Atom feed and the sitemap. Neither reads the clock, so an unchanged portal gives the same bytes."""

from __future__ import annotations

import heapq
import re
import uuid
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from paperportal.model import Catalog, Paper
from paperportal.settings import Identity
from paperportal.site.exports.facts import date_parts
from paperportal.site.templating.translations import Translations
from paperportal.text.cleaning import NOT_IN_XML
from paperportal.text.markup.spans import plain_text, plain_title

FEED_ADDRESS = "feed.xml"
FEED_LENGTH = 100
SITEMAP_LIMIT = 50_000  # addresses a file, by the protocol; at our lengths far below its 50 MB

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_URL_SAFE = re.compile(r"[A-Za-z0-9/:._~%-]*")
# Atom requires a time on everything. This is the customary way to say that none is known.
_NO_TIME = "1970-01-01T00:00:00Z"


def atom_feed(catalog: Catalog, identity: Identity, words: Translations | None = None) -> str:
    """The newest papers. Without a site address, links are relative to the feed at the site's root."""
    words = words or Translations(identity.language, None)
    papers = heapq.nlargest(FEED_LENGTH, catalog.papers, key=_day)
    feed_id = identity.url or uuid.uuid5(uuid.NAMESPACE_URL, f"paperportal:{identity.name}").urn
    lines = [
        f'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{_xml(identity.language)}">',
        f"<id>{_xml(feed_id)}</id>",
        f"<title>{_xml(identity.name)}</title>",
        identity.description and f"<subtitle>{_xml(identity.description)}</subtitle>",
        f"<updated>{_updated(papers[0]) if papers else _NO_TIME}</updated>",
        f"<author><name>{_xml(identity.name)}</name></author>",
        f'<link href="{_xml(identity.url or "./")}"/>',
        f'<link rel="self" href="{_xml(identity.url)}{FEED_ADDRESS}"/>',
        *(_entry(paper, identity, words) for paper in papers),
        "</feed>\n",
    ]
    return _DECLARATION + "\n".join(filter(None, lines))


def sitemaps(addresses: Iterable[str], site_url: str) -> dict[str, bytes]:
    """`sitemap.xml`, and its parts if it has to be an index. The protocol allows only absolute addresses."""
    base = site_url.rstrip("/") + "/"
    urls = [base + address for address in sorted(set(addresses))] if site_url else []
    if len(urls) <= SITEMAP_LIMIT:
        return {"sitemap.xml": _locations("urlset", "url", urls)}
    parts = {
        f"sitemap-{number}.xml": _locations("urlset", "url", urls[start : start + SITEMAP_LIMIT])
        for number, start in enumerate(range(0, len(urls), SITEMAP_LIMIT), 1)
    }
    return {"sitemap.xml": _locations("sitemapindex", "sitemap", [base + name for name in parts]), **parts}


def _day(paper: Paper) -> list[int]:
    """The paper's date, or the day of its session where that says more."""
    known = date_parts(paper)
    if len(known) < 3 and re.match(r"\d{4}-\d\d-\d\d", paper.start):
        session = [int(part) for part in paper.start[:10].split("-")]
        if session[: len(known)] == known:
            return session
    return known


def _updated(paper: Paper) -> str:
    if not (known := _day(paper)):
        return _NO_TIME
    year, month, day = [*known, 1, 1][:3]
    return f"{year:04}-{month:02}-{day:02}T00:00:00Z"


def _entry(paper: Paper, identity: Identity, words: Translations) -> str:
    marks = [
        words.text(f"feed.{mark}")
        for mark in (paper.title_inferred and "working_title", paper.status)
        if mark
    ]
    title = plain_title(paper.title) + "".join(f" [{mark}]" for mark in marks)
    parts = [
        f"<id>{_xml(paper.feed_id)}</id>",
        f"<title>{_xml(title)}</title>",
        f'<link href="{_xml(identity.url)}{paper.address}"/>',
        f"<updated>{_updated(paper)}</updated>",
        # Readers show `published` as a fact, so it stands only where the listing gave the very day.
        f"<published>{_updated(paper)}</published>" if len(date_parts(paper)) == 3 else "",
        *(f"<author><name>{_xml(author.name.full)}</name></author>" for author in paper.authors),
        *(f'<category term="{_xml(term)}"/>' for term in (paper.topic, *paper.keywords) if term),
        paper.abstract and f"<summary>{_xml(plain_text(paper.abstract))}</summary>",
    ]
    return f"<entry>{''.join(parts)}</entry>"


def _locations(root: str, item: str, urls: list[str]) -> bytes:
    if not _URL_SAFE.fullmatch("".join(urls)):
        urls = [_xml(quote(url, safe="/:%?=&@+,;")) for url in urls]
    body = "".join([f"<{item}><loc>{url}</loc></{item}>\n" for url in urls])
    return f'{_DECLARATION}<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{body}</{root}>\n'.encode()


def _xml(text: str) -> str:
    return escape(NOT_IN_XML.sub("", text))
