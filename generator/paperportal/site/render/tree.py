"""The site as a Markdown tree, complete without the plugin, for stock MkDocs or Zensical to build."""

from __future__ import annotations

import copy
import json
import re
import shutil
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from paperportal.diagnostics import Report
from paperportal.settings import CONFIG_FILE
from paperportal.site import contents
from paperportal.site.browser import assets
from paperportal.site.context import Site
from paperportal.site.owners_files import public_files
from paperportal.site.page import Page, root_of
from paperportal.site.pages import blocks, home
from paperportal.site.portal import Portal, other_plugins
from paperportal.site.render import environment, navigation, own_pages, theme
from paperportal.site.render.editions import I18N
from paperportal.site.render.output import Output
from paperportal.site.render.tree_languages import Languages, languages_of
from paperportal.site.render.writing import Writer, write_all
from paperportal.site.templating import templates
from paperportal.site.templating.conversion import to_html

DOCS, OVERRIDES = "docs", "overrides"
_REPLACING_MATERIALS = ("main.html", "404.html", "header.html", "copyright.html", "source.html")
_HOME_FILES = ("index.md", "README.md")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)


def write_tree(portal: Portal, site: Site, folder: Path, parallel: bool, report: Report) -> None:
    docs, languages = folder / DOCS, languages_of(portal, site)
    sources = _copy_content(portal, languages, docs, report)
    own = theme.own_settings(portal.config)
    settings = own if site.mounted else {**own, **theme.options(own), "language": theme.language(site)}
    mount, configs = site.settings.mount, {}
    for code, edition in languages.sites.items():
        pages = sources[languages.default] | sources[code]
        introduction = "".join(pages.pop(mount + name, "") for name in _HOME_FILES)
        taken = {
            own_pages.address_of(name[len(mount) :]): name[len(mount) :]
            for name in pages
            if name.startswith(mount)
        }
        for name, text in () if site.mounted else pages.items():
            own_pages.offer_source_to_search(edition, name, text)
        render = partial(_markdown_file, taken, site.mounted, settings.get("features"))
        routes = contents.routes(edition, taken)
        output = Output(docs / languages.files_folder(code) / mount)
        write_all(Writer(edition, routes, output, "index.md", render), parallel)
        output.write([("index.md", render(home.page(edition, _FRONT_MATTER.sub("", introduction))))])
        for address in () if code == languages.default else ("", *routes):
            place = docs / languages.page_file(code, f"{mount}{address}index.md")
            place.parent.mkdir(parents=True, exist_ok=True)
            (output.folder / address / "index.md").replace(place)
        configs[code] = _in_language(portal, edition, routes, [*pages], len(languages.sites) > 1)

    # A host keeps Material's own templates, whose names ours would otherwise take.
    not_ours = shutil.ignore_patterns(*(_REPLACING_MATERIALS if site.mounted else ()))
    shutil.copytree(theme.FOLDER, folder / OVERRIDES, ignore=not_ours, copy_function=shutil.copyfile)
    if portal.overrides:
        ours = shutil.ignore_patterns(templates.OVERRIDE_FOLDER)
        shutil.copytree(portal.overrides, folder / OVERRIDES, ignore=ours, dirs_exist_ok=True)
        for path in () if site.mounted else (folder / OVERRIDES).glob("*.html"):
            path.write_bytes(environment.on_portal(path.name, path.read_text("utf-8")).encode())
    (folder / CONFIG_FILE).write_bytes(_config(portal, site, configs, settings).encode())


