"""The table of export formats. A new format is one file and one row."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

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


FORMATS = {
    "bibtex": ExportFormat("BibTeX", "bib", bibtex.entry),
    "ris": ExportFormat("RIS", "ris", ris.record),
    "csl": ExportFormat("CSL-JSON", "json", csl.item, separator=",\n", opening="[\n", closing="\n]\n"),
    "csv": ExportFormat("CSV", "csv", spreadsheet.row, "", opening=spreadsheet.HEADER, is_citation=False),
}
