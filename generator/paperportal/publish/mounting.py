"""Adds the plugin to the mkdocs.yml of a site that exists, and leaves every line of it as it was."""

from __future__ import annotations

import re
from pathlib import Path

import yaml

from paperportal.diagnostics import Report, failure
from paperportal.site.portal import PLUGIN

_FOLDERS = ("publications", "papers", "portal")
_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")


def free_folder(docs: Path) -> str:
    """An address that no page of the host has, in `docs` itself or in a language's folder."""
    roots = [docs, *(folder for folder in docs.glob("*/") if _LANGUAGE.fullmatch(folder.name))]
    taken = {path.name.partition(".")[0] for root in roots for path in (*root.glob("*.md"), *root.glob("*/"))}
    return next((name for name in _FOLDERS if name not in taken), PLUGIN)


def report_mount(mount: str, report: Report) -> None:
    if mount.strip("/") in _FOLDERS[1:]:
        message = f"the portal is at {mount}, since your site has a page at {_FOLDERS[0]}/"
        remedy = (
            f"To put it in that page's place, delete the page, set `mount: {_FOLDERS[0]}`, and point"
            f" `nav` and your links at {_FOLDERS[0]}/index.md."
        )
        report.note("mount", message, remedy)


def with_plugin(text: str, mount: str, file: str) -> str:
    """`text` must be a mapping in YAML."""
    document = yaml.compose(text, yaml.SafeLoader)
    assert isinstance(document, yaml.MappingNode)
    values = {key.value: value for key, value in document.value}
    plugins, end = values.get("plugins"), "\r\n" if "\r\n" in text else "\n"
    if plugins is None and "INHERIT" not in values and not document.flow_style:
        # MkDocs has its search only for as long as no plugin is named.
        lines = ["", "plugins:", "  - search", f"  - {PLUGIN}:", f"      mount: {mount}", ""]
        return text + end * (not text.endswith("\n")) + end.join(lines)
    if not isinstance(plugins, yaml.CollectionNode) or text[plugins.start_mark.index] in "&!":
        remedy = f"Add `{PLUGIN}: {{mount: {mount}}}` to its plugins yourself, and run this again."
        raise failure("config", "the plugin cannot be added to this file", remedy, file)
    at, in_list = plugins.start_mark.index, isinstance(plugins, yaml.SequenceNode)
    if plugins.flow_style:
        return f"{text[: at + 1]}{PLUGIN}: {{mount: {mount}}}{', ' * bool(plugins.value)}{text[at + 1 :]}"
    at = text.rfind("\n", 0, at) + 1
    while text[(above := text.rfind("\n", 0, at - 1) + 1) : at].lstrip().startswith("#"):
        at = above  # a comment stays with its plugin
    indent = " " * plugins.start_mark.column
    lines = [f"{indent}{'- ' * in_list}{PLUGIN}:", f"{indent}{'  ' * in_list}  mount: {mount}", ""]
    return text[:at] + end.join(lines) + text[at:]
