"""The table of the things that have lasting addresses. The ledger, redirects and notices serve every row."""

from __future__ import annotations

from typing import NamedTuple

LEVELS = " > "  # between a topic and its subtopic


class Entity(NamedTuple):
    """One kind of page. With a `field`, it is the group of the papers that share a value there."""

    kind: str  # the key of its id in the ledger, and of its groups in the catalogue
    folder: str  # its pages are at `folder/ID/`
    label_key: str = "name"  # the key of its title or name in the ledger
    field: str = ""  # of `Paper`; it holds one name or several
    nested: bool = False  # a paper of "A > B" is in "A" too
    yearly: bool = False  # a name that recurs is a group for each year: "Posters (2025)"
    shortened: bool = False  # spellings are gathered under a short label, as venues are under an acronym

    def address(self, name: str) -> str:
        return f"{self.folder}/{name}/"

    def id_in(self, address: str) -> str:
        """Empty for an address of another kind."""
        folder, _, rest = address.partition("/")
        return rest.removesuffix("/") if folder == self.folder else ""


PAPER = Entity("paper", "papers", label_key="title")
PERSON = Entity("author", "authors")
INSTITUTION = Entity("institution", "institutions", field="institutions")
VOLUME = Entity("volume", "volumes", label_key="title")
ENTITIES = (  # in the order of the ledger's lines
    PAPER,
    PERSON,
    Entity("topic", "topics", field="topic", nested=True),
    Entity("session", "sessions", field="sessions", yearly=True),
    Entity("venue", "venues", field="venue", shortened=True),
    INSTITUTION,
    Entity("group", "groups", field="research_groups"),
    Entity("year", "years", field="year"),  # a preprint's year empties when it is published
    VOLUME,
)
