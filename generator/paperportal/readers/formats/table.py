"""The one table of formats. A new format is one file and one row here, and a sign in `sniffing`."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.settings import ListingSettings

Reader = Callable[[Any, str, ListingSettings, Report], Iterable[Entry]]


@dataclass(frozen=True, slots=True)
class Format:
    """A reader is imported when its format is met, since several rest on slow libraries."""

    label: str
    module: str
    function: str
    extensions: tuple[str, ...]
    aliases: tuple[str, ...] = ()  # other names that the `format` setting takes
    binary: bool = False  # the reader takes bytes, not text

    def reader(self) -> Reader:
        reader: Reader = getattr(importlib.import_module(f"paperportal.readers.{self.module}"), self.function)
        return reader


FORMATS = {
    "bibtex": Format("BibTeX", "formats.bibtex", "read_bibtex", ("bib", "bibtex"), ("biblatex",)),
    "ris": Format("RIS", "formats.ris", "read_ris", ("ris",)),
    "endnote": Format("EndNote", "formats.ris", "read_endnote", ("enw",)),
    "medline": Format("MEDLINE", "formats.ris", "read_medline", ("nbib",), ("pubmed",)),
    "wos": Format("Web of Science", "formats.ris", "read_web_of_science", ("ciw", "isi")),
    "json": Format(
        "JSON",
        "formats.objects.json_file",
        "read_json",
        ("json",),
        ("csl", "csl-json", "openreview", "hotcrp"),
    ),
    "jsonl": Format("JSON Lines", "formats.objects.json_lines", "read_json_lines", ("jsonl", "ndjson")),
    "yaml": Format("YAML", "formats.objects.yaml_file", "read_yaml", ("yml", "yaml"), ("aclpub2",)),
    "post": Format("front matter", "formats.objects.post", "read_post", ("md", "markdown"), ("pmlr",)),
    "anthology": Format("ACL Anthology XML", "formats.anthology", "read_anthology", ("xml",), ("acl",)),
    "pubmed-xml": Format("PubMed XML", "formats.pubmed_xml", "read_pubmed_xml", ("xml",)),
    "xml": Format("XML", "formats.objects.xml_file", "read_xml", ("xml", "atom", "rss")),
    "csv": Format("CSV", "formats.tables.delimited", "read_delimited", ("csv", "tsv", "tab")),
    "xlsx": Format("XLSX", "formats.tables.xlsx", "read_xlsx", ("xlsx", "xlsm"), ("excel",), binary=True),
    "spreadsheet-xml": Format(
        "Excel XML", "formats.tables.spreadsheet_xml", "read_spreadsheet_xml", ("xls", "xml")
    ),
    "html": Format("HTML", "pasted.html", "read_html", ("html", "htm", "xhtml")),
    "text": Format("pasted text", "pasted.text", "read_text", ("txt", "text", "md")),
}


def format_called(name: str) -> str | None:
    """The format that a setting or an extension names."""
    name = name.lower()
    if name in FORMATS:
        return name
    return next((key for key, row in FORMATS.items() if name in row.extensions + row.aliases), None)
