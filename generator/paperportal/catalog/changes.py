"""What differs between two ledgers, and the guard against losing papers by accident."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from paperportal.catalog.addresses.ledger import Entry, Ledger, follow
from paperportal.catalog.assembly import Assembly
from paperportal.catalog.finishing import by_final_id
from paperportal.diagnostics import failure

_TOLERATED_LOSS = 10  # one paper in this many
_LISTINGS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Changes:
    """Addresses, as `papers/ID/` or `authors/ID/`, each list sorted."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    merged: tuple[tuple[str, str], ...] = ()  # an address, and the one that it now leads to
    gone: tuple[str, ...] = ()  # hidden ones too


def changes(old: Ledger, new: Ledger) -> Changes:
    """What publishing `new` does to the pages that `old` published."""
    before, after = _by_address(old), _by_address(new)
    was, now = ({address for address, entry in side.items() if not entry.state} for side in (before, after))
    leads = {
        f"{section}/{name}/": f"{section}/{follow(entries, name)}/"
        for section, entries in _sections(new).items()
        for name, entry in entries.items()
        if entry.to and f"{section}/{name}/" in was
    }
    return Changes(
        added=tuple(sorted(now - was)),
        changed=tuple(
            sorted(address for address in was & now if _shown(before[address]) != _shown(after[address]))
        ),
        merged=tuple(sorted(leads.items())),
        gone=tuple(sorted(was - now - leads.keys())),
    )


def guard(old: Ledger, assembly: Assembly) -> None:
    """Raises if over a tenth of the published papers are gone, other than by a merge or a correction."""
    published = [entry for entry in old.papers.values() if not entry.state]
    roll = assembly.papers.directory.roll
    edits = by_final_id(assembly.papers.edits, roll)
    excused = {name for name, own in edits.items() if any(edit.status for _, edit in own)}
    gone = {one.id for one in assembly.catalog.vanished if one.section == "papers"} - excused
    lost = [entry for entry in published if (now := roll.entry(entry.id)) and roll.follow(now.id) in gone]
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
        parts.append(f"{len(more)} more {'listing' if len(more) == 1 else 'listings'} shrank")
    raise failure(
        "papers-dropped",
        f"this build would drop {len(lost)} of {len(published)} published papers: {'; '.join(parts)}",
        "Restore the listing, or confirm that they should go with: paperportal build --allow-removals",
        worst[0] if worst else "",
    )


def _sections(ledger: Ledger) -> dict[str, Mapping[str, Entry]]:
    return {"papers": ledger.papers, "authors": ledger.people}


def _by_address(ledger: Ledger) -> dict[str, Entry]:
    return {
        f"{section}/{name}/": entry
        for section, entries in _sections(ledger).items()
        for name, entry in entries.items()
    }


def _shown(entry: Entry) -> tuple[str, ...]:
    """A paper has a digest of its facts. A person's marks stand for their papers."""
    return entry.label, entry.key, entry.digest or entry.marks
