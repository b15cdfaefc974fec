"""The site's stylesheet, scripts and icon."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from html import escape

from paperportal.search.library import bare_script
from paperportal.site.browser.colours import colour_tokens
from paperportal.site.context import Site
from paperportal.site.page import root_of
from paperportal.site.portal import TEMPLATES
from paperportal.site.templating import templates

FOLDER = "assets/portal/"
_SECTION_IN_SCRIPT = re.compile(r"""["'`](\w+)\.(?:\w|\$\{)""")

_WHOLE_SITE_STYLES, _MOUNTED_STYLES = "11-site.css", "12-mounted.css"
# Our styles count in the browser's own rem, which Material enlarges, except in a media query.
_MATERIALS_ROOT_SIZE = 1.25
_REM = re.compile(rb"@media[^{]*|url\([^)]*\)|(?<![\w.])(\d*\.?\d+)rem\b")


def files(site: Site) -> Iterator[tuple[str, bytes]]:
    sections: set[str] = set()
    for name, path in templates.files("assets", site.overrides).items():
        content = path.read_bytes()
        if name.endswith(".js"):
            sections.update(_SECTION_IN_SCRIPT.findall(content.decode()))
            if path.is_relative_to(TEMPLATES):  # a fifth less to download; an owner's script is left as it is
                content = bare_script(content.decode()).encode()
        yield FOLDER + name, content

    # Only the sections that some script names are sent to the browser.
    strings = {key: text for key, text in site.words.phrases.items() if key.partition(".")[0] in sections}
    default_language = root_of(site.base + FOLDER) + site.settings.mount
    script = (
        f"export const language = {json.dumps(site.identity.language)};\n"
        f"export const wording = {json.dumps(str(site.words.wording).replace('_', '-'))};\n"
        f"export const home = new URL({json.dumps(default_language)}, import.meta.url);\n"
        f"export const strings = {json.dumps(strings, ensure_ascii=False, separators=(',', ':'))};\n"
    )
    yield FOLDER + "strings.js", script.encode()

    yield FOLDER + "portal.css", _stylesheet(site)
    yield FOLDER + "icon.svg", _monogram(site).encode()


def _stylesheet(site: Site) -> bytes:
    other_frame = _WHOLE_SITE_STYLES if site.mounted else _MOUNTED_STYLES
    paths = (path for name, path in templates.files("styles", site.overrides).items() if name != other_frame)
    styles = _REM.sub(_rescaled, b"\n".join(path.read_bytes() for path in paths))
    return colour_tokens(site.settings).encode() + styles


def _rescaled(match: re.Match[bytes]) -> bytes:
    return f"{float(match[1]) / _MATERIALS_ROOT_SIZE:g}rem".encode() if match[1] else match[0]


def _monogram(site: Site) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
        f'<rect width="32" height="32" rx="7" fill="{site.settings.color}"/>'
        '<text x="16" y="23.5" font-family="Georgia,serif" font-size="21" font-weight="700" fill="#fff" '
        f'text-anchor="middle">{escape(site.identity.name[:1].upper())}</text></svg>'
    )
