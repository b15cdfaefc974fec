"""Work in further processes, none of which may outlive the command."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from functools import cache, partial
from multiprocessing.connection import Connection
from typing import Any, BinaryIO, TypeVar

from paperportal.model.pickling import dump

Result = TypeVar("Result")

FEWEST_PAPERS = 500  # with fewer, starting a process costs more than it saves
MOST_PAPERS_HELD = 130_000  # by all processes together, which is about 2.5 GB
_ASKED_BEFORE_SHARING = 100  # after an edit, only a few are not remembered
_PATIENCE = 0.2  # seconds, since a busy machine is never idle
_OWN_SHARE = 0.6  # the other process must also pickle its results


class Priority(IntEnum):
    """The values are niceness."""

    SAME = 0  # for work that the main process is waiting for
    LOW = 5  # where several share a core, the main process should not be among them
    IDLE = 19  # for work that bears being stopped, and done again by the main process


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    """Forking shares the catalogue for free, but is safe only on Linux and without other threads."""
    return sys.platform == "linux" and threading.active_count() == 1


def spare_processes(papers: int) -> int:
    """How many may work beside this one. Each comes to hold its own copy of the catalogue."""
    return 0 if papers < FEWEST_PAPERS else max(0, min(core_count(), MOST_PAPERS_HELD // papers) - 1)


def on_own_heap(work: Callable[[], Result]) -> Result:
    """Does `work` in a thread, to which the C library gives a heap of its own. Ctrl-C waits for it.

    Reading and merging leave the main heap with holes in proportion to the catalogue. glibc hands those
    out in turn, each a miss in the processor's cache, and at 30,000 papers cmark takes twice as long there.
    """
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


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
def meanwhile(
    work: Callable[[], Result], parallel: bool, priority: Priority = Priority.LOW
) -> Iterator[Callable[[], Result]]:
    """Does `work` on another core during the block, and gives the function that waits for its result.

    Where that cannot be, or the other process fails, that function does the work itself.
    """
    with in_turn([work], parallel, priority) as (result,):
        yield result


@contextlib.contextmanager
def in_turn(
    works: Sequence[Callable[[], Any]], parallel: bool, priority: Priority = Priority.LOW
) -> Iterator[list[Callable[[], Any]]]:
    """As `meanwhile` for each, in one process: any process comes to copy the memory that it reads."""
    if not (parallel and can_fork() and core_count() > 1):
        yield [cache(work) for work in works]
        return
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    # Through a pipe, a large result would keep each process waiting for the other.
    files = [tempfile.TemporaryFile() for _ in works]  # noqa: SIM115
    child = context.Process(target=_write_results, args=(works, files, writer, priority))
    child.start()
    writer.close()
    done = 0

    def result(number: int) -> object:
        nonlocal done
        try:
            while done <= number:
                if priority is Priority.IDLE and not reader.poll(_PATIENCE):
                    child.kill()
                done = reader.recv()
        except (EOFError, OSError):
            return works[number]()
        with files[number] as file:
            file.seek(0)
            received = pickle.load(file)
            file.truncate(0)  # processes that were started since hold it open
        return received

    try:
        yield [cache(partial(result, number)) for number in range(len(works))]
    finally:
        child.kill()
        child.join()
        reader.close()
        for file in files:
            file.close()


@contextlib.contextmanager
def shared_out(
    work: Callable[[int], Result], count: int, parallel: bool
) -> Iterator[Callable[[int], Result]]:
    """Gives `work`, for numbers that rise to `count`. Once many are asked for, another core helps."""
    asked, half = 0, count
    latter: Callable[[], list[Result]] = list

    def result(number: int) -> Result:
        nonlocal asked, half, latter
        asked += 1
        if asked == _ASKED_BEFORE_SHARING and parallel and can_fork() and spare_processes(count - number):
            half = number + round((count - number) * _OWN_SHARE)
            latter = stack.enter_context(meanwhile(lambda: [*map(work, range(half, count))], parallel))
        return work(number) if number < half else latter()[number - half]

    with contextlib.ExitStack() as stack:
        yield result


def _write_results(
    works: Sequence[Callable[[], object]], files: Sequence[BinaryIO], done: Connection, priority: Priority
) -> None:
    start_child()
    os.nice(priority)
    with contextlib.suppress(Exception):  # the main process meets the same fault, and reports it
        for count, (work, file) in enumerate(zip(works, files, strict=True), 1):
            dump(work(), file)
            file.flush()
            done.send(count)
