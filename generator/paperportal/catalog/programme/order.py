"""The order in which a programme lists the talks of each session, which counts where they share one time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from paperportal.catalog.programme.step import JoinedProgramme
from paperportal.model import Paper


def running_order(papers: Sequence[Paper], programme: JoinedProgramme) -> dict[str, tuple[str, ...]]:
    """Paper ids by their session's name in lower case. Posters have none, nor has a mere list of papers."""
    timetables = {event.file for event in programme.events}
    if not (timetables or programme.placed):
        return {}
    owner = {record.source: paper.id for paper in papers for record in paper.records}
    rows = [
        (row.file, row.line or 0, row.slot, owner[source])
        for row, sources in programme.placed
        for source in sources
        if source in owner
    ]
    rows += (
        (record.source.file, record.source.line, slot, paper.id)
        for paper in papers
        for record in paper.records
        if record.source.file in timetables and not record.abstract
        for slot in record.all_slots
    )
    order: dict[str, list[str]] = defaultdict(list)
    for _, _, slot, paper_id in sorted(rows, key=lambda row: row[:2]):
        if slot.session and not slot.is_poster:
            order[slot.session.casefold()].append(paper_id)
    return {session: tuple(dict.fromkeys(ids)) for session, ids in order.items()}
