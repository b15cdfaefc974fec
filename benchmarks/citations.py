"""What the text and citations of one paper's page cost: `python -m benchmarks.citations [LISTING]`."""

import gc
import sys
import time
from pathlib import Path

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.ledger.file import load_ledger
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from paperportal.settings import Identity
from paperportal.site.exports.facts import paper_url
from paperportal.site.exports.formats import FORMATS
from paperportal.site.exports.head import paper_head
from paperportal.site.exports.prose import formatted
from paperportal.site.templating.richtext import abstract_markdown, title_markdown
from paperportal.site.templating.translations import Translations
from tests.support import DATA

ICML = DATA / "scale" / "icml2026.jsonl.gz"
SITE = Identity("A Conference", "https://example.org/")
WORDS = Translations("en", None)


def four_citations(paper):
    url = paper_url(paper, SITE.url)
    return "".join([FORMATS[name].one(paper, url) for name in ("bibtex", "ris", "csl")]) + formatted(
        paper, WORDS.fill, url
    )


# In the order of a build, so the first to meet a formula pays for converting it.
JOBS = {
    "title": lambda paper: title_markdown(paper.title),
    "abstract": lambda paper: abstract_markdown(paper.abstract),
    "four citations": four_citations,
    "head tags": lambda paper: paper_head(paper, SITE),
}


def main(path):
    if not path.exists():
        print(f"Skipped: {path} is absent.")
        return
    listings = read_listings([path], {}, None, Report())
    papers = assemble(listings, load_corrections(None, ""), load_ledger(None, ""), Report()).catalog.papers
    gc.freeze()
    for name, job in JOBS.items():
        start = time.process_time()
        texts = [job(paper) for paper in papers]
        microseconds = (time.process_time() - start) / len(papers) * 1e6
        size = sum(len(text.encode()) for text in texts) / len(papers)
        print(f"{name:<15}{microseconds:7.1f} µs {size:7.0f} bytes a paper")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ICML)
