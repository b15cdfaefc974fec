"""The frozen values that pass between the stages: records in, papers and people out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

LinkKind = Literal[
    "pdf", "page", "doi", "arxiv", "openreview", "code", "data", "video", "slides", "poster", "supplement",
    "project", "source",
]  # fmt: skip
WorkKind = Literal["", "conference", "article", "preprint", "book", "chapter", "thesis", "report", "other"]
Status = Literal["", "withdrawn", "retracted"]


@dataclass(frozen=True, slots=True)
class Name:
    """One spelling of a name. An organisation, or a person with one name, has only `family`."""

    given: str
    family: str  # with its particles: "van der Berg"
    suffix: str = ""  # "Jr.", "III"
    native: str = ""  # the same name in another script: "文博"
    explicit: bool = False  # the source said where the family name starts
    organisation: bool = False

    @property
    def full(self) -> str:
        """The name as it is shown, given name first."""
        text = f"{self.given} {self.family}" if self.given else self.family
        return f"{text} {self.suffix}" if self.suffix else text


@dataclass(frozen=True, slots=True)
class Author:
    """A name in its place on one work."""

    name: Name
    affiliations: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # "scheme:value", as "orcid:0000-…" or "openreview:~Ida_Noor1"; never an e-mail
    person: str = ""  # a Person's id; empty until the catalogue is built


@dataclass(frozen=True, slots=True)
class Link:
    """A place to go from a paper. Without `url` it only names a source, as pasted text does."""

    kind: LinkKind
    label: str
    url: str | None = None  # http(s) only


@dataclass(frozen=True, slots=True)
class Source:
    """Where a record stands in its listing."""

    file: str
    index: int  # among the file's records from 0, those left out included
    line: int
    id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """The public facts about a paper. Text is NFC Unicode; what is unknown is empty."""

    title: str  # plain, with $…$ maths
    title_inferred: bool = False  # a working title drawn from the abstract
    authors: tuple[Author, ...] = ()
    authors_cut: bool = False  # the list ended in "et al." or "and others"
    # Blank lines between paragraphs, $…$ and $$…$$ maths, *emphasis*, **strong**, `code` and [label](url).
    # Everything else is literal: there are no escapes, entities or tags.
    abstract: str = ""
    abstract_cut: bool = False
    kind: WorkKind = ""
    year: int | None = None
    date: str = ""  # "2025-10-06" or "2025-10"; empty when only the year is known
    venue: str = ""  # as the source names it
    proceedings: str = ""  # the book's title, where the source gives it beside the venue
    series: str = ""
    publisher: str = ""
    volume: str = ""
    number: str = ""
    pages: str = ""  # "12-34"
    editors: tuple[Name, ...] = ()
    doi: str = ""  # bare and lower case
    arxiv: str = ""  # bare, without version
    openreview: str = ""
    links: tuple[Link, ...] = ()
    keywords: tuple[str, ...] = ()
    topic: str = ""  # levels joined by " > "
    track: str = ""
    decision: str = ""  # "Oral", "Spotlight", "Poster"; empty for a plain acceptance
    award: str = ""
    session: str = ""
    start: str = ""  # ISO 8601 date and time; without an offset it is the venue's local time
    end: str = ""
    room: str = ""
    institutions: tuple[str, ...] = ()  # of the paper as a whole, where the source ties them to no author


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(Work):
    """One entry of one listing."""

    source: Source
    priority: int = 0  # its listing's setting: the highest wins when duplicates disagree


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An entry that was read but is not published."""

    source: Source
    title: str
    reason: str


@dataclass(frozen=True, slots=True)
class Listing:
    """What one file held."""

    file: str
    format: str
    records: tuple[Record, ...]
    left_out: tuple[LeftOut, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper(Work):
    """One paper: its records merged and corrected, every author tied to a person."""

    id: str
    citation_key: str
    feed_id: str  # a URN that never changes
    records: tuple[Record, ...] = ()
    status: Status = ""
    notice: str = ""  # the owner's words about the status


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


@dataclass(frozen=True, slots=True)
class Vanished:
    """A published address whose paper or person is in no listing any more."""

    section: Literal["papers", "authors"]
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
