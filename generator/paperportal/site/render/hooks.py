"""The MkDocs hooks that put a site's generated pages around the hand-written ones.

Hand-written pages and the portal's home page take MkDocs' own route. For the others, the theme is rendered
once for each section, and each edition's `frames` hold the result.
"""

from __future__ import annotations

import logging
import posixpath
import re
from typing import TYPE_CHECKING, Any

from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import get_relative_url

from paperportal.diagnostics import Diagnostic, Report
from paperportal.site import assembling, contents
from paperportal.site.browser import assets
from paperportal.site.owners_files import hosts_pdfs
from paperportal.site.pages import blocks, home
from paperportal.site.portal import is_private
from paperportal.site.render import editions, environment, framing, navigation, own_pages, theme
from paperportal.site.render.config import report_unusable_settings
from paperportal.site.templating import templates

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.nav import Navigation
    from mkdocs.structure.pages import Page

    from paperportal.site.context import Site
    from paperportal.site.portal import Portal

log = logging.getLogger("mkdocs.plugins.paperportal")

_LINK = re.compile(r"""[(\s<]([^\s()<>"'#?]+\.(?:md|bib|ris|csv|json|xml|pdf))\b""")
# The portal has its own search and sitemap. MkDocs' would otherwise be copied as a raw template.
_UNUSED_THEME_FILE = re.compile(r"assets/javascripts/(?:lunr|workers)/|assets/.*\.map$|sitemap\.xml$")
_INTRODUCTION = "<div>introduction</div>"  # keeps the place of the owner's text on the home page
_LAST = -101  # after the i18n plugin, which moves each language's files to their places at -100


def _is_about_a_page(record: logging.LogRecord) -> bool:
    """MkDocs warns of a README beside an index.html before any plugin can say that both are listings."""
    named = re.match(r"Excluding '([^']+)'", record.getMessage())
    return not (named and is_private(named[1]))


