"""What is compared of a record. Most records meet no candidate, so most of it is worked out on demand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz import fuzz

from paperportal.catalog.duplicates import abstracts, locators
from paperportal.catalog.duplicates.authors import Signature, abbreviated, signatures
from paperportal.catalog.duplicates.roles import title_role
from paperportal.catalog.duplicates.titles import SMALL_WORDS, title_words
from paperportal.model import Record
from paperportal.text.folding import fold, words

# Titles made only of these words head a part of a volume, and come again in the next.
_HEADINGS = SMALL_WORDS | frozenset(
    "abstracts acknowledgements acknowledgments address announcements author back book call calls chair "
    "chairs chief closing column comments committee contents correspondence corrigendum discussion editor "
    "editorial editors errata erratum foreword front general guest index introduction invited issue keynote "
    "letter letters matter message news note notes obituary opening panel papers poster preface program "
    "remarks reply report reports review reviews s section session special table talk this title tutorial "
    "untitled welcome".split()
)
_HEADING_WORDS = 5  # the most that a column's name has; a longer title in two years is one paper, misdated
_UNIQUE = frozenset({"DOI", "arXiv number", "OpenReview id"})
_OWN_PAGES = frozenset({"pdf", "page"})  # code, data and project pages serve several papers
_MAX_TITLES = 2  # a paper is seldom retitled more than once
_MAX_SPELLINGS = 8
_ONE_TITLE = 80  # per cent of letters
_NEARLY_ALWAYS = 0.9

Identifier = tuple[str, str]  # its kind, as evidence names it, and its value


class Profile:
    """One record, and what the other records show about its title, identifiers and abstract."""

    def __init__(self, index: int, record: Record) -> None:
        self.index = index
        self.record = record
        self.words = [] if record.title_inferred else title_words(record.title)
        self.key = "".join(self.words)
        self.lead = fold(record.authors[0].name.family) if record.authors else ""
        self.identifiers = _identifiers(record)
        self.abstract = record.abstract if len(record.abstract) >= abstracts.MIN_LENGTH else ""
        self.recurs = False  # the title heads a column that the listings have in several years
        self.ambiguous = False  # a heading, and its source has another record just like it
        self.among_references = False  # it is undated, in a listing that nearly always gives initials

    @cached_property
    def order(self) -> tuple[object, ...]:
        """Breaks ties by what the record says, never by where it stands."""
        record = self.record
        names = [author.name.full for author in record.authors]
        facts = (record.venue, record.volume, record.number, record.pages, record.date, record.kind)
        ids = [identifier for identifier in self.identifiers if identifier[0] != "id in its listing"]
        rest = (record.title, record.abstract, ids, record.proceedings, record.source.id or "")
        return (self.key, self.lead, record.year or 0, names, facts, rest)

    @cached_property
    def detail(self) -> int:
        """How many of the facts that tell papers apart the record has."""
        record = self.record
        registered = record.doi or record.arxiv or record.openreview
        facts = (
            self.key,
            record.authors,
            record.venue,
            record.volume,
            record.pages,
            self.abstract,
            registered,
        )
        return sum(map(bool, facts)) + 2 * bool(record.year)

    @cached_property
    def reference(self) -> bool:
        """Whether this looks like an item of a reference list: initials for given names, and no pages."""
        record = self.record
        bare = not (record.pages or record.abstract or record.doi)
        return bare and (self.among_references or abbreviated(record.authors))

    @property
    def scrap(self) -> bool:
        """A reference that has lost its year or its venue, and probably parts of its title and names."""
        return not (self.record.year and self.record.venue) and self.reference

    @cached_property
    def heading(self) -> bool:
        """Whether the title names a kind of piece, such as "Editorial", and not one piece."""
        return self.recurs or (bool(self.words) and _HEADINGS.issuperset(self.words))

    @cached_property
    def families(self) -> frozenset[str]:
        return frozenset([fold(author.name.family) for author in self.record.authors])

    @cached_property
    def role(self) -> str:
        return "" if self.record.title_inferred else title_role(self.record.title)

    @cached_property
    def authors(self) -> tuple[Signature, ...]:
        return signatures(self.record.authors)

    @cached_property
    def locator(self) -> locators.Locator:
        return locators.locator_of(self.record)

    @cached_property
    def preprint(self) -> bool:
        return locators.is_preprint(self.record)

    @cached_property
    def context(self) -> frozenset[str]:
        return frozenset(words(self.locator.venue)).union(*(name.words for name in self.authors))

    @cached_property
    def abstract_words(self) -> list[str]:
        return abstracts.abstract_words(self.abstract)


def profile_records(records: Sequence[Record]) -> list[Profile]:
    """Profiles the records, and disregards what many different papers share."""
    profiles = [Profile(index, record) for index, record in enumerate(records)]
    by_identifier: defaultdict[Identifier, list[Profile]] = defaultdict(list)
    by_abstract: defaultdict[str, list[Profile]] = defaultdict(list)
    by_title: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in profiles:
        for identifier in profile.identifiers:
            by_identifier[identifier].append(profile)
        if profile.abstract:
            by_abstract[profile.abstract].append(profile)
        if 0 < len(profile.words) <= _HEADING_WORDS:
            by_title[profile.key].append(profile)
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
        if len(holders) > 1 and holders[0].heading:
            _mark_ambiguous(holders)
    _mark_garbled_references(profiles)
    return profiles


def rival_identifier(one: Profile, other: Profile) -> str:
    """The kind of identifier that both have with different values, of those that a paper has only one of."""
    theirs = dict(other.identifiers)
    rivals = (kind for kind, value in one.identifiers if kind in _UNIQUE and theirs.get(kind, value) != value)
    return next(rivals, "")


def _identifiers(record: Record) -> list[Identifier]:
    found = [
        ("address", link.url.partition("://")[2].removeprefix("www.").rstrip("/"))
        for link in record.links
        if link.url and link.kind in _OWN_PAGES
    ]
    if record.doi:
        found.append(("preprint DOI" if locators.is_preprint_doi(record.doi) else "DOI", record.doi))
    if record.arxiv:
        found.append(("arXiv number", record.arxiv))
    if record.openreview:
        found.append(("OpenReview id", record.openreview))
    if record.source.id:
        found.append(("id in its listing", f"{record.source.file}\n{record.source.id}"))
    return sorted(set(found))


def _several_papers(holders: Sequence[Profile]) -> bool:
    titles = sorted({profile.key for profile in holders if profile.key})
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
    """The worst scraps no longer show initials ("Da Stefanberch"), but the rest of their listing does."""
    undated = {profile.record.source.file for profile in profiles if not profile.record.year}
    by_file: defaultdict[str, list[Profile]] = defaultdict(list)
    for profile in profiles:
        if profile.record.authors and profile.record.source.file in undated:
            by_file[profile.record.source.file].append(profile)
    for listed in by_file.values():
        if sum(abbreviated(profile.record.authors) for profile in listed) >= _NEARLY_ALWAYS * len(listed):
            for profile in listed:
                profile.among_references = not profile.record.year
