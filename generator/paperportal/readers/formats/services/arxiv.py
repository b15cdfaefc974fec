"""The Atom feed of arXiv's API."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.formats.xml_tree import Element, text_in
from paperportal.readers.nested import given
from paperportal.text.links import find_arxiv

ATOM = "{http://www.w3.org/2005/Atom}"
_OWN = "{http://arxiv.org/schemas/atom}"


def is_reply(root: Element) -> bool:
    return bool(root.tag == f"{ATOM}feed" and "arxiv.org/" in root.findtext(f"{ATOM}id", ""))


def error(root: Element) -> str:
    """An error is a feed too, whose one entry has the address of the errors' manual as its id."""
    for entry in root.iterfind(f"{ATOM}entry"):
        if "/api/errors" in entry.findtext(f"{ATOM}id", ""):
            return text_in(entry.find(f"{ATOM}summary")) or "Error"
    return ""


def read_reply(root: Element) -> Iterator[Entry]:
    """`journal_ref` is free text by the authors, so it is not taken for the venue."""
    for entry in root.iterfind(f"{ATOM}entry"):
        number = find_arxiv(entry.findtext(f"{ATOM}id", ""))
        title, stamp = without_stamp(text_in(entry.find(f"{ATOM}title")))
        has_pdf = entry.find(f"{ATOM}link[@title='pdf']") is not None
        fields = given(
            id=number,
            arxiv=number,
            title=title,
            authors=[_author(author) for author in entry.iterfind(f"{ATOM}author")],
            abstract=text_in(entry.find(f"{ATOM}summary")),
            venue="arXiv",
            date=entry.findtext(f"{ATOM}published", "")[:10],
            doi=entry.findtext(f"{_OWN}doi", ""),
            pdf=number and has_pdf and f"https://arxiv.org/pdf/{number}",  # always the latest version
        )
        yield Entry(entry.sourceline, fields, status=stamp)


def _author(author: Element) -> RawAuthor:
    places = tuple(map(text_in, author.iterfind(f"{_OWN}affiliation")))
    return RawAuthor(name=text_in(author.find(f"{ATOM}name")), affiliations=places)
