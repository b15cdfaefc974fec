"""Damages our sample listings at random, and feeds the readers text made to slow a regular expression.

Run as `python -m benchmarks.fuzz_readers [ROUNDS]`. It fails on a crash, a broken invariant or a slow case.
"""

import json
import sys
import tempfile
import time
import traceback
from pathlib import Path

from paperportal.diagnostics import PortalError, Report
from paperportal.readers.files import ListingFile
from paperportal.readers.listing import read_listing
from paperportal.settings import ListingSettings
from tests.readers.fuzzing import check_invariants, damaged, seeds

SLOW_SECONDS = 2.0  # of processor time; a linear reading of any case takes a fraction of it
LENGTH = 60_000
RUNS = [
    "{", "$", "\\$", "$a ", "\\emph{", "\\(", "<a ", "<b>", "&", "&amp;", "a@", "a.", "(", "[",
    "*a ", " _a", "``", '"', ",", " ", "\n", "-", "1", "a", "http://", "we not only ", "%", "/*",
    "<!--", "@a{", "- a:\n", "a, ",
]  # fmt: skip
FIELDS = [
    "title",
    "abstract",
    "authors",
    "keywords",
    "url",
    "date",
    "affiliations",
    "decision",
    "pages",
    "doi",
]
OPENINGS = {
    "a.bib": "@a{k, title={A}}\n@a{k, title={A}, author={",
    "a.csv": "title,authors\nA,B\nC,",
    "a.json": '[{"title": "A"}, {"title": "B"',
    "a.yml": "- title: A\n- title: ",
    "a.xml": "<papers><paper><title>A</title></paper>",
    "a.ris": "TY  - JOUR\nTI  - ",
}


def cases(rounds):
    for name, data in seeds().items():
        for seed in range(rounds):
            yield f"{name}, seed {seed}", name, damaged(data, seed)
    for run in RUNS:
        text = run * (LENGTH // len(run)) + "a"
        for field in FIELDS:
            yield f"{run!r} in {field}", "a.json", json.dumps([{"title": "A", field: f"x {text}"}]).encode()
        for name, opening in OPENINGS.items():
            yield f"{run!r} in {name}", name, (opening + text).encode()


def main(rounds):
    count = faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for label, name, data in cases(rounds):
            path = Path(folder, name)
            path.write_bytes(data)
            count, start = count + 1, time.process_time()
            try:
                check_invariants(read_listing(ListingFile(path, name), ListingSettings(), Report()))
            except PortalError:
                pass
            except Exception:
                faults += 1
                print(f"{label}: {traceback.format_exc(limit=-2)[-500:]}", flush=True)
            if (spent := time.process_time() - start) > SLOW_SECONDS:
                faults += 1
                print(f"{label}: slow, {spent:.1f} s", flush=True)
    print(f"{count:,} cases, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000))
