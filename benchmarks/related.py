"""How often related papers share an author keyword: `python -m benchmarks.related [--scale]`.

The keywords are withheld from both sides. The rival is scikit-learn's TF-IDF over title and abstract with
exact nearest neighbours. `--scale` also times the whole collection, at growing sizes.
"""

from __future__ import annotations

import argparse
import sys
import time
import tracemalloc
from collections.abc import Iterable, Sequence
from dataclasses import replace

from paperportal.analysis.related import related_papers
from paperportal.diagnostics import Report
from paperportal.model import Record
from paperportal.readers.listing import read_listings
from paperportal.search.corpus import build_corpus
from tests.support import DATA

LISTING = DATA / "scale" / "ml_2022_2025.jsonl.gz"
COUNT = 5
RIVALS = {
    "TF-IDF, default settings": {},
    "TF-IDF, stop words": {"stop_words": "english"},
    "TF-IDF, stop words, log counts": {"stop_words": "english", "sublinear_tf": True},
}


def tfidf_neighbours(records: Sequence[Record], **options: object) -> list[list[int]]:
    from sklearn import config_context
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors

    vectors = TfidfVectorizer(**options).fit_transform(f"{r.title} {r.abstract}" for r in records)
    with config_context(working_memory=64):
        return NearestNeighbors(metric="cosine").fit(vectors).kneighbors(None, COUNT, False).tolist()


def our_neighbours(records: Sequence[Record]) -> list[tuple[int, ...]]:
    return related_papers(build_corpus([replace(record, keywords=()) for record in records]), COUNT)


def agreement(records: Sequence[Record], neighbours: Iterable[Sequence[int]]) -> float:
    """The share of all places whose paper has a keyword in common. An empty place is a miss."""
    keywords = [{keyword.casefold() for keyword in record.keywords} for record in records]
    hits = sum(
        bool(own & keywords[row]) for own, rows in zip(keywords, neighbours, strict=True) for row in rows
    )
    return hits / (COUNT * len(records))


def print_scaling(records: Sequence[Record]) -> None:
    for size in (len(records) // 4, len(records) // 2, len(records)):
        corpus = build_corpus(records[:size])
        started = time.process_time()
        related_papers(corpus)
        seconds = time.process_time() - started
        tracemalloc.start()
        related_papers(corpus)
        print(f"{size:,} papers: {seconds:.2f} s of CPU, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    arguments = parser.parse_args()
    if not LISTING.is_file():
        print(f"Skipped: {LISTING} is not there.")
        return 0
    records = read_listings([LISTING], {}, None, Report())[0].records
    labelled = [record for record in records if record.keywords]
    ours = agreement(labelled, our_neighbours(labelled))
    print(f"{len(labelled):,} papers with keywords\n{ours:.1%}  paperportal")
    best = 0.0
    for name, options in RIVALS.items():
        theirs = agreement(labelled, tfidf_neighbours(labelled, **options))
        print(f"{theirs:.1%}  {name}")
        best = max(best, theirs)
    if arguments.scale:
        print_scaling(records)
    return int(ours < best)


if __name__ == "__main__":
    sys.exit(main())
