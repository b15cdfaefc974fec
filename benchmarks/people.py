"""Scores who-is-who against labelled author lists: `python -m benchmarks.people [--errors] [FOLDER...]`.

A folder holds `records.jsonl` (or `.jsonl.gz`) and `truth.tsv` (paper_id, position, person_id). Scores are
pairwise, over the labelled mentions only.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.ledger.file import load_ledger
from paperportal.diagnostics import Report
from paperportal.model import Author
from paperportal.readers.listing import read_listings
from paperportal.text.folding import words
from tests.support import DATA

Mention = tuple[str, int]  # a record's id, and a position in its author list

TARGETS = {"acl_lrec": 0.99, "ieee_icra2004_2007": 0.98, "openreview_icml2024": 0.94}
PRECISION_SLACK = 0.005


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def __str__(self) -> str:
        return f"{self.precision:.3f} / {self.recall:.3f} / {self.f1:.3f}"


def read_truth(folder: Path) -> dict[Mention, str]:
    rows = (line.split("\t") for line in (folder / "truth.tsv").read_text(encoding="utf-8").splitlines()[1:])
    return {(paper, int(position)): person for paper, position, person in rows}


def resolved_authors(folder: Path) -> dict[Mention, Author]:
    """Every printed name with the person that the whole pipeline ties it to."""
    report = Report()
    listings = read_listings(sorted(folder.glob("records.jsonl*")), {}, None, report)
    catalog = assemble(listings, load_corrections(None, ""), load_ledger(None, ""), report).catalog
    return {
        (record.source.id or "", position): author
        for paper in catalog.papers
        for record in paper.records
        for position, author in enumerate(record.authors)
    }


def score(found: Mapping[Mention, Hashable], truth: Mapping[Mention, str]) -> Score:
    right = _pairs((found[mention], person) for mention, person in truth.items())
    return Score(
        right / (_pairs(found[mention] for mention in truth) or 1), right / (_pairs(truth.values()) or 1)
    )


def _pairs(labels: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(labels).values())


def measure(authors: Mapping[Mention, Author], truth: Mapping[Mention, str]) -> tuple[Score, Score]:
    """The same-name baseline's score, and ours. A mention that was lost counts as a person of its own."""
    names: dict[Mention, Hashable] = {mention: mention for mention in truth}
    people = dict(names)
    for mention, author in authors.items():
        names[mention] = tuple(words(author.name.full))
        people[mention] = author.person or mention
    return score(names, truth), score(people, truth)


def print_errors(authors: Mapping[Mention, Author], truth: Mapping[Mention, str]) -> None:
    """Pages that gather several people, and people spread over several pages; the most wrong pairs first."""
    pages: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    people: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for mention, person in truth.items():
        if author := authors.get(mention):
            pages[author.person][person].append(author.name.full)
            people[person][author.person].append(author.name.full)
    for kind, table in (("gathered", pages), ("spread", people)):
        rows = []
        for whole, parts in table.items():
            wrong = _pairs(whole for names in parts.values() for _ in names)
            wrong -= _pairs(part for part, names in parts.items() for _ in names)
            shown = "; ".join(f"{len(names)} × {' = '.join(sorted(set(names)))}" for names in parts.values())
            rows.append((wrong, whole, shown))
        for wrong, whole, shown in sorted(rows, reverse=True):
            if wrong:
                print(f"  {kind} {wrong:4} pairs  {whole}: {shown}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="print each wrong page")
    options = parser.parse_args()
    folders = options.folders or sorted(path.parent for path in DATA.glob("authors/*/truth.tsv"))
    if not folders:
        print("Skipped: the labelled author lists are not in ../shared/data/authors.")
        return 0
    print(f"{'Set':24}{'Same name P / R / F1':26}{'paperportal P / R / F1':26}Target F1")
    missed = False
    for folder in folders:
        authors, truth = resolved_authors(folder), read_truth(folder)
        baseline, ours = measure(authors, truth)
        target = TARGETS.get(folder.name)
        met = ours.f1 >= (target or 0) and ours.precision >= baseline.precision - PRECISION_SLACK
        missed |= not met
        print(f"{folder.name:24}{baseline!s:26}{ours!s:26}{target or '-'} {'met' if met else 'MISSED'}")
        if options.errors:
            print_errors(authors, truth)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
