"""Keeps out the papers of one listing that another turns down, as a file of decisions does."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from paperportal.diagnostics import Report, failure
from paperportal.model import LeftOut, Listing, Record, Source
from paperportal.model.reasons import Fate
from paperportal.readers.decisions.labels import name_decision
from paperportal.readers.decisions.wording import REFUSALS, says_accept
from paperportal.text.folding import words
from paperportal.text.titles import TitleIndex, numerals

_MOST_RULINGS = 50  # about one title or id; one that every row has must not cost the square of their number
_MISTYPED = 90  # likeness of two titles, of 100: a slip or two, or "&" for "and"
_SHORTEST_MISTYPED = 20  # letters; in a shorter title a slip makes another title
_BETWEEN_PARTS = re.compile(r"[:.] | [–—-] ")  # of a title
_SUBMISSIONS = frozenset({"submissions", "submission", "soumissions", "einreichungen", "envios"})


@dataclass(frozen=True, slots=True)
class _Ruling:
    """What one entry says of a paper that other listings may hold too."""

    source: Source
    title: str  # as `_key` gives it
    fate: Fate
    printed: str  # the title


def heed_other_files(listings: Sequence[Listing], report: Report) -> tuple[Listing, ...]:
    ruling = [each for each in listings if _holds_only_decisions(each) or _refuses(each)]
    refused = _not_chosen(listings, report)
    if not (ruling or refused):
        return tuple(listings)
    rulings = {listing.file: list(_rulings(listing)) for listing in ruling}
    everything = [each for own in rulings.values() for each in own]
    by_title, variants = _index(everything, by_id=False), _Variants(everything)
    of_papers = {each.file: rulings[each.file] for each in ruling if not _holds_only_decisions(each)}
    for listing in listings:
        by_id = _numbered_alike(listing, of_papers)
        for record in listing.records:
            found = by_title.get(_key(record.title)) or by_id.get(_key(record.source.id))
            found = found or variants.of(record)
            if against := next((r for r in found if _turns_down(r, record, listing, found)), None):
                refused[record.source] = against.fate, against.source
                if against.title != _key(record.title) and not listing.fate_of(record.source).words:
                    _report_variant(record, against, report)
    for listing in filter(_holds_only_decisions, ruling):
        others = [other for other in listings if not _holds_only_decisions(other)]
        refused |= _joined_by_id(listing, rulings[listing.file], others)
    return tuple(_without(listing, refused, report) for listing in listings)


class _Variants:
    """Finds a refused paper under the title that another file typed: with a slip, a label or a subtitle."""

    def __init__(self, rulings: Sequence[_Ruling]) -> None:
        self._refusals = _index([each for each in rulings if each.fate.verdict in REFUSALS], by_id=False)
        self._titles = TitleIndex(self._refusals)
        self._main = {_main_title(own[0].printed): key for key, own in self._refusals.items() if own}

    def of(self, record: Record) -> list[_Ruling]:
        key = _key(record.title)
        # One that says where it appeared, or was accepted with its abstract, is a paper in its own right.
        if len(key) < _SHORTEST_MISTYPED or record.doi or record.pages or record.arxiv or record.abstract:
            return []
        near = self._titles.near(key, _MISTYPED)
        parts = (
            part for part in map(_key, _BETWEEN_PARTS.split(record.title)) if len(part) >= _SHORTEST_MISTYPED
        )
        titles = near[:1] if near else [self._main.get(key, ""), *parts]
        found = (each for title in titles for each in self._refusals.get(title, ()))
        return [each for each in found if numerals(each.printed) == numerals(record.title)]


def _report_variant(record: Record, ruling: _Ruling, report: Report) -> None:
    where = ruling.source.file_and_line
    message = f"this seems to be the paper that is {ruling.fate.reason} in {where}, so it is left out"
    remedy = f"If it is another paper, remove that row of {ruling.source.file}. If not, remove this one."
    report.warn("decision-conflict", message, remedy, record.source.file, record.source.line)


def _main_title(title: str) -> str:
    return _key(_BETWEEN_PARTS.split(title)[0])


def _numbered_alike(listing: Listing, rulings: Mapping[str, Sequence[_Ruling]]) -> dict[str, list[_Ruling]]:
    """By id, the rulings of the files that number the papers as this one does, since a title may change."""
    titles = {_key(record.source.id): _key(record.title) for record in listing.records if record.source.id}
    alike: list[_Ruling] = []
    for own in (own for file, own in rulings.items() if titles and file != listing.file):
        agree = [titles[key] == each.title for each in own if (key := _key(each.source.id)) in titles]
        if agree and 2 * sum(agree) >= len(agree):
            alike += own
    return _index(alike, by_id=True)


def _not_chosen(listings: Sequence[Listing], report: Report) -> dict[Source, tuple[Fate, Source]]:
    """The rest of a file of submissions without decisions, beside a file of those that were accepted."""
    names = {each.file: each.file.rpartition("/")[2].partition(".")[0] for each in listings}
    pools = [
        each for each in listings if not _SUBMISSIONS.isdisjoint(words(names[each.file].replace("_", " ")))
    ]
    refused: dict[Source, tuple[Fate, Source]] = {}
    for pool in pools:
        if name_decision(names[pool.file]) or any(fate.words for fate in pool.fates):
            continue
        sent = {_key(record.title) for record in pool.records}
        chosen = {
            each.file: {_key(record.title) for record in each.records}
            for each in listings
            if says_accept(name_decision(names[each.file]))
        }
        file = next((file for file, titles in chosen.items() if 2 * len(titles & sent) > len(titles)), None)
        rest = sent.difference(*chosen.values())
        if file and rest:
            message = f"the submissions that {file} does not name are left out ({len(rest):,})"
            report.note("not-chosen", message, "Add any that were accepted to that file.", pool.file)
            out = (record.source for record in pool.records if _key(record.title) in rest)
            refused |= dict.fromkeys(out, (Fate("undecided"), Source(file, 0, 0)))
    return refused


def _refuses(listing: Listing) -> bool:
    return any(fate.verdict != "accepted" for fate in listing.fates)


def _holds_only_decisions(listing: Listing) -> bool:
    return listing.only_decisions and any(fate.words for fate in listing.fates)


def _key(text: str | None) -> str:
    """A title is its letters, and "#007" is 7."""
    return "".join(words(text or "")).lstrip("0") or ("0" if text else "")


def _rulings(listing: Listing) -> Iterator[_Ruling]:
    entries: list[Record | LeftOut] = [*listing.records, *listing.left_out]
    return (_Ruling(e.source, _key(e.title), listing.fates[e.source.index], e.title) for e in entries)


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
    is_slot = record.start and not record.abstract  # a programme numbers its own rows
    if own.file == ruling.source.file or (is_accepted and own.id and ruling.source.id and not is_slot):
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
    decides_all = decides_all or any(says_accept(r.fate.words) for r in rulings)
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
                f"this paper is accepted here, but {fate.reason} in {where.file_and_line}: it is left out"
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
