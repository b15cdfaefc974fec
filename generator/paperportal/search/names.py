"""The signatures under which a person or an institution is found as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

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
_MOST_TEXT_SHARE = 0.03


@dataclass(frozen=True, slots=True)
class Institution:
    label: str
    variants: Sequence[str]
    rows: Sequence[int]  # of its papers


def spellings_of(name: Name, variants: Sequence[str] = ()) -> list[str]:
    """Every way that a name is printed, and without its middle names."""
    short = f"{name.given.partition(' ')[0]} {name.family}" if " " in name.given else ""
    return list(dict.fromkeys(filter(None, (name.full, name.native, *variants, short))))


def institution_signatures(
    institutions: Sequence[Institution], papers_with: Callable[[str], int], stop_words: frozenset[str]
) -> list[list[str]]:
    """For each institution, those of its spellings, and of the parts of its name that are no one's spelling."""

    def words_of(name: str) -> tuple[str, ...]:
        return tuple(word for word in analyse(name)[0] if word not in stop_words)

    spelt = [[words_of(name) for name in (each.label, *each.variants)] for each in institutions]
    taken = {words for spellings in spelt for words in spellings}
    papers: Counter[str] = Counter()
    for institution, (label, *_) in zip(institutions, spelt, strict=True):
        papers.update(dict.fromkeys(label, len(institution.rows)))
    telling = {
        word for word in papers.keys() - _KINDS if papers_with(word) <= _MOST_TEXT_SHARE * papers[word]
    }

    def parts(words: tuple[str, ...]) -> list[tuple[str, ...]]:
        spans = (words[at : at + n] for at in range(len(words)) for n in range(1, _LONGEST_PART + 1))
        return [span for span in spans if span not in taken and not telling.isdisjoint(span)]

    return [
        [signature(words) for words in dict.fromkeys([*spellings, *parts(spellings[0])]) if words]
        for spellings in spelt
    ]
