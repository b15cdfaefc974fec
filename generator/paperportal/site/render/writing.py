"""Writes a site's generated pages and files, sharing the work among the processor's cores."""

from __future__ import annotations

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from pathlib import Path

from paperportal.diagnostics import failure
from paperportal.site import contents
from paperportal.site.context import Page, Site

PAGES_A_JOB = 250
PAGES_A_WORKER = 2000  # below this, starting a process costs more than it saves
MOST_WORKERS = 3  # each holds a copy of the catalogue, and the analysis in the main process is the limit

Renderer = Callable[[Page], bytes]
Sizes = dict[str, int]  # of files, by their paths in the site


@dataclass(frozen=True, slots=True)
class Job:
    """Some pages, or one row of `contents.BUNDLES`."""

    addresses: Sequence[str] = ()
    neighbours: dict[str, tuple[int, ...]] = field(default_factory=dict)
    bundle: int | None = None


@dataclass(slots=True)
class Writer:
    """Writes pages into `folder` as `file_name`, in the form that `render` gives them."""

    site: Site
    routes: contents.Routes
    folder: Path
    file_name: str
    render: Renderer
    written: Sizes = field(default_factory=dict)

    def __reduce__(self) -> tuple[Callable[..., Writer], tuple[object, ...]]:
        return _rebuilt_writer, (self.site, self.folder, self.file_name, self.render)

    def run(self, job: Job) -> None:
        self.site.neighbours.update(job.neighbours)
        if job.bundle is not None:
            self.write(contents.BUNDLES[job.bundle].make(self.site))
        self.write(
            (address + self.file_name, self.render(self.routes[address]())) for address in job.addresses
        )

    def write(self, files: contents.Files) -> None:
        # Plain strings and system calls, as pathlib would double the cost of a small file.
        base = str(self.folder)
        for name, content in files:
            path = f"{base}/{name}"
            parent = path.rpartition("/")[0]
            try:
                os.mkdir(parent)  # noqa: PTH102
            except FileExistsError:
                pass
            except FileNotFoundError:
                os.makedirs(parent, exist_ok=True)  # noqa: PTH103
            if isinstance(content, Path):
                self.written[name] = _link(content, path)
                continue
            with open(path, "wb") as file:  # noqa: PTH123
                file.writelines([content] if isinstance(content, bytes) else content)
                self.written[name] = file.tell()


def _link(source: Path, path: str) -> int:
    """A second name for the owner's file, so that thousands cost neither time nor room. Gives its size."""
    Path(path).unlink(missing_ok=True)
    try:
        os.link(source.resolve(), path)
    except OSError:  # another disk, or one without hard links
        shutil.copyfile(source, path)
    return source.stat().st_size


def _rebuilt_writer(site: Site, folder: Path, file_name: str, render: Renderer) -> Writer:
    return Writer(site, contents.routes(site), folder, file_name, render)


def write_all(writer: Writer, parallel: bool) -> None:
    """Writes every route and bundle. Workers start on the authors while this process analyses the texts."""
    site = writer.site
    of_paper = {f"papers/{paper_id}/": paper_id for paper_id in site.papers}
    workers = min(core_count() - 1, MOST_WORKERS, len(writer.routes) // PAGES_A_WORKER) if parallel else 0

    with _WorkerPool(writer, workers) as pool:
        pool.submit(Job(bundle=row) for row in _bundles_needing(site, ""))
        pool.submit(map(Job, _batches([address for address in writer.routes if address not in of_paper])))
        site.relate_all()
        pool.submit(Job((), dict(site.neighbours), row) for row in _bundles_needing(site, "neighbours"))
        pool.submit(
            Job(batch, {of_paper[address]: site.neighbours[of_paper[address]] for address in batch})
            for batch in _batches([address for address in writer.routes if address in of_paper])
        )
        for row in _bundles_needing(site, "corpus"):
            writer.run(Job(bundle=row))
        pool.finish()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _bundles_needing(site: Site, what: str) -> list[int]:
    return [row for row, bundle in contents.bundles(site).items() if bundle.needs == what]


def _batches(addresses: list[str]) -> list[list[str]]:
    return [addresses[start : start + PAGES_A_JOB] for start in range(0, len(addresses), PAGES_A_JOB)]


class _WorkerPool:
    """Worker processes that take jobs from the front of a queue, while this one takes them from the back."""

    def __init__(self, writer: Writer, workers: int) -> None:
        self._writer = writer
        self._jobs: list[tuple[Job, Future[Sizes] | None]] = []
        self._executor = None
        if workers > 0:
            # Forking shares the catalogue for free, but is safe only on Linux and without other threads.
            can_fork = sys.platform == "linux" and threading.active_count() == 1
            context = multiprocessing.get_context("fork" if can_fork else "spawn")
            self._executor = ProcessPoolExecutor(workers, context, _start_worker, (writer,))

    def __enter__(self) -> _WorkerPool:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise failure(
                "worker-stopped", "a worker process was stopped", "Free some memory and build again."
            ) from None

    def submit(self, jobs: Iterable[Job]) -> None:
        self._jobs += [
            (job, self._executor.submit(_run_in_worker, job) if self._executor else None) for job in jobs
        ]

    def finish(self) -> None:
        for job, future in reversed(self._jobs):
            if future is None or future.cancel():
                self._writer.run(job)
            else:
                self._writer.written.update(future.result())


_worker_writer: Writer  # a pool can hand its workers lasting state only through a global


def _start_worker(writer: Writer) -> None:
    global _worker_writer
    _worker_writer = writer
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """After `kill -9` of the build, no orphan may go on writing or keep its lock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_worker(job: Job) -> Sizes:
    _worker_writer.written = {}
    _worker_writer.run(job)
    return _worker_writer.written
