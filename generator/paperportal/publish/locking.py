"""Lets one process at a time hold a lock file. The system frees the lock of one that is killed.

The filelock package would leave its file beside the site, where a command must write only its output.
"""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

RETRY_SECONDS = 0.1

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def locked(path: Path, on_wait: Callable[[str], None]) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    if (descriptor := _try(path)) is None:
        on_wait("Waiting for another build to finish")
        while (descriptor := _try(path)) is None:
            time.sleep(RETRY_SECONDS)
    try:
        yield
    finally:
        if sys.platform == "win32":  # there an open file cannot be removed, so a waiter's stays
            os.close(descriptor)
            with contextlib.suppress(OSError):
                path.unlink()
        else:
            path.unlink(missing_ok=True)
            os.close(descriptor)


def _try(path: Path) -> int | None:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    with contextlib.suppress(BlockingIOError, PermissionError, FileNotFoundError):
        _take(descriptor)
        # The holder before us may have removed the file after we opened it.
        if os.path.samestat(os.fstat(descriptor), path.stat()):
            return descriptor
    os.close(descriptor)
    return None
