"""Writes a site's files, and leaves alone those that the last site has just so."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paperportal.site.contents import Content, Files

# Paths are plain strings where pages are written, as pathlib would double the cost of a small file.
_FOR_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


@dataclass(frozen=True, slots=True)
class Earlier:
    """A copy of the last site. Its files are that site's too, so they may be replaced but not written to."""

    folder: Path
    sizes: Mapping[str, int]
    touched: Collection[str]  # since they were built
    keys: Collection[int]


@dataclass(slots=True)
class Written:
    """By paths in the site."""

    sizes: dict[str, int] = field(default_factory=dict)
    replaced: set[str] = field(default_factory=set)
    keys: list[int] = field(default_factory=list)  # of pages, each mixed with its file's size

    def add(self, other: Written) -> None:
        self.sizes |= other.sizes
        self.replaced |= other.replaced
        self.keys += other.keys


@dataclass(slots=True)
class Output:
    """Names start at `base`. A file that `earlier` lacks goes in `folder`, where no old one is in its way."""

    folder: Path
    earlier: Earlier | None = None
    base: str = ""
    written: Written = field(default_factory=Written)

    def adopt(self, names: Iterable[str]) -> None:
        """Enters the files that are in `folder` already."""
        for name in names:
            path = self.folder / name
            self.written.sizes[name] = path.stat().st_size
            if self.earlier and name in self.earlier.sizes:
                self.add(name, path)
                path.unlink()

    def keep(self, name: str, key: int) -> bool:
        """Keeps the last site's page, if that was made from the same facts."""
        name = self.base + name
        earlier = self.earlier
        size = earlier.sizes.get(name) if earlier and name not in earlier.touched else None
        if earlier is None or size is None or key ^ size not in earlier.keys:
            return False
        self.written.sizes[name] = size
        self.written.keys.append(key ^ size)
        return True

    def write(self, files: Files) -> None:
        for name, content in files:
            self.add(name, content)

    def add(self, name: str, content: Content, key: int | None = None) -> None:
        name = self.base + name
        if self.earlier and name in self.earlier.sizes:
            size = self._replace(name, content, f"{self.earlier.folder}/{name}")
        else:
            size = _create(f"{self.folder}/{name}", content)
        self.written.sizes[name] = size
        if key is not None:
            self.written.keys.append(key ^ size)

    def _replace(self, name: str, content: Content, path: str) -> int:
        if isinstance(content, bytes):
            with open(path, "rb", buffering=0) as file:
                if file.read(len(content) + 1) == content:
                    return len(content)
        elif isinstance(content, Path):
            if filecmp.cmp(content, path):
                return content.stat().st_size
        else:  # too large to hold whole
            size = _create(fresh := f"{path}.paperportal-new", content)
            if filecmp.cmp(fresh, path, shallow=False):
                Path(fresh).unlink()
            else:
                Path(fresh).replace(path)
                self.written.replaced.add(name)
            return size
        self.written.replaced.add(name)
        Path(path).unlink()
        return _create(path, content)


def _create(path: str, content: Content) -> int:
    parent = path.rpartition("/")[0]
    try:
        os.mkdir(parent)
    except FileExistsError:
        pass
    except FileNotFoundError:
        Path(parent).mkdir(exist_ok=True, parents=True)
    if isinstance(content, Path):
        Path(path).unlink(missing_ok=True)
        link(content.resolve(), path)
        return content.stat().st_size
    descriptor, size = os.open(path, _FOR_WRITING, 0o666), 0  # a file object would double the system calls
    try:
        for piece in [content] if isinstance(content, bytes) else content:
            size += len(piece)
            while piece:
                piece = piece[os.write(descriptor, piece) :]
    finally:
        os.close(descriptor)
    return size


def link(source: Path | str, path: str) -> None:
    """A second name for a file, so that thousands cost neither time nor room."""
    try:
        os.link(source, path)
    except OSError:  # another disk, or one without hard links
        shutil.copy2(source, path)
