"""The owner's hand-written corrections."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Corrections:
    file: str = ""


def load_corrections(path: Path | None, name: str) -> Corrections:
    return Corrections(name)
