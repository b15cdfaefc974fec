"""The kinds of value that a correction may hold. Each is checked, and put in the model's form."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, PositiveInt

from paperportal.model import LinkKind, WorkKind
from paperportal.model.rows import Correct
from paperportal.model.slots import Slot
from paperportal.text import links
from paperportal.text.cleaning import normalise
from paperportal.text.emails import has_email
from paperportal.text.filenames import is_paper_file, suffix_of
from paperportal.text.names.bylines import is_et_al, parse_author, split_authors
from paperportal.validation import Strict


def _text(value: str) -> str:
    value = normalise(value).strip()
    if has_email(value):
        raise ValueError("e-mail addresses are never published; leave it out")
    return value


def _line(value: str) -> str:
    return " ".join(_text(value).split())


def _paragraphs(value: str) -> str:
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", _text(value)))


def _required(value: str) -> str:
    if not value:
        raise ValueError("this cannot be empty")
    return value


def _name(value: str) -> str:
    if parse_author(value) is None:
        raise ValueError(f"'{value}' is no name")
    return value


def _byline_item(value: str) -> str:
    return value if is_et_al(value) else _name(value)


def _read_with(read: Callable[[str], str], expected: str) -> AfterValidator:
    """An empty value passes, since it clears the field."""

    def check(value: str) -> str:
        found = read(value) if value else ""
        if value and not found:
            raise ValueError(f"write {expected}")
        return found

    return AfterValidator(check)


def _matching(pattern: str) -> Callable[[str], str]:
    return lambda value: value if re.fullmatch(pattern, value) else ""


def _date(value: str) -> str:
    try:
        datetime.date.fromisoformat(value if len(value) > len("2025-10") else f"{value}-01")
    except ValueError:
        return ""
    return _matching(r"\d{4}-\d\d(-\d\d)?")(value)


def _moment(value: str) -> str:
    try:
        return (datetime.datetime if ":" in value else datetime.date).fromisoformat(value).isoformat()
    except ValueError:
        return ""


def _orcid(value: str) -> str:
    """With its check digit right, as a slip would link to somebody else."""
    scheme, _, orcid = links.person_id(value).partition(":")
    if scheme != "orcid":
        return ""
    total = 0
    for digit in orcid.replace("-", "")[:-1]:
        total = (total + int(digit)) * 2
    return orcid if orcid[-1] == "0123456789X"[(12 - total % 11) % 11] else ""


def _paper_file(value: str) -> str:
    return value if is_paper_file(value) else ""


def _pdf_file(value: str) -> str:
    return links.web_url(value) or (_paper_file(value) if suffix_of(value) == ".pdf" else "")


def _listed(split: Callable[[str], list[str]]) -> BeforeValidator:
    """A list may also be written on one line."""
    return BeforeValidator(lambda value: split(value) if isinstance(value, str) else value)


Line = Annotated[str, AfterValidator(_line)]
Words = Annotated[Line, AfterValidator(_required)]
Lines = Annotated[list[Words], _listed(lambda value: [item for item in value.split(";") if item.strip()])]
PersonName = Annotated[Words, AfterValidator(_name)]
Url = Annotated[Line, _read_with(links.web_url, "a web address that starts with https:// or http://")]
Orcid = Annotated[Line, _read_with(_orcid, "an ORCID as 0000-0002-1825-0097; its last digit checks the rest")]
Id = Annotated[
    Words,
    _read_with(
        _matching(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)(?=.{1,80}$)[a-z0-9]+(-[a-z0-9]+)*"),
        "up to 80 small letters, digits and hyphens, as in sparse-nets-2",
    ),
]
CitationKey = Annotated[Words, _read_with(_matching(r"[A-Za-z0-9_:.-]+"), "a key such as noor2025sparse")]
Day = Annotated[Words, _read_with(_date, "a real date as 2025-10-06")]
Numbers = Annotated[list[PositiveInt], _listed(lambda value: re.findall(r"[^\s,;]+", value))]
PaperFile = Annotated[Line, _read_with(_paper_file, "the name of a file in pdfs/, such as 17-slides.pdf")]
PdfFile = Annotated[Line, _read_with(_pdf_file, "the name of a PDF in pdfs/, or a web address")]

Moment = Annotated[Line, _read_with(_moment, "a day as 2025-07-15, or a time as 2025-07-15 11:00")]


class _TypedSlot(Strict):
    session: Line = ""
    start: Moment = ""
    end: Moment = ""
    room: Line = ""
    board: Line = ""


_Slot = Annotated[
    _TypedSlot,
    BeforeValidator(lambda value: {"session": value} if isinstance(value, str) else value),
    AfterValidator(lambda typed: Slot(**dict(typed))),
]

# The type for each word that a row of the table of fields can have under `correct`.
FIELD_TYPES: dict[Correct, object] = {
    "line": Line,
    "lines": Annotated[Lines, AfterValidator(tuple)],
    "title": Words,
    "paragraphs": Annotated[str, AfterValidator(_paragraphs)],
    "names": Annotated[list[Annotated[Words, AfterValidator(_byline_item)]], _listed(split_authors)],
    "kind": WorkKind,
    "year": Annotated[Line, _read_with(_matching(r"[12]\d{3}"), "a year such as 2025")],
    "date": Annotated[Line, _read_with(_date, "a real date as 2025-10-06, or a month as 2025-10")],
    "time": Moment,
    "slots": Annotated[list[_Slot], _listed(lambda name: [name] if name else []), AfterValidator(tuple)],
    "pages": Annotated[Line, AfterValidator(lambda value: re.sub(r"\s*[-–—]+\s*", "-", value))],
    "doi": Annotated[Line, _read_with(links.find_doi, "a DOI such as 10.1000/xyz123")],
    "arxiv": Annotated[Line, _read_with(partial(links.find_arxiv, bare=True), "a number such as 2501.01234")],
    "openreview": Annotated[Line, _read_with(partial(links.find_openreview, bare=True), "the forum's id")],
    "links": dict[LinkKind, Url],
}
