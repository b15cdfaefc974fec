"""Citation keys. The ledger keeps each one from the build that first gave it."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import count, product
from string import ascii_lowercase

from paperportal.model import Record, Work
from paperportal.text.slugs import slugify

_FILLERS = frozenset({
    "a", "an", "the", "on", "of", "in", "to", "for", "from", "with", "by", "at", "and", "or", "is", "are",
    "do", "does", "can", "we", "how", "what", "when", "why", "towards", "toward",
    "le", "la", "les", "un", "une", "des", "de", "du", "der", "die", "das", "ein", "eine", "el", "los", "las",
})  # fmt: skip
_OPENING = 5  # words of a title, among which a telling one is sought


@lru_cache(maxsize=1 << 14)
def family_key(family: str) -> str:
    """A family name as a citation key starts with it: "vanderberg"."""
    return slugify(family, "", limit=30).replace("-", "")


def citation_key(work: Work, taken: Container[str], untried: dict[str, Iterator[str]]) -> str:
    """As in `noor2025sparse`, then `noor2025sparseb`. A word of the title stands in for a missing author.

    `untried` keeps each stem's remaining suffixes between calls, so that none is tried twice.
    """
    title = slugify(" ".join(work.title.split(maxsplit=_OPENING)[:_OPENING]), "paper").split("-")
    keywords = [word for word in title if word not in _FILLERS] or title
    family = family_key(work.authors[0].name.family) if work.authors else ""
    if not family:
        family, *keywords = keywords
    stem = f"{family}{work.year or ''}{keywords[0] if keywords else ''}"
    if stem not in taken:
        return stem
    return next(stem + end for end in untried.setdefault(stem, _suffixes()) if stem + end not in taken)


def kept_key(records: Sequence[Record], taken: Container[str]) -> str:
    """The series' own key, where its owner keeps those and no other paper has it."""
    keys = (record.source.kept_key for record in records)
    return next((key for key in keys if key and key not in taken), "")


def _suffixes() -> Iterator[str]:
    yield from ascii_lowercase[1:]
    for length in count(2):
        yield from map("".join, product(ascii_lowercase, repeat=length))
