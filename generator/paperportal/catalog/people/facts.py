"""What is known rather than guessed: the owner's corrections, and then the sources' ids."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from paperportal.catalog.drafts import Mention
from paperportal.catalog.names.identifiers import authority_of
from paperportal.catalog.people.census import Census
from paperportal.catalog.people.partition import Partition
from paperportal.diagnostics import Report

Pairs = Sequence[tuple[Mention, Mention]]

CORRECTED = "corrections.yml says so"


@dataclass(slots=True)
class Facts:
    """Numbers are the census's mentions."""

    ids: dict[int, tuple[str, ...]]  # without those that proved unreliable
    apart: dict[int, set[int]] = field(default_factory=dict)
    people: Partition = field(default_factory=Partition)
    joins: list[tuple[int, int, str]] = field(default_factory=list)  # and why

    def join(self, left: int, right: int, reason: str) -> bool:
        """Makes two mentions one person, unless the owner keeps them apart."""
        ours, theirs = self.people.of(left), self.people.of(right)
        if ours[0] == theirs[0]:
            return True
        if self.apart and not set(theirs).isdisjoint(x for one in ours for x in self.apart.get(one, ())):
            return False
        self.people.join(left, right)
        self.joins.append((left, right, reason))
        return True


def gather_facts(census: Census, same: Pairs, different: Pairs, report: Report) -> Facts:
    facts = Facts(_reliable_ids(census, report))
    for left, right in _numbered(different, census):
        facts.apart.setdefault(left, set()).add(right)
        facts.apart.setdefault(right, set()).add(left)
    for left, right in _numbered(same, census):
        if not facts.join(left, right, CORRECTED):
            names = " and ".join(f"“{census.authors[one].name.full}”" for one in (left, right))
            report.warn(
                "people-contradiction",
                f"The corrections make {names} both one person and two. They stay apart.",
                "Remove one of the two entries from corrections.yml.",
            )
    holders: dict[str, list[int]] = {}  # one mention for each person who has the id
    for mention, ids in facts.ids.items():
        for identifier in filter(authority_of, ids):
            known = holders.setdefault(identifier, [])
            if not any(facts.join(other, mention, f"the same {authority_of(identifier)}") for other in known):
                known.append(mention)
    return facts


def _numbered(pairs: Pairs, census: Census) -> list[tuple[int, int]]:
    numbers = {mention: number for number, mention in enumerate(census.mentions)} if pairs else {}
    found = ((numbers[left], numbers[right]) for left, right in pairs if left != right)
    return sorted((min(pair), max(pair)) for pair in found)


def _reliable_ids(census: Census, report: Report) -> dict[int, tuple[str, ...]]:
    """An id that two authors of one paper share is a placeholder or a slip, and would glue them together."""
    ids = {mention: author.ids for mention, author in enumerate(census.authors) if author.ids}
    seen: dict[tuple[int, str], int] = {}
    shared: dict[str, int] = {}
    for mention, own in ids.items():
        for identifier in own:
            work = census.work_of[mention]
            if seen.setdefault((work, identifier), mention) != mention:
                shared.setdefault(identifier, work)
    for identifier, work in shared.items():
        source = census.sources[work]
        report.warn(
            "author-id-shared",
            f"Two authors of “{census.works[work].title}” have the id {identifier}, so it is not used.",
            "Give each author their own id in the listing.",
            source.file if source else "",
            source.line if source else None,
        )
    if not shared:
        return ids
    return {mention: tuple(one for one in own if one not in shared) for mention, own in ids.items()}
