"""What became of each of a listing's columns or keys, so that its owner can be told."""

from __future__ import annotations

from collections.abc import Sequence

from paperportal.diagnostics import Report
from paperportal.model.reasons import Cause
from paperportal.readers.columns.questions import name_of
from paperportal.readers.columns.synonyms import FOREIGN_SUMMARIES
from paperportal.readers.entry import Entry
from paperportal.readers.values import is_blank
from paperportal.settings import ListingSettings

_MAYBE_REVIEWS = FOREIGN_SUMMARIES | {"summary", "description"}


def column_usage(
    entries: Sequence[Entry], file: str, settings: ListingSettings, report: Report
) -> tuple[tuple[str, str], ...]:
    """Each column that holds anything, with the field that it gives, or none if it is ignored."""
    usage: dict[str, str] = {}
    for entry in (
        entry for entry in entries if not entry.left_out or entry.left_out.cause is Cause.PROGRAMME
    ):
        for field, names in entry.columns.items():
            if names[0] not in usage and entry.fields.get(field):
                usage.update(dict.fromkeys(names, field))
        for name, value in entry.unread.items():
            if name not in usage and not is_blank(value):
                usage[name] = ""
    if "abstract" not in usage.values() and "abstract" not in settings.columns:
        for name in (name for name, field in usage.items() if not field and name_of(name) in _MAYBE_REVIEWS):
            message = f"the column '{name}' may hold reviews, so it is not published as the abstract"
            remedy = (
                f"If the authors wrote it, set columns: {{abstract: {name!r}}} for this listing."
                " If not, set columns: {abstract: []} in mkdocs.yml."
            )
            report.warn("maybe-reviews", message, remedy, file)
    return tuple(usage.items())
