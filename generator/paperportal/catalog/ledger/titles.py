"""Keeps a paper's first title when a listing edits it, so that the edit moves no paper to a namesake."""

from __future__ import annotations

from paperportal.catalog.ledger.book import AddressBook
from paperportal.catalog.ledger.file import LedgerEntry
from paperportal.catalog.ledger.hashes import title_hash


def keep_first_titles(book: AddressBook[int]) -> None:
    """For a book whose labels are the titles that the listings now give."""
    for name in book.groups.keys() & book.before.keys():
        old, new = book.before[name], book.entries[name]
        if new.first_title == new.label:
            book.update(name, first_title="")
        elif not new.first_title and _is_retitled(old, new):
            book.update(name, first_title=old.label)


def forget_first_titles(book: AddressBook[int]) -> None:
    for name in [entry.id for entry in book.entries.values() if entry.first_title]:
        book.update(name, first_title="")


def _is_retitled(old: LedgerEntry, new: LedgerEntry) -> bool:
    """Only a listing's own title is among the field hashes, and not a working title or a corrected one."""
    is_edited = old.label != new.label and old.record_hashes != new.record_hashes
    return is_edited and title_hash(old.label) in old.field_hashes
