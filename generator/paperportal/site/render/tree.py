"""The site as a Markdown tree, complete without the plugin, for stock MkDocs or Zensical to build."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from paperportal.diagnostics import Report
from paperportal.site import contents
from paperportal.site.browser import assets
from paperportal.site.context import Page, Site, root_of
from paperportal.site.owners_files import public_files
from paperportal.site.pages import blocks, home
from paperportal.site.portal import CONFIG_FILE, Portal, other_plugins
from paperportal.site.render import frames, navigation, own_pages, theme
from paperportal.site.render.writing import Writer, write_all
from paperportal.site.templating import templates

DOCS, OVERRIDES = "docs", "overrides"
_REPLACING_MATERIALS = ("main.html", "404.html", "header.html", "copyright.html", "source.html")
_HOME_FILES = ("index.md", "README.md")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)


def write_tree(portal: Portal, site: Site, folder: Path, parallel: bool, report: Report) -> None:
    docs = folder / DOCS
    hand_written, introduction = _copy_content(portal, site, docs, report)
    inside = (name.removeprefix(site.base) for name in hand_written if name.startswith(site.base))
    taken = {re.sub(r"(?:/index|/README)?\.md$", "/", name): name for name in inside}
    own = theme.own_settings(portal.config)
    settings = own if site.mounted else {**own, **theme.options(own), "language": theme.language(site)}
    render = partial(_markdown_file, taken, site.mounted, settings.get("features"))
    routes = contents.routes(site, taken)
    writer = Writer(site, routes, docs / site.base, "index.md", render)
    write_all(writer, parallel)
    writer.write([("index.md", render(home.page(site, introduction)))])

    # A host keeps Material's own templates, whose names ours would otherwise take.
    not_ours = shutil.ignore_patterns(*(_REPLACING_MATERIALS if site.mounted else ()))
    shutil.copytree(theme.FOLDER, folder / OVERRIDES, ignore=not_ours, copy_function=shutil.copyfile)
    if portal.overrides:
        ours = shutil.ignore_patterns(templates.OVERRIDE_FOLDER)
        shutil.copytree(portal.overrides, folder / OVERRIDES, ignore=ours, dirs_exist_ok=True)
    (folder / CONFIG_FILE).write_bytes(_config(portal, site, routes, hand_written, settings).encode())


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


def _copy_content(portal: Portal, site: Site, docs: Path, report: Report) -> tuple[list[str], str]:
    """Copies the owner's public files. Gives the names of the pages, and the Markdown for the home page."""
    docs.mkdir()
    pages, introduction = [], ""
    for name, path in public_files(portal).items():
        if name in site.withheld:
            continue
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        if not name.endswith(".md"):
            shutil.copyfile(path, docs / name)
            continue
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        markdown = _with_lists(site, name, blocks.Source(portal.shown(path), text), report)
        if name.startswith(site.base) and name.removeprefix(site.base) in _HOME_FILES:
            introduction = _FRONT_MATTER.sub("", markdown)
        else:
            (docs / name).write_bytes(path.read_bytes() if markdown == text else markdown.encode())
            pages.append(name)
            if not site.mounted:
                own_pages.offer_source_to_search(site, name, text)
    return pages, introduction


def _with_lists(site: Site, name: str, source: blocks.Source, report: Report) -> str:
    """The page with each `papers` block written out, as HTML on one line, which may stand at any depth."""
    root = root_of(own_pages.address_of(name)) + site.base
    markdown, lists = blocks.extract(site, source.text, root or "./", source, report)
    styles = f'<link rel="stylesheet" href="{root}{assets.FOLDER}portal.css">' if site.mounted else ""
    for token, papers in lists.items():
        html = frames.to_html(papers).replace("\n", "").replace("><", f">{styles}<", 1)
        markdown = markdown.replace(token, html)
    return markdown


def _config(
    portal: Portal, site: Site, addresses: Collection[str], hand_written: list[str], settings: dict[str, Any]
) -> str:
    """The owner's mkdocs.yml with our keys replaced. It is edited as nodes, so that its YAML tags survive."""
    config, identity = portal.config, site.identity
    menu = navigation.menu_of(site, addresses, config.get("nav"))
    generated = sorted({address.partition("/")[0] for address in addresses})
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
    _put(document, "plugins", other_plugins(portal))
    _put(document, "nav", _nav(site, config.get("nav") or _nested(hand_written), menu))
    not_in_nav = "".join(f"/{site.base}{name}\n" for name in ("index.md", *(f"{top}/" for top in generated)))
    _put(document, "not_in_nav", not_in_nav + (config.get("not_in_nav") or ""))
    values = theme.values(site, config, menu, addresses)
    _put(document, "extra", {**(config.get("extra") or {}), "portal": values})
    _add_extensions(document)
    return str(yaml.serialize(document, allow_unicode=True, width=110))


def _nav(site: Site, own: list[object], menu: navigation.Menu) -> list[object]:
    """The owner's navigation with the generated pages that it does not name."""
    if site.mounted:
        front = f"{site.base}index.md"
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
