"""The small file that marks a folder as our output, and tells when building it again would change nothing."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from paperportal.site.portal import PACKAGE, PDFS, PLUGIN, TEMPLATES, Portal

STAMP_FILE = ".paperportal.json"
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Stamp:
    """It is published with the site, so it holds only digests and public counts."""

    inputs: str = ""
    files: str = ""
    papers: int = 0
    people: int = 0
    warnings: int = 0
    format: int = FORMAT


def input_digest(portal: Portal) -> str:
    """A digest of all that a build reads, or "" where other plugins or extensions may read more."""
    config = portal.config
    if config.get("hooks") or len(config.get("plugins") or [PLUGIN]) > 1 or "snippets" in repr(config):
        return ""
    if "!" in str(config.get("exclude_docs")):  # it may publish hidden files, which are not digested
        return ""
    parts = [repr((sys.version, portal.identity, portal.settings, config, _libraries())).encode()]
    for top in (*portal.inputs, PACKAGE, TEMPLATES):
        for name, entry in walk(top) if top.is_dir() else ():
            if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/")):
                parts.append(_file_digest(name, Path(entry.path)))
        if top.is_file():
            parts.append(_file_digest(top.name, top))
    return hashlib.sha256(b"\0".join(sorted(parts))).hexdigest()


def write_stamp(folder: Path, stamp: Stamp) -> None:
    (folder / STAMP_FILE).write_bytes(json.dumps(asdict(stamp)).encode() + b"\n")


def files_digest(sizes: Mapping[str, int]) -> str:
    lines = sorted(f"{name} {size}" for name, size in sizes.items() if name != STAMP_FILE)
    return hashlib.sha256(os.fsencode("\n".join(lines))).hexdigest()


def current_stamp(folder: Path, inputs: str) -> Stamp | None:
    """The folder's stamp, if it was built from these inputs and no file in it has been touched since."""
    try:
        stamp = Stamp(**json.loads((folder / STAMP_FILE).read_bytes()))
        if not inputs or stamp.inputs != inputs or stamp.format != FORMAT:
            return None
        sizes, newest = file_sizes_and_mtime(folder)
        untouched = files_digest(sizes) == stamp.files and newest <= (folder / STAMP_FILE).stat().st_mtime_ns
    except (OSError, ValueError, TypeError):
        return None
    counts = (stamp.papers, stamp.people, stamp.warnings)
    return stamp if untouched and all(isinstance(count, int) for count in counts) else None


def _libraries() -> list[str]:
    """The installed packages with their versions. Their folders' names say it quicker than their metadata."""
    folders = (Path(folder) for folder in sys.path if folder.endswith("-packages"))
    return sorted(path.name for folder in folders for path in folder.glob("*.dist-info"))


def _file_digest(name: str, path: Path) -> bytes:
    """A paper's files are known by size and time, since reading thousands would take most of a build."""
    if name.startswith(f"{PDFS}/"):
        status = path.stat()
        return os.fsencode(f"{name} {status.st_size} {status.st_mtime_ns} {status.st_ino}")
    with path.open("rb") as file:
        return os.fsencode(name) + hashlib.file_digest(file, "sha256").digest()


def file_sizes_and_mtime(folder: Path) -> tuple[dict[str, int], int]:
    """The size of each file, and the time of the latest change."""
    sizes, newest = {}, 0
    for name, entry in walk(folder):
        status = entry.stat()
        sizes[name] = status.st_size
        newest = max(newest, status.st_mtime_ns)
    return sizes, newest


def walk(folder: Path) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The files below a folder with their relative names, several times quicker than `Path.rglob`."""
    pending = [(str(folder), "")]
    while pending:
        path, prefix = pending.pop()
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir():
                    pending.append((entry.path, f"{prefix}{entry.name}/"))
                elif entry.is_file():
                    yield prefix + entry.name, entry
