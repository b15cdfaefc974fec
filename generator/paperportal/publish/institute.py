"""What `init` adds for an institute: its members, and the workflow that fetches each week."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points, requires
from pathlib import Path
from typing import Any

import yaml

from paperportal.diagnostics import Report, failure
from paperportal.model.members import Member
from paperportal.publish.repository import report_member_addresses
from paperportal.publish.starter import WHEEL_FOLDER
from paperportal.publish.wheel import WHEEL_NAME, own_wheel
from paperportal.readers.members.public_list import profile_files
from paperportal.readers.members.reading import read_members
from paperportal.settings import CONFIG_FILE
from paperportal.site.portal import PLUGIN, TEMPLATES
from paperportal.site.render.config import parse

WORKFLOW = ".github/workflows/fetch.yml"
_REQUIREMENTS = ("requirements.txt", "docs/requirements.txt")  # those that it installs


def listed_members(path: Path | None, report: Report) -> tuple[Member, ...]:
    """Read before anything is written, so that a list that cannot be read leaves no half-made portal."""
    if path and not path.exists():
        raise failure("members", "there is no such file or folder", "Check the path.", str(path))
    return read_members(path.resolve(), path.resolve().parent, report) if path else ()


def add_institute(
    folder: Path, path: Path | None, members: Sequence[Member], weekly: bool, report: Report
) -> None:
    """`path` is the list of `members`. Nothing that the portal has is replaced."""
    options: dict[str, object] = {}
    if path:
        options["members"] = _copy_members(path.resolve(), members, folder.resolve())
        files = profile_files(path)
        report_member_addresses({file.relative_to(path.parent).as_posix(): file for file in files}, report)
    if weekly:
        options["sources"] = [{"members": True}] if any(member.ids for member in members) else []
        _write_new(folder / WORKFLOW, (TEMPLATES / "starter" / "fetch.yml").read_bytes())
        if not any((folder / WHEEL_FOLDER).glob("paperportal-*.whl")):
            _write_new(folder / WHEEL_FOLDER / WHEEL_NAME, own_wheel())
        _report_unlisted_plugins(folder, report)
        remedy = "Under Settings > Actions > General, allow Actions to create pull requests."
        report.note("weekly", f"{WORKFLOW} fetches the `sources` of {CONFIG_FILE} on Mondays", remedy)
    config = folder / CONFIG_FILE
    config.write_bytes(_with_options(config.read_bytes().decode(), options).encode())


def _report_unlisted_plugins(folder: Path, report: Report) -> None:
    """The workflow builds the site with what paperportal brings and what the requirements name."""
    plugins = parse(folder / CONFIG_FILE)[0].get("plugins") or ()
    names = (next(iter(one), "") if isinstance(one, dict) else one for one in plugins)
    packages = {one.name: one.dist.name for one in entry_points(group="mkdocs.plugins") if one.dist}
    files = (folder / name for name in _REQUIREMENTS if (folder / name).is_file())
    lines = [*(requires(PLUGIN) or ()), *(file.read_text("utf-8", "replace") for file in files), PLUGIN]
    installed = " ".join(lines).lower().replace("_", "-")
    needed = (packages.get(name) or packages.get(f"material/{name}") or name for name in map(str, names))
    if lacking := [name for name in needed if name.lower().replace("_", "-") not in installed]:
        message = f"the weekly workflow will lack your site's plugins: {', '.join(lacking)}"
        report.warn("weekly", message, f"Name their packages in {_REQUIREMENTS[0]}.", CONFIG_FILE)


def _copy_members(path: Path, members: Sequence[Member], folder: Path) -> str:
    """To the portal's top, where nothing is published, with the photos at the paths that the entries give."""
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    if (folder / path.name).exists():
        raise failure("portal-exists", "this is already there", "Move it away.", str(folder / path.name))
    files = [file for file in path.rglob("[!.]*") if file.is_file()] if path.is_dir() else [path]
    for file in (*files, *(member.photo.resolve() for member in members if member.photo)):
        copy = folder / file.relative_to(path.parent)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    return path.name


def _write_new(path: Path, content: bytes) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _with_options(text: str, options: Mapping[str, object]) -> str:
    """mkdocs.yml with those of the plugin's options that it lacks. Comments and layout stay."""
    document: Any = yaml.compose(text, yaml.SafeLoader)
    plugins = next(value for key, value in document.value if key.value == "plugins")
    entries = plugins.value if isinstance(plugins, yaml.SequenceNode) else [plugins]
    pairs = (pair for entry in entries if isinstance(entry, yaml.MappingNode) for pair in entry.value)
    own = next((value for key, value in pairs if key.value == PLUGIN), None)
    present = [key.value for key, _ in own.value] if isinstance(own, yaml.MappingNode) else []
    lines = [f"{name}: {_flow(value)}" for name, value in options.items() if name not in present]
    if own is None or not present:
        remedy = f"Give the plugin these yourself: {', '.join(lines)}"
        raise failure("config", "the plugin has no options to add to", remedy, CONFIG_FILE)
    first = own.value[0][0].start_mark
    after = ", " if own.flow_style else ("\r\n" if "\r\n" in text else "\n") + " " * first.column
    return text[: first.index] + "".join(line + after for line in lines) + text[first.index :]


def _flow(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return yaml.safe_dump(value, default_flow_style=True).strip()
