"""Times a command, and watches the memory of all its processes."""

from __future__ import annotations

import contextlib
import statistics
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.1
WARMED_BYTES = 3_000_000_000
SAMPLING_SHARE = 0.02  # of a core: a large process is slow to measure


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float = 0.0
    stages: dict[str, float] = field(default_factory=dict)

    def then(self, other: Measure) -> Measure:
        return Measure(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def median(measures: Sequence[Measure]) -> Measure:
    """Median times, and the highest peak."""
    return Measure(
        statistics.median(measure.seconds for measure in measures),
        max(measure.megabytes for measure in measures),
        {name: statistics.median(m.stages[name] for m in measures) for name in measures[0].stages},
    )


def warm_memory() -> None:
    """Uses and frees some memory, so that every contender finds it in the same state.

    A virtual machine hands idle memory back to its host, and its first use then takes up to ten times
    as long. A run that follows a larger one would be spared that.
    """
    _ = b"\1" * min(WARMED_BYTES, psutil.virtual_memory().available // 2)


def measure(command: Sequence[object], cwd: Path) -> Measure:
    """Memory is the sum of proportional set sizes, in which a page that processes share counts once.

    A stage runs from a line on standard error that ends in "..." to the next one.
    """
    start = time.perf_counter()
    marks, said, peak = [("Starting", start)], [], 0
    with subprocess.Popen(
        [str(part) for part in command],
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        finished = threading.Event()

        def watch() -> None:
            nonlocal peak
            pause = SAMPLE_SECONDS
            while not finished.wait(pause):
                began = time.thread_time()
                with contextlib.suppress(psutil.Error):
                    parent = psutil.Process(process.pid)
                    sizes = [one.memory_full_info() for one in [parent, *parent.children(recursive=True)]]
                    peak = max(peak, sum(getattr(size, "pss", size.rss) for size in sizes))
                pause = max(SAMPLE_SECONDS, (time.thread_time() - began) / SAMPLING_SHARE)

        threading.Thread(target=watch, daemon=True).start()
        for line in process.stderr or ():
            said.append(line)
            if line.endswith("...\n"):
                marks.append((line[:-4], time.perf_counter()))
        status = process.wait()
        end = time.perf_counter()
        finished.set()
    if status:
        raise SystemExit(f"{command} failed:\n{''.join(said[-20:])}")
    ends = [moment for _, moment in marks[1:]] + [end]
    stages = {name: until - since for (name, since), until in zip(marks, ends, strict=True)}
    return Measure(end - start, peak / 1e6, stages)
