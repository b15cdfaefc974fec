"""CSV, one row a paper, in which no cell is a formula."""

from __future__ import annotations

from collections.abc import Iterable

from paperportal.model import FIELDS, Paper
from paperportal.site.exports.facts import cited_url, link_url

_RENAMED = {"links": ("url", "pdf", "code"), "abstract": ()}  # the abstract is long, so it comes last
_FIELD_COLUMNS = [column for name, row in FIELDS.items() if row.csv for column in _RENAMED.get(name, [name])]
_COLUMNS = ("id", *_FIELD_COLUMNS, "status", "abstract")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _line(cells: Iterable[str]) -> str:
    """Every cell is quoted. A `csv.writer` for each row would take most of the export's time."""
    return '"' + '","'.join([cell.replace('"', '""') for cell in cells]) + '"\n'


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
    values = [computed[name] if name in computed else getattr(paper, name) for name in _COLUMNS]
    return _line([_cell(value) if value else "" for value in values])


def _cell(value: object) -> str:
    """A leading apostrophe is how spreadsheets are told that a cell is text."""
    cell = "; ".join(map(str, value)) if isinstance(value, tuple) else "true" if value is True else str(value)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
