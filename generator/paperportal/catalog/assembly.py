"""From listings to a catalogue."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from paperportal.catalog.corrections import Corrections
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.ledger import Ledger
from paperportal.catalog.merging import merge_records
from paperportal.catalog.people.resolution import resolve_people
from paperportal.diagnostics import Report
from paperportal.model import Catalog, Listing, Paper, Person, Work
from paperportal.text.slugs import slugify


@dataclass(frozen=True, slots=True)
class Counts:
    """The figures of a build's closing summary."""

    records: int
    papers: int
    people: int
    duplicates: int  # records that joined another
    left_out: int
    doubtful_papers: int  # pairs
    doubtful_people: int


@dataclass(frozen=True, slots=True)
class Assembly:
    catalog: Catalog
    ledger: Ledger
    counts: Counts


def _unique(stem: str, taken: set[str]) -> str:
    name, n = stem, 1
    while name in taken:
        n += 1
        name = f"{stem}-{n}"
    taken.add(name)
    return name


def assemble(listings: Sequence[Listing], corrections: Corrections, ledger: Ledger, report: Report) -> Assembly:
    records = [r for listing in listings for r in listing.records]
    grouping = group_records(records)
    drafts = [merge_records([records[i] for i in g], report) for g in grouping.groups]
    resolution = resolve_people(drafts, report=report)
    taken: set[str] = set()
    keys: set[str] = set()
    ids = [_unique(slugify(d.work.title, "paper"), taken) for d in drafts]
    taken = set()
    who, people = {}, []
    for one in resolution.people:
        pid = _unique(slugify(one.name.full, "author"), taken)
        who.update(dict.fromkeys(one.mentions, pid))
        people.append(Person(id=pid, name=one.name, variants=one.variants, affiliations=one.affiliations, ids=one.ids,
                             uncertain=one.uncertain, papers=tuple(sorted({ids[m[0]] for m in one.mentions}))))
    papers = []
    for n, d in enumerate(drafts):
        values = {f.name: getattr(d.work, f.name) for f in fields(Work)}
        values["authors"] = tuple(replace(a, person=who.get((n, p), "")) for p, a in enumerate(d.work.authors))
        recs = tuple(
            replace(r, authors=tuple(replace(a, person="" if p is None else who.get((n, p), "")) for a, p in zip(r.authors, places, strict=True)))
            for r, places in zip(d.records, d.places, strict=True)
        )
        key = _unique(slugify(d.work.authors[0].name.family if d.work.authors else "", "paper") + str(d.work.year or ""), keys)
        papers.append(Paper(**values, id=ids[n], citation_key=key, feed_id=f"urn:paperportal:{ids[n]}", records=recs))
    left_out = tuple(x for listing in listings for x in listing.left_out)
    catalog = Catalog(tuple(sorted(papers, key=lambda p: p.id)), tuple(sorted(people, key=lambda p: p.id)), left_out)
    counts = Counts(len(records), len(papers), len(people), len(records) - len(papers), len(left_out), len(grouping.doubts), len(resolution.doubts))
    return Assembly(catalog, ledger, counts)
