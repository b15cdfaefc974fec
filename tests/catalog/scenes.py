"""Invented records, and a portal in memory whose ledger passes through its text on every build."""

from dataclasses import replace

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import parse_corrections
from paperportal.catalog.ledger.file import Ledger, dump_ledger, parse_ledger
from paperportal.diagnostics import Report
from paperportal.model import Listing, Record, Source
from paperportal.model.entities import ENTITIES, PAPER, PERSON
from paperportal.text.names.bylines import parse_author

TIDES = (
    "Tidal flats store carbon at rates that satellites cannot observe directly. We combine inexpensive "
    "turbidity sensors with a hierarchical model of sedimentation, and estimate seasonal accumulation across "
    "fourteen estuaries. The estimates disagree with national inventories by a surprisingly constant factor."
)
TIDES_REWORDED = (
    "National inventories misjudge the carbon in tidal flats by a surprisingly constant factor. With a "
    "hierarchical model of sedimentation and inexpensive turbidity sensors in fourteen estuaries, we give "
    "estimates of seasonal accumulation, which satellites cannot observe."
)


def record(title, authors="", year=2025, **fields):
    byline = tuple(parse_author(name) for name in authors.split(";") if name)
    return Record(
        title=title, authors=byline, year=year, source=Source("", 0, 0), **{"venue": "MOTH"} | fields
    )


def bare(abstract):
    return record("Tidal Flats Store Carbon", abstract=abstract, title_inferred=True)


def listing(file, records):
    placed = (replace(one, source=Source(file, n, n + 1, one.source.id)) for n, one in enumerate(records))
    return Listing(file, "jsonl", tuple(placed))


SPARSE = record("Sparse Nets for Small Devices", "Ida Noorvik; Tomas Brandvold", doi="10.1000/sparse")
GLACIER = record("Counting Glaciers from Orbit", "Mirela Okonkwo; Ida Noorvik")
BIRDS = record("Birdsong on One Milliwatt", "Pavel Drahos; Sunna Eklof")
WRENS = record("Listening for Wrens with Tiny Computers", "P. Drahosh; Yara Quennell", year=2024)


class Portal:
    """`build` takes records, or whole listings, and checks what must hold after any build."""

    def __init__(self, keeps_ledger=True):
        self.keeps_ledger = keeps_ledger
        self.ledger = self.previous = Ledger()
        self.corrections = ""

    def build(self, *items):
        listings = items if items and isinstance(items[0], Listing) else [listing("papers.jsonl", items)]
        corrections, report = parse_corrections(self.corrections, "corrections.yml"), Report()
        self.assembly = assemble(listings, corrections, self.ledger, report)
        self.catalog, self.diagnostics = self.assembly.catalog, report.diagnostics
        self.warnings = [item for item in report.warnings if item.file == "corrections.yml"]
        self.papers = {paper.id: paper for paper in self.catalog.papers}
        self.people = {person.id: person for person in self.catalog.people}
        self.gone = {f"{one.section}/{one.id}/": one for one in self.catalog.vanished}
        self._check(listings)

        text = dump_ledger(self.assembly.ledger)
        written = parse_ledger(text.encode(), "ledger.jsonl")
        again = assemble(listings, corrections, written, Report())
        assert dump_ledger(again.ledger) == text
        assert again.catalog == self.catalog
        if self.keeps_ledger:
            self.previous, self.ledger = self.ledger, written
        return self

    def pages(self):
        groups = (row.address(one.id) for row in ENTITIES for one in self.catalog.groups.get(row.kind, ()))
        return {*map(PAPER.address, self.papers), *map(PERSON.address, self.people), *groups}

    def _check(self, listings):
        catalog = self.catalog
        read = sorted(
            (one.source.index, one.source.line)
            for file in listings
            for one in (*file.records, *file.left_out)
        )
        kept = [*(one for paper in catalog.papers for one in paper.records), *catalog.left_out]
        assert sorted((one.source.index, one.source.line) for one in kept) == read
        for name in ("id", "citation_key", "feed_id"):
            assert len({getattr(paper, name) for paper in catalog.papers}) == len(catalog.papers)
        written = {(author.person, paper.id) for paper in catalog.papers for author in paper.authors}
        assert written == {(person.id, paper) for person in catalog.people for paper in person.papers}
        ends = self.pages() | set(self.gone)
        assert set(catalog.redirects.values()) <= ends
        assert not set(catalog.redirects) & ends
        assert not any("~" in address for address in (*ends, *catalog.redirects))
