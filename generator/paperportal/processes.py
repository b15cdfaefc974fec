"""Work in further processes, none of which may outlive the command."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from functools import cache
from multiprocessing.connection import Connection
from typing import TypeVar

Result = TypeVar("Result")

FEWEST_PAPERS = 500  # with fewer, starting a process costs more than it saves
MOST_PAPERS_HELD = 130_000  # by all processes together, which is about 2.5 GB


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    """Forking shares the catalogue for free, but is safe only on Linux and without other threads."""
    return sys.platform == "linux" and threading.active_count() == 1


def spare_processes(papers: int) -> int:
    """How many may work beside this one. Each comes to hold its own copy of the catalogue."""
    return 0 if papers < FEWEST_PAPERS else max(0, min(core_count(), MOST_PAPERS_HELD // papers) - 1)


def start_child() -> None:
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """After `kill -9` of the build, no orphan may go on writing or keep its lock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextlib.contextmanager
def meanwhile(work: Callable[[], Result], parallel: bool) -> Iterator[Callable[[], Result]]:
    """Does `work` on another core during the block, and gives the function that waits for its result.

    Where that cannot be, or the other process fails, that function does the work itself.
    """
    if not (parallel and can_fork() and core_count() > 1):
        yield cache(work)
        return
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=_send_result, args=(work, writer))
    child.start()
    writer.close()

    @cache
    def result() -> Result:
        try:
            received: Result = reader.recv()
        except (EOFError, OSError):
            return work()
        return received

    try:
        yield result
    finally:
        child.kill()
        child.join()
        reader.close()


def _send_result(work: Callable[[], object], writer: Connection) -> None:
    start_child()
    os.nice(5)  # where several share a core, the main process should not be among them
    with contextlib.suppress(Exception):  # the main process meets the same fault, and reports it
        writer.send(work())
