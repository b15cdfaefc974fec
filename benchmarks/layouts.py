"""How many real papers are read back, title and every family name, from each layout of a pasted page.

python -m benchmarks.layouts [--pages N] [--seed N] [--show LAYOUT]
python -m benchmarks.layouts --papers N    # an institute's page and bare abstracts, compared in every part
"""

import argparse
import gzip
import html
import json
import random
from functools import partial

from tests.page_reader.layouts import LAYOUTS, recovery
from tests.page_reader.listings import abstracts_page, institute_page, mistakes
from tests.support import DATA

SOURCES = (
    "scale/icml2026.jsonl.gz",
    "authors/ieee_icra2004_2007/records.jsonl.gz",
    "authors/acl_lrec/records.jsonl",
)
PAGE_SIZES = (40, 8, 20)
WITH_ABSTRACTS = ("scale/icml2026.jsonl.gz", "scale/ml_2022_2025.jsonl.gz")


def load(source, paragraphs=False):
    path = DATA / source
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [
        {
            "title": " ".join(html.unescape(row["title"]).split()),
            "authors": [html.unescape(html.unescape(name)) for name in row["authors"]],
            "abstract": row["abstract"].strip() if paragraphs else " ".join(row.get("abstract", "").split()),
        }
        for row in rows
        if row["authors"]
    ]


def _ends(text):
    return text if len(text) < 100 else f"{text[:45]} … {text[-50:]}"


def measure_listings(count, chance, show):
    papers = [paper for source in WITH_ABSTRACTS for paper in load(source, paragraphs=True)]
    flat = [paper | {"abstract": " ".join(paper["abstract"].split())} for paper in papers]
    kinds = {
        f"institute, {missing:.0%} missing": (papers, partial(institute_page, chance=chance, missing=missing))
        for missing in (0, 0.1, 0.3)
    }
    kinds |= {"abstracts": (flat, abstracts_page), "abstracts in paragraphs": (papers, abstracts_page)}
    for name, (source, page) in kinds.items():
        left, missed, wrong = chance.sample(source, count), [], []
        while left:
            size = chance.choice(PAGE_SIZES)
            lost, made = mistakes(*page(left[:size]))
            left, missed, wrong = left[size:], missed + lost, wrong + made
        print(f"{name:26} {1 - len(missed) / count:7.2%} of {count} read back, {len(wrong)} wrong")
        if show is not None and show in name:
            for label, records in (("missed:", missed), ("wrong: ", wrong)):
                for record in records[:8]:
                    print("   ", label, {field: _ends(str(value)) for field, value in record.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=9, help="pages for each layout")
    parser.add_argument("--papers", type=int, help="measure the two kinds of listing on so many papers")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", help="print the mistakes of the layouts whose name holds this")
    options = parser.parse_args()
    if not DATA.is_dir():
        print("skipped: the real listings are not in ../shared/data")
        return
    chance = random.Random(options.seed)
    if options.papers:
        measure_listings(options.papers, chance, options.show)
        return
    sources = [load(source) for source in SOURCES]
    totals = [0, 0, 0]
    for kind, name in LAYOUTS:
        printed, missed, wrong = 0, [], []
        for page in range(options.pages):
            sample = chance.sample(sources[page % 3], PAGE_SIZES[page // 3 % 3])
            papers = [
                p | {"abstract": p["abstract"] or chance.choice(sources[0])["abstract"]} for p in sample
            ]
            lost, made = recovery(kind, name, papers)
            printed, missed, wrong = printed + len(papers), missed + lost, wrong + made
        totals = [totals[0] + printed, totals[1] + len(missed), totals[2] + len(wrong)]
        print(f"{kind} {name:26} {1 - len(missed) / printed:7.1%} read back, {len(wrong)} wrong")
        if options.show is not None and options.show in name:
            for paper in missed[:4]:
                print("    missed:", paper["title"], paper["authors"])
            for entry in wrong[:4]:
                print("    wrong: ", entry.fields.get("title"), "|", entry.fields["authors"])
    count, misses, errors = totals
    print(f"all {len(LAYOUTS)} layouts: {1 - misses / count:.1%} of {count} read back, {errors} wrong")


if __name__ == "__main__":
    main()
