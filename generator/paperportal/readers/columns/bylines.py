"""Finds the authors in a column such as "description", which by its name would be the abstract."""

from __future__ import annotations

from collections.abc import Sequence

from paperportal.diagnostics import Report
from paperportal.readers.columns.synonyms import AMBIGUOUS_HEADERS, SET_COLUMNS, key_of
from paperportal.readers.entry import Entry
from paperportal.readers.values import text_of
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import KNOWN_NAME

_SAMPLE = 20
_SAMPLE_LENGTH = 1000


def take_bylines(entries: Sequence[Entry], file: str, report: Report) -> None:
    """Only where nothing else names authors, and most of the column's cells read as names."""
    if any(entry.fields.get("authors") for entry in entries):
        return
    described = [entry for entry in entries if entry.fields.get("abstract") and "abstract" in entry.columns]
    if not described or key_of(header := described[0].columns["abstract"][0]) not in AMBIGUOUS_HEADERS:
        return
    texts = [text_of(entry.fields["abstract"])[:_SAMPLE_LENGTH] for entry in described[:_SAMPLE]]
    if 2 * sum(looks_like_names(text) >= KNOWN_NAME for text in texts) > len(texts):
        for entry in described:
            entry.fields["authors"] = entry.fields.pop("abstract")
            entry.columns = {
                "authors" if name == "abstract" else name: keys for name, keys in entry.columns.items()
            }
        report.note("columns", f"'{header}' holds names, and is read as the authors", SET_COLUMNS, file)