class SiteHooks(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Call `start` before the build. After it, `editions` and `own_files` are filled."""

    portal: Portal
    site: Site
    editions: list[editions.Edition]  # the default language's first
    own_files: set[str]  # paths in the site of all that the owner wrote

    def start(self, portal: Portal, site: Site) -> None:
        self.portal, self.site, self.editions, self.own_files = portal, site, [], set()
        self._report = Report()
        self.said: set[Diagnostic] = set()

    @event_priority(100)
    def _set_up_theme(self, config: MkDocsConfig) -> None:
        if self.editions:  # a further language
            if not self.site.mounted:
                config.theme.static_templates.discard("404.html")  # a site has one
            return
        logging.getLogger("mkdocs.structure.files").addFilter(_is_about_a_page)
        environment.prepare(config.theme, self.site.mounted, self.site.memory)
        if self.site.mounted:
            config.theme.dirs.append(str(theme.FOLDER))  # last, so that it replaces nothing of the host's
            return
        report_unusable_settings(
            self.portal, theme.unusable_settings(self.site, self.portal.config), self._report
        )
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(theme.FOLDER))
        config.theme.update(theme.options(theme.own_settings(self.portal.config)))
        config.theme.static_templates.discard("sitemap.xml")
        config.markdown_extensions += [e for e in theme.EXTENSIONS if e not in config.markdown_extensions]

    @event_priority(_LAST)
    def _start_edition(self, config: MkDocsConfig) -> None:
        site = editions.in_current_language(self.site, config)
        self._edition = editions.Edition(site)
        self.editions.append(self._edition)
        if site.identity.language != self.site.identity.language:
            assembling.report_untranslated(site, self._report)
        if not site.mounted:
            config.theme["language"] = theme.language(site)
            config.use_directory_urls = True

    on_config = CombinedEvent(_set_up_theme, _start_edition)

    @event_priority(100)  # before any other plugin can see the listings
    def _withhold_inputs(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        of_host = hosts_pdfs(self.portal)

        def published(file: File) -> bool:
            if file.src_dir == config.docs_dir:
                return (
                    file.src_uri in of_host or not is_private(file.src_uri)
                ) and file.src_uri not in self.site.withheld
            if file.src_uri.startswith(f"{templates.OVERRIDE_FOLDER}/"):
                return False
            return self.site.mounted or not _UNUSED_THEME_FILE.match(file.src_uri)

        return Files(filter(published, files))

    @event_priority(_LAST)
    def _find_routes(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        edition, site = self._edition, self._edition.site
        self.own_files |= {file.dest_uri for file in files if site.mounted or file.src_dir == config.docs_dir}
        if site.mounted:
            self.own_files |= {"search/search_index.json", *config.theme.static_templates}
        if not any(file.dest_uri == f"{site.base}index.html" for file in files):
            files.append(self._blank_file(config, f"{site.settings.mount}index.md"))
        edition.hand_written = {
            file.dest_uri.removeprefix(site.base).removesuffix("index.html")
            for file in files.documentation_pages()
            if file.dest_uri.startswith(site.base)
            and file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
        }
        edition.routes = contents.routes(site, edition.hand_written)
        self._linkable_files = contents.linkable_files(site)
        menu = navigation.menu_of(site, edition.routes, config.nav)
        config.nav = navigation.with_links(config.nav, site, edition.routes)
        config.extra["portal"] = theme.values(site, self.portal.config, menu, edition.routes)
        self._lists: dict[str, str] = {}
        self._placeholders: dict[str, File] = {}
        return files

    on_files = CombinedEvent(_withhold_inputs, _find_routes)

    def _name_home_page(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        """A portal has one even where the navigation does not list it."""
        if nav.homepage is None and not self.site.mounted:
            nav.homepage = next(file.page for file in files if file.page and self._is_home(file.page))
        return nav

    @event_priority(_LAST)
    def _add_menu(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        values = config.extra["portal"]
        navigation.complete(
            nav, self._edition.site, values["navigation"], bool(config.nav), values["compact"]
        )
        if plugin := editions.languages(config):
            for item in nav.items:
                if item.is_link:
                    item.title = (plugin.current_language_config.nav_translations or {}).get(
                        item.title, item.title
                    )
        self._nav = nav
        return nav

    on_nav = CombinedEvent(_name_home_page, _add_menu)

    @event_priority(-100)  # after macro plugins, which may write blocks and links
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        site = self._edition.site
        source = own_pages.source_of(self.portal, page)
        markdown, lists = blocks.extract(site, markdown, source, self._report)
        self._lists |= lists
        if self._is_home(page):
            self._heading, markdown = home.split(markdown)
        # MkDocs checks and rewrites only links to files that it knows, so it gets a placeholder for each
        # generated target.
        folder = posixpath.dirname(page.file.src_uri)
        targets = {posixpath.normpath(posixpath.join(folder, link)) for link in _LINK.findall(markdown)}
        plugin = editions.languages(config)
        language_folders = tuple(f"{code}/" for code in plugin.all_languages) if plugin else ()
        for uri in targets:
            path = uri.partition("/")[2] if uri.startswith(language_folders) else uri
            if self._is_ours(path) and not files.get_file_from_path(uri):
                self._placeholders[uri] = self._blank_file(config, uri, path)
                files.append(self._placeholders[uri])
            elif uri in self._placeholders:
                self._placeholders[uri].inclusion = InclusionLevel.NOT_IN_NAV
        return markdown

    @event_priority(100)
    def _exclude_placeholders(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        for file in self._placeholders.values():  # they stay known, as a blog converts its excerpts later
            file.inclusion = InclusionLevel.EXCLUDED
        return html

    @event_priority(-100)  # last, so that no other plugin acts on text from a listing
    def _add_papers(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        site = self._edition.site
        if not site.mounted:
            own_pages.offer_to_search(site, page, html)
        html = own_pages.with_lists(site, page, html, self._lists)
        if not self._is_home(page):
            return html
        front = home.page(site, self._heading + (_INTRODUCTION if html.strip() else ""))
        ours = theme.front_matter(
            site.mounted, config.theme.get("features"), front.title, front.section, front.head
        )
        page.meta = {**ours, **page.meta, "head": front.head, "section": front.section}
        return front.html.decode().replace(_INTRODUCTION, html)

    on_page_content = CombinedEvent(_exclude_placeholders, _add_papers)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._environment, self._files = env, files

    @event_priority(_LAST)
    def on_page_context(self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: object) -> Any:
        site = self._edition.site
        if self._is_home(page):
            editions.point_switch_at(config, site.settings.mount)
            navigation.mark_current(self._nav, site, "")
        elif not site.mounted:
            editions.point_switch_at(config, "", page.file)
        return context

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        site = self._edition.site
        if self._lists:
            output = own_pages.with_lists(site, page, output, self._lists)  # a blog's excerpts
        if self._is_home(page):
            navigation.mark_current(self._nav, site, "", active=False)
        elif site.mounted and self._lists and ' pp-block"' in output:
            styles = get_relative_url(f"{site.base}{assets.FOLDER}portal.css", page.url)
            return output.replace("</head>", f'<link rel="stylesheet" href="{styles}">\n</head>', 1)
        return output

    @event_priority(100)  # while the plugins that fetch what a page names can still learn of it
    def _finish_edition(self, *, config: MkDocsConfig) -> None:
        edition = self._edition
        edition.frames = framing.render_frames(edition, config, self._environment, self._nav, self._files)
        for item in self._report.diagnostics:  # each language meets an untranslated page's faults again
            if item not in self.said:
                self.said.add(item)
                level = logging.INFO if item.severity == "note" else logging.WARNING
                log.log(level, "%s", item, extra={"diagnostic": item})

    def _finish_site(self, *, config: MkDocsConfig) -> None:
        plugin = editions.languages(config)
        if len(self.editions) == (len(plugin.build_languages) if plugin else 1):
            self.finish(config)

    on_post_build = CombinedEvent(_finish_edition, _finish_site)

    def finish(self, config: MkDocsConfig) -> None:
        """Called when MkDocs has written its part of the site in every language."""

    def _is_home(self, page: Page) -> bool:
        return page.file.dest_uri == f"{self._edition.site.base}index.html"

    def _is_ours(self, path: str) -> bool:
        """A page of the owner's that took the place of ours counts, since our pages still link there."""
        name = path.removeprefix(self.site.settings.mount)
        inside = path.startswith(self.site.settings.mount)
        return inside and (
            self._edition.has_page(name.removesuffix("index.md")) or name in self._linkable_files
        )

    def _blank_file(self, config: MkDocsConfig, uri: str, path: str = "") -> File:
        """A file named `uri`, which is published at `path` in the current language."""
        site = self._edition.site
        file = File.generated(config, uri, content="", inclusion=InclusionLevel.NOT_IN_NAV)
        file.dest_uri = site.language_folder + re.sub(r"index\.md$", "index.html", path or uri)
        if editions.languages(config):  # that plugin's sitemap asks each page for these
            vars(file).update(alternates={}, locale_alternate_of=site.identity.language)
        return file
