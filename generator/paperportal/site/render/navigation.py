"""Puts generated pages into MkDocs' navigation, which knows only the pages that have a file."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from mkdocs.structure.nav import Link

from paperportal.site import contents

if TYPE_CHECKING:
    from mkdocs.structure.nav import Navigation

    from paperportal.site.context import Site

Menu = list[dict[str, str]]
# MkDocs takes an entry with this for a link to another site, and so looks for no file.
_SCHEME = "paperportal://portal/"


def menu_of(site: Site, addresses: Collection[str], nav: Any) -> Menu:
    """The generated pages of the main menu and of the owner's `nav`, with the titles that it gives."""
    menu = {entry["url"]: entry["title"] for entry in contents.navigation(site, addresses)}

    def retitle(title: str, address: str) -> object:
        menu[address] = title or menu.get(address, address)
        return None

    rewritten(nav, site, addresses, retitle)
    return [{"title": title, "url": url} for url, title in menu.items()]


def rewritten(nav: Any, site: Site, addresses: Collection[str], entry: Callable[[str, str], object]) -> Any:
    """The setting `nav`, with `entry(title, address)` wherever it names a generated page."""
    if not isinstance(nav, list):
        return nav
    result = []
    for item in nav:
        title, target = next(iter(item.items())) if isinstance(item, dict) and len(item) == 1 else ("", item)
        if isinstance(target, list):
            item = {title: rewritten(target, site, addresses, entry)}
        elif isinstance(target, str) and (path := target.removeprefix(_SCHEME)).startswith(
            site.settings.mount
        ):
            address = path.removeprefix(site.settings.mount).removesuffix("index.md")
            item = entry(title, address) if address in addresses else item
        result.append(item)
    return result


def with_links(nav: Any, site: Site, addresses: Collection[str]) -> Any:
    """The setting `nav` in a form that MkDocs accepts. The next language's build can read it again."""

    def link(title: str, address: str) -> object:
        target = _SCHEME + site.settings.mount + address
        return {title: target} if title else target

    return rewritten(nav, site, addresses, link)


def complete(nav: Navigation, site: Site, menu: Menu, written: bool, own_menu: bool) -> None:
    """Adds what the owner has not placed. `own_menu` says that the header lists generated pages itself."""
    titles = {site.base + entry["url"]: entry["title"] for entry in menu}
    placed = set()
    for item in _walk(nav.items):
        if item.is_link and item.url.startswith(_SCHEME):
            item.url = site.language_folder + item.url.removeprefix(_SCHEME)
            item.title = item.title or titles[item.url]
        if not item.is_section:
            placed.add(_address(item))
    items: list[Any] = nav.items
    if site.mounted:
        if site.base not in placed:
            items.append(Link(site.title, site.base))
    elif own_menu:
        items[:] = [item for item in items if not (item.is_link and item.url in titles)]
    else:
        if not written:  # the site's name leads home
            items[:] = [item for item in items if not (item.is_page and _address(item) == site.base)]
        after_home = int(bool(items) and items[0].is_page and _address(items[0]) == site.base)
        items[after_home:after_home] = [
            Link(title, url) for url, title in titles.items() if url not in placed
        ]


def mark_current(nav: Navigation, site: Site, section: str, active: bool = True) -> None:
    """Marks the entry that a generated page is under: its section's, or else a mounted portal's own."""
    entries = {_address(item): item for item in _walk(nav.items) if not item.is_section}
    own = entries.get(site.base + section) if section else None
    item = own or (entries.get(site.base) if site.mounted else None)
    for one in (item, *item.ancestors) if item else ():
        one.active = active


def _walk(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield item
        yield from _walk(item.children or ())


def _address(item: Any) -> str:
    return str(item.url).removesuffix("index.html").lstrip("./")
