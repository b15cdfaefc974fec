"""Cleans what a source says of a volume, and of a paper's revisions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args

from paperportal.model.fields import Revision, RevisionKind
from paperportal.model.volumes import VolumeFacts
from paperportal.readers.records.authors import TooManyAuthors, read_byline
from paperportal.readers.values import items_of, text_of
from paperportal.text import dates, links
from paperportal.text.filenames import is_paper_file
from paperportal.text.markup.prose import clean_title

_TEXTS = [field.name for field in fields(VolumeFacts) if field.default == ""]
_DASH = re.compile(r"\s*(?:[-–—]+|\bto\b)\s*")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")


def volume_facts(raw: Mapping[str, object], tex: bool = False) -> VolumeFacts:
    """`raw` has the names of `VolumeFacts`, and may give the conference's days as one text, `dates`."""
    facts: dict[str, Any] = {name: clean_title(text_of(raw.get(name)), tex=tex) for name in _TEXTS}
    for name in ("event_url", "page", "pdf", "front_matter"):
        given = text_of(raw.get(name)).strip()
        facts[name] = (
            given if name in ("pdf", "front_matter") and is_paper_file(given) else links.web_url(given)
        )
    start, end = _days(text_of(raw.get("dates")))
    facts |= {name: iso_date(facts[name]) for name in ("date", "start", "end")}
    facts |= {
        "start": facts["start"] or start,
        "end": facts["end"] or end,
        "doi": links.find_doi(facts["doi"]),
    }
    years = (text_of(raw.get("year")), text_of(raw.get("date")), facts["start"])
    try:
        editors = read_byline({"authors": raw.get("editors")})[0]
    except TooManyAuthors:
        editors = ()
    return VolumeFacts(
        **facts,
        editors=editors,
        year=next(filter(None, map(dates.find_year, years)), None),
        sections=tuple(_section(item, tex) for item in items_of(raw.get("sections"))),
    )


def iso_date(text: str) -> str:
    """A day or a month; empty for anything less, or in doubt."""
    try:
        return dates.parse_date(text).iso if text else ""
    except dates.UnreadableDate:
        return ""


def _days(text: str) -> tuple[str, str]:
    """The ends of "November 5-9, 2023", "30 June - 2 July 2021" or "July 2021"."""
    first, *rest = _DASH.split(text, maxsplit=1)
    months = dates.months_in(text)
    if not (rest and months and (year := dates.find_year(text))):
        return iso_date(text), ""
    start, end = (
        iso_date(f"{' '.join(_DAY.findall(part)[:1])} {month} {dates.find_year(part) or year}")
        for part, month in ((first, months[0]), (rest[0], months[-1]))
    )
    return start, end if end > start else ""


def _section(item: object, tex: bool) -> tuple[str, str]:
    name = clean_title(text_of(item), tex=tex)
    return name, (isinstance(item, dict) and clean_title(text_of(item.get("title")), tex=tex)) or name


def read_revisions(value: object) -> tuple[Revision, ...]:
    """From objects with the keys of `Revision`, as our own export has them."""
    revisions = []
    for item in items_of(value):
        if isinstance(item, dict) and item.get("kind") in get_args(RevisionKind):
            number, date, reason, url = (
                text_of(item.get(key)) for key in ("number", "date", "reason", "url")
            )
            count = int(number) if re.fullmatch("[0-9]{1,3}", number) else 1
            revisions.append(
                Revision(item["kind"], count, iso_date(date), clean_title(reason), links.web_url(url))
            )
    return tuple(revisions)
