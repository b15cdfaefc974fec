"""Keeps out the papers of one listing that another turns down, as a file of decisions does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from paperportal.diagnostics import Report, failure
from paperportal.model import LeftOut, Listing, Record, Source
from paperportal.model.reasons import Fate
from paperportal.readers.decisions.wording import REFUSALS
from paperportal.text.folding import words

_MOST_RULINGS = 50  # about one title or id; one that every row has must not cost the square of their number


@dataclass(frozen=True, slots=True)
class _Ruling:
    """What one entry says of a paper that other listings may hold too."""

    source: Source
    title: str  # as `_key` gives it
    fate: Fate


def heed_other_files(listings: Sequence[Listing], report: Report) -> tuple[Listing, ...]:
    ruling = [each for each in listings if _holds_only_decisions(each) or _refuses(each)]
    if not ruling:
        return tuple(listings)
    rulings = {listing.file: list(_rulings(listing)) for listing in ruling}
    refused: dict[Source, tuple[Fate, Source]] = {}
    by_title = _index([each for own in rulings.values() for each in own], by_id=False)
    for listing in listings:
        for record in listing.records:
            found = by_title.get(_key(record.title), ())
            if against := next((r for r in found if _turns_down(r, record, listing, found)), None):
                refused[record.source] = against.fate, against.source
    for listing in filter(_holds_only_decisions, ruling):
        others = [other for other in listings if not _holds_only_decisions(other)]
        refused |= _joined_by_id(listing, rulings[listing.file], others)
    return tuple(_without(listing, refused, report) for listing in listings)


def _refuses(listing: Listing) -> bool:
    return any(fate.verdict != "accepted" for fate in listing.fates)


def _holds_only_decisions(listing: Listing) -> bool:
    return listing.only_decisions and any(fate.words for fate in listing.fates)


def _key(text: str | None) -> str:
    """A title is its letters, and "#007" is 7."""
    return "".join(words(text or "")).lstrip("0") or ("0" if text else "")


def _rulings(listing: Listing) -> Iterator[_Ruling]:
    entries: list[Record | LeftOut] = [*listing.records, *listing.left_out]
    return (_Ruling(entry.source, _key(entry.title), listing.fates[entry.source.index]) for entry in entries)


def _index(rulings: Sequence[_Ruling], by_id: bool) -> dict[str, list[_Ruling]]:
    index: dict[str, list[_Ruling]] = defaultdict(list)
    for ruling in sorted(rulings, key=lambda each: each.fate.verdict == "accepted"):
        if (key := _key(ruling.source.id) if by_id else ruling.title) and len(index[key]) < _MOST_RULINGS:
            index[key].append(ruling)
    return index


def _turns_down(ruling: _Ruling, record: Record, listing: Listing, namesakes: Sequence[_Ruling]) -> bool:
    """A paper may be rejected at one venue and accepted at the next, or be sent twice and withdrawn once."""
    fate, own = ruling.fate, record.source
    if fate.verdict == "accepted":
        return False
    is_accepted = bool(listing.fate_of(own).words)
    if own.id and _key(own.id) == _key(ruling.source.id):
        return fate.verdict in REFUSALS or not is_accepted
    if own.file == ruling.source.file or (is_accepted and own.id and ruling.source.id):
        return False
    if any(r.fate.verdict == "accepted" and r.source.file == ruling.source.file for r in namesakes):
        return False
    if record.year and fate.year and record.year != fate.year:
        return False
    if fate.verdict == "withdrawn":
        return True
    # A record that says where it appeared is of a later version, unless the refusal is from that place.
    appeared = record.doi or record.pages or record.arxiv or record.venue
    if appeared and not (record.venue and _key(record.venue) in _key(fate.venue)):
        return not (record.doi or record.pages or record.arxiv or fate.venue) and fate.verdict == "rejected"
    return fate.verdict == "rejected" or not is_accepted


def _joined_by_id(
    decisions: Listing, rulings: Sequence[_Ruling], others: Sequence[Listing]
) -> dict[Source, tuple[Fate, Source]]:
    """A paper's title may have changed since the decision, or the decisions may give none."""
    by_id, titles = _index(rulings, by_id=True), {ruling.title for ruling in rulings}
    decides_all = {"accepted", "rejected"} <= {r.fate.verdict for r in rulings if r.fate.words}
    refused: dict[Source, tuple[Fate, Source]] = {}
    joined = False
    for listing in others:
        entries: list[Record | LeftOut] = [*listing.records, *listing.left_out]
        pairs = [(entry, each) for entry in entries for each in by_id.get(_key(entry.source.id), ())]
        # Each file may number its own rows from 1: ids count unless the titles beside them mostly disagree.
        agree = [_key(entry.title) == each.title for entry, each in pairs if each.title]
        if not pairs or 2 * sum(agree) < len(agree):
            continue
        joined = True
        refused |= {e.source: (r.fate, r.source) for e, r in pairs if r.fate.verdict != "accepted"}
        for record in listing.records if decides_all else ():
            is_named = _key(record.source.id) in by_id or _key(record.title) in titles
            if not (is_named or listing.fate_of(record.source).words):
                refused[record.source] = Fate("undecided"), Source(decisions.file, 0, 0)
    if not joined and titles == {""}:
        remedy = (
            "Give it and the listing of papers a column 'ID' or 'Title' with the same values, or remove it."
        )
        raise failure("unjoined-decisions", "these decisions match no paper", remedy, decisions.file)
    return refused


def _without(listing: Listing, refused: Mapping[Source, tuple[Fate, Source]], report: Report) -> Listing:
    out = [record for record in listing.records if record.source in refused]
    if not out:
        return listing
    fates, left_out = list(listing.fates), list(listing.left_out)
    for record in out:
        fate, where = refused[record.source]
        if listing.fate_of(record.source).words:
            message = (
                f"this paper is accepted here, but {fate.reason} in {where.file}:{where.line}: it is left out"
            )
            remedy = "Remove or correct the listing that is out of date."
            report.warn("decision-conflict", message, remedy, listing.file, record.source.line)
        if fates:
            fates[record.source.index] = fate
        left_out.append(
            LeftOut(record.source, record.title, f"{fate.reason}, in {where.file}", fate.reason.cause)
        )
    records = tuple(record for record in listing.records if record.source not in refused)
    left_out.sort(key=lambda entry: entry.source.index)
    return replace(listing, records=records, left_out=tuple(left_out), fates=tuple(fates))
