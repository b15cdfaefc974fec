"""nDCG@10 of subject queries on the judged collections, through the site's own search modules.

python -m benchmarks.search_relevance [--half tuning|unseen] [--browser] [--keep FOLDER]

Settings were chosen on the odd-numbered lines of each set's queries, which are the tuning half.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.search import ASK, build, exported, launch, visit
from tests.support import DATA

SETS = DATA / "relevance"
HALVES = {"all": slice(None), "tuning": slice(0, None, 2), "unseen": slice(1, None, 2)}
TOP = 10


def ask(site, queries):
    """Each query's answer from Node, which needs telling that the site's scripts are modules."""
    (site / "package.json").write_text('{"type": "module"}', "utf-8")
    command = ["node", Path(__file__).with_name("search_site.js"), site]
    result = subprocess.run(command, input=json.dumps(queries), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(result.stdout)


def ask_browser(site, queries):
    with sync_playwright() as playwright, visit(launch(playwright), site, "search/?q=start") as (tab, _, _):
        links = [tab.evaluate(ASK, query) for query in queries]
    return [[link.split("/")[1] for link in found if link.startswith("papers/")] for found in links]


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def ndcg(hits, relevant):
    gains = [1 / math.log2(place + 2) for place in range(TOP)]
    return sum(gain for gain, hit in zip(gains, hits, strict=False) if hit in relevant) / sum(
        gains[: len(relevant)]
    )


def measure(source, folder, half, browser):
    listing = source / "records.jsonl.gz"
    site, catalog = build(listing, folder / source.name), exported(listing, folder / f"{source.name}.json")
    paper_of = {record["id"]: paper["id"] for paper in catalog["papers"] for record in paper["records"]}
    relevant = defaultdict(set)
    for query, record in table(source / "judged.tsv"):
        relevant[query].add(paper_of.get(record, record))  # one that was left out still counts as missed
    keys, queries = zip(*table(source / "queries.tsv")[half], strict=True)
    hits = [answer["ids"][:TOP] for answer in ask(site, queries)]
    score = statistics.mean(ndcg(found, relevant[key]) for key, found in zip(keys, hits, strict=True))
    row = f"| {source.name} | {len(queries)} | {score:.3f} |"
    if browser:
        row += (
            f" {sum(a == b for a, b in zip(hits, ask_browser(site, queries), strict=True))} alike in Chromium"
        )
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="all")
    parser.add_argument(
        "--browser", action="store_true", help="check that the results page lists the same hits"
    )
    parser.add_argument("--keep", type=Path, help="build the sites here, or use those already here")
    options = parser.parse_args()
    if not SETS.exists():
        print("Skipped: this needs the judged collections in ../shared/data.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        print("| Collection | Queries | nDCG@10 |\n| --- | --- | --- |")
        for source in sorted(SETS.iterdir()):
            print(measure(source, folder, HALVES[options.half], options.browser), flush=True)


if __name__ == "__main__":
    main()
