"""How many papers each institution has, with spellings joined that differ only trivially."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from paperportal.model import Paper
from paperportal.text.folding import words

_SMALL_WORDS = frozenset({"the", "of", "at", "and", "for", "de", "du", "des", "la", "d", "l", "et"})
_LEGAL_FORMS = frozenset({"inc", "ltd", "llc", "gmbh", "co", "corp", "corporation"})
_IGNORED = _SMALL_WORDS | _LEGAL_FORMS
_SAME_WORDS = {"univ": "university", "inst": "institute", "sciences": "science", "centre": "center"}
_DEPARTMENTS = frozenset({"department", "dept", "departement", "faculty", "faculte", "school", "division"})
_NO_INSTITUTION = frozenset(
    {"", "none", "na", "null", "unknown", "unaffiliated", "independent", "independentresearcher"}
)
_PARTS = re.compile(r"[,()，（）]")


def names_of(paper: Paper) -> Iterator[str]:
    """The institutions on a paper as printed, less the ways of saying that there is none."""
    for name in (*paper.institutions, *(name for author in paper.authors for name in author.affiliations)):
        if _is_institution(name):
            yield name


@lru_cache(maxsize=16384)
def _is_institution(name: str) -> bool:
    return "".join(words(name)) not in _NO_INSTITUTION


def count_institutions(papers: Iterable[Paper]) -> list[tuple[str, int]]:
    """Each institution's usual spelling and its number of papers, the greatest first."""
    printed = [set(names_of(paper)) for paper in papers]
    uses = Counter(name for names in printed for name in names)
    keys = _keys(uses)
    counts = Counter(key for names in printed for key in {keys[name] for name in names})
    spellings: dict[str, str] = {}
    for name in sorted(uses, key=lambda name: (_is_redundant(name), -uses[name], len(name), name)):
        spellings.setdefault(keys[name], name)
    return [(spellings[key], counts[key]) for key in sorted(counts, key=lambda key: (-counts[key], key))]


def _is_redundant(name: str) -> bool:
    """Whether a spelling says the name twice, or leads with a department."""
    return "," in name and len(set(map("".join, _parts(name)))) <= name.count(",")


def _keys(names: Iterable[str]) -> dict[str, str]:
    """A string for each name that its other spellings share.

    An acronym joins a full name only where a listing prints the two together, and beside no other name.
    """
    keys: dict[str, str] = {}
    meanings: dict[str, set[str]] = defaultdict(set)
    for name in names:
        parts = _parts(name)
        acronyms = {"".join(word[0] for word in part): "".join(part) for part in parts if len(part) > 1}
        joined = list(dict.fromkeys(map("".join, parts)))
        for acronym in acronyms.keys() & joined:
            meanings[acronym].add(acronyms[acronym])
        keys[name] = "".join(part for part in joined if part not in acronyms) or name
    aliases = {acronym: full.pop() for acronym, full in meanings.items() if len(full) == 1}
    return {name: aliases.get(key, key) for name, key in keys.items()}


def _parts(name: str) -> list[list[str]]:
    """The distinctive words between commas and brackets, without a leading department."""
    parts = [
        [_SAME_WORDS.get(word, word) for word in words(part) if word not in _IGNORED]
        for part in _PARTS.split(name)
    ]
    parts = [part for part in parts if part]
    if len(parts) > 1 and parts[0][0] in _DEPARTMENTS and len(parts[1]) > 1:
        return parts[1:]
    return parts
