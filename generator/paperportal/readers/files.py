"""Finds the listings among the files and folders that the owner names."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from paperportal.diagnostics import Report, failure
from paperportal.readers.folders import without_other_files

# Written by editors, file managers and archivers, never by the owner.
_LITTER_PREFIXES = (".", "~$", "__macosx")
_LITTER_SUFFIXES = ("~", ".swp", ".crdownload", ":zone.identifier")
_LITTER_NAMES = frozenset({"thumbs.db", "desktop.ini", "icon\r"})
ACLPUB2_FOLDERS = ("papers", "attachments")
_README_SUFFIXES = frozenset({"", ".md", ".txt", ".rst", ".markdown"})
_COMPRESSED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)$", re.IGNORECASE)
ONE_PAPER_A_FILE = ("post", "pdf")  # formats


@dataclass(frozen=True, slots=True)
class ListingFile:
    """A file to read, and the name that messages and records give it."""

    path: Path
    name: str
    in_folder: bool = False  # found in a folder, rather than named by the owner
    folders: tuple[str, ...] = ()  # those between it and the one that the owner named

    @property
    def plain_name(self) -> str:
        """Its own name, without the ending of a compressed file."""
        return _COMPRESSED_SUFFIX.sub("", self.path.name)

    def names(self, format_name: str) -> list[str]:
        """Those that may speak for all of its papers. A file of one paper is named after its title."""
        stem = self.plain_name.rsplit(".", 1)[0]
        return [*self.folders] if format_name in ONE_PAPER_A_FILE else [*self.folders, stem]


def find_listings(paths: Sequence[Path], base: Path | None, report: Report) -> list[ListingFile]:
    """Every file named, and every file under the folders named, each once and in name order."""
    found: dict[str, ListingFile] = {}
    for path in paths:
        name = _name(path, base)
        if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            files = [
                ListingFile(file, _name(file, base), True, file.relative_to(path).parts[:-1])
                for file in _walk(path, base, set(), report)
            ]
            if not files:
                raise failure("no-listings", "this folder holds no listing", "Put a listing in it.", name)
        elif os.path.lexists(path):
            files = [ListingFile(path, name)]
        else:
            raise failure("missing-listing", "there is no such file or folder", "Check the path.", name)
        for file in files:
            first = found.setdefault(os.path.realpath(file.path), file)
            if first is not file:
                report.note("listed-twice", f"the same file as {first.name}; read once", file=file.name)
    return list(found.values())


def is_empty(folder: Path) -> bool:
    """Whether a folder holds no listing, or is not there, as git keeps no empty folder."""
    return not os.path.lexists(folder) or (folder.is_dir() and not any(_walk(folder, None, set(), Report())))


def _walk(folder: Path, base: Path | None, seen: set[str], report: Report) -> Iterator[Path]:
    real = os.path.realpath(folder)
    if real in seen:  # a symbolic link that leads back up
        return
    seen.add(real)
    try:
        children = sorted(folder.iterdir(), key=lambda child: child.name)
    except OSError as error:
        message = f"this folder cannot be opened: {error.strerror}"
        raise failure("unreadable-listing", message, "Check its permissions.", _name(folder, base)) from None
    children = [child for child in _without_machinery(children, base, report) if not _is_skipped(child)]
    for child in without_other_files(children, _name(folder, base), report):
        if os.path.isdir(child):  # noqa: PTH112
            yield from _walk(child, base, seen, report)
        else:
            yield child


def _without_machinery(children: list[Path], base: Path | None, report: Report) -> list[Path]:
    """A PMLR repository keeps drafts of its BibTeX beside its posts, and aclpub2 a folder of every upload."""
    named = {child.name: child for child in children}
    with contextlib.suppress(KeyError, OSError):
        if "_posts" in named and b"\nbooktitle:" in b"\n" + named["_config.yml"].read_bytes():
            for draft in (child for child in children if child.suffix == ".bib"):
                message, remedy = "not read, since _posts/ has this volume's papers", "Make changes there."
                report.note("pmlr-bibtex", message, remedy, _name(draft, base))
            return [child for child in children if child.stem in ("_config", "_posts", "volumes")]
    uploads = ACLPUB2_FOLDERS if {"papers.yml", "conference_details.yml"} <= named.keys() else ()
    return [child for child in children if child.name not in uploads]


def _is_skipped(path: Path) -> bool:
    name = path.name.lower()
    if name.startswith(_LITTER_PREFIXES) or name.endswith(_LITTER_SUFFIXES) or name in _LITTER_NAMES:
        return True
    return name.partition(".")[0] in ("readme", "lisezmoi") and path.suffix.lower() in _README_SUFFIXES


def _name(path: Path, base: Path | None) -> str:
    if base is not None and path.absolute().is_relative_to(base.absolute()):
        relative = path.absolute().relative_to(base.absolute())
        path = relative if relative.parts else path
    # A file name need not be valid Unicode, but everything that we write must be.
    return path.as_posix().encode("utf-8", "replace").decode("utf-8")
