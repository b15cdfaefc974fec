"""Turns a copy of the last site into the next, so that only the files that differ are written.

The copy is made of hard links, so its files are replaced and never written to. It changes places with the
site in one step. A large portal keeps the other one as the spare copy for its next build, because on many
disks deleting tens of thousands of folders takes longer than the rest of a rebuild.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

from paperportal.memory import make_private
from paperportal.processes import meanwhile
from paperportal.publish import staging
from paperportal.publish.stamp import STAMP_FILE, read_stamp
from paperportal.site.render.output import Earlier, Written, link

SPARE = "spare-site"
FEWEST_TO_SPARE = 2000  # papers and people; a smaller site is copied and deleted in no time
_marks = attrgetter("st_mode", "st_size", "st_mtime_ns")


@dataclass(frozen=True)
class Patch:
    """A build in progress. Files that `earlier` has are replaced in it, and the others go in `added`."""

    target: Path
    added: Path
    earlier: Callable[[], Earlier]  # waits for the copy
    is_spare: bool

    def finish(self, written: Written) -> Path:
        """Gives the folder that now holds the whole new site."""
        earlier = self.earlier()
        _delete(earlier.folder, earlier.sizes.keys() - written.sizes.keys())
        _move_into(self.added, earlier.folder)
        return earlier.folder

    def swap(self, written: Written) -> None:
        """What the new site no longer says, such as a name changed in private, must not stay in the spare."""
        earlier = self.earlier()
        staging.swap(earlier.folder, self.target)
        if self.is_spare and earlier.folder.exists():
            _delete(
                earlier.folder,
                {*(earlier.sizes.keys() - written.sizes.keys()), *written.replaced, STAMP_FILE},
            )


@contextlib.contextmanager
def patching(target: Path, cache: Path | None, parallel: bool, afresh: bool) -> Iterator[Patch]:
    """Copies the last site while the catalogue is loaded. `afresh` trusts none of its pages."""
    target = target.resolve()
    stamp = read_stamp(target)
    large = stamp is not None and stamp.papers + stamp.people >= FEWEST_TO_SPARE
    spare = cache / SPARE if cache else None
    if spare and not ((large or spare.is_dir()) and _can_hold(spare, target)):
        spare = None
    with staging.temporary(target, "new") as new, staging.temporary(target, "added") as added:
        copy = spare or new
        with meanwhile(partial(_mirror, target, copy), parallel and large) as mirrored:
            keys = stamp.page_keys if stamp and not afresh else frozenset[int]()
            yield Patch(target, added, lambda: Earlier(copy, *mirrored(), keys), bool(spare))


def _can_hold(spare: Path, target: Path) -> bool:
    try:
        make_private(spare.parent)
        if spare.is_symlink() or spare.is_file():
            spare.unlink()
        spare.mkdir(exist_ok=True)
    except OSError:
        return False
    return spare.stat().st_dev == target.parent.stat().st_dev


def _mirror(site: Path, copy: Path) -> tuple[dict[str, int], set[str]]:
    """Makes `copy` the same as `site`. Gives each file's size, and the files touched since the build."""
    sizes, touched = dict[str, int](), set[str]()
    try:
        built = (site / STAMP_FILE).stat().st_mtime_ns
    except OSError:
        site, built = copy, 0  # the site was deleted: the spare's files count only where they prove equal
    pending, empty, source, target = [("", False)], [], f"{site}/", f"{copy}/"
    while pending:
        folder, is_new = pending.pop()
        own, copied = _entries(source + folder), {} if is_new else _entries(target + folder)
        for name, entry in own.items():
            path, twin = folder + name, copied.get(name)
            if entry.is_dir(follow_symlinks=False):
                if is_missing := not (twin and twin.is_dir(follow_symlinks=False)):
                    _remove(twin)
                    os.mkdir(target + path)  # noqa: PTH102
                pending.append((f"{path}/", is_missing))
            elif entry.is_file(follow_symlinks=False) and path != STAMP_FILE:
                status = entry.stat()
                if not (twin and _is_copy(twin, entry)):
                    _remove(twin)
                    link(entry.path, target + path)
                sizes[path] = status.st_size
                if status.st_mtime_ns > built:
                    touched.add(path)
            else:
                continue
            copied.pop(name, None)
        for stray in copied.values():
            _remove(stray)
        if not own:
            empty.append(folder)
    for folder in empty:
        _prune(copy, Path(folder))
    return sizes, touched


def _entries(folder: str) -> dict[str, os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return {entry.name: entry for entry in entries}


def _is_copy(twin: os.DirEntry[str], entry: os.DirEntry[str]) -> bool:
    """On a disk without hard links, a copy has the size and time of its original."""
    return twin.inode() == entry.inode() or _marks(twin.stat(follow_symlinks=False)) == _marks(entry.stat())


def _remove(entry: os.DirEntry[str] | None) -> None:
    if entry and entry.is_dir(follow_symlinks=False):
        staging.remove(Path(entry.path))
    elif entry:
        Path(entry.path).unlink()


def _delete(site: Path, names: Iterable[str]) -> None:
    """Deletes files, and the folders that this empties."""
    for name in names:
        (site / name).unlink(missing_ok=True)
        _prune(site, Path(name).parent)


def _prune(site: Path, folder: Path) -> None:
    with contextlib.suppress(OSError):
        while folder.name:
            (site / folder).rmdir()
            folder = folder.parent


def _move_into(source: Path, target: Path) -> None:
    for name, entry in _entries(str(source)).items():
        if entry.is_dir() and (target / name).is_dir():
            _move_into(source / name, target / name)
        else:
            (source / name).replace(target / name)
