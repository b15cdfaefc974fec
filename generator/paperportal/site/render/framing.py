"""Renders the theme for the frames, outside MkDocs' loop, where plugins would take them for pages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from markupsafe import escape
from mkdocs.commands.build import get_context
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from paperportal.site.portal import PLUGIN
from paperportal.site.render import editions, frames, navigation, theme

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files
    from mkdocs.structure.nav import Navigation

    from paperportal.site.context import Site

_PRIVACY = "material/privacy"  # the plugin that makes local copies of fonts and scripts


def render_frames(
    edition: editions.Edition, config: MkDocsConfig, environment: Environment, nav: Navigation, files: Files
) -> frames.Frames:
    site, menu = edition.site, config.extra["portal"]["navigation"]
    editions.point_switch_at(config, site.settings.mount + frames.ADDRESS)
    rendered = {}
    for section in ("", *(entry["url"] for entry in menu)):
        page = _frame_page(site, section, config)
        context: dict[str, Any] = {**get_context(nav, files, config, page)}
        if editions.languages(config):  # as that plugin gives them to an owner's templates
            context["i18n_page_locale"] = context["i18n_file_locale"] = site.identity.language
            context["i18n_config"] = editions.languages(config).config
        navigation.mark_current(nav, site, section)
        html = environment.get_template(page.meta.get("template", "main.html")).render(context)
        navigation.mark_current(nav, site, section, active=False)
        if privacy := config.plugins.get(_PRIVACY):
            html = privacy.on_post_page(html, page=page, config=config) or html
        rendered[section] = html.replace(page.url, site.base + frames.ADDRESS)
    editions.reset_switch(config)
    entries = [{"url": "", "title": site.title}, *menu[: 0 if site.compact else 2]]
    links = "".join(f'<a href="{frames.ROOT}{one["url"]}">{escape(one["title"])}</a>' for one in entries)
    return frames.cut(
        rendered,
        len(edition.routes),
        f'<nav class="pp-nav">{links}</nav>',
        site.compact,
        site.manifest_link(frames.ROOT),
    )


def _frame_page(site: Site, section: str, config: MkDocsConfig) -> Page:
    uri = site.base + "paperportal-frame/" * frames.DEPTH + "index.md"
    file = File(uri, None, config.site_dir, use_directory_urls=True)
    file.generated_by = PLUGIN
    page = Page(None, file, config)
    page.markdown, page.content = "", frames.CONTENT
    page.meta = theme.front_matter(
        site.mounted, config.theme.get("features"), frames.TITLE, section, frames.HEAD
    )
    return page
