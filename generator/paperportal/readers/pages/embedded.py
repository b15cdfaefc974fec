"""The metadata that a page carries for machines: JSON-LD, microdata, COinS, and BibTeX beside its entries."""

from __future__ import annotations

import json
from collections.abc import Iterator
from urllib.parse import parse_qs

from rapidfuzz import fuzz, process

from paperportal.model.types import DOUBTFUL_READING
from paperportal.readers.decisions.labels import refusal_in
from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.pages.html import Element
from paperportal.readers.pages.line import Line, tidy
from paperportal.readers.records.authors import TooManyAuthors, read_byline
from paperportal.readers.values import is_blank, items_of, text_of
from paperportal.text.folding import words
from paperportal.text.markup.prose import clean_title

# A plain Article or CreativeWork is more often the page itself than one of its papers.
_WORKS = frozenset({"ScholarlyArticle", "MedicalScholarlyArticle", "Chapter", "Book", "Thesis", "Report"})
_SCHEMA = {"abstract": "abstract", "date": "datePublished", "pages": "pagination", "page": "url"}
_COINS = {"date": "date", "volume": "volume", "number": "issue", "pages": "pages"}
_COMPLETED = (
    "abstract venue proceedings year doi arxiv pages volume number publisher keywords pdf page".split()
)
_SAME_TITLE = 85  # rapidfuzz's ratio; a title that was cut in the wrong place still reaches it
_DEEPEST = 8  # levels of nested objects


def embedded_entries(root: Element) -> Iterator[Entry]:
    for script in root.xpath("//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue  # it is no part of what the page shows, and the page is read without it
        yield from (Entry(script.sourceline or 1, _schema_fields(work)) for work in _works(data))
    for element in root.xpath("//*[@itemscope][@itemtype]"):
        if element.get("itemtype").rpartition("/")[2] in _WORKS:
            yield Entry(element.sourceline or 1, _schema_fields(_microdata(element)))
    for span in root.xpath("//span[contains(@class, 'Z3988')][@title]"):
        yield Entry(span.sourceline or 1, _coins_fields(parse_qs(span.get("title"))))


def _works(data: object, depth: int = 0) -> Iterator[dict[str, object]]:
    if isinstance(data, dict) and not _WORKS.isdisjoint(map(str, items_of(data.get("@type")))):
        yield data
    elif isinstance(data, dict | list) and depth < _DEEPEST:
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _works(inner, depth + 1)


def _microdata(scope: Element, depth: int = 0) -> dict[str, object]:
    found: dict[str, list[object]] = {}
    waiting = list(reversed(scope))
    while waiting:
        element = waiting.pop()
        nested = "itemscope" in element.attrib
        for name in element.get("itemprop", "").split():
            stated = (
                element.get("content") or element.get("datetime") or (name == "url" and element.get("href"))
            )
            value = (
                _microdata(element, depth + 1)
                if nested and depth < _DEEPEST
                else stated or tidy("".join(element.itertext()))
            )
            found.setdefault(name, []).append(value)
        if not nested:
            waiting += reversed(element)
    return {name: values[0] if len(values) == 1 else values for name, values in found.items()}


def _schema_fields(work: dict[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {name: _name(work.get(key)) for name, key in _SCHEMA.items()}
    fields["title"] = _name(work.get("headline") or work.get("name"))
    fields["venue"] = _name(work.get("isPartOf") or work.get("publication"))
    fields["authors"] = [
        RawAuthor(_name(person), text_of(person.get("givenName")), text_of(person.get("familyName")))
        if isinstance(person, dict)
        else person
        for person in items_of(work.get("author"))
    ]
    named = (_name(one) for key in ("identifier", "sameAs", "@id") for one in items_of(work.get(key)))
    fields["doi"] = next((one for one in named if "doi.org/" in one or one.startswith("10.")), "")
    return {name: value for name, value in fields.items() if value}


def _name(value: object) -> str:
    """An issue has no name of its own, but the periodical that it is part of has."""
    for _ in range(_DEEPEST):
        if isinstance(value, list) and value:
            value = value[0]
        elif isinstance(value, dict):
            value = value.get("name") or value.get("value") or value.get("isPartOf")
    return value if isinstance(value, str) else ""


def _coins_fields(query: dict[str, list[str]]) -> dict[str, object]:
    def first(*keys: str) -> str:
        return next((query[f"rft.{key}"][0] for key in keys if f"rft.{key}" in query), "")

    fields: dict[str, object] = {name: first(key) for name, key in _COINS.items()}
    fields["title"] = first("atitle", "btitle", "title")
    fields["venue"] = first("jtitle", "btitle", "title") if first("atitle") else ""
    authors = query.get("rft.au") or query.get("rft.creator") or []
    # The first author may be given only in parts, or both ways.
    apart = first("aulast") and not any(first("aulast") in name for name in authors[:1])
    fields["authors"] = [RawAuthor("", first("aufirst"), first("aulast"))] * bool(apart) + [*authors]
    fields["doi"] = next(
        (one.partition("/")[2] for one in query.get("rft_id", ()) if one.startswith("info:doi/")), ""
    )
    return {name: value for name, value in fields.items() if value}


def completed(entries: list[Entry], embedded: list[Entry], lines: list[Line]) -> list[Entry]:
    """What the page shows is kept, and gains what it lacks. If little is shown, the metadata is listed."""
    stated = {_key(entry): entry for entry in embedded if entry.fields.get("title") and not entry.left_out}
    titles = list(stated)
    used = set()
    for entry in entries if stated else ():
        key = _key(entry)
        doubtful = entry.confidence is not None and entry.confidence < DOUBTFUL_READING
        if key not in stated and doubtful:
            close = process.extractOne(key, titles, scorer=fuzz.ratio, score_cutoff=_SAME_TITLE)
            key = close[0] if close else key
        if key in stated:
            used.add(key)
            _complete(entry, stated[key], doubtful)
    if (
        len(used) * 2 >= len(stated)
        or len(entries) * 2 > len(stated)
        or any(refusal_in(line.text) for line in lines)
    ):
        return entries
    return sorted(
        [*entries, *(stated[key] for key in titles if key not in used)], key=lambda entry: entry.line
    )


def _key(entry: Entry) -> str:
    return "".join(words(clean_title(text_of(entry.fields.get("title")), tex=entry.markup == "tex")))


def _headcount(entry: Entry) -> int:
    try:
        return len(read_byline(entry.fields)[0])
    except TooManyAuthors:
        return 0  # refused with its line, when the record is made


def _complete(entry: Entry, stated: Entry, doubtful: bool) -> None:
    def plain(value: object) -> object:
        return clean_title(value, tex=True) if isinstance(value, str) and stated.markup == "tex" else value

    fields = entry.fields
    for name in _COMPLETED:
        if name in stated.fields and is_blank(fields.get(name)):
            fields[name] = (
                stated.fields[name] if name in ("doi", "pdf", "page") else plain(stated.fields[name])
            )
    if "date" in stated.fields and "year" not in fields:
        fields.setdefault("date", stated.fields["date"])
    if stated.fields.get("authors") and (doubtful or _headcount(entry) < _headcount(stated)):
        fields["authors"] = stated.fields["authors"]
    if doubtful and stated.fields.get("authors"):
        fields["title"], entry.confidence, entry.printed = plain(stated.fields["title"]), 1.0, ""
