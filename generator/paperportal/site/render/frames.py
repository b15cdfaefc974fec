"""Renders pages quickly: the theme is rendered once as a frame, and each page's HTML is set into it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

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
_AROUND_THE_ARTICLE = re.compile(
    rf"(.*?<body[^>]*>)(.*)(<article.*?{CONTENT}.*?</article>)(.*)(</body>.*)", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Frames:
    """The rendered theme for each section of the navigation, cut at its slots. "" is for any other page."""

    whole: Mapping[str, list[str]] = field(default_factory=dict)
    lean: Mapping[str, list[str]] = field(default_factory=dict)  # for pages below a large site's top level
    scripts: Mapping[str, bytes] = field(default_factory=dict)  # what those leave out, by address

    def fill(self, page: Page) -> bytes:
        kind = self.lean if self.lean and page.address.count("/") > 1 else self.whole
        parts = (kind.get(page.section) or kind[""]).copy()
        slots = {
            "title": escape(page.title),
            "head": page.head,
            "content": page.html,
            "root": root_of(page.address),
            "address": page.address,
        }
        parts[1::2] = [slots[name] for name in parts[1::2]]
        return "".join(parts).encode()


def cut(rendered: Mapping[str, str], pages: int, plain_menu: str) -> Frames:
    """Frames from the theme as rendered by section. `plain_menu` serves a lean page without scripts."""
    frames = {section: _with_root_slot(_minified(html)) for section, html in rendered.items()}
    whole = {section: frame.split(_MARK) for section, frame in frames.items()}
    if pages * len(frames[""]) <= MOST_REPEATED:
        return Frames(whole)
    lean, scripts = dict(whole), {}
    writer = bare_script((TEMPLATES / "frame" / "write.js").read_text("utf-8"))
    for section, frame in frames.items():
        if match := _AROUND_THE_ARTICLE.fullmatch(frame):
            start, before, article, after, end = match.groups()
            name = f"{assets.FOLDER}frame-{section.strip('/').replace('/', '-') or 'other'}.js"
            scripts[name] = writer.replace('["BEFORE", "AFTER"]', json.dumps([before, after])).encode()
            opening = f'<script src="{ROOT}{name}"></script><noscript>{plain_menu}</noscript>'
            closing = "<script>self.closeFrame?.()</script>"
            lean[section] = (start + opening + article + closing + end).split(_MARK)
    return Frames(whole, lean, scripts)


def _minified(html: str) -> str:
    """Drops the theme's indentation, which would otherwise be a third of each page, and what does nothing."""
    html = _LINE_BETWEEN_TAGS.sub("", _INDENT.sub("\n", html)).strip()
    return html if _MATERIALS_SCRIPT in html else _FOR_MATERIALS_SCRIPT.sub("", html)


def _with_root_slot(frame: str) -> str:
    home = "../" * DEPTH
    return frame.replace(home, ROOT).replace(f'"{home[:-1]}"', f'"{ROOT}"')
