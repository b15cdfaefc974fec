"""CSV, one row a paper, in which no cell is a formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from paperportal.model import Paper
from paperportal.site.exports.facts import cited_url, link_url

COLUMNS = (
    "id", "title", "title_inferred", "authors", "year", "date", "venue", "volume", "number", "pages", "doi",
    "arxiv", "url", "pdf", "code", "keywords", "topic", "track", "decision", "award", "session", "start",
    "end", "room", "status", "abstract",
)  # fmt: skip
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def table(papers: Iterable[tuple[Paper, str]], abstract: bool) -> str:
    """The heading and a row for each paper and its address."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows(_row(paper, url, abstract) for paper, url in papers)
    return out.getvalue()


def _row(paper: Paper, url: str, abstract: bool) -> list[str]:
    names = [author.name.full for author in paper.authors] + ["et al."] * paper.authors_cut
    computed = {
        "title_inferred": "true" if paper.title_inferred else "",
        "authors": "; ".join(names),
        "year": str(paper.year or ""),
        "url": cited_url(paper, url),
        "pdf": link_url(paper, "pdf"),
        "code": link_url(paper, "code"),
        "keywords": "; ".join(paper.keywords),
        "abstract": paper.abstract if abstract else "",
    }
    return [_as_text(computed[name] if name in computed else getattr(paper, name)) for name in COLUMNS]


def _as_text(cell: str) -> str:
    """A leading apostrophe is how spreadsheets are told that a cell is text."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
