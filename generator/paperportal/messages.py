"""Turns of phrase that messages to the owner share. The site's own words are in its translations."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def first_few(items: Sequence[str], limit: int) -> str:
    """As in "a, b and 7 more"."""
    return ", ".join(items[:limit]) + (f" and {len(items) - limit:,} more" if len(items) > limit else "")


def did_you_mean(typed: str, known: Iterable[str], most: int = 1) -> str:
    """Empty where nothing is close."""
    close = difflib.get_close_matches(typed, list(known), n=most)
    return "Did you mean '" + "' or '".join(close) + "'?" if close else ""
