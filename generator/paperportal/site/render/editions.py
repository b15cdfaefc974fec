"""The portal in each language of a site. The i18n plugin runs MkDocs' whole build once for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from paperportal.site import contents
from paperportal.site.context import Site
from paperportal.site.files.former import FormerAddresses
from paperportal.site.render.frames import Frames

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File

I18N = "i18n"


@dataclass(slots=True)
class Edition:
    """The portal in one language. Its addresses start at `site.base`."""

    site: Site
    routes: contents.Routes = field(default_factory=dict)
    hand_written: set[str] = field(default_factory=set)  # addresses
    frames: Frames = field(default_factory=Frames)

    def has_page(self, address: str) -> bool:
        return address in self.routes or address in self.hand_written

    def look(self, program: str) -> bytes:
        """A digest of what all its pages share. Empty with the owner's templates, which may read anything."""
        site = self.site
        kind = site.compact, bool(site.timetable.sittings)
        shared = program, self.frames, site.base, site.identity, site.settings, kind
        return b"" if site.has_own_templates else sha256(repr(shared).encode()).digest()


def languages(config: MkDocsConfig) -> Any:
    """The i18n plugin, or None."""
    return config.plugins.get(I18N)


def in_current_language(site: Site, config: MkDocsConfig) -> Site:
    if (plugin := languages(config)) is None:
        return site
    identity = replace(
        site.identity,
        language=plugin.current_language,
        name=config.site_name,
        description=config.site_description or "",
    )
    folder = _folder(plugin, plugin.current_language)
    if folder:
        files = site.files.linked_from(folder + site.settings.mount, site.settings.mount)
        site = replace(site, files=files, former=FormerAddresses())
    return replace(site, identity=identity, language_folder=folder, own_pages=[])


def point_switch_at(config: MkDocsConfig, address: str, file: File | None = None) -> None:
    """Points the language switch and `hreflang` at the owner's `file` in each language, or at `address`."""
    plugin = languages(config)
    if plugin is None or not plugin.extra_alternate:
        return
    entries = [dict(entry) for entry in plugin.extra_alternate]
    for entry in entries:
        code = entry["lang"]
        if code in plugin.build_languages and not plugin.get_language_config(code).fixed_link:
            translation = getattr(file, "alternates", {}).get(code)
            path = translation.url.removeprefix("./") if translation else _folder(plugin, code) + address
            entry["link"] = path or "./"
            entry["whole"] = config.site_url and config.site_url + path  # search engines ask for that
    vars(config.extra)["alternate"] = entries  # as that plugin does: templates find it before the key


def reset_switch(config: MkDocsConfig) -> None:
    """Points it at each language's home page again."""
    vars(config.extra).pop("alternate", None)


def sitemaps(editions: Sequence[Edition]) -> Iterator[tuple[str, bytes]]:
    """A portal's one sitemap. Mounted, it has one beside its home page in each language instead."""
    listed = [contents.for_sitemap(one.site, [*one.routes, *one.hand_written]) for one in editions]
    first = editions[0].site
    if first.mounted:
        for one, addresses in zip(editions, listed, strict=True):
            for name, content in contents.sitemap_files(one.site.url, addresses):
                yield one.site.base + name, content
    else:
        pairs = zip(editions, listed, strict=True)
        yield from contents.sitemap_files(
            first.url, [one.site.base + address for one, addresses in pairs for address in addresses]
        )


def _folder(plugin: Any, language: str) -> str:
    return "" if language == plugin.default_language else f"{language}/"
