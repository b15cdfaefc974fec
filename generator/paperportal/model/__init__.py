"""The frozen values that pass between the stages, and the tables that describe them."""

from paperportal.model.fields import FIELDS, Author, Link, LinkKind, Name, Work, WorkKind
from paperportal.model.types import Catalog, LeftOut, Listing, Paper, Person, Record, Source, Status, Vanished

__all__ = [
    "FIELDS", "Author", "Catalog", "LeftOut", "Link", "LinkKind", "Listing", "Name", "Paper", "Person",
    "Record", "Source", "Status", "Vanished", "Work", "WorkKind",
]  # fmt: skip
