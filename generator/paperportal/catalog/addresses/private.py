"""Takes the old name of a private rename out of ids, labels and citation keys."""

from __future__ import annotations

import re
from collections.abc import Mapping

from paperportal.catalog.addresses.keys import family_key
from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.ledger.book import AddressBook, numbered
from paperportal.catalog.people.renames import PrivateRename
from paperportal.text.slugs import slugify


def forget_person_addresses(plan: PrivateRename, book: AddressBook[Mention], chosen: str) -> None:
    """The page moves to an address that spells the new name, or stays at the `chosen` one."""
    stem = slugify(plan.new.full, "author")
    fitting = re.compile(re.escape(chosen) if chosen == plan.person else rf"{stem}(-\d+)?")
    name = plan.person
    if name in book.groups and not fitting.fullmatch(name):
        name = next(filter(fitting.fullmatch, book.aliases(name)), None) or book.free(numbered(stem))
        book.move(plan.person, name)
    # A page that had moved before their papers left the listings keeps its address, for a notice.
    stays = fitting.fullmatch(name)
    for other in (*book.aliases(name), name):
        if other in book.entries and not (stays and fitting.fullmatch(other)):
            book.seal(other)
    if stays:
        book.update(name, label=plan.new.full)
    for entry in list(book.entries.values()):
        if entry.id not in book.groups and plan.others.found_in(f"{entry.id} / {entry.label}"):
            book.seal(entry.id)


def forget_paper_addresses(plan: PrivateRename, book: AddressBook[int], drafts: Mapping[str, Draft]) -> None:
    """Drops the ids, titles and citation keys that spell the old name, once the drafts are erased."""
    own = {row for row, _ in plan.mentions}
    for row, (proposed, draft) in enumerate(drafts.items()):
        name = book.current(proposed)
        work, entry, finder = draft.work, book.entries[name], plan.own if row in own else plan.others
        first = family_key(work.authors[0].name.family) if work.authors else ""
        # With no paper left under their old name, they cannot be told from the keys' other owners.
        suspect = (row in own or not own) and plan.dropped.match(entry.key)
        if (suspect or (row, 0) in plan.mentions) and not re.match(
            first + (r"\d" if work.year else ""), entry.key
        ):
            book.update(name, key="")
        stem = slugify(work.title, "paper")
        # A long title's id may be cut off in the middle of the name.
        spelt = slugify(entry.label, "paper") if finder.found_in(entry.label) else stem
        kept = row in own and any(record.source.kept_id == name for record in draft.records)
        if (
            finder.found_in(name)
            or (kept and plan.dropped.search(name))
            or (spelt != stem and name.startswith(spelt))
        ):
            book.move(name, book.free(numbered(stem)))
            book.seal(name)
    for entry in list(book.entries.values()):
        if entry.id not in book.groups or entry.state:
            book.update(entry.id, label=plan.others.text(entry.label))
        if entry.id not in book.groups and plan.others.found_in(entry.id):
            book.seal(entry.id)
