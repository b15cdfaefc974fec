"""The MkDocs hooks that put a site's generated pages around the hand-written ones.

Hand-written pages and the home page take MkDocs' own route. For the others, MkDocs renders the theme once for
each section, and `frames` holds the result.
"""

from __future__ import annotations

import logging
import posixpath
import re
from typing import TYPE_CHECKING, Any

from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel

from paperportal.site import contents
from paperportal.site.pages import home
from paperportal.site.portal import is_private
from paperportal.site.render import environment, frames, theme
from paperportal.site.templating import templates

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.pages import Page

    from paperportal.site.context import Site

_LINK = re.compile(r"""[(\s<]([^\s()<>"'#?]+\.(?:md|bib|ris|csv|json|xml|pdf))\b""")
# Material's scripts would call unpkg.com and api.github.com, and the theme does not load them.
# MkDocs' sitemap gives way to ours, and would otherwise be copied as a raw template.
_UNUSED_THEME_FILE = re.compile(
    rf"assets/javascripts/|assets/stylesheets/.*\.map$|sitemap\.xml$|{templates.OVERRIDE_FOLDER}/"
)
_FRAME = "paperportal-frame-"

# MkDocs tells of each empty page that it skips, which for a frame would look like a fault.
logging.getLogger("mkdocs.commands.build").addFilter(
    lambda record: f"skipped: '{_FRAME}" not in str(record.msg)
)


class SiteHooks(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Set `site` before the build. After it, the other attributes are filled."""

    site: Site
    routes: contents.Routes
    frames: frames.Frames
    hand_written: set[str]  # addresses
    own_files: set[str]  # paths in the site of all that comes from content/

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(theme.FOLDER))
        config.theme.update(theme.options(self.site))
        config.theme.static_templates.discard("sitemap.xml")
        environment.speed_up(config.theme)
        config.use_directory_urls = True
        config.markdown_extensions += [e for e in theme.EXTENSIONS if e not in config.markdown_extensions]

    @event_priority(100)  # before any other plugin can see the listings
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        def published(file: File) -> bool:
            if file.src_dir == config.docs_dir:
                return not is_private(file.src_uri) and file.src_uri not in self.site.withheld
            return not _UNUSED_THEME_FILE.match(file.src_uri)

        files = Files(filter(published, files))
        if not any(file.dest_uri == "index.html" for file in files):
            files.append(_blank_page(config, "index.md"))
        self.hand_written = {
            file.dest_uri.removesuffix("index.html")
            for file in files.documentation_pages()
            if file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
        }
        self.own_files = {file.dest_uri for file in files if file.src_dir == config.docs_dir}
        self.routes = contents.routes(self.site, self.hand_written)
        self._linkable_files = contents.linkable_files(self.site)
        menu, config.nav = theme.split_navigation(self.site, self.routes, config.nav)
        config.extra["portal"] = theme.values(self.site, menu)

        self._frame_parts: dict[str, list[str]] = {}
        self._frame_sections: dict[str, str] = {}
        for section in ("", *(entry["url"] for entry in menu)):
            uri = f"{_FRAME}{section.replace('/', '-')}/" * frames.DEPTH + "index.md"
            self._frame_sections[uri] = section
            files.append(_blank_page(config, uri))
        return files

    @event_priority(-100)  # after macro plugins, which must not see text from a listing
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if page.file.dest_uri == "index.html":
            front = home.page(self.site, markdown)
            page.meta.update(theme.front_matter(front))
            markdown = front.markdown
        # MkDocs checks and rewrites only links to files that it knows, so it gets a placeholder for each
        # generated target.
        folder = posixpath.dirname(page.file.src_uri)
        targets = {posixpath.normpath(posixpath.join(folder, link)) for link in _LINK.findall(markdown)}
        self._placeholders = [
            _blank_page(config, uri)
            for uri in targets
            if self._is_ours(uri) and not files.get_file_from_path(uri)
        ]
        for file in self._placeholders:
            files.append(file)
        return markdown

    def _is_ours(self, uri: str) -> bool:
        """A page of the owner's that took the place of ours counts, since our pages still link there."""
        address = uri.removesuffix("index.md")
        return address in self.routes or address in self.hand_written or uri in self._linkable_files

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        for file in self._placeholders:
            files.remove(file)
        return html

    def on_page_context(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: object) -> Any:
        section = self._frame_sections.get(page.file.src_uri)
        if section is not None:
            page.meta.update(title=frames.TITLE, head=frames.HEAD, section=section)
            page.content = frames.CONTENT
        return context

    @event_priority(-100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        section = self._frame_sections.get(page.file.src_uri)
        if section is None:
            return output
        self._frame_parts[section] = frames.split_at_slots(output)
        self.frames = frames.Frames(self._frame_parts)
        return ""  # MkDocs writes no file for an empty page


def _blank_page(config: MkDocsConfig, uri: str) -> File:
    return File.generated(config, uri, content="", inclusion=InclusionLevel.NOT_IN_NAV)
