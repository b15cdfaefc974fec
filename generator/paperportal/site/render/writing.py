"""Writes a site's generated pages and files, sharing the work among the processor's cores."""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from hashlib import sha256

from paperportal.diagnostics import failure
from paperportal.processes import can_fork, on_own_heap, spare_processes, start_child
from paperportal.site import contents
from paperportal.site.context import Site
from paperportal.site.page import Page, Tracked
from paperportal.site.render.output import Output, Written

PAGES_A_JOB = 250
PAGES_A_STEP = 32
MOST_WORKERS = 3  # with more, the analysis in the main process is the limit

Renderer = Callable[[Page], bytes]


@dataclass(frozen=True, slots=True)
class Job:
    """Some pages, or one row of `contents.BUNDLES`."""

    addresses: Sequence[str] = ()
    neighbours: dict[str, tuple[int, ...]] = field(default_factory=dict)
    bundle: int | None = None


@dataclass(slots=True)
class Writer:
    """Writes pages as `file_name`, in the form that `render` gives them.

    `look` is a digest of all that pages depend on beside the site. Without it, every page is rendered.
    """

    site: Site
    routes: contents.Routes
    output: Output
    file_name: str
    render: Renderer
    look: bytes = b""

    def __reduce__(self) -> tuple[Callable[..., Writer], tuple[object, ...]]:
        return _rebuilt_writer, (self.site, self.output, self.file_name, self.render, self.look)

    def run(self, job: Job) -> None:
        self.site.neighbours.update(job.neighbours)
        if job.bundle is not None:
            self.output.write(contents.BUNDLES[job.bundle].make(self.site))
        keys = {address: self._key(address) for address in job.addresses}
        keep, file_name = self.output.keep, self.file_name
        changed = [
            address for address, key in keys.items() if key is None or not keep(address + file_name, key)
        ]
        if changed:
            on_own_heap(lambda: self._write(changed, keys))

    def _write(self, changed: list[str], keys: Mapping[str, int | None]) -> None:
        # Each step is taken for several pages at a time, so that its code stays in the processor's cache.
        for addresses in _batches(changed, PAGES_A_STEP):
            pages = [self.routes[address]() for address in addresses]
            for address, content in zip(addresses, [*map(self.render, pages)], strict=True):
                self.output.add(address + self.file_name, content, keys[address])

    def _key(self, address: str) -> int | None:
        if not (self.look and isinstance(make := self.routes[address], Tracked)):
            return None
        return int.from_bytes(sha256(self.look + address.encode() + make.facts(make.subject)).digest()[:8])


def _rebuilt_writer(site: Site, output: Output, file_name: str, render: Renderer, look: bytes) -> Writer:
    return Writer(site, contents.routes(site), output, file_name, render, look)


def write_all(writer: Writer, parallel: bool) -> None:
    """Writes every route and bundle. Workers start on the authors while this process analyses the texts."""
    site = writer.site
    of_paper = {f"papers/{paper_id}/": paper_id for paper_id in site.papers}
    workers = min(spare_processes(len(site.papers)), MOST_WORKERS) if parallel else 0
    site.take_study()

    with _WorkerPool(writer, workers) as pool:
        pool.submit(Job(bundle=row) for row in _bundles_needing(site, ""))
        pool.submit(map(Job, _batches([address for address in writer.routes if address not in of_paper])))
        site.relate_all()
        pool.submit(
            Job(batch, {of_paper[address]: site.neighbours[of_paper[address]] for address in batch})
            for batch in _batches([address for address in writer.routes if address in of_paper])
        )
        # Long jobs stand at the ends of the queue, so that the processes meet among short ones.
        pool.submit(Job((), dict(site.neighbours), row) for row in _bundles_needing(site, "neighbours"))
        for row in _bundles_needing(site, "corpus"):
            writer.run(Job(bundle=row))
        pool.finish()


def _bundles_needing(site: Site, what: str) -> list[int]:
    return [row for row, bundle in contents.bundles(site).items() if bundle.needs == what]


def _batches(addresses: list[str], size: int = PAGES_A_JOB) -> list[list[str]]:
    return [addresses[start : start + size] for start in range(0, len(addresses), size)]


class _WorkerPool:
    """Worker processes that take jobs from the front of a queue, while this one takes them from the back."""

    def __init__(self, writer: Writer, workers: int) -> None:
        self._writer = writer
        self._jobs: list[tuple[Job, Future[tuple[Written, set[str]]] | None]] = []
        self._executor = None
        if workers > 0:
            context = multiprocessing.get_context("fork" if can_fork() else "spawn")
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
                written, pieces = future.result()
                self._writer.output.written.add(written)
                self._writer.site.memory.pieces |= pieces


_worker_writer: Writer  # a pool can hand its workers lasting state only through a global


def _start_worker(writer: Writer) -> None:
    global _worker_writer
    _worker_writer = writer
    start_child()


def _run_in_worker(job: Job) -> tuple[Written, set[str]]:
    """Gives what the job wrote, and the pieces of the cache that it used."""
    output, memory = _worker_writer.output, _worker_writer.site.memory
    output.written, memory.pieces = Written(), set()
    _worker_writer.run(job)
    return output.written, memory.pieces
