"""A generated page, and the route by which it is made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from paperportal.site.templating.items import ListItems

Subject = TypeVar("Subject")


@dataclass(frozen=True, slots=True)
class Page:
    """A page as Markdown, with what its front matter holds."""

    address: str  # "papers/some-id/"; the home page's is empty
    title: str
    head: str  # HTML for <head>
    marked: str  # Markdown, with marks in the place of its lists' items
    items: ListItems

    @property
    def markdown(self) -> str:
        return self.items.into_markdown(self.marked, root_of(self.address))

    @property
    def html(self) -> bytes:
        return self.items.into_html(self.marked, root_of(self.address))

    @property
    def section(self) -> str:
        """The address of the navigation entry that the page is under."""
        return self.address.removeprefix("browse/").partition("/")[0] + "/"


@dataclass(frozen=True, slots=True)
class OwnPage:
    """A hand-written page, as the search needs it."""

    address: str  # from the portal's root
    title: str
    text: str  # plain


# Pages are made on demand, so that a preview makes only those asked for and a build can share them out.
Route = tuple[str, Callable[[], Page]]


@dataclass(slots=True)
class Tracked(Generic[Subject]):
    """Makes a page that a rebuild can keep. `facts` changes with anything that it shows of the catalogue."""

    subject: Subject
    make: Callable[[Subject], Page]
    facts: Callable[[Subject], bytes]

    def __call__(self) -> Page:
        return self.make(self.subject)


def root_of(address: str) -> str:
    """The relative path from a page to the home page."""
    return "../" * address.count("/")
