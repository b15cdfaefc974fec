"""The table of export formats. A new format is one file and one row."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from paperportal.model import Paper
from paperportal.site.exports import bibtex, csl, ris, spreadsheet
from paperportal.site.exports.facts import paper_url


class One(Protocol):
    """A whole file for one paper, whose title must not be a working title."""

    def __call__(self, paper: Paper, url: str = "", abstract: bool = False) -> str: ...


class Many(Protocol):
    """A whole file for several papers."""

    def __call__(self, papers: Iterable[Paper], site_url: str = "", abstract: bool = True) -> str: ...


@dataclass(frozen=True, slots=True)
class Format:
    label: str
    extension: str  # without the dot
    media_type: str
    one: One
    many: Many


def _citable(write: One, join: Callable[[list[str]], str]) -> Many:
    def many(papers: Iterable[Paper], site_url: str = "", abstract: bool = True) -> str:
        return join(
            [
                write(paper, paper_url(paper, site_url), abstract)
                for paper in papers
                if not paper.title_inferred
            ]
        )

    return many


def _one_csl(paper: Paper, url: str = "", abstract: bool = False) -> str:
    return f"[{csl.item(paper, url, abstract)}]\n"


def _csl_array(items: list[str]) -> str:
    return "[\n" + ",\n".join(items) + "\n]\n"


def _one_csv(paper: Paper, url: str = "", abstract: bool = False) -> str:
    return spreadsheet.table([(paper, url)], abstract)


def _many_csv(papers: Iterable[Paper], site_url: str = "", abstract: bool = True) -> str:
    return spreadsheet.table(((paper, paper_url(paper, site_url)) for paper in papers), abstract)


FORMATS = {
    "bibtex": Format(
        "BibTeX", "bib", "application/x-bibtex", bibtex.entry, _citable(bibtex.entry, "\n".join)
    ),
    "ris": Format(
        "RIS", "ris", "application/x-research-info-systems", ris.record, _citable(ris.record, "\n".join)
    ),
    "csl": Format(
        "CSL-JSON",
        "json",
        "application/vnd.citationstyles.csl+json",
        _one_csl,
        _citable(csl.item, _csl_array),
    ),
    "csv": Format("CSV", "csv", "text/csv", _one_csv, _many_csv),
}
