"""A Hugo publication's folder: the cite.bib and the PDF beside its page."""

from __future__ import annotations

from pathlib import Path

from rapidfuzz import fuzz

from paperportal.diagnostics import PortalError, Report
from paperportal.model import Author
from paperportal.readers.content import listing_text, read_bytes
from paperportal.readers.entry import Entry
from paperportal.readers.files import ListingFile
from paperportal.readers.formats.bibtex import read_bibtex
from paperportal.readers.records.authors import TooManyAuthors, read_byline
from paperportal.readers.values import is_blank, text_of
from paperportal.settings import ListingSettings
from paperportal.text.folding import text_key
from paperportal.text.markup.prose import clean_title

_SAME_TITLE = 80  # of 100. Folders are often copied, with the cite.bib of another paper.
_CITED = ("volume", "number", "pages", "doi", "arxiv", "publisher", "series", "type", "year")
_IN_TEX = ("publisher", "series", "venue", "proceedings")


def text_in(path: Path) -> str:
    """Empty if there is no such text file."""
    try:
        return listing_text(
            read_bytes(ListingFile(path, path.name, in_folder=True)), None, path.name, Report()
        )
    except PortalError:
        return ""


def citation_beside(page: Path, title: str) -> Entry | None:
    try:
        found = [*read_bibtex(text_in(page.with_name("cite.bib")), "cite.bib", ListingSettings(), Report())]
    except PortalError:
        return None
    wanted = text_key(title)
    for entry in (item for item in found if isinstance(item, Entry)):
        cited = clean_title(text_of(entry.fields.get("title")), tex=True)
        if fuzz.ratio(wanted, text_key(cited)) >= _SAME_TITLE:
            return entry
    return None


def cited_authors(citation: Entry | None) -> tuple[Author, ...]:
    try:
        return read_byline(citation.fields)[0] if citation else ()
    except TooManyAuthors:
        return ()


def complete_from_bundle(entry: Entry, page: Path) -> None:
    """The page's own values win."""
    fields, citation = entry.fields, citation_beside(page, text_of(entry.fields.get("title")))
    if citation:
        for name in (*_CITED, *(() if fields.get("venue") else ("venue", "proceedings"))):
            is_dated = name == "year" and "date" in fields
            if is_blank(fields.get(name)) and (value := citation.fields.get(name)) and not is_dated:
                fields[name] = clean_title(text_of(value), tex=True) if name in _IN_TEX else value
        if is_blank(fields.get("authors")):
            fields["authors"] = [*cited_authors(citation)]
    own = page.with_name(f"{page.absolute().parent.name}.pdf")  # the theme links to it by this name
    if own.is_file():
        fields["file"] = own.name
