"""What the Material overrides in site_templates/theme/ need to find in MkDocs' configuration."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from paperportal.site import contents
from paperportal.site.context import Site
from paperportal.site.exports.feeds import FEED_ADDRESS
from paperportal.site.portal import TEMPLATES
from paperportal.site.render.navigation import Menu

FOLDER = TEMPLATES / "theme"
EXTENSIONS = ("md_in_html",)
MOUNTED_TEMPLATE = "portal-mounted.html"
TABS, INSTANT = "navigation.tabs", "navigation.instant"
# As a palette's colour, this stands for the plugin's `color` and `accent` under a plain header.
_OWN_COLOUR = "portal"
# An owner's copy of one of these was written for the compact header, which lists generated pages itself.
_COMPACT_HEADER = ("portal.html", "partials/portal-header.html")
_SEARCH_FEATURES = ("search.highlight", "search.share", "search.suggest")


def own_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """The `theme` of mkdocs.yml as the owner wrote it."""
    theme = config.get("theme")
    return dict(theme) if isinstance(theme, dict) else {"name": "material"}


def options(own: Mapping[str, Any]) -> dict[str, object]:
    """A portal's defaults for what the owner has not set. They ask nothing of Google Fonts."""
    palette = own.get("palette") or {}
    return {
        "font": own.get("font") or False,
        "features": own.get("features", [TABS]) or [],
        "palette": [*map(_coloured, palette)] if isinstance(palette, list) else _coloured(palette),
    }


def _coloured(palette: object) -> object:
    if not isinstance(palette, dict) or palette.get("scheme", "default") not in ("default", "slate"):
        return palette  # a scheme of the owner's brings its own colours
    return {"primary": _OWN_COLOUR, "accent": _OWN_COLOUR, **palette}


def language(site: Site) -> str:
    """The nearest language that Material has."""
    spec, wanted = find_spec("material"), site.identity.language.replace("_", "-")
    folders = [Path(spec.origin).parent / "templates" if spec and spec.origin else None, site.overrides]
    known = (
        code
        for code in (wanted, wanted.partition("-")[0])
        if any((folder / f"partials/languages/{code}.html").is_file() for folder in folders if folder)
    )
    return next(known, "en")


def unusable_settings(site: Site, config: Mapping[str, Any]) -> Iterator[tuple[list[str], str, str]]:
    """What a portal that is not mounted cannot do: the setting's path, the reason and the remedy."""
    own = own_settings(config)
    features = own.get("features") or ()
    mount = "Remove it, or keep Material's own site and `mount` the portal in it."
    for name in _SEARCH_FEATURES:
        if name in features:
            yield ["theme", "features"], f"{name} has no effect, as the portal has its own search", mount
    if config.get("use_directory_urls") is False:
        yield ["use_directory_urls"], "use_directory_urls stays on, as the portal's addresses need it", mount
    if INSTANT in features and not site.identity.url:
        yield ["theme", "features"], f"{INSTANT} has no effect without a sitemap", "Set site_url."
    header = site.overrides and site.overrides / "partials/header.html"
    if header and header.is_file() and "portal-search.html" not in header.read_text("utf-8"):
        remedy = 'Put {% include "partials/portal-search.html" %} in it, in place of Material\'s search.'
        yield ["theme", "custom_dir"], "your partials/header.html has no box for the portal's search", remedy
    if site.overrides and (site.overrides / "portal.html").is_file():
        blank = "{% block config %}{% endblock %}" in (site.overrides / "portal.html").read_text("utf-8")
        if blank and (features or isinstance(own.get("palette"), list)):
            message = "your portal.html loads no script of Material's, which features and palettes need"
            yield ["theme", "custom_dir"], message, "Move your changes to main.html, and delete it."


def has_compact_header(site: Site) -> bool:
    return any(site.overrides and (site.overrides / name).is_file() for name in _COMPACT_HEADER)


def values(
    site: Site, config: Mapping[str, Any], menu: Menu, addresses: Collection[str]
) -> dict[str, object]:
    """The contents of `extra.portal`. Its addresses start at `root`."""
    phrases, own = site.words.phrases, own_settings(config)
    downloads = contents.downloads(site) if site.catalog.papers else {}
    return {
        "root": site.base,
        "title": site.title,
        "navigation": menu,
        "generated": " ".join(sorted({address.partition("/")[0] for address in addresses})),
        "downloads": [{"title": label, "url": f"downloads/{name}"} for label, name in downloads.items()],
        "feed": FEED_ADDRESS if site.catalog.papers else "",
        "compact": has_compact_header(site),
        "own_switch": _has_own_switch(own),
        "scripted": _needs_materials_script(config),
        "words": {
            key.replace(".", "_"): phrases[key] for key in phrases if key.startswith(("frame.", "not_found."))
        },
    }


def _has_own_switch(own: Mapping[str, Any]) -> bool:
    palette = own.get("palette") or {}
    return isinstance(palette, dict) and "scheme" not in palette


def _needs_materials_script(config: Mapping[str, Any]) -> bool:
    """Whether generated pages need it. It is 35 kB more for a reader to wait for."""
    own = own_settings(config)
    return bool(
        not _has_own_switch(own)
        or own.get("features", [TABS]) != [TABS]
        or own.get("custom_dir")
        or config.get("extra_javascript")
        or {"analytics", "consent", "version"} & set(config.get("extra") or ())
    )


def front_matter(mounted: bool, features: Any, title: str, section: str, head: str) -> dict[str, object]:
    """A generated page's. Where tabs show the menu, the page has the whole width."""
    hidden = ["toc", "navigation"] if TABS in (features or ()) else ["toc"]
    template = {"template": MOUNTED_TEMPLATE} if mounted else {}
    return {"title": title, "section": section, "head": head, "hide": hidden, **template}
