"""Splits printed author lists into names, whatever the separators.

A list is first split at sure separators such as ";", and then into pieces at commas and "and". `delimited`
says that it had sure separators, so that each part is probably one author.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from paperportal.text import lexicon
from paperportal.text.folding import words
from paperportal.text.names.authors import (
    ENDS_ET_AL,
    HIDDEN,
    bare_words,
    is_et_al,
    is_place,
    mask_brackets,
    parse_author,
)
from paperportal.text.names.conjunctions import with_plain_and
from paperportal.text.names.parsing import is_caseless, is_degree, is_initials, is_organisation, is_suffix
from paperportal.text.names.scores import KNOWN_NAME, is_acronym_firm, is_affiliation, person_score
from paperportal.text.names.teams import by_affiliation
from paperportal.text.vocabulary import FUNCTION_WORDS, is_ordinary_word

__all__ = ["is_et_al", "looks_like_names", "parse_author", "split_authors"]

_ONE_NAME = re.compile(r"(?!And )[A-Z][a-z]+(?: [A-Z]\.?)? (?!And$)[A-Z][a-z]+")
# The Japanese middle dot parts authors, but between katakana it parts the words of one foreign name.
_AUTHOR_SEPARATOR = re.compile(r"[;；|\n\t·⋅•∙、]| / |(?<![ァ-ー])・|・(?![ァ-ー])")
_COMMA_OR_AND = re.compile(r"[,，]|(?<![^\s,])(?:and|AND|And|&|und|et(?! al\b))(?!\S)")
_NEVER_IN_BYLINES = FUNCTION_WORDS - lexicon.word_set("and a an of the for at can to on in")
_ADDRESS_PARTS = 4  # the units of an institution, or the parts of its address
_SPELT_OUT = ("united states", "united kingdom", "new zealand", "south korea", "republic of korea")
_LIKELY_PERSON = 0.6  # the score from which words after an institution are taken for the next author
_KNOWN_GIVEN_NAME = 0.4  # one capitalised word that we do not know scores 0.3


@dataclass(frozen=True, slots=True)
class _Piece:
    """What stands between two commas or "and"s."""

    text: str
    bare: tuple[str, ...]  # the name's own words
    separator: str  # what stood before it: ", ", " and " or ", and "
    place: str = ""

    @property
    def size(self) -> int:
        """The count of words, particles apart."""
        if all(lexicon.PINYIN.fullmatch(word.lower()) for word in self.bare):  # "De Cheng"
            return max(1, len(self.bare))
        particles = lexicon.SURE_PARTICLES if self.text.islower() else lexicon.PARTICLES
        glued = self.bare[-1][1:2] == "." and self.bare[-1][-2:].isalpha()  # "I.Noor"
        return (2 if glued else 1) + sum(
            word not in particles and word.lower() not in lexicon.SURE_PARTICLES for word in self.bare[:-1]
        )


def split_authors(text: str) -> list[str]:
    """The authors of a list, each as printed. A closing "et al." is an item of its own."""
    if _ONE_NAME.fullmatch(text):
        return [text]
    text = re.sub(r"[^\S\n\t]+", " ", text.replace(HIDDEN, "")).strip(" \n\t,;")
    more = ENDS_ET_AL.search(text)
    if more:
        text = text[: more.start()]
    cut = _cut(text, _AUTHOR_SEPARATOR)
    groups = with_plain_and([group for _, group in cut])
    if text.endswith(")") and (teams := by_affiliation(groups)):
        return [*teams, more[0]] if more else teams
    parted = [_take_affiliations(_pieces(group), delimited=len(groups) > 1) for group in groups]
    placed = any(pieces[-1].place for pieces in parted if pieces)
    # Where only line breaks part whole names, a list was wrapped, and its commas invert nothing.
    may_invert = len(groups) > 1 and (
        any(sign for sign, _ in cut) or any(map(_is_given_name, chain(*parted)))
    )
    authors: list[str] = []
    for group, pieces in zip(groups, parted, strict=True):
        name, dash, place = group.replace(" – ", " - ").replace(": ", " - ").partition(" - ")
        if (
            dash
            and (is_affiliation(place) or place.isupper())
            and person_score(name) >= _LIKELY_PERSON
            and "," not in name
        ):
            authors.append(f"{name} ({place})")
            continue
        pieces = _with_last_affiliation(pieces, delimited=len(groups) > 1, placed=placed)
        if _is_one_organisation(pieces):
            authors.append(group)
        else:
            authors += _join(pieces, delimited=may_invert)
    return [*authors, more[0]] if more else authors


@lru_cache(maxsize=1 << 14)
def looks_like_names(text: str) -> float:
    """From 0 to 1, how much text reads as one or more people rather than a title or a sentence."""
    if _ONE_NAME.fullmatch(text):
        return person_score(text)
    tokens = mask_brackets(text).replace(HIDDEN, " ").split()
    if sum(token in _NEVER_IN_BYLINES for token in tokens) > len(tokens) // 40:
        return 0.0
    items = [item for item in split_authors(text) if not is_et_al(item)]
    names = [bare_words(item) for item in items]
    weights = [max(2, len(name)) for name in names]
    scores = [person_score(" ".join(name)) for name in names]
    if not names:
        return 0.0
    mean = sum(score * weight for score, weight in zip(scores, weights, strict=True)) / sum(weights)
    if any(
        len(name) > 4 and score < 0.05 and not is_place(" ".join(name))
        for name, score in zip(names, scores, strict=True)
    ):
        return mean / 2  # a title has run into the names
    # Several plausible names in a row are surer than any one of them.
    plausible = sum(score >= _LIKELY_PERSON for score in scores)
    if plausible == len(items) == 1 and _names_institution(items[0].partition("(")[2]):
        plausible += 1  # and so is one with an institution
    return mean + (1 - mean) * (1 - 1 / plausible) if mean >= 0.5 and plausible > 1 else mean


def _cut(text: str, separator: re.Pattern[str]) -> list[tuple[str, str]]:
    """The parts between separators outside brackets, each with the text that stood before it."""
    found = separator.finditer(mask_brackets(text))
    edges = [0, *(edge for match in found for edge in match.span()), len(text)]
    parts: list[tuple[str, str]] = []
    position = 0
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if part := text[start:end].strip(" ,"):
            parts.append((text[position:start].strip() if parts else "", part))
            position = end
    return parts


def _pieces(group: str) -> list[_Piece]:
    """Suffixes, degrees and footnote numbers stay with the name before them."""
    pieces: list[_Piece] = []
    for before, text in _cut(group, _COMMA_OR_AND):
        bare = bare_words(text)
        comma = before in (",", "，")
        if pieces and comma and _is_name_suffix(bare, whole=len(pieces[-1].bare) > 1):
            if len(pieces[-1].text) < 1000:  # beyond that it is rubbish, and copying it is quadratic
                pieces[-1] = replace(pieces[-1], text=f"{pieces[-1].text}, {text}")
        else:
            separator = ", " if comma else f"{before} " if before.startswith(",") else f" {before} "
            pieces.append(_Piece(text, tuple(bare), separator))
    return pieces


def _is_name_suffix(bare: list[str], whole: bool) -> bool:
    if len(bare) != 1:
        return not any(map(str.isalpha, "".join(bare)))
    if is_suffix(bare[0]):
        return whole or bare[0] not in ("JR", "SR", "II", "IV")  # "Smith, JR" has initials
    return is_degree(bare[0], whole) or not any(map(str.isalpha, bare[0]))


def _take_affiliations(pieces: list[_Piece], delimited: bool) -> list[_Piece]:
    """In "Ida Noor, University of Arts and Crafts, Oslo, Bo Li" all but the two names is an affiliation."""
    if _is_address(pieces[1:]) and pieces[0].size > 1:
        return [replace(pieces[0], place=pieces[1].text + "".join(p.separator + p.text for p in pieces[2:]))]
    kept: list[_Piece] = []
    for index, piece in enumerate(pieces):
        name = " ".join(piece.bare)
        second = delimited and piece.separator == " and " and person_score(name) < KNOWN_NAME  # institution
        if kept and 0 < len(kept[-1].place) < 1000 and (second or not _is_next_author(name)):
            kept[-1] = replace(kept[-1], place=kept[-1].place + piece.separator + piece.text)
        elif (
            kept
            and kept[-1].size > 1
            and piece.separator == ", "
            and (
                _is_workplace(name)
                or _is_university(piece)
                or (is_acronym_firm(name) and not any(map(str.isupper, kept[-1].bare[-1:])))
                or (delimited and piece is pieces[-1] and _is_company(piece))
                or _is_department(pieces[index : index + _ADDRESS_PARTS])
            )
        ):
            kept[-1] = replace(kept[-1], place=piece.text)
        else:
            kept.append(piece)
    return kept


def _with_last_affiliation(pieces: list[_Piece], delimited: bool, placed: bool) -> list[_Piece]:
    """Finds an affiliation by position alone: "Tide Works" in "Ida Noor and Bo Li, Tide Works; Al Green".

    It follows the name after "and", or a single name where other authors have an affiliation. It applies to
    all the names before it.
    """
    last = next((index for index, piece in enumerate(pieces) if "and" in piece.separator), 0)
    names, rest = pieces[: last + 1], pieces[last + 1 :]
    if not all(piece.size > 1 for piece in names) or any(piece.place for piece in names[:-1]):
        return pieces
    if rest:
        ordered = (delimited and (last > 0 or (placed and len(rest) == 1))) or (last > 0 and len(rest) == 1)
        after_comma = rest[0].separator == ", "
        if not (ordered and after_comma) or names[-1].place or not _may_be_place(rest[0], delimited):
            return pieces
        place = "".join(p.separator + p.text + (f", {p.place}" if p.place else "") for p in rest)[2:]
    else:
        place = names[-1].place if names else ""
    return [replace(piece, place=place) for piece in names] if place else pieces


def _may_be_place(piece: _Piece, delimited: bool) -> bool:
    if piece.place or not piece.bare or _is_only_initials(piece) or piece.text != " ".join(piece.bare):
        return False
    if not delimited:
        return is_place(piece.text) and not is_organisation(piece.text)
    return person_score(piece.text) < (KNOWN_NAME if piece.size > 1 else _KNOWN_GIVEN_NAME)


def _is_address(pieces: list[_Piece]) -> bool:
    """Whether these are institutions, then a town, a region and a country that may all look like names."""
    if len(pieces) not in range(3, 3 * _ADDRESS_PARTS) or pieces[-1].text.lower() not in _SPELT_OUT:
        return False
    return not any(_is_next_author(" ".join(piece.bare)) for piece in pieces[: max(1, len(pieces) - 3)])


def _names_institution(text: str) -> bool:
    return not lexicon.SURE_PLACE_WORDS.isdisjoint(words(text))


def _is_department(pieces: list[_Piece]) -> bool:
    """Whether an acronym or the name of a subject leads up to an institution."""
    for count, piece in enumerate(pieces):
        name = " ".join(piece.bare)
        if count and _is_workplace(name):
            return True
        acronym = len(piece.bare) == 1 and name.isupper() and len(name) > 2 and name.isalpha()
        if not acronym and not (name and all(map(_is_subject_word, words(name)))):
            return False
    return False


def _is_subject_word(word: str) -> bool:
    return word in lexicon.SUBJECT_WORDS or is_ordinary_word(word)


def _is_next_author(name: str) -> bool:
    return person_score(name) >= _LIKELY_PERSON and not is_place(name) and name.lower() not in lexicon.CITIES


def _is_workplace(name: str) -> bool:
    """An institution in a list is where someone works, but a team or a consortium is an author."""
    if not is_place(name) or not lexicon.TEAM_WORDS.isdisjoint(words(name)[-1:]):
        return False
    return is_affiliation(name) and person_score(name) < _LIKELY_PERSON and name != "Mila"


def _is_university(piece: _Piece) -> bool:
    """The likes of "TU Delft" and "Texas Tech" would pass for people."""
    if len(piece.bare) < 2 or lexicon.PINYIN.fullmatch(piece.bare[-1].lower()) or piece.text.isupper():
        return False
    return piece.bare[0] in lexicon.UNIVERSITY_PREFIXES or piece.bare[-1] == "Tech"


def _is_company(piece: _Piece) -> bool:
    """In "Ida Noor, Acme Robotics; …" everyday words show that the second half is no given name."""
    name = " ".join(piece.bare)
    return piece.size > 1 and person_score(name) < 0.35 and any(map(is_ordinary_word, words(name)))


def _is_one_organisation(pieces: list[_Piece]) -> bool:
    """ "Barnes and Sons Lab" is one author, "Ida Noor and the Lantern Team" two."""
    if len(pieces) != 2 or pieces[1].separator.startswith(",") or _is_next_author(" ".join(pieces[0].bare)):
        return False
    return is_organisation(" ".join(pieces[0].bare + pieces[1].bare))


def _join(pieces: list[_Piece], delimited: bool) -> list[str]:
    """Decides for each comma whether it separates two authors or inverts one name ("Noor, Ida")."""
    if _is_vancouver(pieces):
        return [_inverted(piece) for piece in pieces]
    paired = _alternates(pieces, delimited)
    inverted = sum(_is_only_initials(piece) for piece in pieces) * 4 >= len(pieces)
    authors: list[str] = []
    waiting = False  # the last piece may be a family name alone
    for index, piece in enumerate(pieces):
        text = f"{piece.text} ({piece.place})" if piece.place else piece.text
        # "Noor, Ida, Bo Li, and Al Green": only the first name is inverted.
        first = index == 1 and pieces[0].size == 1 and _is_given_name(piece) and pieces[-1].size > 1
        if waiting and piece.separator == ", " and (_is_only_initials(piece) or paired or first):
            authors[-1] += f", {text}"
            waiting = False
        else:
            authors.append(text)
            waiting = not piece.place and (
                paired or (inverted and not any(map(is_initials, piece.bare))) or piece.size == 1
            )
    return authors


def _is_only_initials(piece: _Piece) -> bool:
    return all(is_initials(word) or word in lexicon.PARTICLES for word in piece.bare)


def _ends_in_initial(piece: _Piece) -> bool:
    return piece.size > 1 and piece.text.endswith(".") and is_initials(piece.bare[-1])


def _is_given_name(piece: _Piece) -> bool:
    return piece.size == 1 or any(map(is_initials, piece.bare[-1:]))


def _alternates(pieces: list[_Piece], delimited: bool) -> bool:
    """Whether the pieces are "Family, Given, Family, Given"."""
    if len(pieces) % 2 or not pieces or any(piece.separator != ", " for piece in pieces[1::2]):
        return False
    pairs = list(zip(pieces[::2], pieces[1::2], strict=True))
    if any(family.place or (family.size > 1 and "." in family.bare[0][:2]) for family, _ in pairs):
        return False
    if any(family.text.endswith(")") and given.text.endswith(")") for family, given in pairs):
        return False  # each has an affiliation of its own
    if any(map(_is_only_initials, pieces)) and any(_ends_in_initial(family) for family, _ in pairs):
        return False  # "Noor, I., Li B., Lim, A." has lost a comma
    if delimited and len(pairs) == 1:  # between semicolons a comma nearly always inverts a name
        return True
    if any(is_caseless(piece.text) and piece.text > "\u2e7f" for piece in pieces):
        return False
    if len(pairs) > 1 and all(not family.separator.startswith(",") for family, _ in pairs):  # BibTeX's way
        return True
    short = sum(family.size == 1 or _is_given_name(given) for family, given in pairs)
    return short * 4 >= len(pairs) * 3


def _is_vancouver(pieces: list[_Piece]) -> bool:
    """Whether the list is in Vancouver style, "Smith JA, Seelen HAM", so that even "HAM" is initials."""
    others = sum(not _ends_in_capitals(piece) for piece in pieces)  # such as "Orr AW 3rd"
    return others * 4 < len(pieces) and any(is_initials(piece.bare[-1]) for piece in pieces if piece.bare)


def _ends_in_capitals(piece: _Piece) -> bool:
    return (
        piece.size > 1
        and piece.bare[-1].isupper()
        and len(piece.bare[-1]) < 5
        and (not piece.bare[-2].isupper() or (piece.bare[-2].endswith(".") and not piece.bare[0].isupper()))
    )


def _inverted(piece: _Piece) -> str:
    if not _ends_in_capitals(piece) or is_initials(piece.bare[-1]) or piece.text != " ".join(piece.bare):
        return f"{piece.text} ({piece.place})" if piece.place else piece.text
    return f"{' '.join(piece.bare[:-1])}, {piece.bare[-1]}"
