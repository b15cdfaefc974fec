"""Reads each byline by the habits of its page, and doubts the one that does not fit them."""

from __future__ import annotations

from paperportal.model.types import DOUBTFUL_READING
from paperportal.readers.pages.found import FoundPaper
from paperportal.text import lexicon
from paperportal.text.folding import fold
from paperportal.text.names.authors import bare_words, is_et_al, is_place
from paperportal.text.names.parsing import is_caseless, is_degree, is_initials, is_suffix

GUESSED = DOUBTFUL_READING - 0.1  # the confidence of a reading that rests on a habit alone
_HABIT = 3  # bylines
_RARE = 0.1  # of a page's names
_LONGEST_NAME = 6  # words
_INSIDE_NAMES = lexicon.PARTICLES | lexicon.word_set("y e i")


def read_by_habit(papers: list[FoundPaper]) -> None:
    bylines = [[_parts(name) for name in paper.authors if not is_et_al(name)] for paper in papers]
    names = [name for byline in bylines for name in byline]
    lone = sum(bool(byline) and all(map(_is_lone, byline)) for byline in bylines)
    inverted = [name for name in names if len(name) == 2]
    family_names = lone >= max(_HABIT, sum(any(len(name) > 1 for name in byline) for byline in bylines))
    family_names = family_names and lone * 4 > sum(map(bool, bylines))
    given_first = len(papers) > _HABIT and len(inverted) < len(names) * _RARE
    known = {
        fold(" ".join(family + given)): len(family)
        for family, given in inverted
        if not family_names and not any(map(is_initials, given)) and not _is_eastern(family)
    }
    # On such a page "Noor, Ida, Green Al" may be read either way.
    turns = any(fold(" ".join(name[0])) in known for name in names if len(name) == 1)
    for paper in papers:
        authors: list[str] = []
        for name in paper.authors:
            parts = _parts(name)
            if len(parts) == 2 and family_names and not any(map(is_initials, parts[1])):
                authors += _as_two(name)
            elif len(parts) == 2 and given_first and _are_whole(parts):
                authors += _as_two(name)
                paper.confidence = min(paper.confidence, GUESSED)
            else:
                authors.append(name)
        paper.authors = _family_first(authors, known)
        mixed = turns and len({"," in name for name in authors if not is_et_al(name)}) > 1
        if paper.authors != authors or mixed or any(map(_is_odd, authors)):
            paper.confidence = min(paper.confidence, GUESSED)


def _parts(name: str) -> list[list[str]]:
    """The words on either side of a name's commas, without affiliation, suffix or degree."""
    parts = [part.split() for part in " ".join(bare_words(name)).split(",")]
    return [part for part in parts if part and not (is_suffix(part[0]) or is_degree(part[0], True))]


def _is_lone(name: list[list[str]]) -> bool:
    return len(name) == 1 and len(name[0]) == 1 and name[0][0][0].isupper() and not is_caseless(name[0][0])


def _is_eastern(family: list[str]) -> bool:
    """ "Li Wei" and "Li, Wei" may be two people, and neither says how the co-authors are printed."""
    return lexicon.PINYIN.fullmatch(fold(family[0])) is not None or fold(family[0]) in lexicon.COMMON_FAMILIES


def _are_whole(parts: list[list[str]]) -> bool:
    return all(
        len(part) > 1
        and part[0].lower() not in lexicon.PARTICLES
        and not all(map(is_initials, part))
        and not is_place(" ".join(part))
        for part in parts
    )


def _as_two(name: str) -> list[str]:
    """Both keep an affiliation that follows the second."""
    first, _, second = name.partition(",")
    _, bracket, place = second.partition(" (")
    return [name] if "(" in first else [first + bracket + place, second.strip()]


def _family_first(authors: list[str], known: dict[str, int]) -> list[str]:
    """Where the page also prints "Noor, Ida", the byline "Noor Ida, Green Al" has its family names first."""
    if not any(fold(name) in known for name in authors):
        return authors
    turned = []
    for name in authors:
        said = name.split()
        cut = known.get(fold(name)) or len(said) - 1
        plain = said == bare_words(name) and "," not in name and not any(map(is_initials, said))
        turned.append(
            f"{' '.join(said[:cut])}, {' '.join(said[cut:])}"
            if cut and plain and not is_et_al(name)
            else name
        )
    return turned


def _is_odd(name: str) -> bool:
    """Whether words of a title, or a second person, seem to have run into a name."""
    said = bare_words(name)
    if is_et_al(name) or is_place(" ".join(said)) or " ".join(said).islower():
        return False
    if any(word.endswith(("'s", "’s")) for word in said):
        return True
    small = [word for word in said if word.islower() and word.isalpha() and word not in _INSIDE_NAMES]
    return len(said) > 2 and (bool(small) or sum(len(word) > 3 for word in said) >= _LONGEST_NAME)
