"""The small file that marks a folder as our output, and tells when building it again would change nothing."""

from __future__ import annotations

import base64
import contextlib
import hashlib
import json
import os
import struct
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, astuple, dataclass
from functools import cache
from pathlib import Path

from paperportal.cache_files import digest_of_rest
from paperportal.site.portal import PACKAGE, PDFS, PLUGIN, TEMPLATES, Portal

STAMP_FILE = ".paperportal.json"
FORMAT = 2  # format 1 has no `pages`
_INVENTORY = "site.cache"
_KEY = struct.Struct(">Q")


@dataclass(frozen=True, slots=True)
class Stamp:
    """It is published with the site, so it holds only digests and public counts."""

    inputs: str = ""
    files: str = ""
    papers: int = 0
    people: int = 0
    warnings: int = 0
    format: int = FORMAT
    pages: str = ""  # the keys of the pages that a rebuild may keep, as `packed` writes them

    @property
    def page_keys(self) -> frozenset[int]:
        try:
            return frozenset(key for (key,) in _KEY.iter_unpack(base64.b64decode(self.pages)))
        except (ValueError, struct.error):
            return frozenset()


def packed(keys: Iterable[int]) -> str:
    return base64.b64encode(b"".join(map(_KEY.pack, sorted(keys)))).decode()


@cache
def program_digest() -> str:
    """A digest of our code and templates, and of the versions of Python and the libraries."""
    return _digest(repr((sys.version, _libraries())), PACKAGE, TEMPLATES)


def look_digest(portal: Portal) -> str:
    """A digest of all that any generated page depends on, beside the catalogue and its frame."""
    return _digest(program_digest(), *filter(None, [portal.overrides]))


def input_digest(portal: Portal) -> str:
    """A digest of all that a build reads, or "" where other plugins or extensions may read more."""
    config = portal.config
    if config.get("hooks") or len(config.get("plugins") or [PLUGIN]) > 1 or "snippets" in repr(config):
        return ""
    if "!" in str(config.get("exclude_docs")):  # it may publish hidden files, which are not digested
        return ""
    return _digest(repr((program_digest(), portal.identity, portal.settings, config)), *portal.inputs)


def _digest(text: str, *paths: Path) -> str:
    parts = [text.encode()]
    for top in paths:
        for name, entry in walk(top) if top.is_dir() else ():
            if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/")):
                parts.append(_file_digest(name, Path(entry.path)))
        if top.is_file():
            parts.append(_file_digest(top.name, top))
    return hashlib.sha256(b"\0".join(sorted(parts))).hexdigest()


def write_stamp(folder: Path, stamp: Stamp) -> None:
    (folder / STAMP_FILE).write_bytes(json.dumps(asdict(stamp)).encode() + b"\n")


def inventory(sizes: Mapping[str, int]) -> bytes:
    """A line for each of a site's files, with its name and size."""
    lines = sorted(f"{name} {size}" for name, size in sizes.items() if name != STAMP_FILE)
    return os.fsencode("\n".join(lines))


def files_digest(listed: bytes) -> str:
    return hashlib.sha256(listed).hexdigest()


def save_inventory(cache: Path, listed: bytes) -> None:
    with contextlib.suppress(OSError):  # without it, the next build walks the site
        (cache / _INVENTORY).write_bytes(listed)


def inventoried_names(cache: Path, stamp: Stamp) -> list[str] | None:
    """The files of the site that has this stamp, if the cache lists just those."""
    with contextlib.suppress(OSError):
        if files_digest(listed := (cache / _INVENTORY).read_bytes()) == stamp.files:
            return [line.rpartition(" ")[0] for line in os.fsdecode(listed).split("\n")]
    return None


def current_stamp(folder: Path, inputs: str) -> Stamp | None:
    """The folder's stamp, if it was built from these inputs and no file in it has been touched since."""
    stamp = read_stamp(folder)
    if not (stamp and inputs and stamp.inputs == inputs):
        return None
    try:
        sizes, newest = file_sizes_and_mtime(folder)
        untouched = newest <= (folder / STAMP_FILE).stat().st_mtime_ns
    except OSError:
        return None
    return stamp if untouched and files_digest(inventory(sizes)) == stamp.files else None


def read_stamp(folder: Path) -> Stamp | None:
    """None for one that is missing, damaged or of another format, after which every page is made anew."""
    try:
        stamp = Stamp(**json.loads((folder / STAMP_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    sound = list(map(type, astuple(stamp))) == list(map(type, astuple(Stamp())))
    return stamp if sound and stamp.format == FORMAT else None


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
        return os.fsencode(name) + digest_of_rest(file)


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
