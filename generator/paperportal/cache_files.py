"""The cache's files. Each starts with a checksum, so that a damaged or half-written one is passed over."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

FORMAT = 1
_CHECKSUM_BYTES = len(f"{FORMAT} \n") + 64


def read_checked(path: Path, header: bytes, read: Callable[[BinaryIO], Any]) -> tuple[Any, bytes]:
    """What `read` gives and the checksum, if the file was written with this `header`. Else None and none."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if (checksum := file.read(_CHECKSUM_BYTES)) == _checksum(file, header):
            file.seek(_CHECKSUM_BYTES)
            return read(file), checksum
    return None, b""


def write_checked(path: Path, header: bytes, write: Callable[[BinaryIO], object]) -> bytes:
    """Gives the checksum, or none: a cache that cannot be written costs only time."""
    with contextlib.suppress(OSError):
        make_private(path.parent)
        path.unlink(missing_ok=True)  # another process may be reading it
        with path.open("x+b") as file:
            file.seek(_CHECKSUM_BYTES)
            write(file)
            checksum = _checksum(file, header)
            file.seek(0)
            file.write(checksum)
        return checksum
    return b""


def digest_of_rest(file: BinaryIO, start: bytes = b"") -> bytes:
    """`hashlib.file_digest` first clears a buffer, which takes longer than most of our files do."""
    digest = hashlib.sha256(start)
    while piece := file.read(1 << 16):
        digest.update(piece)
    return digest.digest()


def make_private(folder: Path) -> None:
    """Makes the cache's folder, which git must pass over: it holds the titles of refused papers too."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (ignore := folder / ".gitignore").exists():
        ignore.write_bytes(b"*\n")


def _checksum(file: BinaryIO, header: bytes) -> bytes:
    file.seek(_CHECKSUM_BYTES)
    return f"{FORMAT} {digest_of_rest(file, header).hex()}\n".encode()
