"""Where the i18n plugin expects each language's files in a Markdown tree."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from paperportal.site.context import Site
from paperportal.site.portal import Portal, other_plugins
from paperportal.site.render.editions import I18N


@dataclass(frozen=True, slots=True)
class Languages:
    """A site without that plugin has one language, whose files have plain names."""

    sites: dict[str, Site]  # by language, the default first
    in_folders: bool = False  # fr/about.md, rather than about.fr.md

    @property
    def default(self) -> str:
        return next(iter(self.sites))

    def split(self, name: str) -> tuple[str, str]:
        """The language of a Markdown file, and its name without that."""
        for code in self.sites if self.in_folders or len(self.sites) > 1 else ():
            if self.in_folders and name.startswith(f"{code}/"):
                return code, name.removeprefix(f"{code}/")
            if not self.in_folders and name.endswith(f".{code}.md"):
                return code, name.removesuffix(f".{code}.md") + ".md"
        return self.default, name

    def page_file(self, code: str, name: str) -> str:
        if self.in_folders:
            return f"{code}/{name}"
        return name if code == self.default else f"{name.removesuffix('.md')}.{code}.md"

    def files_folder(self, code: str) -> str:
        """For what is no page."""
        return f"{code}/" if self.in_folders or code != self.default else ""


def languages_of(portal: Portal, site: Site) -> Languages:
    options: dict[str, Any] = next(
        (entry[I18N] for entry in other_plugins(portal) if isinstance(entry, dict) and entry.get(I18N)), {}
    )
    sites = {}
    for entry in sorted(options.get("languages") or (), key=lambda entry: not entry.get("default")):
        if entry.get("build", True) and (code := entry.get("locale")) not in (None, "null"):
            own = site.identity
            name, description = (
                entry.get("site_name", own.name),
                entry.get("site_description", own.description),
            )
            identity = replace(own, language=code, name=name, description=description)
            folder = "" if entry.get("default") else f"{code}/"
            sites[code] = replace(site, identity=identity, language_folder=folder, own_pages=[])
    return Languages(sites or {site.identity.language: site}, options.get("docs_structure") == "folder")
