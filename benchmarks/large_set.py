"""A listing as large as ACL Anthology, made from the real records: `python -m benchmarks.large_set FILE`.

It has the 32,491 real papers of ICML, ICLR and NeurIPS. Each further one joins the first half of one real
paper's title, abstract and byline to the second half of another's, in an earlier year. Its first author is
new: one real author's given name with another's family name. So people recur about as they do in real series.
"""

from __future__ import annotations

import gzip
import itertools
import json
import random
import re
import sys
from pathlib import Path
from typing import Any

from tests.support import DATA, write_jsonl

REAL = DATA / "scale/ml_2022_2025.jsonl.gz"
PAPERS = 103_926
LINKS = {"url", "pdf"}  # each gets an address of its own
YEARS = 4  # that the real papers span


def records_of(listing: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in gzip.decompress(listing.read_bytes()).splitlines()]


def spliced(one: list[str], other: list[str]) -> list[str]:
    return one[: len(one) // 2] + other[len(other) // 2 :]


def write(path: Path) -> Path:
    real, chance = records_of(REAL), random.Random(0)
    names = [name.split() for record in real for name in record["authors"] if " " in name]
    records = list(real)
    # No second half comes twice in one round of years, or the two records would be merged as duplicates.
    others = (other for _ in itertools.count() for other in chance.sample(real, len(real)))
    for number, other in zip(range(len(real), PAPERS), others, strict=False):
        one = real[number % len(real)]
        newcomer = f"{chance.choice(names)[0]} {chance.choice(names)[-1]}"
        halves = {
            key: mark.join(spliced((one.get(key) or "").split(mark), (other.get(key) or "").split(mark)))
            for key, mark in (("title", " "), ("abstract", ". "))
        }
        authors = [newcomer, *dict.fromkeys(spliced(one["authors"], other["authors"])[1:])]
        year = int(one["year"]) - YEARS * (number // len(real))
        links = {
            key: re.sub(r"[0-9a-zA-Z]{6}(?=[^/]*$)", f"{number:06}", one[key]) for key in one.keys() & LINKS
        }
        plain = {key: one[key] for key in ("venue", "keywords") if key in one}
        records.append(plain | dict(sorted(links.items())) | halves | {"authors": authors, "year": year})
    return write_jsonl(path, records)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
