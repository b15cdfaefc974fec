"""What differs between two ledgers, and the guard against losing papers."""

from __future__ import annotations

from dataclasses import dataclass

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.ledger import Ledger


@dataclass(frozen=True, slots=True)
class Changes:
    """Addresses, as `papers/ID/` or `authors/ID/`, each list sorted."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    merged: tuple[tuple[str, str], ...] = ()  # an address, and the one that it now leads to
    gone: tuple[str, ...] = ()


def changes(old: Ledger, new: Ledger) -> Changes:
    return Changes()


def guard(old: Ledger, assembly: Assembly) -> None:
    return None
