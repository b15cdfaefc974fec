"""What is compared of a record. Most records meet no candidate, so most of it is worked out on demand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from rapidfuzz import fuzz

from paperportal.catalog.duplicates import abstracts
from paperportal.catalog.duplicates.authors import AuthorKey, abbreviated, author_keys
from paperportal.catalog.duplicates.locators import Locator, is_preprint, is_preprint_doi, locator_of
from paperportal.catalog.duplicates.notices import notice_type_of
from paperportal.catalog.duplicates.titles import SMALL_WORDS, title_words
from paperportal.model import Record
from paperportal.text.folding import fold, words

# A title made only of these words is generic: "Editorial" or "Book reviews" comes again in every volume.
_TEAM = 3  # authors; two write too many papers together to tell anything
_GENERIC_TITLE_WORDS = SMALL_WORDS | frozenset(
    "abstracts acknowledgements acknowledgments address announcements author back book call calls chair "
    "chairs chief closing column comments committee contents correspondence corrigendum discussion editor "
    "editorial editors errata erratum foreword front general guest index introduction invited issue keynote "
    "letter letters matter message news note notes obituary opening panel papers poster preface program "
    "remarks reply report reports review reviews s section session special table talk this title tutorial "
    "untitled welcome".split()
)
_LONGEST_GENERIC_TITLE = 5  # words; a longer title seen in two years is one paper, misdated
_IDENTIFYING_LINKS = frozenset({"pdf", "page"})  # code, data and project pages serve several papers
_MAX_TITLES = 2  # a paper is seldom retitled more than once
_MAX_SPELLINGS = 8
_ONE_TITLE = 80  # per cent of letters
_NEARLY_ALWAYS = 0.9


class IdKind(StrEnum):
    """The values are the words that the review shows."""

    DOI = "DOI"
    OPENREVIEW = "OpenReview id"
    ARXIV = "arXiv number"
    PREPRINT_DOI = "preprint DOI"
    URL = "address"
    LISTING_ID = "id in its listing"


Identifier = tuple[IdKind, str]
_ONE_PER_PAPER = frozenset({IdKind.DOI, IdKind.ARXIV, IdKind.OPENREVIEW})


class Profile:
    """One record, and what the other records show about its title, identifiers and abstract."""

    def __init__(self, index: int, record: Record) -> None:
        self.index = index
        self.record = record
        self.words = [] if record.title_inferred else title_words(record.title)
        self.title_key = "".join(self.words)
        self.first_author = fold(record.authors[0].name.family) if record.authors else ""
        self.identifiers = _identifiers(record)
        self.abstract = record.abstract if len(record.abstract) >= abstracts.MIN_LENGTH else ""
        self.recurs = False  # one venue has this short title in several years, as a regular column does
        self.ambiguous = False  # a generic title, and another record has the same year, locator and authors
        self.templated = False  # several other papers word their abstracts much as this one does
        self.in_reference_list = False  # it is undated, in a listing that nearly always gives initials

    @cached_property
    def sort_key(self) -> tuple[object, ...]:
        """Orders records by content, so that ties do not depend on the order of the listings."""
        record = self.record
        names = [author.name.full for author in record.authors]
        facts = (record.venue, record.volume, record.number, record.pages, record.date, record.kind)
        ids = [identifier for identifier in self.identifiers if identifier[0] is not IdKind.LISTING_ID]
        rest = (record.title, record.abstract, ids, record.proceedings, record.source.id or "")
        return (self.title_key, self.first_author, record.year or 0, names, facts, rest)

    @cached_property
    def completeness(self) -> int:
        """How many of the facts that tell papers apart the record has."""
        record = self.record
        global_id = record.doi or record.arxiv or record.openreview
        facts = (self.title_key, record.authors, record.venue, record.volume, record.pages, self.abstract)
        return sum(map(bool, (*facts, global_id))) + 2 * bool(record.year)

    @cached_property
    def is_reference(self) -> bool:
        """Whether this looks like an item of a reference list: initials for given names, and no pages."""
        record = self.record
        bare = not (record.pages or record.abstract or record.doi)
        return bare and (self.in_reference_list or abbreviated(record.authors))

    @property
    def partial_reference(self) -> bool:
        """A reference that has lost its year or its venue, and probably parts of its title and names."""
        return not (self.record.year and self.record.venue) and self.is_reference

    @cached_property
    def generic_title(self) -> bool:
        """Whether the title names a kind of piece, such as "Editorial", and not one piece."""
        return self.recurs or (bool(self.words) and _GENERIC_TITLE_WORDS.issuperset(self.words))

    @cached_property
    def family_names(self) -> frozenset[str]:
        return frozenset([fold(author.name.family) for author in self.record.authors])

    @cached_property
    def notice_type(self) -> str:
        return "" if self.record.title_inferred else notice_type_of(self.record.title)

    @cached_property
    def authors(self) -> tuple[AuthorKey, ...]:
        return author_keys(self.record.authors)

    @cached_property
    def locator(self) -> Locator:
        return locator_of(self.record)

    @cached_property
    def preprint(self) -> bool:
        return is_preprint(self.record)

    @cached_property
    def name_and_venue_words(self) -> frozenset[str]:
        return frozenset(words(self.locator.venue)).union(*(name.words for name in self.authors))

    @cached_property
    def abstract_words(self) -> list[str]:
        return abstracts.abstract_words(self.abstract)


def profile_records(records: Sequence[Record]) -> list[Profile]:
    """Profiles the records, dropping any identifier or abstract that several different papers share."""
    profiles = [Profile(index, record) for index, record in enumerate(records)]
    by_identifier: defaultdict[Identifier, list[Profile]] = defaultdict(list)
    by_abstract: defaultdict[str, list[Profile]] = defaultdict(list)
    by_title: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in profiles:
        for identifier in profile.identifiers:
            by_identifier[identifier].append(profile)
        if profile.abstract:
            by_abstract[profile.abstract].append(profile)
        if 0 < len(profile.words) <= _LONGEST_GENERIC_TITLE:
            by_title[profile.title_key].append(profile)
    for identifier, holders in by_identifier.items():
        if len(holders) > 2 and _several_papers(holders):  # a whole volume's DOI or address
            for profile in holders:
                profile.identifiers.remove(identifier)
    for holders in by_abstract.values():
        if len(holders) > 2 and _several_papers(holders):  # a publisher's stock text
            for profile in holders:
                profile.abstract = ""
    for holders in by_title.values():
        if len(holders) > 1 and _recurs(holders):
            for profile in holders:
                profile.recurs = True
        if len(holders) > 1 and holders[0].generic_title:
            _mark_ambiguous(holders)
    _mark_garbled_references(profiles)
    return profiles


def one_team_soon_after(one: Profile, other: Profile) -> bool:
    """Whether one is a preprint, and the other a publication of the same people within two years of it."""
    if one.preprint == other.preprint or not (one.record.year and other.record.year):
        return False
    waited = (other.record.year - one.record.year) * (1 if one.preprint else -1)
    return 0 <= waited <= 2 and len(one.family_names) >= _TEAM and one.family_names == other.family_names


def conflicting_id(one: Profile, other: Profile) -> IdKind | None:
    """The kind of identifier, if any, that a paper has only one of and in which the two records differ."""
    theirs = dict(other.identifiers)
    differing = (kind for kind, value in one.identifiers if theirs.get(kind, value) != value)
    return next((kind for kind in differing if kind in _ONE_PER_PAPER), None)


def _identifiers(record: Record) -> list[Identifier]:
    found = [
        (IdKind.URL, link.url.partition("://")[2].removeprefix("www.").rstrip("/"))
        for link in record.links
        if link.url and link.kind in _IDENTIFYING_LINKS
    ]
    if record.doi:
        found.append((IdKind.PREPRINT_DOI if is_preprint_doi(record.doi) else IdKind.DOI, record.doi))
    if record.arxiv:
        found.append((IdKind.ARXIV, record.arxiv))
    if record.openreview:
        found.append((IdKind.OPENREVIEW, record.openreview))
    if record.source.id:
        found.append((IdKind.LISTING_ID, f"{record.source.file}\n{record.source.id}"))
    return sorted(set(found))


def _several_papers(holders: Sequence[Profile]) -> bool:
    titles = sorted({profile.title_key for profile in holders if profile.title_key})
    if len(titles) > _MAX_SPELLINGS:
        return True
    unlike: list[str] = []
    for title in titles:
        if all(fuzz.ratio(title, other) < _ONE_TITLE for other in unlike):
            unlike.append(title)
    return len(unlike) > _MAX_TITLES


def _recurs(holders: Sequence[Profile]) -> bool:
    """Whether one venue has the title in more than one year."""
    dated = {(p.locator.venue, p.record.year) for p in holders if p.record.year and not p.preprint}
    return len(dated) > len({venue for venue, _ in dated})


def _mark_ambiguous(holders: Sequence[Profile]) -> None:
    facts = [(p.record.year, p.locator, frozenset(name.family for name in p.authors)) for p in holders]
    counts = Counter(facts)
    for profile, fact in zip(holders, facts, strict=True):
        profile.ambiguous = counts[fact] > 1


def _mark_garbled_references(profiles: Sequence[Profile]) -> None:
    """Marks undated records in listings of abbreviated names: "Da Stefanberch" has lost its initials."""
    undated = {profile.record.source.file for profile in profiles if not profile.record.year}
    by_file: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in profiles:
        if profile.record.authors and profile.record.source.file in undated:
            by_file[profile.record.source.file].append(profile)
    for listed in by_file.values():
        if sum(abbreviated(profile.record.authors) for profile in listed) >= _NEARLY_ALWAYS * len(listed):
            for profile in listed:
                profile.in_reference_list = not profile.record.year
