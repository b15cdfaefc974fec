"""The table of export formats. A new format is one file and one row."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from paperportal.model import Paper
from paperportal.site.exports import bibtex, csl, ris, spreadsheet
from paperportal.site.exports.facts import paper_url


@dataclass(frozen=True, slots=True)
class ExportFormat:
    label: str
    extension: str  # without the dot
    write: Callable[[Paper, str, bool], str]  # a paper, its address, and whether to give its abstract
    separator: str = "\n"
    opening: str = ""
    closing: str = ""
    is_citation: bool = True  # so it leaves out papers that have only a working title

    def one(self, paper: Paper, url: str = "", abstract: bool = False) -> str:
        """A whole file for one paper. An array's brackets stay on the line of its one item."""
        opening = self.opening.rstrip() if self.closing else self.opening
        return opening + self.write(paper, url, abstract) + self.closing.lstrip()

    def many(self, papers: Iterable[Paper], site_url: str = "", abstract: bool = True) -> str:
        kept = (paper for paper in papers if not (self.is_citation and paper.title_inferred))
        items = [self.write(paper, paper_url(paper, site_url), abstract) for paper in kept]
        return self.opening + self.separator.join(items) + self.closing

    def memoized(self) -> Self:
        """For the papers of one catalogue."""
        written: dict[tuple[str, str], str] = {}

        def write(paper: Paper, url: str, abstract: bool) -> str:
            if abstract:  # only one file has those
                return self.write(paper, url, abstract)
            if (text := written.get(key := (paper.id, url))) is None:
                text = written[key] = self.write(paper, url, abstract)
            return text

        return replace(self, write=write)


FORMATS = {
    "bibtex": ExportFormat("BibTeX", "bib", bibtex.entry),
    "ris": ExportFormat("RIS", "ris", ris.record),
    "csl": ExportFormat("CSL-JSON", "json", csl.item, separator=",\n", opening="[\n", closing="\n]\n"),
    "csv": ExportFormat("CSV", "csv", spreadsheet.row, "", opening=spreadsheet.HEADER, is_citation=False),
}
