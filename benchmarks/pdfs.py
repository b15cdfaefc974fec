"""How many titles, bylines and abstracts are read right from real camera-ready PDFs, by template.

python -m benchmarks.pdfs                    # ../shared/data/pdfs
python -m benchmarks.pdfs jose --show        # some of its folders, with the mistakes
python -m benchmarks.pdfs --folder DIR       # other PDFs, with a truth.jsonl: file, title, authors, abstract

Case, accents, spaces and punctuation do not count. An abstract is right if 95% of its letters agree.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz import fuzz

from paperportal.diagnostics import Report
from paperportal.model.types import DOUBTFUL_READING
from paperportal.readers.files import ListingFile
from paperportal.readers.listing import read_listing
from paperportal.settings import ListingSettings
from paperportal.text.folding import words

PDFS = Path(__file__).resolve().parents[2] / "shared" / "data" / "pdfs"
SAME_ABSTRACT = 95


def squeezed(text):
    return "".join(words(text))


def score(folder, truth, show):
    file = ListingFile(folder / truth["file"], truth["file"], in_folder=True)
    listing = read_listing(file, ListingSettings(), Report())
    counts = Counter(pdfs=1, with_abstract="abstract" in truth)
    if not listing.records:
        if show:
            print(f"{file.name}: {listing.left_out[0].reason}")
        return counts + Counter(refused=1)
    record = listing.records[0]
    authors = [author.name.full for author in record.authors]
    right = {
        "title": squeezed(record.title) == squeezed(truth["title"]),
        "authors": [*map(squeezed, authors)] == [*map(squeezed, truth["authors"])],
        "abstract": fuzz.ratio(squeezed(record.abstract), squeezed(truth.get("abstract", "")))
        >= SAME_ABSTRACT,
    }
    read = {"title": record.title, "authors": authors, "abstract": record.abstract}
    for field in right.keys() & truth.keys():
        counts[field] += right[field]
        if show and not right[field]:
            wanted, got = (str(value) for value in (truth[field], read[field]))
            if field == "abstract":
                wanted, got = (f"{text[:70]} … {text[-70:]} ({len(text)})" for text in (wanted, got))
            print(f"{file.name} ({record.source.confidence})\n  - {wanted}\n  + {got}")
    doubted = record.source.confidence < DOUBTFUL_READING
    return counts + Counter(doubted=doubted, silent=not (doubted or (right["title"] and right["authors"])))


def summary(name, n):
    return (
        f"{name:24} {n['pdfs']:4} PDFs: titles {n['title'] / n['pdfs']:6.1%}, "
        f"all authors {n['authors'] / n['pdfs']:6.1%}, abstracts {n['abstract']} of {n['with_abstract']}; "
        f"{n['refused']} not published, {n['doubted']} shown as doubtful, {n['silent']} wrong with no warning"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("templates", nargs="*", help="only these folders")
    parser.add_argument("--folder", type=Path, default=PDFS)
    parser.add_argument("--show", action="store_true", help="print the mistakes")
    options = parser.parse_args()
    if not options.folder.is_dir():
        print("skipped: the real PDFs are not in ../shared/data")
        return
    totals = defaultdict(Counter)
    for line in (options.folder / "truth.jsonl").read_text(encoding="utf-8").splitlines():
        truth = json.loads(line)
        template = truth["file"].partition("/")[0]
        if template in (options.templates or [template]):
            totals[template] += score(options.folder, truth, options.show)
    for name, counts in totals.items():
        print(summary(name, counts))
    print(summary("all", sum(totals.values(), Counter())))


if __name__ == "__main__":
    main()
