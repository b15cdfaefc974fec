"""What a listing holds beside its papers."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Extra:
    """A volume, an event or the like. Its reader cleans it, and the step that knows its type takes it."""

    file: str = ""
    line: int | None = None
