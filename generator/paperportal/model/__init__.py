"""The frozen values that pass between the stages, and the tables that describe them."""

from paperportal.model.types import (
    Author,
    Catalog,
    LeftOut,
    Link,
    LinkKind,
    Listing,
    Name,
    Paper,
    Person,
    Record,
    Source,
    Status,
    Vanished,
    Work,
    WorkKind,
)

__all__ = [
    "Author",
    "Catalog",
    "LeftOut",
    "Link",
    "LinkKind",
    "Listing",
    "Name",
    "Paper",
    "Person",
    "Record",
    "Source",
    "Status",
    "Vanished",
    "Work",
    "WorkKind",
]
