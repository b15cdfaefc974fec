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


def measure(command: Sequence[object], cwd: Path) -> Measure:
    """Memory is the sum of resident sizes, which counts pages that processes share once for each.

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
            while not finished.wait(SAMPLE_SECONDS):
                with contextlib.suppress(psutil.Error):
                    parent = psutil.Process(process.pid)
                    peak = max(
                        peak, sum(one.memory_info().rss for one in [parent, *parent.children(recursive=True)])
                    )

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
