"""The order in which a programme lists the talks of each session, which counts where they share one time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from paperportal.catalog.programme.step import JoinedProgramme
from paperportal.model import Paper


def running_order(papers: Sequence[Paper], programme: JoinedProgramme) -> dict[str, tuple[str, ...]]:
    """Paper ids by their session's name in lower case. Posters have none, nor has a mere list of papers."""
    owner = {record.source: paper.id for paper in papers if programme.placed for record in paper.records}
    order: dict[str, list[str]] = defaultdict(list)
    for row, sources in sorted(programme.placed, key=lambda pair: (pair[0].file, pair[0].line or 0)):
        if row.slot.session and not row.slot.is_poster:
            order[row.slot.session.casefold()] += (owner[source] for source in sources if source in owner)
    return {session: tuple(dict.fromkeys(ids)) for session, ids in order.items()}
