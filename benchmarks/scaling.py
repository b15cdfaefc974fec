"""Measures whether merging and resolving cost more for each record as the listing grows.

python -m benchmarks.scaling [LISTING] [--repeat N]
"""

from __future__ import annotations

import argparse
import gc
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.ledger.file import load_ledger
from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import Report
from paperportal.model import Listing, Record
from paperportal.readers.listing import read_listings
from tests.support import DATA

TARGET = 1.5


def papers_only(records: Sequence[Record]) -> None:
    for group in group_records(records).groups:
        merge_records([records[index] for index in group], Report())


def whole_catalog(records: Sequence[Record]) -> None:
    listing = Listing("sample", "jsonl", tuple(records))
    assemble([listing], load_corrections(None, ""), load_ledger(None, ""), Report())


def microseconds_each(stage: Callable[[Sequence[Record]], None], records: Sequence[Record]) -> float:
    """Processor time, with the garbage collector off as the command line has it."""
    gc.collect()
    gc.disable()
    try:
        start = time.process_time()
        stage(records)
        return (time.process_time() - start) / len(records) * 1e6
    finally:
        gc.enable()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("listing", nargs="?", type=Path, default=DATA / "scale" / "ml_2022_2025.jsonl.gz")
    parser.add_argument("--repeat", type=int, default=2, help="runs of each size; the median counts")
    options = parser.parse_args(arguments)
    if not options.listing.exists():
        print(f"skipped: {options.listing} is absent")
        return
    listings = read_listings([options.listing], {}, None, Report())
    records = [record for listing in listings for record in listing.records]
    size = max(len(records) // 10, 1)
    # A new tenth each time, so that no run finds its names in the caches of the run before.
    tenths = [random.Random(seed).sample(records, size) for seed in range(options.repeat + 1)]
    whole_catalog(tenths.pop()[:200])  # pays for the lazy imports
    print(f"{'µs a record':24}{size:>10,}{len(records):>10,}   ratio (target {TARGET})")
    for label, stage in (("papers, people and ids", whole_catalog), ("papers only", papers_only)):
        small = median(microseconds_each(stage, tenth) for tenth in tenths)
        large = median(microseconds_each(stage, records) for _ in tenths)
        print(f"{label:24}{small:10.0f}{large:10.0f}{large / small:8.2f}")


if __name__ == "__main__":
    main()
