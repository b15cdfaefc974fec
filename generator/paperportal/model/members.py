"""The people of the institute whose portal it is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from paperportal.model.fields import Name

# Papers appear after the work is done, so those of the year after a member left still count.
YEARS_AFTER_LEAVING = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    """One entry of the list of members. It never holds an e-mail address."""

    key: str  # spells the name; a namesake's has a number. Fetched files are named after it.
    name: Name
    aliases: tuple[Name, ...] = ()
    ids: tuple[str, ...] = ()  # as an author's
    role: str = ""
    groups: tuple[str, ...] = ()
    photo: Path | None = None
    homepage: str = ""
    links: tuple[tuple[str, str], ...] = ()  # the label and address of each other profile
    about: str = ""  # in the markup of an abstract
    since: int | None = None
    until: int | None = None
    alumni: bool = False
    person: str = ""  # a Person's id, once the catalogue has a paper of theirs

    @property
    def years(self) -> str:
        """As "2019–2023", or empty if neither end is known."""
        if self.since == self.until:
            return str(self.since or "")
        return f"{self.since or ''}–{self.until or ''}"

    @property
    def address(self) -> str:
        """Of their page until they have a paper. From then on it leads to their page as an author."""
        return f"team/{self.key}/"

    @property
    def photo_address(self) -> str:
        return f"team/photos/{self.key}{self.photo.suffix.lower()}" if self.photo else ""

    def was_here(self, year: int | None) -> bool:
        """Whether a paper of that year can come from their time at the institute."""
        last = self.until + YEARS_AFTER_LEAVING if self.until else None
        return not year or (self.since or year) <= year <= (last or year)
