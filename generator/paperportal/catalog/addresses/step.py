"""The last step: settles every id, and makes the catalogue and the next ledger."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from paperportal.catalog.addresses.groups import address_groups, gather, labels_of
from paperportal.catalog.addresses.keys import citation_key, kept_key
from paperportal.catalog.addresses.private import forget_paper_addresses, forget_person_addresses
from paperportal.catalog.corrections.schema import PaperEdit, PersonEdit
from paperportal.catalog.drafts import Draft, Individual
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.catalog.institutions.step import Institutions
from paperportal.catalog.ledger.book import AddressBook, Addresses
from paperportal.catalog.ledger.file import SEAL, Ledger, LedgerEntry
from paperportal.catalog.ledger.hashes import short_hash
from paperportal.catalog.people.renames import Contents
from paperportal.catalog.people.step import PersonPages
from paperportal.catalog.programme.unpublished import UnpublishedTitles
from paperportal.model import FIELDS, Author, Catalog, Paper, Person, Record, Status, Vanished, Work
from paperportal.model.entities import ENTITIES, INSTITUTION, PAPER, PERSON, Entity
from paperportal.model.making import maker
from paperportal.model.reasons import Cause
from paperportal.text.folding import fold, text_key
from paperportal.text.venues import Aliases

_make_author, _make_record, _make_paper, _make_person = (
    maker(Author),
    maker(Record),
    maker(Paper),
    maker(Person),
)
_work_values, _AUTHORS = attrgetter(*FIELDS), list(FIELDS).index("authors")
_plain_facts = attrgetter(*(name for name in FIELDS if name not in ("authors", "links")), "status", "notice")


@dataclass(frozen=True)
class Addressed:
    catalog: Catalog
    books: Mapping[Entity, Addresses[Any]]

    @cached_property
    def ledger(self) -> Ledger:
        """The one to keep once the catalogue is published, with what the pages finally show."""
        sections = {entity: book.completed() for entity, book in self.books.items()}
        papers, people = sections[PAPER], sections[PERSON]
        for paper in self.catalog.papers:
            papers[paper.id] = papers[paper.id]._replace(
                label=paper.title,
                # A working title is never cited, so its key need not last.
                key=papers[paper.id].key if paper.title_inferred else paper.citation_key,
                digest=_digest(paper),
                listings=tuple(sorted({record.source.file for record in paper.records})),
            )
        for person in self.catalog.people:
            if people[person.id].label != person.name.full:
                people[person.id] = people[person.id]._replace(label=person.name.full)
        return Ledger(sections)


def give_addresses(
    contents: Contents,
    hidden: Sequence[Work],
    papers: PaperPages,
    people: PersonPages,
    institutions: Institutions,
    before: Ledger,
    venues: Aliases,
) -> Addressed:
    """The proposed ids stand, unless they spell a name that must be forgotten."""
    paper_book, person_book = papers.directory.book.edit(), people.directory.book.edit()
    for name in papers.hidden:
        paper_book.update(name, state="hidden", digest="")
    for name in paper_book.groups.keys() - contents.drafts.keys() - papers.hidden:  # held for review
        was_public = name in paper_book.before and paper_book.before[name].state in ("", "gone")
        paper_book.update(name, state="gone" if was_public else "hidden", digest="")
    for name in people.hidden - person_book.groups.keys():
        person_book.update(name, state="hidden")
    for plan in contents.private:
        chosen = next((edit.id for _, edit in reversed(people.edits[plan.person]) if edit.id), "")
        forget_person_addresses(plan, person_book, chosen)
        forget_paper_addresses(plan, paper_book, contents.drafts)
    _set_chosen_keys(papers, paper_book)

    paper_ids = [paper_book.current(name) for name in contents.drafts]
    bylines = [[""] * len(draft.work.authors) for draft in contents.drafts.values()]
    persons = []
    for name in sorted(contents.people):  # nearly the final order, in which they then lie in memory
        one = contents.people[name]
        own_id = person_book.current(name) if contents.private else name  # nothing else moves one here
        persons.append(_person(own_id, one, paper_ids, people.edits.get(name, ())))
        for row, place in one.mentions:
            bylines[row][place] = own_id
    statuses = {paper_book.current(name): _status(edits) for name, edits in papers.edits.items()}
    taken = {entry.key for entry in paper_book.entries.values()}
    finished, untried = [], dict[str, Iterator[str]]()
    for name, draft, byline in sorted(zip(paper_ids, contents.drafts.values(), bylines, strict=True)):
        entry = paper_book.entries[name]
        key = entry.key or kept_key(draft.records, taken) or citation_key(draft.work, taken, untried)
        taken.add(key)
        finished.append(_paper(draft, byline, entry, key, *(statuses.get(name) or (draft.status, ""))))

    books: dict[Entity, Addresses[Any]] = {PAPER: paper_book.frozen(), PERSON: person_book.frozen()}
    groups, fates = {}, _fates(paper_book, before)
    unpublished = UnpublishedTitles(contents.left_out, finished)
    for entity in (row for row in ENTITIES if row.field):
        if entity is INSTITUTION:
            found = institutions.described(gather(entity.kind, finished, map(institutions.of, finished)))
        else:
            found = gather(entity.kind, finished, labels_of(entity, finished, venues))
        secret = _secrecy(labels_of(entity, hidden, venues), contents, unpublished)
        groups[entity.kind], books[entity] = address_groups(found, before.sections[entity], fates, secret)

    # A notice says "withdrawn" where a correction does, or else a listing.
    withdrawn = {text_key(entry.title) for entry in contents.left_out if entry.cause is Cause.WITHDRAWN}
    vanished = []
    for entity, addresses in books.items():
        for entry in sorted(entry for entry in addresses.entries.values() if entry.state == "gone"):
            listed: Status = "withdrawn" if text_key(entry.label) in withdrawn else ""
            status = (statuses.get(entry.id) or (listed, "")) if entity is PAPER else ("", "")
            vanished.append(Vanished(entity.folder, entry.id, entry.label, *status))
    persons.sort(key=attrgetter("id"))
    redirects = dict(sorted(_redirects(books)))
    catalog = Catalog(
        tuple(finished), tuple(persons), tuple(contents.left_out), redirects, tuple(vanished), groups
    )
    unlisted = (entry for entry in paper_book.entries.values() if entry.state == "hidden")
    catalog = replace(catalog, hidden=frozenset(filter(None, (x for e in unlisted for x in (e.id, e.key)))))
    return Addressed(catalog, books)


def _secrecy(
    hidden: Sequence[list[str]], contents: Contents, unpublished: UnpublishedTitles
) -> Callable[[str], bool]:
    """Tells whether a label is a hidden paper's, or holds its title or a name that was changed in private."""
    unlisted = {fold(label) for own in hidden for label in own}
    return lambda label: (
        fold(label) in unlisted
        or unpublished.name_session(label)
        or any(one.own.found_in(label) for one in contents.private)
    )


