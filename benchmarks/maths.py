"""How much of the maths renders, and what stops the rest: `python -m benchmarks.maths [LISTING]`."""

import sys
from collections import Counter
from pathlib import Path

from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from paperportal.text.markup.maths.rendering import formula
from paperportal.text.markup.spans import paragraph_spans, paragraphs, title_spans
from tests.support import DATA

ICML = DATA / "scale" / "icml2026.jsonl.gz"


def leaves(spans):
    for span in spans:
        yield from leaves(span.children) if span.children else [span]


def spans_of(work):
    yield from title_spans(work.title)
    for paragraph in paragraphs(work.abstract):
        yield from leaves(paragraph_spans(paragraph))


def main(path):
    if not path.exists():
        print(f"Skipped: {path} is absent.")
        return
    listings = read_listings([path], {}, None, Report())
    spans = [span for listing in listings for record in listing.records for span in spans_of(record)]
    expressions = [span for span in spans if span.kind in ("maths", "display")]
    results = [(span.text, formula(span.text, span.kind == "display")) for span in expressions]
    rendered = [result for _, result in results if result]
    print(f"{len(rendered)} of {len(results)} expressions render ({len(rendered) / (len(results) or 1):.2%})")
    print(f"{sum(result.words for result in rendered)} of them as styled text, the others as MathML")
    print(f"{sum(len(result.html.encode()) for result in rendered) / (len(rendered) or 1):.0f} bytes each")
    print(f"{sum(span.text.count('$') for span in spans if span.kind == 'text')} dollar signs stay as text")
    for tex, count in Counter(tex for tex, result in results if not result).most_common(20):
        print(f"  shown as source, {count} times: {tex[:70]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ICML)
