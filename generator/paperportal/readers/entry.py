"""The raw entry that every format yields, before the shared step makes a Record of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from paperportal.diagnostics import Report
from paperportal.model import Status
from paperportal.model.reasons import Cause, Reason
from paperportal.readers.values import items_of

Markup = Literal["guess", "tex"]
BROKEN_RECORD = "broken-record"


@dataclass(slots=True)
class Entry:
    """One entry of a listing: our field names, with values as the source wrote them.

    `fields` takes the names of `columns.synonyms.INPUTS`; `id` is the source's own. A reader only finds
    the values. Cleaning, dates, identifiers and decisions are left to `records.making`, which accepts:

    - `authors`, `editors`: a byline as one string, or a list of strings (one person each), `RawAuthor`s,
      `model.Name`s or `model.Author`s;
    - `affiliations`, `author_ids`: a list with one item for each author;
    - `links`: a list of URLs, `(label, url)` pairs or `model.Link`s (one without a URL only names a source);
      a link kind such as `pdf`, `code` or `page` is a field too, holding a URL;
    - `date`, `start`, `end`: in any spelling that `text.dates` reads;
    - `decision`: the source's words, or a list of them; each must accept, or the entry is left out;
    - `type`: what the source calls the entry, such as "Poster", "inproceedings" or "Tutorial";
    - `keywords`, `institutions`: a list, or one string with separators.

    An entry with an abstract may lack `title`: it gets a working title.
    """

    line: int
    fields: dict[str, object] = field(default_factory=dict)
    left_out: Reason | None = None  # where the reader already knows that the entry is not to be published
    markup: Markup = "guess"  # "tex" where the format says that braces and dashes are TeX's
    unread: Mapping[str, object] = field(default_factory=dict)  # never published, but it may refuse the paper
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the source's names for each field
    confidence: float | None = None  # these two as in `model.Source`
    printed: str = ""
    status: Status = ""  # a published work that was taken back keeps its page, with a notice


def add_decision(fields: dict[str, object], *decisions: str) -> None:
    """Beside those that the entry has, all of which must accept it."""
    fields["decision"] = [*items_of(fields.get("decision")), *decisions]


def broken_entry(
    problem: str, remedy: str, file: str, line: int, report: Report, fields: dict[str, object] | None = None
) -> Entry:
    """Warns of a record that cannot be read, and keeps its place among the others."""
    report.warn(BROKEN_RECORD, f"{problem}; this record is left out", remedy, file, line)
    return Entry(line, fields or {}, left_out=Reason(Cause.BROKEN, problem))


@dataclass(frozen=True, slots=True)
class RawAuthor:
    """An author whom the source describes in parts. Either `name`, or `family` with or without `given`."""

    name: str = ""
    given: str = ""
    family: str = ""
    suffix: str = ""
    organisation: bool = False
    affiliations: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # as written: an ORCID or its URL, "~Ida_Noor1", or "scheme:value"
    native: str = ""  # the name in another script
