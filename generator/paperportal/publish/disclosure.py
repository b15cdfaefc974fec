"""A few lines on what of each listing will be public: its columns, and its papers by their decisions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paperportal.messages import first_few
from paperportal.model import FIELDS, Catalog, Listing
from paperportal.readers.columns.synonyms import DECIDING, key_of

_SHOWN = 12  # columns or decisions in a line
_LISTINGS_SHOWN = 8
_SILENT = "no decision given"


@dataclass(frozen=True, slots=True)
class Disclosure:
    """Of one listing, or of the like files of one folder."""

    listing: str
    published: dict[str, str]  # each column, and the field that it is shown as
    deciding: list[str]
    ignored: list[str]
    papers_in: dict[str, int]  # by decision
    papers_out: dict[str, int]


def disclosures(listings: Sequence[Listing], catalog: Catalog) -> list[Disclosure]:
    groups: dict[str, list[Listing]] = {}
    for listing in listings:
        if listing.records or listing.left_out:
            is_one_of_many = (
                len(listings) > _LISTINGS_SHOWN and len(listing.records) + len(listing.left_out) == 1
            )
            name = f"{listing.file.rpartition('/')[0]}/*" if is_one_of_many else listing.file
            groups.setdefault(name, []).append(listing)
    out = {(entry.source.file, entry.source.index): entry.reason for entry in catalog.left_out}
    return [_disclosure(name, group, out) for name, group in groups.items()]


def _disclosure(name: str, listings: Sequence[Listing], out: dict[tuple[str, int], str]) -> Disclosure:
    columns = dict(pair for listing in listings for pair in listing.columns)
    papers_in, papers_out = Counter[str](), Counter[str]()
    for listing in listings:
        for source in (*(r.source for r in listing.records), *(e.source for e in listing.left_out)):
            if reason := out.get((source.file, source.index)):
                papers_out[reason] += 1
            else:
                papers_in[listing.fate_of(source).words or _SILENT] += 1
    published = {column: field for column, field in columns.items() if field not in ("", "id", *DECIDING)}
    if not columns:  # a page or a service's reply has no columns to choose among
        records = [record for listing in listings for record in listing.records]
        filled = (
            field for field, row in FIELDS.items() if row.correct and any(getattr(r, field) for r in records)
        )
        published = {field: field for field in filled}
    return Disclosure(
        name,
        {column: field for column, field in published.items() if field != "decision"},
        [column for column, field in columns.items() if field in DECIDING],
        [column for column, field in columns.items() if not field],
        dict(papers_in.most_common()),
        dict(papers_out.most_common()),
    )


def disclosure_lines(found: Sequence[Disclosure], everything: bool = False) -> Iterator[str]:
    def listed(items: Iterable[str]) -> str:
        return ", ".join(items) if everything else first_few(list(items), _SHOWN)

    shown = found if everything else found[:_LISTINGS_SHOWN]
    for one in shown:
        yield f"What is public from {one.listing}:"
        rows = {
            "published": listed(
                c if key_of(c) == key_of(f) else f"{c} as {f}" for c, f in one.published.items()
            ),
            "deciding": listed(one.deciding),
            "ignored": listed(one.ignored),
            "in": listed(f"{count:,} {words}" for words, count in one.papers_in.items()) or "none",
            "out": listed(f"{count:,} {reason}" for reason, count in one.papers_out.items()),
        }
        yield from (f"  {label:10} {text}" for label, text in rows.items() if text)
    if len(found) > len(shown):
        yield f"`paperportal check --verbose` shows the other {len(found) - len(shown):,} listings."
