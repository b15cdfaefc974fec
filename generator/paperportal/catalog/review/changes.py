"""What differs between two ledgers, and the guard against losing papers by accident."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.ledger.file import Ledger, LedgerEntry, follow
from paperportal.diagnostics import failure
from paperportal.messages import counted
from paperportal.model.entities import PAPER, PERSON

_TOLERATED_LOSS = 10  # one paper in this many
_LISTINGS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Changes:
    """Addresses, as `papers/ID/`, each list sorted. Groups of papers are listed only if merged or gone."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    merged: tuple[tuple[str, str], ...] = ()  # an address, and the one that it now leads to
    gone: tuple[str, ...] = ()  # hidden ones too


def changes(old: Ledger, new: Ledger, least_papers: int = 1) -> Changes:
    """What publishing `new` does to the pages that `old` published."""
    had_none = old.pageless
    if had_none is None:
        people = old.sections[PERSON].values()
        had_none = frozenset(one.id for one in people if len(one.record_hashes.split()) < least_papers)
    added, changed, merged, gone = [], [], [], []
    for entity, entries in new.sections.items():
        was = {name: entry for name, entry in old.sections[entity].items() if not entry.state}
        pageless = (new.pageless or ()) if entity is PERSON else ()
        if entity is PERSON:
            was = {name: entry for name, entry in was.items() if name not in had_none}
        for name in was.keys() | entries.keys():
            entry, address = entries.get(name), entity.address(name)
            if entry is None or entry.state or name in pageless:
                if entry and entry.to and name in was and follow(entries, name) not in pageless:
                    merged.append((address, entity.address(follow(entries, name))))
                elif name in was:
                    gone.append(address)
            elif not entity.field and name not in was:
                added.append(address)
            elif not entity.field and _shown(was[name]) != _shown(entry):
                changed.append(address)
    return Changes(tuple(sorted(added)), tuple(sorted(changed)), tuple(sorted(merged)), tuple(sorted(gone)))


def guard(old: Ledger, assembly: Assembly) -> None:
    """Raises if over a tenth of the published papers are gone, other than by a merge or a correction."""
    published = [entry for entry in old.sections[PAPER].values() if not entry.state]
    gone = {one.id for one in assembly.catalog.vanished if one.section == PAPER.folder}
    book, edits = assembly.books[PAPER], assembly.papers.edits
    gone -= {book.current(name) for name, own in edits.items() if any(edit.status for _, edit in own)}
    lost = [entry for entry in published if book.current(entry.id) in gone]
    if len(lost) * _TOLERATED_LOSS <= len(published):
        return
    had = Counter(listing for entry in published for listing in entry.listings)
    losses = Counter(listing for entry in lost for listing in entry.listings)
    present = {record.source.file for record in assembly.records}
    worst = sorted(losses, key=lambda listing: (-losses[listing], listing))
    parts = [
        f"{listing} lost {losses[listing]} of its {had[listing]}"
        + ("" if listing in present else " (it is missing or empty)")
        for listing in worst[:_LISTINGS_SHOWN]
    ]
    if more := worst[_LISTINGS_SHOWN:]:
        parts.append(f"{counted(len(more), 'more listing')} shrank")
    raise failure(
        "papers-dropped",
        f"this build would drop {len(lost)} of {len(published)} published papers: {'; '.join(parts)}",
        "Restore the listing, or confirm that they should go with: paperportal build --allow-removals",
        worst[0] if worst else "",
    )


def _shown(entry: LedgerEntry) -> tuple[str, ...]:
    """A paper has a digest of its facts. A person's record hashes stand for their papers."""
    return entry.label, entry.key, entry.digest or entry.record_hashes
