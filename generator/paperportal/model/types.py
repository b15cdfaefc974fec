"""The frozen values that pass between the stages: records in, papers and people out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from paperportal.model.entities import PAPER, PERSON
from paperportal.model.extras import Extra
from paperportal.model.fields import FIELDS, LinkKind, Name, Work
from paperportal.model.members import Member
from paperportal.model.programme import Event, Row
from paperportal.model.reasons import Cause, Fate
from paperportal.model.volumes import Volume

Status = Literal["", "withdrawn", "retracted"]


@dataclass(frozen=True, slots=True)
class NamedFile:
    """One of the owner's files, as a listing or a correction names it."""

    kind: LinkKind
    name: str
    label: str = ""  # the owner's own word, where the kind does not say it
    expected: bool = True  # not so where a pattern names one for every paper


DOUBTFUL_READING = 0.8  # the confidence below which the owner is asked to look at a record


@dataclass(frozen=True, slots=True)
class Source:
    """Where a record stands in its listing, and what it says that is not published as it stands."""

    file: str
    index: int  # among the file's records from 0, those left out included
    line: int
    id: str | None = None
    volume: str = ""  # the key of a volume in the same file, or any volume's id
    files: tuple[NamedFile, ...] = ()
    former_addresses: tuple[str, ...] = ()
    kept_id: str = ""  # the series' own id and citation key, where the owner keeps them
    kept_key: str = ""
    confidence: float | None = None  # that title and authors were read right, where a page was guessed at
    printed: str = ""  # the page's own lines, where that is in doubt

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.index

    @property
    def file_and_line(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(Work):
    """One entry of one listing."""

    source: Source
    priority: int = 0  # its listing's setting: the highest wins when duplicates disagree
    status: Status = ""  # of a work that was published, and that its source has marked since


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An entry that was read but is not published."""

    source: Source
    title: str
    reason: str  # in words for the owner; code decides by `cause`
    cause: Cause | None = field(default=None, compare=False, repr=False)
    stub: Record | None = field(default=None, compare=False, repr=False)  # of one with only an identifier


@dataclass(frozen=True, slots=True)
class Listing:
    """What one file held."""

    file: str
    format: str
    records: tuple[Record, ...]
    left_out: tuple[LeftOut, ...] = ()
    extras: tuple[Extra, ...] = ()
    fates: tuple[Fate, ...] = ()  # of every entry, by its index
    only_decisions: bool = False  # no entry has authors or an abstract
    columns: tuple[tuple[str, str], ...] = ()  # each filled column, and its field unless it is ignored
    rows: tuple[Row, ...] = ()  # of a programme

    def fate_of(self, source: Source) -> Fate:
        """A file of finished records holds only what was accepted, and says no more of it."""
        return self.fates[source.index] if self.fates else Fate("accepted")


_Kind = TypeVar("_Kind", bound=Extra)


def extras_of(listings: Iterable[Listing], kind: type[_Kind]) -> list[_Kind]:
    return [extra for listing in listings for extra in listing.extras if isinstance(extra, kind)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper(Work):
    """One paper: its records merged and corrected, every author tied to a person."""

    id: str
    citation_key: str
    feed_id: str  # a URN that never changes
    records: tuple[Record, ...] = ()
    status: Status = ""
    notice: str = ""  # the owner's words about the status
    in_volume: str = ""  # a Volume's id

    @property
    def address(self) -> str:
        return PAPER.address(self.id)

    @property
    def listed_at(self) -> tuple[str, int | None]:
        """The file and line of its best record, for a message."""
        return (self.records[0].source.file, self.records[0].source.line) if self.records else ("", None)

    def value_sources(self) -> dict[str, str]:
        """By each field that has a value: the best listing that gives just that value, if one does."""

        def value(work: Work, name: str) -> object:
            return [author.name for author in work.authors] if name == "authors" else getattr(work, name)

        return {
            name: next(
                (
                    one.source.file
                    for one in self.records
                    if value(one, name) == shown and not (name == "title" and one.title_inferred)
                ),
                "",
            )
            for name in FIELDS
            if (shown := value(self, name))
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    """One person or organisation, and the ids of their papers."""

    id: str
    name: Name
    variants: tuple[str, ...] = ()  # every printed spelling, the shown one included
    papers: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    homepage: str = ""
    uncertain: bool = False  # the page may gather several people of one name

    @property
    def address(self) -> str:
        return PERSON.address(self.id)


@dataclass(frozen=True, slots=True)
class Group:
    """The papers that share a topic, a session or the like. A subtopic's label is "Topic > Subtopic"."""

    id: str
    label: str
    papers: tuple[str, ...]
    variants: tuple[str, ...] = ()  # of an institution's own name, its acronyms included
    printed: tuple[str, ...] = ()  # the affiliations that name it, perhaps beside a department or another


@dataclass(frozen=True, slots=True)
class Vanished:
    """A published address whose subject is in no listing any more."""

    section: str  # its entity's folder, as "papers"
    id: str
    title: str
    status: Status = ""
    notice: str = ""


@dataclass(frozen=True, slots=True)
class Catalog:
    """Everything a site is made from. Papers and people are sorted by id."""

    papers: tuple[Paper, ...]
    people: tuple[Person, ...]
    left_out: tuple[LeftOut, ...] = ()
    redirects: Mapping[str, str] = field(default_factory=dict)  # "papers/old/" to "papers/new/"
    vanished: tuple[Vanished, ...] = ()
    groups: Mapping[str, tuple[Group, ...]] = field(default_factory=dict)  # by their entity's kind
    members: tuple[Member, ...] = ()  # in the order of their list
    volumes: tuple[Volume, ...] = ()  # newest first
    hidden: frozenset[str] = frozenset()  # the ids and citation keys of hidden papers, to know their files by
    events: tuple[Event, ...] = ()  # in time order
    session_heads: tuple[Event, ...] = ()  # what the programme says of the sessions of papers themselves
    running_order: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # paper ids by session
