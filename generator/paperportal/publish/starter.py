"""The files of a new portal."""

from __future__ import annotations

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Template

from paperportal.diagnostics import failure
from paperportal.publish.wheel import WHEEL_NAME, own_wheel
from paperportal.settings import Identity
from paperportal.site.portal import CONFIG_FILE, CORRECTIONS, LISTINGS, TEMPLATES

WHEEL_FOLDER = ".github/wheels"
_STARTER = TEMPLATES / "starter"


def write_portal(folder: Path, identity: Identity, listings: Sequence[Path]) -> None:
    """Adds a portal's files to `folder`, in which it replaces nothing."""
    if folder.is_file():
        remedy = f"Name the new folder first: `paperportal init my-conference {folder}`."
        raise failure("portal-exists", "this is a file, not a folder for the portal", remedy, str(folder))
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
            remedy = f"Name a new folder. To add listings to a portal, copy them to content/{LISTINGS}/."
            raise failure("portal-exists", "this is already there", remedy, str(folder / name))
    for listing in listings:
        if folder.resolve().is_relative_to(listing.resolve()):
            raise failure(
                "portal-inside",
                "the portal would lie inside this listing",
                "Name a folder outside it.",
                str(listing),
            )

    (folder / "content" / LISTINGS).mkdir(parents=True)
    for listing in dict.fromkeys(listings):
        _copy(listing, folder / "content" / LISTINGS)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    with (folder / ".gitignore").open("ab") as ignored:
        ignored.write(b"\n" * bool(ignored.tell()) + (_STARTER / "gitignore").read_bytes())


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
