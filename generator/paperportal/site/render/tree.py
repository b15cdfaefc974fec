"""The site as a Markdown tree, complete without the plugin, for stock MkDocs or Zensical to build."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

import yaml

from paperportal.site import contents
from paperportal.site.context import Page, Site, root_of
from paperportal.site.owners_files import public_files
from paperportal.site.pages import home
from paperportal.site.portal import CONFIG_FILE, Portal, other_plugins
from paperportal.site.render import theme
from paperportal.site.render.writing import Writer, write_all
from paperportal.site.templating import templates

DOCS, OVERRIDES = "docs", "overrides"
_HOME_FILES = ("index.md", "README.md")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)


def write_tree(portal: Portal, site: Site, folder: Path, parallel: bool) -> None:
    docs = folder / DOCS
    hand_written, introduction = _copy_content(portal, site, docs)
    taken = {re.sub(r"(?:/index|/README)?\.md$", "/", name): name for name in hand_written}
    render = partial(_markdown_file, taken)
    routes = contents.routes(site, taken)
    writer = Writer(site, routes, docs, "index.md", render)
    write_all(writer, parallel)
    writer.write([("index.md", render(home.page(site, introduction)))])

    shutil.copytree(theme.FOLDER, folder / OVERRIDES, copy_function=shutil.copyfile)
    if portal.overrides:
        ours = shutil.ignore_patterns(templates.OVERRIDE_FOLDER)
        shutil.copytree(portal.overrides, folder / OVERRIDES, ignore=ours, dirs_exist_ok=True)
    (folder / CONFIG_FILE).write_bytes(_config(portal, site, routes, hand_written).encode())


def _markdown_file(owners_pages: Mapping[str, str], page: Page) -> bytes:
    """The page with its front matter, whose values are JSON strings, which YAML reads too."""
    markdown, root = page.markdown, root_of(page.address)
    for address, name in owners_pages.items():  # authors.md may have taken the place of authors/index.md
        markdown = markdown.replace(f"]({root}{address}index.md)", f"]({root}{name})")
    lines = ["---"]
    for key, value in theme.front_matter(page).items():
        if "\n" in value:
            lines += [f"{key}: |-", *(f"  {line}" for line in value.split("\n"))]
        else:
            lines.append(f"{key}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join([*lines, "---", "", markdown]).encode()


def _copy_content(portal: Portal, site: Site, docs: Path) -> tuple[list[str], str]:
    """Copies the owner's public files. Gives the names of the pages, and the Markdown for the home page."""
    docs.mkdir()
    pages, introduction = [], ""
    for name, path in public_files(portal).items():
        if name in _HOME_FILES:
            introduction = _FRONT_MATTER.sub("", path.read_text(encoding="utf-8-sig", errors="replace"))
        elif name not in site.withheld:
            (docs / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, docs / name)
            if name.endswith(".md"):
                pages.append(name)
    return pages, introduction


def _config(portal: Portal, site: Site, addresses: Collection[str], hand_written: list[str]) -> str:
    """The owner's mkdocs.yml with our keys replaced. It is edited as nodes, so that its YAML tags survive."""
    config, identity = portal.config, site.identity
    menu, nav = theme.split_navigation(site, addresses, config.get("nav"))
    generated = sorted({address.partition("/")[0] for address in addresses})
    document = yaml.compose(portal.config_file.read_bytes() if portal.config_file else "{}", yaml.SafeLoader)
    assert isinstance(document, yaml.MappingNode)
    document.flow_style = False
    document.value = [(key, value) for key, value in document.value if key.value not in ("site_dir", "hooks")]
    _put(document, "site_name", identity.name)
    if identity.url:
        _put(document, "site_url", identity.url)
    _put(document, "docs_dir", DOCS)
    _put(document, "use_directory_urls", True)
    own_theme = config["theme"] if isinstance(config.get("theme"), dict) else {"name": "material"}
    _put(document, "theme", {**own_theme, **theme.options(site), "custom_dir": OVERRIDES})
    _put(document, "plugins", other_plugins(portal))
    _put(document, "nav", nav or ["index.md", *_nested(hand_written)])
    not_in_nav = "".join(f"/{name}/\n" for name in generated)
    _put(document, "not_in_nav", not_in_nav + (config.get("not_in_nav") or ""))
    _put(document, "extra", {**(config.get("extra") or {}), "portal": theme.values(site, menu)})
    _add_extensions(document)
    return str(yaml.serialize(document, allow_unicode=True, width=110))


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
