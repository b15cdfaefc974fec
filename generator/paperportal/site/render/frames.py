"""Renders pages quickly: the theme is rendered once as a frame, and each page's HTML is set into it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import unescape

from markupsafe import escape

from paperportal.search.library import bare_script
from paperportal.site.browser import assets
from paperportal.site.page import Page, root_of
from paperportal.site.portal import TEMPLATES

# The theme is rendered for a page this deep, so that relative links to the home page are easy to find.
DEPTH = 9
_MARK = "\ue000"
TITLE, HEAD, CONTENT, ROOT, ADDRESS = (
    f"{_MARK}{slot}{_MARK}" for slot in ("title", "head", "content", "root", "address")
)
# Past this many bytes of repeated header, menus and footer, pages load them from one script instead.
MOST_REPEATED = 4_000_000
_INDENT = re.compile(r"\s*\n\s*")
_LINE_BETWEEN_TAGS = re.compile(
    r"(?<=>)\n(?=<(?:/|meta|link|script|div|nav|header|footer|input|label|main|ul|li|form|button))"
)
_MATERIALS_SCRIPT = "assets/javascripts/bundle."
_FOR_MATERIALS_SCRIPT = re.compile(
    r'<script>(?:__md_scope=|var target=).*?</script>|<div data-md-component="\w+"></div>'
    r'|<div class="md-dialog".*?</div></div>'
)
_SHARED_IN_HEAD = re.compile(
    rf"<link (?![^>]*{ADDRESS})[^>]*>|<(?:script|style)\b.*?</(?:script|style)>", re.DOTALL
)
_STYLES = f"{assets.FOLDER}frame.css"
_AROUND_THE_ARTICLE = re.compile(
    rf"(.*?<body[^>]*>)(.*)(<article.*?{CONTENT}.*?</article>)(.*)(</body>.*)", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Frames:
    """The rendered theme for each section of the navigation, cut at its slots. "" is for any other page."""

    whole: Mapping[str, list[bytes]] = field(default_factory=dict)
    lean: Mapping[str, list[bytes]] = field(default_factory=dict)  # below a large site's top level
    scripts: Mapping[str, bytes] = field(default_factory=dict)  # what those leave out, by address
    moved: str = ""  # the last tag of a page's own head, where those scripts write it

    def fill(self, page: Page) -> bytes:
        is_lean, root = bool(self.lean) and page.address.count("/") > 1, root_of(page.address)
        kind = self.lean if is_lean else self.whole
        parts = (kind.get(page.section) or kind[""]).copy()
        head = page.head.removesuffix(self.moved.replace(ROOT, root)) if is_lean else page.head
        slots = {
            b"title": escape(page.title).encode(),
            b"head": head.encode(),
            b"content": page.html,
            b"root": root.encode(),
            b"address": page.address.encode(),
        }
        parts[1::2] = [slots[name] for name in parts[1::2]]
        return b"".join(parts)


def cut(rendered: Mapping[str, str], pages: int, plain_menu: str, compact: bool, last_tag: str) -> Frames:
    """Frames from the theme as rendered by section. `plain_menu` serves a lean page without scripts.

    In a `compact` site a lean page's script also writes its head's links, down to the page's own `last_tag`.
    """
    frames = {section: _with_root_slot(_minified(html)) for section, html in rendered.items()}
    whole = {section: _at_slots(frame) for section, frame in frames.items()}
    if pages * len(frames[""]) <= MOST_REPEATED and not compact:
        return Frames(whole)
    lean, scripts = dict(whole), {}
    writer = bare_script((TEMPLATES / "frame" / "write.js").read_text("utf-8"))
    for section, frame in frames.items():
        if match := _AROUND_THE_ARTICLE.fullmatch(frame):
            start, before, article, after, end = match.groups()
            name = f"{assets.FOLDER}frame-{section.strip('/').replace('/', '-') or 'other'}.js"
            script = f'<script src="{ROOT}{name}"></script>'
            if compact:
                head, end_of_head, body = start.partition("</head>")
                before = last_tag + "".join(_SHARED_IN_HEAD.findall(head)) + end_of_head + body + before
                scripts[_STYLES] = _imports(head)
                styles = f'<noscript><link rel="stylesheet" href="{ROOT}{_STYLES}"></noscript>'
                start = f"{_SHARED_IN_HEAD.sub('', head)}{script}{styles}</head><body>"
            else:
                start += script
            scripts[name] = writer.replace('["BEFORE", "AFTER"]', json.dumps([before, after])).encode()
            closing = "<script>self.closeFrame?.()</script>"
            lean[section] = _at_slots(f"{start}<noscript>{plain_menu}</noscript>{article}{closing}{end}")
    return Frames(whole, lean, scripts, last_tag if compact else "")


def _at_slots(frame: str) -> list[bytes]:
    return frame.encode().split(_MARK.encode())


def _imports(head: str) -> bytes:
    """One stylesheet for all that a head links, for readers without JavaScript."""
    links = (link for link in _SHARED_IN_HEAD.findall(head) if 'rel="stylesheet"' in link)
    addresses = (unescape(address) for link in links for address in re.findall('href="([^"]*)', link))
    return "".join(
        f"@import {json.dumps(one.replace(ROOT, root_of(_STYLES)))};" for one in addresses
    ).encode()


def _minified(html: str) -> str:
    """Drops the theme's indentation, which would otherwise be a third of each page, and what does nothing."""
    html = _LINE_BETWEEN_TAGS.sub("", _INDENT.sub("\n", html)).strip()
    return html if _MATERIALS_SCRIPT in html else _FOR_MATERIALS_SCRIPT.sub("", html)


def _with_root_slot(frame: str) -> str:
    home = "../" * DEPTH
    return frame.replace(home, ROOT).replace(f'"{home[:-1]}"', f'"{ROOT}"')
