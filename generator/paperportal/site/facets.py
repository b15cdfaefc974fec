"""The ways to group papers that the data allows. List pages and search filters both come from here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from paperportal.catalog.addresses.groups import address_groups, gather
from paperportal.model import Catalog, Paper
from paperportal.model.entities import ENTITIES, LEVELS
from paperportal.model.types import Group

PLAIN_DECISIONS = frozenset({"", "poster"})  # what most papers have earns no badge
_FOLDERS = {"distinction": "highlights"} | {row.kind: row.folder for row in ENTITIES}
# In the order that they are offered.
_KEYS = ("venue", "year", "group", "topic", "session", "institution", "distinction", "code")


@dataclass(frozen=True, slots=True, eq=False)
class FacetValue:
    """The papers that share one value. A subtopic's label is "Topic > Subtopic"."""

    label: str
    slug: str
    address: str  # of its list page; empty if it has none
    papers: tuple[Paper, ...]

    @property
    def name(self) -> str:
        return self.label.rpartition(LEVELS)[2]

    @property
    def top(self) -> str:
        return self.label.partition(LEVELS)[0]

    @property
    def parent(self) -> str:
        return self.label.rpartition(LEVELS)[0]


@dataclass(frozen=True, slots=True)
class Facet:
    """One way to group: venue, year, topic, session, institution, distinction (decision or award) or code."""

    key: str
    address: str  # of the page that lists its groups; empty if it has none
    groups: tuple[FacetValue, ...]
    of_paper: Mapping[str, tuple[FacetValue, ...]]  # by paper id, the widest group first


def build_facets(catalog: Catalog, papers: Sequence[Paper], has_code: str) -> dict[str, Facet]:
    """The facets that at least one paper has, by key. Groups keep the order of `papers`."""
    groups = dict(catalog.groups)
    for key, labels in {  # these are not in the ledger
        "distinction": ([paper.award, paper.decision] for paper in papers),
        "code": ([has_code for link in paper.links if link.kind == "code" and link.url] for paper in papers),
    }.items():
        groups[key], _ = address_groups(gather(key, papers, labels), {}, {}, lambda _: False)
    return {key: _facet(key, groups[key], papers) for key in _KEYS if groups.get(key)}


def _facet(key: str, found: Iterable[Group], papers: Sequence[Paper]) -> Facet:
    folder, rows = _FOLDERS.get(key), {paper.id: row for row, paper in enumerate(papers)}
    groups = []
    of_paper: dict[str, tuple[FacetValue, ...]] = {}
    for one in found:
        members = tuple(papers[row] for row in sorted(rows[name] for name in one.papers))
        groups.append(FacetValue(one.label, one.id, f"{folder}/{one.id}/" if folder else "", members))
        for name in one.papers:
            of_paper[name] = (*of_paper.get(name, ()), groups[-1])
    if key == "year":
        groups.reverse()
    elif key == "institution":  # there are thousands, most with one paper
        groups.sort(key=lambda group: -len(group.papers))
    elif key == "session":
        groups.sort(key=_first_start)
    return Facet(key, f"{folder}/" if folder else "", tuple(groups), of_paper)


def _first_start(session: FacetValue) -> str:
    label = session.label.casefold()
    slots = (slot for paper in session.papers for slot in paper.all_slots if slot.start and slot.session)
    return min((slot.start for slot in slots if label.startswith(slot.session.casefold())), default="~")
