"""One author as printed: footnote marks, affiliations, ids and e-mail addresses are taken off the name."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.model import Author
from paperportal.text import lexicon
from paperportal.text.folding import words
from paperportal.text.names.parsing import is_caseless, is_organisation, parse_name
from paperportal.text.names.scores import given_names, is_affiliation

_PLAIN = re.compile(r"[^\W\d_]+(?:[ .'’-]{1,2}[^\W\d_]+)*")
EMAIL = re.compile(
    r"(?:\b(?i:e-?mail: ?|mailto:))?(?:\{[^{}@]{0,200}\}|(?<![\w.+%'-])[\w.+%'-]+)"
    r"(?: ?[@＠] ?(?=[\w-]+\.\w)|[@＠]| ?[\[(]at[\])] ?)[\w-]*(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)*"
)
_URL = re.compile(r"https?://[^\s)\]>]+")
_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|ORCID:? ?)?\b(\d{4}-\d{4}-\d{4}-\d{3}[\dX])\b")
_MARKS = "*∗⋆★☆†‡§¶‖#^♠♣♦♢♡♥◇⋄✉⁰¹²³⁴⁵⁶⁷⁸⁹⁺ᵃᵇᶜᵈᵉ+"
_MARK = re.compile(rf"\$[^$]{{0,30}}\$|[{re.escape(_MARKS)}<>{{}}@＠]")
_DIGITS = re.compile(r"\d++(?!nd\b|rd\b|th\b)")
_ROLE = re.compile(
    r"(?i)eds?\.?|editors?|hrsg\.?|(?:co-?)?(?:corresponding|presenting|first|contact)(?: author)?|presenter"
    r"|speaker|student|equal(?: contribution)?|s?he/\w+|they/\w+|[\W\d]*|[a-z](?:, ?[a-z])*"
)
_ET_AL = (
    r"(?:et\.? ?al(?:ii|ia)?\b\.?|(?:and|&) (?:\d+ )?(?:others|more)\b\.?|u\. ?a\.|…|\.\.\."
    r"|(?-i:and al|y otros|e outros|e altri|et coll)\b\.?)"
)
_IS_ET_AL = re.compile(rf"(?i){_ET_AL}|(?:\d+ )?others\.?|\+? ?\d+ more(?: authors)?|等")
ENDS_ET_AL = re.compile(rf"(?i)(?<=[ ,;]){_ET_AL}$")
_BRACKETS = re.compile(r"[()\[\]{}（）]")
HIDDEN = "\x00"


def is_et_al(text: str) -> bool:
    """Whether an item of an author list only says that there are more."""
    return _IS_ET_AL.fullmatch(text.strip(" ,;()[]")) is not None


@lru_cache(maxsize=1 << 16)
def parse_author(text: str) -> Author | None:
    """One author without marks or e-mail address, with the affiliations printed in brackets."""
    if is_et_al(text):
        return None
    if _PLAIN.fullmatch(text) and (text.isascii() or not _MARK.search(text)):
        name = parse_name(text)
        return Author(name) if name.family else None
    ids = tuple(f"orcid:{number}" for number in _ORCID.findall(text))
    text = EMAIL.sub(" ", _URL.sub(" ", _ORCID.sub(" ", " ".join(text.split()))))
    text, affiliations = _take_brackets(_MARK.sub(" ", ENDS_ET_AL.sub("", text)))
    text, places = _take_trailing_place(text)
    if not is_organisation(text):
        text = _DIGITS.sub(" ", text)
    text = text.strip(" ,;:-–—/&").lstrip(". ").removesuffix(" .").rstrip(" ,")
    if not any(map(str.isalpha, text)):
        return None
    name = parse_name(text)
    return Author(name, (*affiliations, *places), ids) if name.family else None


def bracket_spans(text: str) -> list[tuple[int, int]]:
    """Where the outermost closed brackets stand."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for found in _BRACKETS.finditer(text):
        if found[0] in "([{（":
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, found.end()))
    return spans


def is_place(text: str) -> bool:
    """Whether text names an institution or a country."""
    return not lexicon.PLACE_WORDS.isdisjoint(words(text))


def mask_brackets(text: str) -> str:
    """The text with everything in brackets hidden, so that no separator is seen there."""
    parts, position = [], 0
    for start, end in bracket_spans(text):
        parts += [text[position:start], HIDDEN * (end - start)]
        position = end
    return "".join(parts) + text[position:]


def bare_words(piece: str) -> list[str]:
    """The words of a name without its marks, brackets and e-mail address."""
    if piece.isascii() and _PLAIN.fullmatch(piece):
        return piece.split()
    text = _MARK.sub(" ", EMAIL.sub(" ", mask_brackets(piece)))
    return _DIGITS.sub(" ", text).replace(HIDDEN, " ").split()


def _take_brackets(text: str) -> tuple[str, list[str]]:
    """Takes out affiliations and roles. Nicknames and the name in another script stay."""
    kept, affiliations, position = [], [], 0
    spans = bracket_spans(text)
    for number, (start, end) in enumerate(spans):
        before, inside = text[position:start], " ".join(text[start + 1 : end - 1].split()).strip(" ,;:")
        after = text[end : spans[number + 1][0] if number + 1 < len(spans) else len(text)]
        kept.append(before)
        position = end
        if _ROLE.fullmatch(inside):
            continue
        if _is_part_of_name(inside, before if number == 0 else "a b", after):
            kept.append(f" ({inside}) ")
        else:
            affiliations += [place.strip() for place in inside.split(";") if place.strip()]
    rest, _, unclosed = text[position:].partition("(")
    if not any(map(str.isalpha, "".join(kept) + rest)):
        rest, unclosed = unclosed, ""
    if unclosed.strip():
        affiliations.append(unclosed.strip())
    return "".join(kept) + _BRACKETS.sub(" ", rest), affiliations


def _is_part_of_name(inside: str, before: str, after: str) -> bool:
    if is_place(inside) or len(inside.split()) > 3:
        return False
    if any(map(str.isalpha, after)):
        return not after.lstrip().startswith(",") or not inside.isupper()
    if is_caseless(inside):
        return not any(word in inside for word in ("大学", "大學", "学院", "研究", "公司", "대학"))
    if inside.isascii() != before.isascii() and parse_name(f"{before} ({inside})").native:
        return True
    return "," in before and inside.istitle() and inside.isalpha() and inside.lower() in given_names()


def _take_trailing_place(text: str) -> tuple[str, list[str]]:
    """Splits the affiliation off "Ida Noor, Some University" and "Ida Noor - Some University"."""
    for separator in re.finditer(r",| [-–—] |: ", text[:200]):
        name, rest = text[: separator.start()], text[separator.end() :].strip(" ,;")
        if len(name.split()) > 1 and not is_organisation(name) and _is_trailing_place(rest):
            return name, [" ".join(rest.split())]
    return text, []


def _is_trailing_place(text: str) -> bool:
    """After "van der Berg," a lone "Mila" is a given name, though it is also an institute."""
    first = text.partition(",")[0]
    if first.istitle() and first.isalpha():
        return first.lower() in lexicon.INSTITUTION_WORDS
    return (
        is_affiliation(first)
        or is_affiliation(text)
        or (is_place(first) and " " in first and "." not in first)
    )
