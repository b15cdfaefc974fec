"""Replaces a folder all at once, so that a failure at any point leaves the last good one whole."""

from __future__ import annotations

import contextlib
import ctypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Literal

from paperportal.diagnostics import failure
from paperportal.publish.stamp import STAMP_FILE

_AT_FDCWD, _EXCHANGE = -100, 2  # RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS are both 2
# Deleting mostly waits for the disk. On ext4 with `discard`, 32 threads were five times as quick as one.
DELETING_THREADS = 32
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"}


def require_ours(target: Path, inputs: Sequence[Path]) -> None:
    """Refuses a folder that holds anything but an earlier output."""
    target = target.resolve()
    remedy = "Name a new or empty folder, or delete this one yourself."
    for path in (Path.cwd(), *inputs):
        path = path.resolve()
        if path.is_relative_to(target):
            what = "the current folder" if path == Path.cwd().resolve() else path.name
            raise failure(
                "output-folder", f"replacing this folder would delete {what}", "Name another.", str(target)
            )
        if path in map(Path.resolve, inputs) and target.is_relative_to(path):
            message = f"this lies inside {path.name}/, so the next build would read it as input"
            raise failure("output-folder", message, "Name a folder outside it.", str(target))
    if target.exists() and not target.is_dir():
        raise failure("output-folder", "this is a file, not a folder", remedy, str(target))
    names = {entry.name for entry in target.iterdir()} - _LITTER if target.exists() else set()
    if names and STAMP_FILE not in names:
        raise failure(
            "output-folder",
            "paperportal did not make this folder, and will not clear it",
            remedy,
            str(target),
        )
    if ".git" in names:
        message = "this folder holds a git repository, which replacing it would delete"
        raise failure(
            "output-folder", message, "Name another folder, or use `paperportal deploy`.", str(target)
        )


def lock_file(target: Path) -> Path:
    return _beside(target, "lock")


def recover(target: Path) -> None:
    """Clears up after a build that was killed. Hold the lock of `target`."""
    old = _beside(target, "old")
    if old.exists() and not target.exists():  # it died between the two renames of `swap`
        old.rename(target.resolve())
    for role in ("new", "added", "old"):
        remove(_beside(target, role))


@contextlib.contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Gives an empty folder, which takes the place of `target` if the block succeeds. `recover` first."""
    with temporary(target, "new") as fresh:
        yield fresh
        swap(fresh, target.resolve())


@contextlib.contextmanager
def temporary(target: Path, role: Literal["new", "added"]) -> Iterator[Path]:
    """An empty folder on the same disk as `target`."""
    folder = _beside(target, role)
    folder.mkdir()
    try:
        yield folder
    finally:
        remove(folder)


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that may come to hold a whole site."""
    folder = Path(tempfile.mkdtemp(prefix="paperportal-"))
    try:
        yield folder
    finally:
        remove(folder)


def remove(site: Path) -> None:
    """Deletes a site as far as it can. Symbolic links in it are not followed."""
    delete = partial(shutil.rmtree, ignore_errors=True)
    if not site.is_symlink():
        pages = [
            page for section in site.glob("*/") if not section.is_symlink() for page in section.glob("*/")
        ]
        if len(pages) > DELETING_THREADS**2:
            with ThreadPoolExecutor(DELETING_THREADS) as pool:
                list(pool.map(delete, pages))  # Ctrl-C in here cancels the rest
    delete(site)


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file so that it is always either the old one or the new one."""
    fresh = _beside(path, "new")
    try:
        with fresh.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        fresh.replace(path.resolve())
    finally:
        fresh.unlink(missing_ok=True)


def _beside(target: Path, role: str) -> Path:
    target = target.resolve()
    return target.with_name(f".{target.name}.paperportal-{role}")


def swap(fresh: Path, target: Path) -> None:
    """Makes two folders change places."""
    old = _beside(target, "old")
    if not target.exists():
        fresh.rename(target)
    elif not _exchange(fresh, target):
        target.rename(old)
        try:
            fresh.rename(target)
        except BaseException:
            old.rename(target)
            raise
        old.rename(fresh)


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders in one step, where the system and its file system can."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _EXCHANGE) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(bytes(one), bytes(other), _EXCHANGE) == 0)
