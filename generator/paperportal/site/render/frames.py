"""Renders pages quickly: the theme is rendered once as a frame, and each page's HTML is set into it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

import cmarkgfm
from cmarkgfm.cmark import Options
from markupsafe import escape

from paperportal.site.context import Page, root_of

# The theme is rendered for a page this deep, so that relative links to the home page are easy to find.
DEPTH = 9
TITLE, HEAD, CONTENT, ROOT = (f"\ue000{slot}\ue000" for slot in ("title", "head", "content", "root"))
_INDENT = re.compile(r"\s*\n\s*")
_LINE_BETWEEN_TAGS = re.compile(r"(?<=>)\n(?=<(?:/|meta|link|script|div|nav|header|footer|input|label|main))")
# Hooks for Material's scripts, which are not loaded. They would be a tenth of a large site.
_UNUSED_MARKUP = re.compile(
    r'<script>(?:__md_scope=|var target=).*?</script>|<input class="md-toggle"[^>]*>'
    r'|<label class="md-overlay"[^>]*></label>|<div data-md-component="\w+"></div>'
    r'|<div class="md-dialog".*?</div></div>'
)


@dataclass(frozen=True, slots=True)
class Frames:
    """The rendered theme for each section of the navigation, cut at its slots. "" is for any other page."""

    parts: Mapping[str, list[str]]

    def fill(self, page: Page) -> bytes:
        parts = (self.parts.get(page.section) or self.parts[""]).copy()
        slots = {
            "title": escape(page.title),
            "head": page.head,
            "content": to_html(page.markdown),
            "root": root_of(page.address),
        }
        parts[1::2] = [slots[name] for name in parts[1::2]]
        return "".join(parts).encode()


def minify(html: str) -> str:
    """Drops the theme's indentation, which would otherwise be a third of each page, and what does nothing."""
    return _UNUSED_MARKUP.sub("", _LINE_BETWEEN_TAGS.sub("", _INDENT.sub("\n", html))).strip()


def split_at_slots(frame: str) -> list[str]:
    """A rendered frame as text and slot names in turn."""
    home = "../" * DEPTH
    return minify(frame).replace(home, ROOT).replace(f'"{home[:-1]}"', f'"{ROOT}"').split("\ue000")


def to_html(markdown: str) -> str:
    """What MkDocs makes of a generated page. In a listing's text `>` is escaped, so it never matches."""
    html: str = cmarkgfm.markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)
    return html.replace(" markdown>", ">").replace('/index.md">', '/">')
