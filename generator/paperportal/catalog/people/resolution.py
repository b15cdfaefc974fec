"""Gathers the mentions of authors into people."""

from __future__ import annotations

from collections.abc import Sequence

from paperportal.catalog.drafts import Draft, Individual, Mention, Resolution
from paperportal.diagnostics import Report
from paperportal.text.folding import fold


def resolve_people(
    drafts: Sequence[Draft],
    same: Sequence[tuple[Mention, Mention]] = (),
    different: Sequence[tuple[Mention, Mention]] = (),
    report: Report | None = None,
) -> Resolution:
    """Who is who."""
    groups: dict[str, list[Mention]] = {}
    for index, draft in enumerate(drafts):
        for place, author in enumerate(draft.work.authors):
            groups.setdefault(fold(author.name.full), []).append((index, place))
    people = []
    for _, mentions in sorted(groups.items()):
        authors = [drafts[index].work.authors[place] for index, place in mentions]
        variants = tuple(sorted({author.name.full for author in authors}))
        people.append(Individual(authors[0].name, tuple(mentions), variants, (), (), False))
    return Resolution(tuple(people), (), ())
