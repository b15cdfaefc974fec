"""Tells the owner where the records of one paper contradict what is shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from paperportal.catalog.duplicates.locators import is_preprint, is_preprint_doi, locator_of
from paperportal.catalog.duplicates.titles import Similarity, compare_titles
from paperportal.diagnostics import Report
from paperportal.model import Record, Work
from paperportal.model.fetched import origin_of

_REMEDY = (
    "Correct the listing that is wrong, or give the better one a higher priority in mkdocs.yml. "
    "If these are two papers, say so in corrections.yml."
)


def _titles_conflict(record: Record, shown: Work) -> bool:
    if record.title_inferred:
        return False
    match = compare_titles(record.title, shown.title)
    return match.similarity <= Similarity.REWORDED or bool(match.conflict)


def _pages_conflict(record: Record, shown: Work) -> bool:
    """Pages counted from 1 are those of a copy that was not yet in its volume."""
    firsts = {locator_of(record).first_page, locator_of(shown).first_page}
    return len(firsts - {None, 1}) == 2


# Venues are not here: every source words them differently. Nor are abstracts, which get revised.
_CONTRADICTS: dict[str, Callable[[Record, Work], bool]] = {
    "title": _titles_conflict,
    "year": lambda record, shown: True,
    "doi": lambda record, shown: not is_preprint_doi(record.doi),
    "volume": lambda record, shown: locator_of(record).volume not in ("", locator_of(shown).volume),
    "pages": _pages_conflict,
}


def report_conflicts(shown: Work, records: Sequence[Record], report: Report) -> None:
    """Warns once for each rejected value. One that a listing's priority has overruled is only noted."""
    for name, contradicts in _CONTRADICTS.items():
        value = getattr(shown, name)
        winner = next((record for record in records if getattr(record, name) == value), None)
        if not value or winner is None:
            continue
        seen = {value}
        for record in records:
            other = getattr(record, name)
            # A preprint is expected to differ from what was published.
            if not other or other in seen or is_preprint(record) or is_preprint(winner):
                continue
            seen.add(other)
            if contradicts(record, shown):
                overruled = record.priority < winner.priority or origin_of(record.source.file).fetched
                say = report.note if overruled else report.warn
                place = winner.source.file_and_line
                label = "DOI" if name == "doi" else name
                message = (
                    f"This record has the {label} “{other}” where {place} has “{value}”, which is shown."
                )
                say(f"{name}-conflict", message, _REMEDY, record.source.file, record.source.line)
