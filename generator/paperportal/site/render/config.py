"""Reads a portal's mkdocs.yml."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from paperportal.diagnostics import Report, failure
from paperportal.settings import CONFIG_FILE, Identity, Settings
from paperportal.site.portal import LISTINGS, PLUGIN, Portal, is_portal, site_url
from paperportal.validation import Step, line_of, syntax_error, validate


def choose_portal(listings: Sequence[Path], folder: Path) -> Portal:
    """Listings on their own, or else the portal in `folder`. A portal's folder may be named too."""
    if len(listings) == 1 and is_portal(listings[0]):
        return open_portal(listings[0])
    return Portal(tuple(listings)) if listings else open_portal(folder)


def open_portal(path: Path) -> Portal:
    """The portal in a folder, or the one that a configuration file describes."""
    config_file = path / CONFIG_FILE if path.is_dir() else path
    if not config_file.is_file():
        raise failure(
            "no-portal",
            f"no listings were given, and this folder has no {CONFIG_FILE}",
            _no_portal_remedy(config_file.resolve().parent),
        )
    config_file = config_file.resolve()
    config, document = parse(config_file)
    options, at = _plugin_options(config, document, config_file.name)
    theme = require_material(config, document, config_file.name)
    root = config_file.parent
    content = root / str(config.get("docs_dir") or "docs")
    return Portal(
        listings=(content / LISTINGS,),
        identity=Identity(
            name=str(config.get("site_name") or ""),
            url=site_url(
                str(config.get("site_url") or ""), config_file.name, line_of(document, ["site_url"])
            ),
            description=str(config.get("site_description") or ""),
            language=str(theme.get("language") or "en"),
            logo=str(theme.get("logo") or ""),
            repo_url=str(config.get("repo_url") or ""),
        ),
        settings=validate(Settings, options, config_file.name, document, at),
        site_dir=root / str(config.get("site_dir") or "site"),
        config_file=config_file,
        content=content,
        overrides=root / str(theme["custom_dir"]) if theme.get("custom_dir") else None,
        config=config,
    )


def require_material(config: Mapping[str, Any], document: yaml.Node | None, file: str) -> dict[str, Any]:
    """Gives the theme's settings."""
    theme = config.get("theme") or {}
    theme = theme if isinstance(theme, dict) else {"name": theme}
    if theme.get("name") != "material":
        remedy = "Write `theme: {name: material}`."
        raise failure("theme", "the theme is not Material", remedy, file, line_of(document, ["theme"]))
    return theme


def report_unusable_settings(
    portal: Portal, settings: Iterable[tuple[Sequence[Step], str, str]], report: Report
) -> None:
    """Warns at each setting's line, with its reason and remedy."""
    for path, message, remedy in settings:
        assert portal.config_file is not None
        document = yaml.compose(portal.config_file.read_bytes(), yaml.SafeLoader)
        report.warn("unusable-setting", message, remedy, portal.config_file.name, line_of(document, path))


def _no_portal_remedy(folder: Path) -> str:
    near = [*folder.glob(f"*/{CONFIG_FILE}"), *(parent / CONFIG_FILE for parent in folder.parents)]
    portals = [path.parent for path in near if is_portal(path.parent)]
    go = f"`cd {os.path.relpath(portals[0], folder)}`" if portals else "make one with `paperportal init DIR`"
    return f"Name your listings, as in `paperportal build papers.bib`, or go to a portal: {go}."


def parse(path: Path) -> tuple[dict[str, Any], yaml.Node | None]:
    """The settings as MkDocs reads them, and the document that knows their lines."""
    from mkdocs.exceptions import ConfigurationError
    from mkdocs.utils.yaml import yaml_load

    try:
        document = yaml.compose(path.read_bytes(), yaml.SafeLoader)
        if not isinstance(document, yaml.MappingNode):
            raise failure("config", "this holds no settings", "Start with `site_name: NAME`.", path.name, 1)
        with path.open("rb") as source:
            return yaml_load(source), document
    except yaml.YAMLError as error:
        raise syntax_error(error, path.name) from None
    except (ConfigurationError, ValueError) as error:
        raise failure("config", " ".join(str(error).split()), "Correct the value.", path.name) from None


def _plugin_options(
    config: Mapping[str, Any], document: yaml.Node | None, file: str
) -> tuple[object, list[Step]]:
    """Our plugin's options, and the path to them. MkDocs takes `plugins` as a list or as a mapping."""
    plugins = config.get("plugins")
    if isinstance(plugins, dict) and PLUGIN in plugins:
        return plugins[PLUGIN] or {}, ["plugins", PLUGIN]
    for position, entry in enumerate(plugins if isinstance(plugins, list) else ()):
        if entry == PLUGIN:
            return {}, []
        if isinstance(entry, dict) and PLUGIN in entry:
            for stray in filter(PLUGIN.__ne__, entry):
                line = line_of(document, ["plugins", position, stray])
                remedy = f"Indent it by two more spaces than '{PLUGIN}:'."
                raise failure(
                    "invalid-value", f"'{stray}' is not among the plugin's options", remedy, file, line
                )
            return entry[PLUGIN] or {}, ["plugins", position, PLUGIN]
    raise failure(
        "no-plugin",
        "this is no portal: its plugins do not include paperportal",
        f"Add `plugins: [{PLUGIN}]`.",
        file,
    )
