"""Scores the grouping of papers on labelled sets, beside grouping by equal titles.

python -m benchmarks.duplicates [--errors] [SET...]

A set is the name of one in the test data, or any folder with records.jsonl and truth.tsv (id, cluster).
"""

from __future__ import annotations

import argparse
import csv
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from pathlib import Path

from paperportal.catalog.duplicates.grouping import group_records
from paperportal.diagnostics import Report
from paperportal.model import Record
from paperportal.readers.listing import read_listings
from paperportal.text.folding import words
from tests.support import DATA

TARGETS = {
    "dblp_acm": 0.985,
    "dblp_scholar": 0.93,
    "icml2024_four_sources": 0.999,
    "review_stroke": 0.998,
    "review_haematology": 0.93,
}

Pairs = set[tuple[str, str]]


def pairs_within(groups: Iterable[Iterable[str]]) -> Pairs:
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def pairs_sharing(labels: Iterable[tuple[str, Hashable]]) -> Pairs:
    groups = defaultdict(list)
    for record_id, label in labels:
        groups[label].append(record_id)
    return pairs_within(groups.values())


def score(found: Pairs, true: Pairs) -> tuple[float, float, float]:
    """Pairwise precision, recall and F1."""
    right = len(found & true)
    return right / max(len(found), 1), right / max(len(true), 1), 2 * right / max(len(found) + len(true), 1)


def load(folder: Path) -> tuple[dict[str, Record], Pairs]:
    """The records by id, and the true pairs. A record that the reader leaves out counts as missed."""
    listings = read_listings(sorted(folder.glob("records.jsonl*")), {}, folder, Report())
    with (folder / "truth.tsv").open(encoding="utf-8", newline="") as file:
        true = pairs_sharing((row["id"], row["cluster"]) for row in csv.DictReader(file, delimiter="\t"))
    return {record.source.id or "": record for listing in listings for record in listing.records}, true


def merged_pairs(records: dict[str, Record]) -> Pairs:
    ids = list(records)
    grouping = group_records(list(records.values()))
    return pairs_within([ids[index] for index in group] for group in grouping.groups)


def describe(record: Record | None) -> str:
    if record is None:
        return "(left out by the reader)"
    authors = "; ".join(author.name.full for author in record.authors[:4])
    place = " ".join(filter(None, (record.venue[:40], record.volume, record.number, record.pages)))
    return f"{record.source.id} {record.title} | {authors} | {record.year} | {place}"


def print_errors(label: str, pairs: Pairs, records: dict[str, Record]) -> None:
    for left, right in sorted(pairs):
        print(f"  {label}  {describe(records.get(left))}\n          {describe(records.get(right))}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET", default=list(TARGETS))
    parser.add_argument("--errors", action="store_true", help="print each wrong and each missed pair")
    options = parser.parse_args(arguments)
    print(f"{'set':24}{'same title P / R / F1':26}{'paperportal P / R / F1':26}wrong  missed  target")
    for name in options.sets:
        folder = DATA / "duplicates" / name if name in TARGETS else Path(name)
        if not (folder / "truth.tsv").is_file():
            print(f"{name:24}skipped: no truth.tsv in {folder}")
            continue
        records, true = load(folder)
        found = merged_pairs(records)
        baseline = pairs_sharing((key, "".join(words(record.title))) for key, record in records.items())
        figures = "".join(
            f"{' / '.join(f'{value:.3f}' for value in score(pairs, true)):26}" for pairs in (baseline, found)
        )
        print(f"{folder.name:24}{figures}{len(found - true):5}{len(true - found):8}  {TARGETS.get(name, '')}")
        if options.errors:
            print_errors("wrong ", found - true, records)
            print_errors("missed", true - found, records)


if __name__ == "__main__":
    main()
