"""Holds `export` to 20 s and 400 MB on inputs whose cost once grew with the square of their size.

python -m benchmarks.growth [--records N]

It runs the reported files, where the test data has them, and then invented ones at N and 4N records.
"""

from __future__ import annotations

import argparse
import json
import random
import resource
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import measure
from tests.support import DATA

MOST_SECONDS = 20
MOST_MEGABYTES = 400
MOST_GROWTH = 8  # in time after start-up, for four times the records; a square would be 16
LEAST_SECONDS = 0.5  # a shorter time is mostly noise
REPORTED = ("one-name-plain.jsonl.gz", "one-name-with-ids.jsonl.gz", "merged-column.xlsx")

_random = random.Random(0)


def _word() -> str:
    return "".join(_random.choice("bdfgklmnprstvz") + _random.choice("aeiou") for _ in range(3)).title()


def _paper(author: object, **more: object) -> dict[str, object]:
    title = " ".join(_word() for _ in range(6))
    return {"title": title, "authors": [author, f"{_word()} {_word()}"], "year": 2025, **more}


def _templated(number: int) -> dict[str, object]:
    language = _word()
    abstract = (
        f"We release a corpus of read speech in {language}, recorded from {number} speakers in their homes."
        " We describe how it was collected and transcribed, and give baseline results for speech recognition."
    )
    return _paper("Ida Noor", id=number, abstract=abstract) | {"title": f"A Speech Corpus for {language}"}


INVENTED: dict[str, Callable[[int], dict[str, object]]] = {
    "one name": lambda n: _paper("Wei Wang"),
    "one name, half with profiles": lambda n: _paper({"name": "Wei Wang", "id": n % 2 and f"~Wei_Wang{n}"}),
    "one name, an index's ids": lambda n: _paper({"name": "Wei Wang", "id": f"scopus:{10**9 + n}"}),
    "one name, many places": lambda n: _paper({"name": "Wei Wang", "affiliation": f"{_word()} University"}),
    "one name, three spellings": lambda n: _paper(("Wei Wang", "W. Wang", "Wang Wei")[n % 3]),
    "one name, many middle names": lambda n: _paper(f"Wei {_word()} Wang" if n % 2 else "Wei Wang"),
    "one family name": lambda n: _paper(f"W{_word().lower()} Wang" if n % 2 else "W. Wang"),
    "one template of abstract": _templated,
}


def export(listing: Path) -> tuple[float, float]:
    """Seconds of processor time, which other work on the machine does not lengthen, and megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = measure(
        [sys.executable, "-m", "paperportal", "export", listing, "--format", "json"], listing.parent
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, run.megabytes


def report(name: str, seconds: float, megabytes: float, growth: float = 0.0) -> bool:
    met = seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES and growth < MOST_GROWTH
    grown = f"x{growth:.1f}" if growth else ""
    print(f"{name:32}{seconds:6.1f} s{megabytes:6.0f} MB{grown:>7}  {'met' if met else 'MISSED'}", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1000)
    count = parser.parse_args().records
    met = [report(name, *export(path)) for name in REPORTED if (path := DATA / "reports" / name).exists()]
    if not met:
        print("Skipped the reported files: they are not in ../shared/data/reports.")
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "papers.jsonl")
        for name, paper in INVENTED.items():
            runs = []
            for size in (1, count, 4 * count):
                listing.write_text("\n".join(json.dumps(paper(n)) for n in range(size)), "utf-8")
                runs.append(export(listing))
            (start_up, _), (small, _), large = runs
            growth = (large[0] - start_up) / max(small - start_up, LEAST_SECONDS)
            met.append(report(name, *large, growth=growth))
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