def _fates(book: Addresses[int], before: Ledger) -> dict[str, str | None]:
    """By the hash of each id in the ledger: the id now if the paper is public, None if hidden, else ""."""
    pages = {short_hash(name): book.entries[book.current(name)] for name in before.sections[PAPER]}
    return {key: {"": page.id, "hidden": None}.get(page.state, "") for key, page in pages.items()}


def _redirects(books: Mapping[Entity, Addresses[Any]]) -> Iterator[tuple[str, str]]:
    """Each in one step."""
    for entity, book in books.items():
        for name, entry in book.entries.items():
            if entry.to and name[0] != SEAL and book.entries[page := book.current(name)].state != "hidden":
                yield entity.address(name), entity.address(page)


def _paper(
    draft: Draft, byline: Sequence[str], entry: LedgerEntry, key: str, status: Status, notice: str
) -> Paper:
    values = [*_work_values(draft.work)]
    values[_AUTHORS] = _tied(draft.work.authors, byline)
    records = [
        _make_record(*values, record.source, record.priority, record.status)
        if record is draft.work and None not in places
        else replace(
            record, authors=_tied(record.authors, ["" if at is None else byline[at] for at in places])
        )
        for record, places in zip(draft.records, draft.places, strict=True)
    ]
    if status == "retracted" and not notice:
        notice = next((item.reason for item in draft.work.revisions if item.kind == "retraction"), "")
    return _make_paper(*values, entry.id, key, f"urn:uuid:{entry.feed}", tuple(records), status, notice, "")


def _tied(authors: Sequence[Author], people: Sequence[str]) -> tuple[Author, ...]:
    return tuple(
        [_make_author(a.name, a.affiliations, a.ids, p) for a, p in zip(authors, people, strict=True)]
    )


def _status(edits: Sequence[tuple[int, PaperEdit]]) -> tuple[Status, str] | None:
    said = [edit for _, edit in edits if "status" in edit.model_fields_set]
    return (said[-1].status, said[-1].notice) if said else None


def _set_chosen_keys(pages: PaperPages, book: AddressBook[int]) -> None:
    chosen = [(line, name, edit.citation_key) for name, own in pages.edits.items() for line, edit in own]
    for line, proposed, key in sorted(choice for choice in chosen if choice[2]):
        # BibTeX takes keys that differ only in case for one.
        holders = (entry.id for entry in book.entries.values() if entry.key.lower() == key.lower())
        if rivals := [holder for holder in holders if book.current(holder) != book.current(proposed)]:
            message = f"the citation key '{key}' is that of '{min(rivals)}'"
            pages.directory.warn("correction-conflict", message, "Choose another key.", line)
        else:
            book.update(book.current(proposed), key=key)


def _digest(paper: Paper) -> str:
    """Empty fields are passed over, so that a new field in the model changes no digest."""
    facts = [
        *map(str, filter(None, _plain_facts(paper))),
        *[a.name.given + a.name.family + a.person + "".join(a.affiliations) for a in paper.authors],
        *[link.url or link.label for link in paper.links],
    ]
    return short_hash("|".join(facts))


def _person(
    name: str, one: Individual, paper_ids: Sequence[str], edits: Sequence[tuple[int, PersonEdit]]
) -> Person:
    rows = one.mentions
    papers = (
        (paper_ids[rows[0][0]],) if len(rows) == 1 else tuple(sorted({paper_ids[row] for row, _ in rows}))
    )
    person = _make_person(name, one.name, one.variants, papers, one.affiliations, one.ids, "", one.uncertain)
    if not edits:
        return person
    said = {key: getattr(edit, key) for _, edit in edits for key in edit.model_fields_set}
    ids = one.ids
    if "orcid" in said:
        others = [other for other in ids if not other.startswith("orcid:")]
        ids = tuple(sorted([*others, f"orcid:{said['orcid']}"] if said["orcid"] else others))
    return replace(
        person,
        affiliations=tuple(said.get("affiliations", one.affiliations)),
        ids=ids,
        homepage=said.get("homepage", ""),
        uncertain=said.get("uncertain", one.uncertain),
    )
