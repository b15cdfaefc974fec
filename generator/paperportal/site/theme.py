"""What the Material overrides in site_templates/theme/ need to find in MkDocs' configuration."""

from __future__ import annotations

from collections.abc import Collection

from paperportal.site import contents
from paperportal.site.context import Page, Site
from paperportal.site.feeds import FEED_ADDRESS
from paperportal.site.portal import TEMPLATES

FOLDER = TEMPLATES / "theme"
OPTIONS = {
    "font": False,
    "palette": {"scheme": "default"},
}  # no request to Google Fonts; both schemes' styles
EXTENSIONS = ("md_in_html",)


def values(site: Site, addresses: Collection[str]) -> dict[str, object]:
    """The contents of `extra.portal`."""
    phrases = site.words.phrases
    return {
        "navigation": contents.navigation(site, addresses),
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
