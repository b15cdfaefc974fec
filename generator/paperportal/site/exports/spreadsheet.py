"""CSV, one row a paper, in which no cell is a formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from paperportal.model import FIELDS, Paper
from paperportal.site.exports.facts import cited_url, link_url

_RENAMED = {"links": ("url", "pdf", "code"), "abstract": ()}  # the abstract is long, so it comes last
_FIELD_COLUMNS = [column for name, row in FIELDS.items() if row.csv for column in _RENAMED.get(name, [name])]
_COLUMNS = ("id", *_FIELD_COLUMNS, "status", "abstract")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _line(cells: Iterable[str]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(cells)
    return out.getvalue()


HEADER = _line(_COLUMNS)


def row(paper: Paper, url: str, abstract: bool) -> str:
    names = [author.name.full for author in paper.authors] + ["et al."] * paper.authors_cut
    computed = {
        "authors": "; ".join(names),
        "url": cited_url(paper, url),
        "pdf": link_url(paper, "pdf"),
        "code": link_url(paper, "code"),
        "abstract": paper.abstract if abstract else "",
    }
    return _line(_cell(computed[name] if name in computed else getattr(paper, name)) for name in _COLUMNS)


def _cell(value: object) -> str:
    """A leading apostrophe is how spreadsheets are told that a cell is text."""
    items = value if isinstance(value, tuple) else ["true" if value is True else value or ""]
    cell = "; ".join(map(str, items))
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
