"""The ledger of published addresses."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Ledger:
    file: str = ""


def load_ledger(path: Path | None, name: str) -> Ledger:
    return Ledger(name)


def dump_ledger(ledger: Ledger) -> str:
    return '{"format":1}\n'
