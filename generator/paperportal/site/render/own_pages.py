"""What the portal takes from a page that MkDocs has read."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import unescape
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.structure.files import InclusionLevel
from mkdocs.utils import get_relative_url
from mkdocs.utils.meta import get_data

from paperportal.site.context import Site
from paperportal.site.page import OwnPage
from paperportal.site.pages import blocks
from paperportal.site.templating.conversion import to_html
from paperportal.text.emails import scrub_emails

if TYPE_CHECKING:
    from mkdocs.structure.pages import Page

    from paperportal.site.portal import Portal

_UNREAD = re.compile(
    r'<!--.*?-->|<(script|style|svg|h1)\b.*?</\1>|<a class="headerlink".*?</a>'
    rf'|{blocks.TOKEN}|<div class="md-typeset pp-block">.*?</ul>',  # the search has those papers already
    re.DOTALL,
)
_LIST = re.compile(f"<p>({blocks.TOKEN})</p>|{blocks.TOKEN}")
_INLINE_TAG = re.compile(r"</?(?:a|abbr|b|code|em|i|mark|span|strong|sub|sup)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")
_HEADING = re.compile(r"<h1>(.*?)</h1>")


def source_of(portal: Portal, page: Page) -> blocks.Source:
    path = page.file.abs_src_path
    return blocks.Source(portal.shown(Path(path)) if path else page.file.src_uri, page.file.content_string)


def with_lists(site: Site, page: Page, html: str, lists: Mapping[str, str]) -> str:
    """`html` with the lists of papers in place of their tokens."""
    root = get_relative_url(site.base or "./", page.url).rstrip("/") + "/"

    def filled(match: re.Match[str]) -> str:
        return to_html(lists.get(match[1] or match[0], "")).replace(blocks.ROOT, root)

    return _LIST.sub(filled, html)


def address_of(name: str) -> str:
    """Where MkDocs publishes a Markdown file."""
    return re.sub(r"(?:(?:^|/)(?:index|README))?\.md$", "/", name).lstrip("/")


def offer_to_search(site: Site, page: Page, html: str) -> None:
    if page.file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT):
        address = page.file.dest_uri.removeprefix(site.base).removesuffix("index.html")
        _offer(site, address, str(page.title) if address else site.title, page.meta, html)


def offer_source_to_search(site: Site, name: str, text: str) -> None:
    """For a page that MkDocs will read only later, without the plugin."""
    markdown, meta = get_data(text)
    html = to_html(markdown)
    heading = _HEADING.search(html)
    _offer(
        site,
        address_of(name),
        str(meta.get("title") or (heading[1] if heading else Path(name).stem)),
        meta,
        html,
    )


def _offer(site: Site, address: str, title: str, meta: Mapping[str, object], html: str) -> None:
    """As in Material, `search: {exclude: true}` in its front matter keeps a page out."""
    wish, text = meta.get("search"), _plain(_UNREAD.sub(" ", html))
    if (text or address) and not (isinstance(wish, dict) and wish.get("exclude")):
        site.own_pages.append(OwnPage(address, _plain(title), scrub_emails(text)))


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())
