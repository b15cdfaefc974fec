"""The merges and the doubtful pairs, for the owner to read."""

from __future__ import annotations

from paperportal.catalog.assembly import Assembly


def review_text(assembly: Assembly) -> str:
    return ""


def review_html(assembly: Assembly) -> str:
    return ""
