"""Turns a copy of the last site into the next, so that only the files that differ are written.

The copy is made of hard links, so its files are replaced and never written to. It changes places with the
site in one step. A large portal keeps the other one as the spare copy for its next build, because on many
disks deleting tens of thousands of folders takes longer than the rest of a rebuild.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from paperportal.cache_files import make_private
from paperportal.processes import Priority, meanwhile
from paperportal.publish import staging
from paperportal.publish.mirroring import delete, mirror
from paperportal.publish.stamp import STAMP_FILE, inventoried_names, read_stamp
from paperportal.site.render.output import Earlier, Written

SPARE = "spare-site"
FEWEST_TO_SPARE = 2000  # papers and people; a smaller site is copied and deleted in no time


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
        delete(earlier.folder, earlier.sizes.keys() - written.sizes.keys())
        _move_into(self.added, earlier.folder)
        return earlier.folder

    def swap(self, written: Written) -> None:
        """What the new site no longer says, such as a name changed in private, must not stay in the spare."""
        earlier = self.earlier()
        staging.swap(earlier.folder, self.target)
        if self.is_spare and earlier.folder.exists():
            delete(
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

        def work() -> tuple[dict[str, int], set[str]]:
            return mirror(target, inventoried_names(cache, stamp) if cache and stamp else None, copy)

        with meanwhile(work, parallel and large, Priority.IDLE) as mirrored:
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


def _move_into(source: Path, target: Path) -> None:
    for path in [*source.iterdir()]:
        if path.is_dir() and (target / path.name).is_dir():
            _move_into(path, target / path.name)
        else:
            path.replace(target / path.name)
