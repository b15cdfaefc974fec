"""What the Material overrides in site_templates/theme/ need to find in MkDocs' configuration."""

from __future__ import annotations

from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from paperportal.site import contents
from paperportal.site.context import Page, Site
from paperportal.site.exports.feeds import FEED_ADDRESS
from paperportal.site.portal import TEMPLATES

FOLDER = TEMPLATES / "theme"
EXTENSIONS = ("md_in_html",)

Menu = list[dict[str, str]]


def options(site: Site) -> dict[str, object]:
    """No request to Google Fonts, both schemes' styles, and the nearest language that Material has."""
    spec, wanted = find_spec("material"), site.identity.language.replace("_", "-")
    folders = [Path(spec.origin).parent / "templates" if spec and spec.origin else None, site.overrides]
    known = (
        code
        for code in (wanted, wanted.partition("-")[0])
        if any((folder / f"partials/languages/{code}.html").is_file() for folder in folders if folder)
    )
    return {"font": False, "palette": {"scheme": "default"}, "language": next(known, "en")}


def split_navigation(site: Site, addresses: Collection[str], nav: Any) -> tuple[Menu, Any]:
    """The menu of generated pages, and the owner's `nav` without those, which MkDocs would not find."""
    menu = {entry["url"]: entry["title"] for entry in contents.navigation(site, addresses)}
    rest = []
    for entry in nav or ():
        title, target = next(iter(entry.items())) if isinstance(entry, dict) and entry else ("", entry)
        address = target.removesuffix("index.md") if isinstance(target, str) else None
        if address is not None and address in addresses:
            menu[address] = title or menu.get(address, address)
        else:
            rest.append(entry)
    return [{"title": title, "url": url} for url, title in menu.items()], rest or (nav and ["index.md"])


def values(site: Site, menu: Menu) -> dict[str, object]:
    """The contents of `extra.portal`."""
    phrases = site.words.phrases
    return {
        "root": "",
        "navigation": menu,
        "downloads": [
            {"title": label, "url": f"downloads/{name}"} for label, name in contents.DOWNLOADS.items()
        ],
        "feed": FEED_ADDRESS,
        "words": {
            key.replace(".", "_"): phrases[key] for key in phrases if key.startswith(("frame.", "not_found."))
        },
    }


def front_matter(page: Page) -> dict[str, str]:
    return {"title": page.title, "section": page.section, "head": page.head}
