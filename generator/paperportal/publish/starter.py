"""The files of a new portal."""

from __future__ import annotations

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Template

from paperportal.diagnostics import PortalError, failure
from paperportal.publish.mounting import free_folder, with_plugin
from paperportal.publish.wheel import WHEEL_NAME, own_wheel
from paperportal.settings import CONFIG_FILE, Identity
from paperportal.site.portal import CORRECTIONS, LISTINGS, PLUGIN, TEMPLATES
from paperportal.site.render.config import open_portal, parse, require_material

WHEEL_FOLDER = ".github/wheels"
_STARTER = TEMPLATES / "starter"


def write_portal(folder: Path, identity: Identity, listings: Sequence[Path]) -> Path:
    """Adds a portal's files to `folder`, in which it replaces nothing. Gives the listings' place in it."""
    if folder.is_file():
        remedy = f"Name the new folder first: `paperportal init my-conference {folder}`."
        raise failure("portal-exists", "this is a file, not a folder for the portal", remedy, str(folder))
    for listing in listings:
        if folder.resolve().is_relative_to(listing.resolve()):
            message = "the portal would lie inside this listing"
            raise failure("portal-inside", message, "Name a folder outside it.", str(listing))
    in_host = (folder / CONFIG_FILE).is_file()
    content, files = _additions_to_host(folder / CONFIG_FILE) if in_host else _new_portal(folder, identity)
    (folder / content / LISTINGS).mkdir(parents=True, exist_ok=True)
    for listing in dict.fromkeys(listings):
        _copy(listing, folder / content / LISTINGS)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)
    with (folder / ".gitignore").open("ab") as ignored:
        ignored.write(b"\n" * bool(ignored.tell()) + (_STARTER / "gitignore").read_bytes())
    return content / LISTINGS


def _additions_to_host(config_file: Path) -> tuple[Path, dict[str, bytes]]:
    """The host's docs_dir, and the files to write. It has its own way of publishing."""
    config, document = parse(config_file)
    require_material(config, document, str(config_file))
    content = Path(str(config.get("docs_dir") or "docs"))
    docs, files = config_file.parent / content, {}
    if PLUGIN not in repr(config.get("plugins")):
        if (docs / LISTINGS).exists():
            message = "a portal would read this folder as its listings, and no longer publish it"
            remedy = f"Rename it, or if it holds listings, add `{PLUGIN}: {{mount: FOLDER}}` to the plugins."
            raise failure("portal-exists", message, remedy, str(docs / LISTINGS))
        text = config_file.read_bytes().decode()
        files[CONFIG_FILE] = with_plugin(text, free_folder(docs), str(config_file)).encode()
    elif not open_portal(config_file).settings.mount:
        raise _already_there(config_file)
    if not (docs / CORRECTIONS).exists():
        files[str(content / CORRECTIONS)] = (_STARTER / CORRECTIONS).read_bytes()
    return content, files


def _already_there(path: Path) -> PortalError:
    remedy = f"Name a new folder. To add listings to a portal, copy them to content/{LISTINGS}/."
    return failure("portal-exists", "this is already there", remedy, str(path))


def _new_portal(folder: Path, identity: Identity) -> tuple[Path, dict[str, bytes]]:
    config = Template((_STARTER / "mkdocs.yml.j2").read_text(encoding="utf-8"), keep_trailing_newline=True)
    files = {
        CONFIG_FILE: config.render(
            site=identity, quoted=lambda text: json.dumps(text, ensure_ascii=False)
        ).encode(),
        "content/index.md": b"<!-- What you write here, in Markdown, appears on the home page. -->\n",
        f"content/{CORRECTIONS}": (_STARTER / CORRECTIONS).read_bytes(),
        ".github/workflows/pages.yml": (_STARTER / "pages.yml").read_bytes(),
        f"{WHEEL_FOLDER}/{WHEEL_NAME}": own_wheel(),
    }
    for name in (*files, f"content/{LISTINGS}"):
        if (folder / name).exists():
            raise _already_there(folder / name)
    return Path("content"), files


def _copy(listing: Path, into: Path) -> None:
    """Copies contents without permissions, so that the copy of a read-only listing can be edited."""
    name = listing.resolve().name
    target, number = into / name, 1
    while target.exists():
        number += 1
        target = into / f"{number}-{name}"
    if listing.is_file():
        shutil.copyfile(listing, target)
        return
    target.mkdir()
    for child in sorted(listing.glob("[!.]*")):
        _copy(child, target)
