"""What tells people of one name apart, on their pages and among the hits of a search."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from paperportal.model import Person
from paperportal.site.context import Site
from paperportal.text.markup.spans import plain_title

NAMESAKES_SHOWN = 12
NAMESAKES_IN_COMPACT = 2  # the search shows them all
_PAPERS_READ = 20  # enough to tell, and it bounds the cost of a name that thousands bear


class TellingFacts(NamedTuple):
    affiliation: str  # only where a listing gives it as this person's own
    institutions: str  # otherwise those on their papers, which may be a co-author's
    coauthors: str
    topics: str  # or a title, where papers have no topics


def namesakes_of(site: Site, person: Person) -> list[Person]:
    bearers = site.namesakes[person.name.full]
    if len(bearers) == 1:
        return []
    shown = NAMESAKES_IN_COMPACT if site.compact else NAMESAKES_SHOWN
    return [other for other in bearers[: shown + 1] if other is not person][:shown]


def telling_facts(site: Site, person: Person) -> TellingFacts:
    papers = [site.papers[key] for key in person.papers[:_PAPERS_READ]]
    own = "".join(person.affiliations[:1])
    institutions = (group.label for paper in papers for group in site.groups("institution", paper))
    # The last authors first, since a group is best known by its head.
    coauthors = (a.name.full for paper in papers for a in reversed(paper.authors) if a.person != person.id)
    topics = _commonest((group.name for paper in papers for group in site.groups("topic", paper)[-1:]), 2)
    return TellingFacts(
        own,
        "" if own else _commonest(institutions, 2),
        _commonest(coauthors, 3),
        topics or plain_title(papers[0].title),
    )


def _commonest(values: Iterable[str], count: int) -> str:
    """A `Counter` takes three times as long for so few."""
    counts: dict[str, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) - 1
    return " · ".join(sorted(counts, key=counts.__getitem__)[:count])
