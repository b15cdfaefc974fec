"""Waits for the inputs of a preview to change."""

from __future__ import annotations

import contextlib
import gc
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchdog.utils.dirsnapshot import DirectorySnapshot

# Polled, as `mkdocs serve` does: the system's own events miss an edit to the target of a symbolic link.
POLL_SECONDS = 0.05
_IDLE_POLLS = round(5 / POLL_SECONDS)

Snapshot = dict[str | bytes, tuple[float, int]]  # each file's time and size


def next_change(inputs: Sequence[Path], seen: Snapshot) -> Snapshot:
    """Waits until the inputs differ from `seen` and have stopped changing, as an editor may save in steps."""
    previous, idle = seen, 0
    while True:
        time.sleep(POLL_SECONDS)
        current = snapshot(inputs)
        if current != seen and current == previous:
            return current
        previous, idle = current, idle + 1
        if idle == _IDLE_POLLS:  # the collector is off; free the last preview once nobody waits for it
            gc.collect()


def snapshot(inputs: Sequence[Path]) -> Snapshot:
    found: Snapshot = {}
    for top in inputs:
        with contextlib.suppress(OSError):  # a file that is being replaced shows as a change
            tree = DirectorySnapshot(str(top), listdir=_visible)
            found |= {
                path: (tree.mtime(path), tree.size(path)) for path in tree.paths if not tree.isdir(path)
            }
    return found


def _visible(folder: str | None) -> Iterator[os.DirEntry[str]]:
    return (entry for entry in os.scandir(folder) if not entry.name.startswith("."))
