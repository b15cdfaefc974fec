"""The ways to group papers that the data allows. List pages and search filters both come from here."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from paperportal.model import Paper
from paperportal.text.folding import fold
from paperportal.text.slugs import slugify

TOPIC_LEVELS = " > "
PLAIN_DECISIONS = frozenset({"", "poster"})  # what most papers have earns no badge
# So that the topic "C" does not take over the address of "C++" when it is added.
_SIGN = re.compile(r"(?<=[A-Za-z+])[+#](?!\w)")
_SPELT_OUT = {"+": " plus", "#": " sharp"}
_FOLDERS = {
    "venue": "venues",
    "year": "years",
    "topic": "topics",
    "session": "sessions",
    "distinction": "highlights",
}


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """The papers that share one value. A subtopic's label is "Topic > Subtopic"."""

    label: str
    slug: str
    address: str  # of its list page; empty if it has none
    papers: tuple[Paper, ...]

    @property
    def name(self) -> str:
        return self.label.rpartition(TOPIC_LEVELS)[2]

    @property
    def top(self) -> str:
        return self.label.partition(TOPIC_LEVELS)[0]

    @property
    def parent(self) -> str:
        return self.label.rpartition(TOPIC_LEVELS)[0]


@dataclass(frozen=True, slots=True)
class Facet:
    """One way to group: venue, year, topic, session, distinction (decision or award) or code."""

    key: str
    address: str  # of the page that lists its groups; empty if it has none
    groups: tuple[Group, ...]
    of_paper: Mapping[str, tuple[Group, ...]]  # by paper id, the widest group first


def build_facets(papers: Sequence[Paper], venues: Mapping[str, str], has_code: str) -> dict[str, Facet]:
    """The facets that at least one paper has, by key. Groups keep the order of `papers`."""
    years_of_session = defaultdict(set)
    for paper in papers:
        years_of_session[paper.session].add(paper.year)

    def session(paper: Paper) -> str:
        recurs = paper.session and paper.year and len(years_of_session[paper.session] - {None}) > 1
        return f"{paper.session} ({paper.year})" if recurs else paper.session

    labellers: dict[str, Callable[[Paper], Iterable[str]]] = {
        "venue": lambda paper: [venues.get(paper.venue, "")],
        "year": lambda paper: [str(paper.year or "")],
        "topic": _topics,
        "session": lambda paper: [session(paper)],
        "distinction": lambda paper: [paper.award, paper.decision],
        "code": lambda paper: [has_code for link in paper.links if link.kind == "code" and link.url],
    }
    facets = (_facet(key, papers, labeller) for key, labeller in labellers.items())
    return {facet.key: facet for facet in facets if facet.groups}


def _topics(paper: Paper) -> list[str]:
    levels = paper.topic.split(TOPIC_LEVELS)
    return [TOPIC_LEVELS.join(levels[: depth + 1]) for depth in range(len(levels))]


def _facet(key: str, papers: Sequence[Paper], labeller: Callable[[Paper], Iterable[str]]) -> Facet:
    members: dict[str, list[Paper]] = defaultdict(list)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for paper in papers:
        for label in filter(None, labeller(paper)):
            group_papers = members[folded := fold(label)]
            if not group_papers or group_papers[-1] is not paper:
                group_papers.append(paper)
                spellings[folded][label] += 1

    folder = _FOLDERS.get(key)
    groups: list[Group] = []
    taken: set[str] = set()
    for folded in sorted(members):
        label = max(sorted(spellings[folded]), key=spellings[folded].__getitem__)
        slug = stem = slugify(_SIGN.sub(lambda sign: _SPELT_OUT[sign[0]], label), key, limit=80)
        clashes = 1
        while slug in taken:
            clashes += 1
            slug = f"{stem}-{clashes}"
        taken.add(slug)
        groups.append(Group(label, slug, f"{folder}/{slug}/" if folder else "", tuple(members[folded])))

    of_paper: dict[str, tuple[Group, ...]] = {}
    for group in groups:
        for paper in group.papers:
            of_paper[paper.id] = (*of_paper.get(paper.id, ()), group)
    if key == "year":
        groups.reverse()
    elif key == "session":
        groups.sort(
            key=lambda group: min((paper.start for paper in group.papers if paper.start), default="~")
        )
    return Facet(key, f"{folder}/" if folder else "", tuple(groups), of_paper)
