"""Turns a copy of the last site into the next, so that only the files that differ are written.

The copy is made of hard links, so its files are replaced and never written to. It changes places with the
site in one step. A large portal keeps the other one as the spare copy for its next build, because on many
disks deleting tens of thousands of folders takes longer than the rest of a rebuild.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from paperportal.memory import make_private
from paperportal.publish import staging
from paperportal.publish.mirroring import delete, mirror
from paperportal.publish.stamp import STAMP_FILE, Stamp, inventoried_names, read_stamp
from paperportal.site.render.output import Earlier, Written

SPARE = "spare-site"
FEWEST_TO_SPARE = 2000  # papers and people; a smaller site is copied and deleted in no time


@dataclass(frozen=True)
class Patch:
    """A build in progress. Files that `copy` has are replaced in it, and the others go in `added`."""

    target: Path
    copy: Path
    added: Path
    cache: Path | None
    stamp: Stamp | None  # of the last site
    afresh: bool  # trusts none of its pages
    is_spare: bool

    @property
    def is_large(self) -> bool:
        return _is_large(self.stamp)

    def mirror(self) -> Earlier:
        """Copies the last site, which another process may do while the catalogue is loaded."""
        names = inventoried_names(self.cache, self.stamp) if self.cache and self.stamp else None
        keys = self.stamp.page_keys if self.stamp and not self.afresh else frozenset[int]()
        return Earlier(self.copy, *mirror(self.target, names, self.copy), keys)

    def finish(self, earlier: Earlier, written: Written) -> Path:
        """Gives the folder that now holds the whole new site."""
        delete(earlier.folder, earlier.sizes.keys() - written.sizes.keys())
        _move_into(self.added, earlier.folder)
        return earlier.folder

    def swap(self, earlier: Earlier, written: Written) -> None:
        """What the new site no longer says, such as a name changed in private, must not stay in the spare."""
        staging.swap(earlier.folder, self.target)
        if self.is_spare and earlier.folder.exists():
            delete(
                earlier.folder,
                {*(earlier.sizes.keys() - written.sizes.keys()), *written.replaced, STAMP_FILE},
            )


@contextlib.contextmanager
def patching(target: Path, cache: Path | None, afresh: bool) -> Iterator[Patch]:
    target = target.resolve()
    stamp = read_stamp(target)
    spare = cache / SPARE if cache else None
    if spare and not ((_is_large(stamp) or spare.is_dir()) and _can_hold(spare, target)):
        spare = None
    with staging.temporary(target, "new") as new, staging.temporary(target, "added") as added:
        yield Patch(target, spare or new, added, cache, stamp, afresh, bool(spare))


def _is_large(stamp: Stamp | None) -> bool:
    return stamp is not None and stamp.papers + stamp.people >= FEWEST_TO_SPARE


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