def _markdown_file(owners_pages: Mapping[str, str], mounted: bool, features: object, page: Page) -> bytes:
    """The page with its front matter, whose values are JSON, which YAML reads too."""
    markdown, root = page.markdown, root_of(page.address)
    for address, name in owners_pages.items():  # authors.md may have taken the place of authors/index.md
        markdown = markdown.replace(f"]({root}{address}index.md)", f"]({root}{name})")
    lines = ["---"]
    for key, value in theme.front_matter(mounted, features, page.title, page.section, page.head).items():
        if isinstance(value, str) and "\n" in value:
            lines += [f"{key}: |-", *(f"  {line}" for line in value.split("\n"))]
        else:
            lines.append(f"{key}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join([*lines, "---", "", markdown]).encode()


def _copy_content(
    portal: Portal, languages: Languages, docs: Path, report: Report
) -> dict[str, dict[str, str]]:
    """Copies the owner's public files but the home page. Gives each language's Markdown by its plain name."""
    docs.mkdir()
    sources: dict[str, dict[str, str]] = {code: {} for code in languages.sites}
    for name, path in public_files(portal).items():
        code, plain = languages.split(name)
        site = languages.sites[code]
        if name in site.withheld:
            continue
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        if not name.endswith(".md"):
            shutil.copyfile(path, docs / name)
            continue
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        markdown = sources[code][plain] = _with_lists(
            site, plain, blocks.Source(portal.shown(path), text), report
        )
        if own_pages.address_of(plain) != site.settings.mount:
            (docs / name).write_bytes(path.read_bytes() if markdown == text else markdown.encode())
    return sources


def _with_lists(site: Site, name: str, source: blocks.Source, report: Report) -> str:
    """The page with each `papers` block written out, as HTML on one line, which may stand at any depth."""
    root = root_of(own_pages.address_of(name)) + site.settings.mount
    markdown, lists = blocks.extract(site, source.text, source, report)
    styles = f'<link rel="stylesheet" href="{root}{assets.FOLDER}portal.css">' if site.mounted else ""
    for token, papers in lists.items():
        html = (
            to_html(papers)
            .replace(blocks.ROOT, root or "./")
            .replace("\n", "")
            .replace("><", f">{styles}<", 1)
        )
        markdown = markdown.replace(token, html)
    return markdown


def _in_language(
    portal: Portal, site: Site, addresses: Collection[str], pages: list[str], languages: bool
) -> dict[str, Any]:
    """The keys of mkdocs.yml that name generated pages."""
    config = portal.config
    menu = navigation.menu_of(site, addresses, config.get("nav"))
    # The i18n plugin warns of a navigation without the home page.
    front = ["index.md"] if languages and not site.mounted else []
    return {
        "nav": _nav(site, config.get("nav") or [*front, *_nested(pages)], menu),
        "extra": {"portal": theme.values(site, config, menu, addresses)},
        "menu": menu,
    }


def _plugins(portal: Portal, site: Site, configs: Mapping[str, dict[str, Any]]) -> list[object]:
    """The owner's other plugins, where i18n's entry for each language gains those keys."""
    plugins = copy.deepcopy(other_plugins(portal))
    for options in (one[I18N] for one in plugins if isinstance(one, dict) and one.get(I18N)):
        for entry in options.get("languages") or ():
            if ours := configs.get(entry.get("locale")):
                entry["nav"] = _nav(site, entry["nav"], ours["menu"]) if entry.get("nav") else ours["nav"]
                entry["extra"] = {**(entry.get("extra") or {}), **ours["extra"]}
    return plugins


def _config(
    portal: Portal, site: Site, configs: Mapping[str, dict[str, Any]], settings: dict[str, Any]
) -> str:
    """The owner's mkdocs.yml with our keys replaced. It is edited as nodes, so that its YAML tags survive."""
    config, identity, ours = portal.config, site.identity, next(iter(configs.values()))
    document = yaml.compose(portal.config_file.read_bytes() if portal.config_file else "{}", yaml.SafeLoader)
    assert isinstance(document, yaml.MappingNode)
    document.flow_style = False
    document.value = [(key, value) for key, value in document.value if key.value not in ("site_dir", "hooks")]
    _put(document, "site_name", identity.name)
    if portal.identity.url:
        _put(document, "site_url", portal.identity.url)
    _put(document, "docs_dir", DOCS)
    _put(document, "use_directory_urls", True)
    _put(document, "theme", {**settings, "custom_dir": OVERRIDES})
    _put(document, "plugins", _plugins(portal, site, configs))
    _put(document, "nav", ours["nav"])
    names = ("index.*md", *(f"{top}/" for top in ours["extra"]["portal"]["generated"].split()))
    folders = ("", *(f"{code}/" for code in configs if len(configs) > 1))
    not_in_nav = "".join(f"/{folder}{site.base}{name}\n" for folder in folders for name in names)
    _put(document, "not_in_nav", not_in_nav + (config.get("not_in_nav") or ""))
    _put(document, "extra", {**(config.get("extra") or {}), **ours["extra"]})
    _add_extensions(document)
    return str(yaml.serialize(document, allow_unicode=True, width=110))


def _nav(site: Site, own: list[object], menu: navigation.Menu) -> list[object]:
    """The owner's navigation with the generated pages that it does not name."""
    if site.mounted:
        front = f"{site.settings.mount}index.md"
        return own if repr(front) in repr(own) else [*own, {site.title: front}]
    if theme.has_compact_header(site):
        return own or ["index.md"]
    pages = {f"{entry['url']}index.md": entry["title"] for entry in menu}
    added = [{title: name} for name, title in pages.items() if repr(name) not in repr(own)]
    after_home = int("'index.md'" in repr(own[:1]))
    return [*own[:after_home], *added, *own[after_home:]] or ["index.md"]


def _nested(pages: list[str], depth: int = 0) -> list[object]:
    """The menu that MkDocs would make: a folder's own pages, then a section for each folder."""
    folders: dict[str, list[str]] = {}
    for name in sorted(pages, key=lambda name: (name.rpartition("/")[2] not in _HOME_FILES, name)):
        *above, _ = name.split("/")[depth:]
        folders.setdefault(above[0] if above else "", []).append(name)
    menu: list[object] = [*folders.pop("", ())]
    for folder in sorted(folders):
        title = re.sub("[-_]", " ", folder)
        menu.append({title.capitalize() if title.islower() else title: _nested(folders[folder], depth + 1)})
    return menu


def _node(value: object) -> yaml.Node:
    node = yaml.compose(yaml.safe_dump(value, sort_keys=False, allow_unicode=True), yaml.SafeLoader)
    assert node is not None
    return node


def _put(document: yaml.MappingNode, name: str, value: object) -> None:
    document.value = [pair for pair in document.value if pair[0].value != name] + [
        (_node(name), _node(value))
    ]


def _add_extensions(document: yaml.MappingNode) -> None:
    listed = next((value for key, value in document.value if key.value == "markdown_extensions"), None)
    if isinstance(listed, yaml.SequenceNode):
        listed.value += [_node(name) for name in theme.EXTENSIONS]
    elif isinstance(listed, yaml.MappingNode):
        for name in theme.EXTENSIONS:
            _put(listed, name, {})
    else:
        _put(document, "markdown_extensions", list(theme.EXTENSIONS))
