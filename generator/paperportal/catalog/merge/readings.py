"""The papers that a page's reader was unsure of, and that nothing has confirmed since."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from paperportal.catalog.drafts import Draft
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.diagnostics import Report
from paperportal.model import Record
from paperportal.model.types import DOUBTFUL_READING


def doubtful_readings(pages: PaperPages, drafts: Mapping[str, Draft]) -> Iterator[tuple[str, Record]]:
    """Each with its paper's id. A surer record, or a correction of title or authors, settles the doubt."""
    for name, draft in drafts.items():
        if all(map(_is_doubtful, draft.records)) and not any(
            {"title", "authors"} & edit.model_fields_set for _, edit in pages.edits.get(name, ())
        ):
            yield name, draft.records[0]


def _is_doubtful(record: Record) -> bool:
    return record.source.confidence is not None and record.source.confidence < DOUBTFUL_READING


def warn_of_readings(doubtful: Iterable[tuple[str, Record]], report: Report) -> None:
    lines = defaultdict(list)
    for _, record in doubtful:
        lines[record.source.file].append(record.source.line)
    for file, own in sorted(lines.items()):
        report.warn(
            "doubtful-entries",
            "the title or authors of "
            + ("this entry" if len(own) == 1 else f"{len(own):,} entries, from this one on,")
            + " may be misread",
            "`paperportal review` shows each beside its source, with a correction to paste.",
            file,
            min(own),
        )
