"""The DOIs and page numbers that a portal gives. Others cite them, so the ledger keeps each from then on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import TypeVar

from paperportal.catalog.addresses.step import Addressed
from paperportal.catalog.ledger.book import Addresses
from paperportal.catalog.volumes.contents import in_page_order
from paperportal.diagnostics import Report
from paperportal.model import Paper
from paperportal.model.entities import PAPER
from paperportal.model.volumes import Volume
from paperportal.text.links import identifier_url, make_link

Done = TypeVar("Done", bound=Addressed)

_NOT_IN_DOI = re.compile(r"[^a-z0-9._-]+")


def as_in_ledger(paper: Paper, book: Addresses[int]) -> Paper:
    """What a listing or a correction says comes first."""
    entry = book.entries[paper.id]
    if entry.pages and not paper.pages:
        paper = replace(paper, pages=entry.pages)
    return _with_doi(paper, entry.doi) if entry.doi and not paper.doi else paper


def _with_doi(paper: Paper, doi: str) -> Paper:
    return replace(paper, doi=doi, links=(*paper.links, make_link(identifier_url("doi", doi))))


def with_dois(done: Done, pattern: str, report: Report) -> Done:
    """Gives a DOI to each paper of a volume that has none. No DOI is ever given twice."""
    book, papers = done.books[PAPER].edit(), {paper.id: paper for paper in done.catalog.papers}
    taken = {entry.doi for entry in book.entries.values()} | {paper.doi for paper in papers.values()}
    merged = {book.current(entry.id): entry.doi for entry in book.entries.values() if entry.to and entry.doi}
    for volume in done.catalog.volumes[::-1]:
        for position, paper in enumerate(map(papers.__getitem__, volume.papers), 1):
            if paper.doi or paper.title_inferred:
                continue
            numbers = count(position) if "{number}" in pattern else (position,)
            free = (
                doi for n in numbers if (doi := _filled(pattern, volume, paper, n)) not in taken or not doi
            )
            if doi := merged.get(paper.id) or next(free, ""):
                taken.add(doi)
                book.update(paper.id, doi=doi)
                papers[paper.id] = _with_doi(paper, doi)
            else:
                message = f"`doi_pattern` gives {paper.address} no DOI of its own"
                remedy = (
                    "Use {volume} and {number} in the pattern, or set this paper's `doi` in corrections.yml."
                )
                report.warn("doi-pattern", message, remedy, *paper.listed_at)
    catalog = replace(done.catalog, papers=tuple(papers.values()))
    return replace(done, catalog=catalog, books={**done.books, PAPER: book.frozen()})


def _filled(pattern: str, volume: Volume, paper: Paper, number: int) -> str:
    """Empty where the paper lacks a value that the pattern needs."""
    own_id = next((record.source.id for record in paper.records if record.source.id), "")
    values = {"volume": volume.id, "year": volume.year, "number": number, "id": paper.id, "source_id": own_id}
    used = {
        name: _NOT_IN_DOI.sub("-", str(values[name] or "").lower())
        for name in re.findall(r"\{(\w+)\}", pattern)
    }
    return re.sub(r"\{(\w+)\}", lambda match: used[match[1]], pattern).lower() if all(used.values()) else ""


def with_pages(done: Done, lengths: Mapping[str, int], afresh: bool, report: Report) -> Done:
    """Numbers the pages of each volume's papers that have none, after the last page that it has.

    `lengths` are those of the papers' first PDFs. With `afresh`, earlier counts are forgotten.
    """
    book, papers = done.books[PAPER].edit(), {paper.id: paper for paper in done.catalog.papers}
    volumes = []
    for volume in done.catalog.volumes:
        for name in volume.papers if afresh else ():
            if book.entries[name].pages == papers[name].pages:
                papers[name] = replace(papers[name], pages="")
            book.update(name, pages="", pages_in="")
        # A withdrawn or hidden paper's pages are not given to another.
        absent = [
            e.pages for e in book.entries.values() if e.state and e.pages_in == volume.id and not afresh
        ]
        spans = [*absent, *(papers[name].pages for name in volume.papers)]
        last = max((int(number) for span in spans for number in re.findall(r"[0-9]{1,9}$", span)), default=0)
        for paper in in_page_order(map(papers.__getitem__, volume.papers), volume):
            length, counted = lengths.get(paper.id), book.entries[paper.id].pages
            if length and not paper.pages:
                pages = f"{last + 1}-{last + length}" if length > 1 else str(last + 1)
                last += length
                book.update(paper.id, pages=pages, pages_in=volume.id)
                papers[paper.id] = replace(paper, pages=pages)
            elif length and counted == paper.pages and length != _length(counted):
                message = f"{paper.address} keeps its pages, {counted}, though its PDF now has {length}"
                remedy = "If nobody has cited the volume yet, build once with `count_pages: afresh`."
                report.warn("pages-changed", message, remedy, *paper.listed_at)
        ordered = in_page_order(map(papers.__getitem__, volume.papers), volume)
        volumes.append(replace(volume, papers=tuple(paper.id for paper in ordered)))
    catalog = replace(done.catalog, papers=tuple(papers.values()), volumes=tuple(volumes))
    return replace(done, catalog=catalog, books={**done.books, PAPER: book.frozen()})


def _length(pages: str) -> int:
    numbers = [int(number) for number in re.findall(r"[0-9]{1,9}", pages)] or [0]
    return numbers[-1] - numbers[0] + 1
