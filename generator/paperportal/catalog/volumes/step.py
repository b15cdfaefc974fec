"""The step before duplicates: each record finds its volume, and takes from it what it does not say itself."""

from __future__ import annotations

import fnmatch
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from paperportal.catalog.volumes.joining import VolumeDraft, join_volumes
from paperportal.diagnostics import Report
from paperportal.model import Listing, Record
from paperportal.model.types import extras_of
from paperportal.model.volumes import VolumeFacts, VolumeRecord
from paperportal.text.folding import text_key
from paperportal.text.slugs import slugify
from paperportal.text.venues import short_venue

_Claim = tuple[VolumeRecord, int]  # a description, and the row of its volume


@dataclass(frozen=True, slots=True)
class PlacedRecords:
    """The volumes, and the row of each record's own by the record's file and index."""

    volumes: Sequence[VolumeDraft]
    of_record: Mapping[tuple[str, int], int]


def place_in_volumes(listings: Sequence[Listing], report: Report) -> tuple[Sequence[Listing], PlacedRecords]:
    volumes = [
        draft for draft in join_volumes(extras_of(listings, VolumeRecord)) if _has_title(draft, report)
    ]
    if not volumes:
        return listings, PlacedRecords((), {})
    by_key = {(r.file, r.key): row for row, draft in enumerate(volumes) for r in draft.records if r.key}
    by_id = {draft.stem: row for row, draft in enumerate(volumes)}
    # A declaration that corrects another file's volume takes no further papers, unless it names them.
    claims = [
        (record, row)
        for row, draft in enumerate(volumes)
        for record in draft.records
        if record.listings or (record.declared and len(draft.records) == 1)
    ]
    by_title: dict[tuple[str, int | None], int | None] = {}
    for number, draft in enumerate(volumes):  # a title that two volumes of a year share says nothing
        title = text_key(draft.facts.title), draft.facts.year
        by_title[title] = None if title in by_title else number
    for number, draft in enumerate(volumes):
        by_title.setdefault((text_key(draft.facts.title), draft.facts.years[-1]), number)
    inherited = [_inherited(draft) for draft in volumes]
    placed, of_record = [], {}
    for listing in listings:
        near = [claim for claim in claims if _covers(claim[0], listing.file)]
        records = []
        for record in listing.records:
            if named := record.source.volume:
                row = by_key.get((listing.file, named), by_id.get(slugify(named, "")))
                if row is None:
                    _warn_of_unknown(named, record, report)
            else:
                row = _claimed(record, near, volumes, report)
                if row is None and (book := record.proceedings or record.venue):
                    row = by_title.get((text_key(book), record.year))
            if row is not None:
                of_record[listing.file, record.source.index] = row
            records.append(record if row is None else _completed(record, *inherited[row]))
        placed.append(replace(listing, records=tuple(records)))
    return placed, PlacedRecords(volumes, of_record)


def _has_title(draft: VolumeDraft, report: Report) -> bool:
    record = draft.records[0]
    if not draft.facts.title and record.declared:
        remedy = "Give it a 'title', or the id that its page has under volumes/."
        report.warn(
            "volume-unmatched",
            f"no other file has the volume '{record.id}'",
            remedy,
            record.file,
            record.line,
        )
    return bool(draft.facts.title)


def _warn_of_unknown(named: str, record: Record, report: Report) -> None:
    remedy = "Describe it in a volumes.yml beside the listing, with that `id`."
    report.warn(
        "volume-unmatched", f"there is no volume '{named}'", remedy, record.source.file, record.source.line
    )


def _covers(volume: VolumeRecord, file: str) -> bool:
    folder = posixpath.dirname(volume.file)
    inside = file.removeprefix(f"{folder}/") if folder else file
    patterns = [pattern.removeprefix("./").rstrip("/") for pattern in volume.listings or ("*",)]
    return (not folder or inside != file) and any(
        fnmatch.fnmatchcase(inside, pattern) or inside.startswith(f"{pattern}/") for pattern in patterns
    )


def _claimed(
    record: Record, claims: Sequence[_Claim], volumes: Sequence[VolumeDraft], report: Report
) -> int | None:
    """The volume of the closest description that fits. If two fit equally, the record is in neither."""
    fits: dict[tuple[int, ...], set[int]] = {}
    for claim, row in claims:
        facts = volumes[row].facts
        named = _names(record.proceedings, record.venue, facts.title, facts.short_name, facts.event)
        chosen = claim.declared and bool(claim.listings)
        in_year = record.year == facts.year or not (claim.yearly or (record.year and facts.year))
        in_track = not claim.track or text_key(claim.track) == text_key(record.track)
        # Papers may give the year in which the book came out. Another volume's own year comes first.
        dated = in_year or (named and record.year in facts.years and not claim.yearly)
        if in_track and (chosen or (dated and (claim.declared or named or not record.venue))):
            closeness = (chosen, bool(claim.track), claim.file.count("/"), in_year, named, claim.declared)
            fits.setdefault(closeness, set()).add(row)
    best = fits[max(fits)] if fits else set()
    if len(best) > 1:
        message = "this paper could be in " + " or ".join(sorted(f"'{volumes[row].stem}'" for row in best))
        remedy = (
            "Give each volume its `listings` or `track` in volumes.yml, or the paper a column 'Volume ID'."
        )
        report.warn("volume-ambiguous", message, remedy, record.source.file, record.source.line)
    return min(best) if len(best) == 1 else None


@cache
def _names(proceedings: str, venue: str, *names: str) -> bool:
    """Whether a record's book or venue is one that a volume goes by, whatever the year."""
    own = {text_key(short_venue(name)) for name in (proceedings, venue) if name}
    return any(text_key(short_venue(name)) in own for name in names if name)


def paper_facts(volume: VolumeFacts) -> dict[str, Any]:
    """What a volume says of each of its papers, by the papers' fields."""
    facts = {
        "venue": volume.journal or volume.short_name or volume.event or volume.title,
        "proceedings": "" if volume.journal else volume.title,
        "editors": tuple(editor.name for editor in volume.editors),
        "volume": volume.number,
        "date": volume.published,
        **{name: getattr(volume, name) for name in ("publisher", "series", "year", "license")},
    }
    return {name: value for name, value in facts.items() if value}


def _inherited(draft: VolumeDraft) -> tuple[dict[str, Any], set[str]]:
    """The facts, and those that the owner declared of the book, which no listing may contradict."""
    declared = {name for record in draft.records if record.declared for name in paper_facts(record.facts)}
    return paper_facts(draft.facts), declared - {"venue", "year", "date", "license"}


def _completed(record: Record, facts: Mapping[str, Any], declared: set[str]) -> Record:
    new = {name: value for name, value in facts.items() if name in declared or not getattr(record, name)}
    if new.get("proceedings") == new.get("venue", record.venue):
        new["proceedings"] = ""
    if not new.get("date", "").startswith(str(record.year or new.get("year", ""))):
        new.pop("date", None)
    return replace(record, **new)
