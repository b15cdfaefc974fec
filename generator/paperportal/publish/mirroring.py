"""Makes a folder a copy of the last site, of hard links and with few system calls."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

from paperportal.publish.stamp import STAMP_FILE
from paperportal.site.render.output import link

_marks = attrgetter("st_mode", "st_size", "st_mtime_ns")


def mirror(site: Path, names: Iterable[str] | None, copy: Path) -> tuple[dict[str, int], set[str]]:
    """Gives each file's size, and the files touched since the build. Without `names` it walks the site."""
    try:
        built = (site / STAMP_FILE).stat().st_mtime_ns
    except OSError:
        site, built = copy, 0  # the site was deleted: the spare's files count only where they prove equal
    strays, folders = _contents(copy)
    if names is None:
        names = (strays if site == copy else _contents(site)[0]).keys() - {STAMP_FILE}
    sizes, touched, missing, source = dict[str, int](), set[str](), [], f"{site}/"
    for name in names:
        try:
            status = os.lstat(source + name)
        except OSError:
            continue
        if stat.S_ISREG(status.st_mode):
            sizes[name] = status.st_size
            if status.st_mtime_ns > built:
                touched.add(name)
            if name in strays and _is_copy(strays[name], status):
                del strays[name]
            else:
                missing.append(name)
    for entry in strays.values():
        Path(entry.path).unlink()
    _fit_folders(f"{copy}/", folders, _folders_of(sizes))
    for name in missing:
        link(source + name, f"{copy}/{name}")
    return sizes, touched


def delete(site: Path, names: Iterable[str]) -> None:
    """Deletes files, and the folders that this empties, but nothing behind a symbolic link."""
    site = site.resolve()
    for name in names:
        if (folder := (site / name).parent) == folder.resolve():
            (site / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                while folder != site:
                    folder.rmdir()
                    folder = folder.parent


def _contents(top: Path) -> tuple[dict[str, os.DirEntry[str]], set[str]]:
    """By their paths below `top`: all but its folders, and those."""
    files, folders = {}, [""]
    for folder in folders:
        for entry in os.scandir(f"{top}/{folder}"):
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{folder}{entry.name}/")
            else:
                files[folder + entry.name] = entry
    return files, {folder[:-1] for folder in folders}


def _is_copy(twin: os.DirEntry[str], status: os.stat_result) -> bool:
    """On a disk without hard links, a copy has the size and time of its original."""
    return twin.inode() == status.st_ino or _marks(twin.stat(follow_symlinks=False)) == _marks(status)


def _folders_of(names: Iterable[str]) -> set[str]:
    found = {""}
    while names := {name.rpartition("/")[0] for name in names} - found:
        found |= names
    return found


def _fit_folders(top: str, present: set[str], wanted: set[str]) -> None:
    for folder in sorted(present - wanted, reverse=True):
        os.rmdir(top + folder)  # noqa: PTH106
    for folder in sorted(wanted - present):
        os.mkdir(top + folder)  # noqa: PTH102
