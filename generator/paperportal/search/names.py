"""The signatures under which a person or an institution is found as a whole."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cache

from paperportal.model import Name
from paperportal.search.analyzer import analyse, signature

# They say what kind of body it is, so they name none: "Stanford" is Stanford University, "University" is not.
_KINDS = frozenset(
    analyse(
        """academy ai center centre co college company corp corporation department ecole faculty gmbh group
        hospital inc institut institute lab laboratoire laboratory ltd national polytechnic research school
        science state tech technical technology universidad universita universitat universite university"""
    )[0]
)
_LONGEST_PART = 3  # words
# A part of a name stands for it only if abstracts hardly use one of its words. "Berkeley" does; "data" not.
_MOST_TEXT_SHARE = 0.02


@dataclass(frozen=True, slots=True)
class Institution:
    label: str
    variants: Sequence[str]
    printed: Sequence[str]  # whole affiliations, which may name a department too
    rows: Sequence[int]  # of its papers


def spellings_of(name: Name, variants: Sequence[str] = ()) -> list[str]:
    """Every way that a name is printed, and without its middle names."""
    short = f"{name.given.partition(' ')[0]} {name.family}" if " " in name.given else ""
    return list(dict.fromkeys(filter(None, (name.full, name.native, *variants, short))))


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words)


def telling_words(institutions: Sequence[Institution], papers_with: Callable[[str], int]) -> list[str]:
    """The words of their labels that texts hardly use, beside the papers of the largest that has each."""
    sizes: dict[str, int] = {}
    for one in sorted(institutions, key=lambda one: len(one.rows)):
        sizes.update(dict.fromkeys(analyse(one.label)[0], len(one.rows)))
    rare = {word for word, size in sizes.items() if papers_with(word) <= _MOST_TEXT_SHARE * size}
    return sorted(rare - _KINDS)


def institution_signatures(
    institutions: Sequence[Institution], telling: Set[str], stop_words: frozenset[str]
) -> list[list[str]]:
    """For each institution, those of its spellings, and of the parts of its name that no larger one has."""

    @cache
    def words_of(name: str) -> tuple[str, ...]:
        return tuple(word for word in analyse(name)[0] if word not in stop_words)

    def spellings_in(institution: Institution) -> list[tuple[str, ...]]:
        """The label first. "Harbour Institute (HI)" gives a spelling; "Robotics (HI)" does not."""
        halves = (text.removesuffix(")").partition(" (") for text in institution.printed)
        spelt_out = (
            long for long, _, short in halves if short and short.lower() == _initials(words_of(long))
        )
        return [words_of(name) for name in (institution.label, *institution.variants, *spelt_out)]

    spelt = [spellings_in(each) for each in institutions]
    size_of_name: dict[tuple[str, ...], int] = {}
    for size, spellings in sorted(zip((len(one.rows) for one in institutions), spelt, strict=True)):
        size_of_name.update(dict.fromkeys(spellings, size))

    def names(spellings: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
        label = spellings[0]
        spans = (label[at : at + n] for at in range(len(label)) for n in range(1, _LONGEST_PART + 1))
        parts = (span for span in spans if not telling.isdisjoint(span))
        return [*spellings, *(part for part in parts if size_of_name.get(part, 0) < size_of_name[label])]

    return [[signature(words) for words in dict.fromkeys(names(each)) if words] for each in spelt]
