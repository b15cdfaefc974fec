"""The values that pass between the catalogue's stages, before papers and people have ids."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from paperportal.model import Author, Name, Record, Status, Work

Item = TypeVar("Item")
Mention = tuple[int, int]  # a draft's index, and a position in its `work.authors`


@dataclass(frozen=True, slots=True)
class Match(Generic[Item]):
    """Two things that were joined, or nearly, and why."""

    left: Item
    right: Item
    confidence: float  # that they are the same, from 0 to 1
    evidence: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Grouping:
    """Which records are one paper. Numbers are indexes of the records; each stands in one group."""

    groups: tuple[tuple[int, ...], ...]
    merges: tuple[Match[int], ...]
    doubts: tuple[Match[int], ...]  # kept apart, and offered for review


@dataclass(frozen=True, slots=True)
class Byline:
    """The author lists of one paper's records, aligned."""

    authors: tuple[Author, ...]
    # For each record, the position in `authors` of each name that it prints. None is for a name that the
    # paper's list does not have, and that is no other spelling of one that it has.
    places: tuple[tuple[int | None, ...], ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """One paper, merged from its records (best first). `places` is the byline's."""

    work: Work
    records: tuple[Record, ...]
    places: tuple[tuple[int | None, ...], ...]

    @property
    def status(self) -> Status:
        """One record's word is enough, but a withdrawn preprint says nothing of the published version."""
        published = [record for record in self.records if record.kind != "preprint"]
        said = {record.status for record in published or self.records}
        return "retracted" if "retracted" in said else "withdrawn" if "withdrawn" in said else ""


@dataclass(frozen=True, slots=True)
class Individual:
    """One person, as the mentions that are theirs."""

    name: Name
    mentions: tuple[Mention, ...]  # sorted
    variants: tuple[str, ...]
    affiliations: tuple[str, ...]
    ids: tuple[str, ...]
    uncertain: bool


@dataclass(frozen=True, slots=True)
class Resolution:
    """Who is who. Each mention belongs to one individual."""

    people: tuple[Individual, ...]
    merges: tuple[Match[Mention], ...]  # of different spellings
    doubts: tuple[Match[Mention], ...]
    evidence: bytes = b""  # a digest of all that it was worked out from, where it is remembered
