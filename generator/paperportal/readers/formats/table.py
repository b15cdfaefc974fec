"""The one table of formats. A new format is one file and one row here.

Every run imports these readers, so a reader imports a slow library inside the function that needs it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from paperportal.diagnostics import Report
from paperportal.model.extras import Extra
from paperportal.readers.entry import Entry
from paperportal.readers.formats import identifiers
from paperportal.readers.formats.anthology import read_anthology
from paperportal.readers.formats.bibtex import read_bibtex
from paperportal.readers.formats.hotcrp_text import read_hotcrp_text
from paperportal.readers.formats.objects.json_file import read_json
from paperportal.readers.formats.objects.json_lines import read_json_lines
from paperportal.readers.formats.objects.post import read_post
from paperportal.readers.formats.objects.xml_file import read_xml
from paperportal.readers.formats.objects.yaml_file import read_yaml
from paperportal.readers.formats.page import read_html, read_text
from paperportal.readers.formats.pubmed import read_medline, read_pubmed_xml
from paperportal.readers.formats.ris import read_endnote, read_ris, read_web_of_science
from paperportal.readers.formats.tables.delimited import read_delimited
from paperportal.readers.formats.tables.spreadsheet_xml import read_spreadsheet_xml
from paperportal.readers.formats.tables.xlsx import read_xlsx
from paperportal.readers.formats.volumes.dblp_submission import read_dblp_submission
from paperportal.readers.pdf.entries import read_pdf
from paperportal.settings import ListingSettings


@dataclass(frozen=True, slots=True)
class Binary:
    """A reader of bytes, for the files that start with `signature`."""

    read: Callable[[bytes, str, ListingSettings, Report], Iterable[Entry | Extra]]
    signature: bytes


@dataclass(frozen=True, slots=True)
class InputFormat:
    label: str
    read: Callable[[str, str, ListingSettings, Report], Iterable[Entry | Extra]] | Binary
    extensions: tuple[str, ...]
    aliases: tuple[str, ...] = ()  # other names that the `format` setting takes
    sign: str = ""  # a regular expression that finds the format in a file's text; ^ starts any line
    xml_roots: tuple[str, ...] = ()  # the root elements of an XML format, whose `sign` counts only under them

    def is_signed(self, text: str) -> bool:
        return bool(self.sign and not self.xml_roots and re.search(self.sign, text, re.MULTILINE))


# Where two rows have one extension, or both find their sign, the earlier wins.
FORMATS = {
    "ris": InputFormat("RIS", read_ris, ("ris",), sign=r"^\ufeff? *TY[ \t\xa0]{1,3}[-–][ \xa0]"),
    "medline": InputFormat(
        "MEDLINE", read_medline, ("nbib",), ("pubmed",), sign=r"^PMID- *\d|^TI  - .*\n(?:.*\n){0,60}?FAU - "
    ),
    "endnote": InputFormat(
        "EndNote", read_endnote, ("enw",), sign=r"^%0 \w.*\n+%\w |^%[AT] .*\n+%[A-Z] .*\n+%[A-Z] "
    ),
    "wos": InputFormat(
        "Web of Science", read_web_of_science, ("ciw", "isi"),
        sign=r"^(?:FN .*\nVR \d|PT [A-Z] *\n+[A-Z][A-Z\d] )",
    ),
    "bibtex": InputFormat(
        "BibTeX", read_bibtex, ("bib", "bibtex"), ("biblatex",),
        sign=r"^[ \t]*+@[A-Za-z]++\s*+[{(][^\n=]{0,200}+\s*+[\w-]*+\s*+=",
    ),
    "hotcrp-text": InputFormat(
        "HotCRP's abstracts", read_hotcrp_text, (), sign=r"^Submission #\d++: .*+\n(?:.++\n){0,5}?={10}"
    ),
    "identifiers": InputFormat("DOIs", identifiers.read_identifiers, (), sign=identifiers.SIGN),
    "json": InputFormat("JSON", read_json, ("json",), ("csl", "csl-json", "openreview", "hotcrp")),
    "jsonl": InputFormat("JSON Lines", read_json_lines, ("jsonl", "ndjson")),
    "yaml": InputFormat("YAML", read_yaml, ("yml", "yaml"), ("aclpub2",)),
    "post": InputFormat("front matter", read_post, ("md", "markdown"), ("pmlr",)),
    "anthology": InputFormat(
        "ACL Anthology XML", read_anthology, ("xml",), ("acl",),
        sign=r"(?s)\A(?=.*<volume)(?=.*<paper)", xml_roots=("collection", "volume"),
    ),
    "dblp-submission": InputFormat(
        "dblp submission", read_dblp_submission, ("xml",), xml_roots=("dblpsubmission",)
    ),
    "pubmed-xml": InputFormat(
        "PubMed XML", read_pubmed_xml, ("xml",),
        xml_roots=("PubmedArticleSet", "PubmedArticle", "PubmedBookArticleSet", "MedlineCitationSet"),
    ),
    "xml": InputFormat("XML", read_xml, ("xml", "atom", "rss")),
    "csv": InputFormat("CSV", read_delimited, ("csv", "tsv", "tab")),
    "xlsx": InputFormat("XLSX", Binary(read_xlsx, b"PK\x03\x04"), ("xlsx", "xlsm"), ("excel",)),
    "spreadsheet-xml": InputFormat(
        "Excel XML", read_spreadsheet_xml, ("xls", "xml"), xml_roots=("Workbook",)
    ),
    "pdf": InputFormat("PDF", Binary(read_pdf, b"%PDF-"), ("pdf",)),
    "html": InputFormat("HTML", read_html, ("html", "htm", "xhtml")),
    "text": InputFormat("pasted text", read_text, ("txt", "text", "md")),
}  # fmt: skip


def format_called(name: str) -> str | None:
    """The format that a setting or an extension names."""
    name = name.lower()
    if name in FORMATS:
        return name
    return next((key for key, row in FORMATS.items() if name in row.extensions + row.aliases), None)
