"""Authors who have columns of their own, such as "Author 1", "2: Last Name" or "Co-authors"."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from paperportal.readers.columns.questions import name_of
from paperportal.readers.columns.synonyms import AMBIGUOUS_HEADERS, CO_AUTHORS, GENERAL, LEAD_AUTHORS, PERSON
from paperportal.readers.values import is_blank, text_of
from paperportal.text.folding import fold
from paperportal.text.names.authors import bare_words
from paperportal.text.names.bylines import split_authors

_AUTHOR_WORD = re.compile(r"(?:co)?(?:authors?|auteure?s?|autor)")
_NUMBERED = re.compile(r"(\D*+)(\d{1,4})(?:st|nd|rd|th|er|e(?=aut))?(\D*+)")
_ORDINALS = {"first": 1, "main": 1, "lead": 1, "premier": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_AMBIGUOUS_PARTS = frozenset(
    {"name", "text", "id", "ids", "first", "last", "prefix", "openreview", "openreviewid"}
)
_NAME_PARTS = frozenset({"name", "family", "byline"})
_AFTER_ALL_OTHERS = 10_000


def author_columns(keys: Sequence[str]) -> list[dict[str, str]]:
    """For each author in order, the keys of their parts. Empty where one column lists them all."""
    called = {name_of(key): key for key in reversed(keys)}
    by_position: dict[int, dict[str, str]] = {}
    for key in keys:
        if place := _place_of(name_of(key)):
            by_position.setdefault(place[0], {}).setdefault(place[1], key)
    if "first" in called and "last" in called:  # each is vague alone
        by_position[1] = {"given": called["first"], "family": called["last"], **by_position.get(1, {})}
    lists = sorted((name for name in called if _field(name) == "authors"), key=GENERAL.__getitem__)
    others = any(name.startswith("coaut") or name in CO_AUTHORS for name in called)
    if (
        others
        and _NAME_PARTS.isdisjoint(by_position.get(1, ()))
        and any(_NAME_PARTS & set(each) for each in by_position.values())
    ):
        titled = any(_field(name) == "title" and name not in AMBIGUOUS_HEADERS for name in called)
        leads = lists + [name for name in LEAD_AUTHORS if name in called and (titled or not _field(name))]
        if leads:
            by_position.setdefault(1, {})["byline"] = called[leads[0]]
            lists = []
    named = [parts for _, parts in sorted(by_position.items()) if not _NAME_PARTS.isdisjoint(parts)]
    taken = {key for parts in named for key in parts.values()}
    if any(called[name] not in taken and name not in AMBIGUOUS_HEADERS for name in lists):
        return []
    if len(named) == 1 and not {"given", "family"} <= named[0].keys():
        return [] if lists or "family" in named[0] else named
    return named


def _field(name: str) -> str:
    return GENERAL[name][0] if name in GENERAL else ""


def _place_of(key: str) -> tuple[int, str] | None:
    """Which author a column is about, from 1, and which part of them."""
    if key in CO_AUTHORS:
        return _AFTER_ALL_OTHERS, "byline"
    numbered = _NUMBERED.fullmatch(key)
    number, rest = (int(numbered[2]), numbered[1] + numbered[3]) if numbered else (1, key)
    number += key.startswith("co") and bool(numbered)
    if word := _AUTHOR_WORD.search(rest):
        before, rest = rest[: word.start()], rest[word.end() :]
        if before in _ORDINALS:
            return (_ORDINALS[before], PERSON[rest or "name"][0]) if (rest or "name") in PERSON else None
        if not numbered and word[0].endswith("s"):
            return None
        rest = (before + rest) or "name"
    elif rest in _AMBIGUOUS_PARTS:
        return None
    return (number, PERSON[rest][0]) if rest in PERSON else None


def authors_in(people: Sequence[Mapping[str, str]], raw: Mapping[str, object]) -> list[object]:
    """One record's authors. A list of co-authors that names the first author too gives the order."""
    found = [_authors(parts, raw) for parts in people]
    if len(found) > 1 and "byline" in people[-1]:
        listed = set(map(_spelling, found[-1]))
        found[0] = [author for author in found[0] if _spelling(author) not in listed]
    return [author for authors in found for author in authors]


def _authors(parts: Mapping[str, str], raw: Mapping[str, object]) -> list[object]:
    values = {part: raw[key] for part, key in parts.items() if text_of(raw[key]).strip()}
    if (byline := values.pop("byline", None)) is not None:
        if isinstance(byline, list):
            return byline
        names = [] if is_blank(byline) else split_authors(text_of(byline))
        if len(names) != 1 or not values:
            return list(names)
        values["name"] = names[0]
    if "family" in values and "given" not in parts and "name" not in values:
        values["name"] = values.pop("family")
    return [values] if values.keys() & {"name", "given", "family"} else []


def _spelling(author: object) -> frozenset[str]:
    parts = [author.get(key) for key in ("name", "given", "family")] if isinstance(author, dict) else [author]
    return frozenset(bare_words(fold(" ".join(map(text_of, parts))).replace(",", " ")))
