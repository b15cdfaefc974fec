"""Author lists as they are printed: separators, footnote marks, affiliations and e-mail addresses."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.model import Author
from paperportal.text import lexicon
from paperportal.text.folding import words
from paperportal.text.names import is_caseless, is_degree, is_initials, is_organisation, is_suffix, parse_name

_PLAIN = re.compile(r"[^\W\d_]+(?:[ .'’-]{1,2}[^\W\d_]+)*")
_EMAIL = re.compile(
    r"(?:\b(?i:e-?mail: ?|mailto:))?(?:\{[^{}@]{0,200}\}|(?<![\w.+%'-])[\w.+%'-]+)"
    r"(?: ?[@＠] ?(?=[\w-]+\.\w)|[@＠]| ?[\[(]at[\])] ?)[\w-]*(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)*"
)
_ADDRESS = re.compile(r"https?://[^\s)\]>]+")
_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|ORCID:? ?)?\b(\d{4}-\d{4}-\d{4}-\d{3}[\dX])\b")
_MARKS = "*∗⋆★☆†‡§¶‖#^♠♣♦♢♡♥◇⋄✉⁰¹²³⁴⁵⁶⁷⁸⁹⁺ᵃᵇᶜᵈᵉ+"
_MARK = re.compile(rf"\$[^$]{{0,30}}\$|[{re.escape(_MARKS)}<>{{}}@＠]")
_DIGITS = re.compile(r"\d++(?!nd\b|rd\b|th\b)")
_ROLE = re.compile(
    r"(?i)eds?\.?|editors?|hrsg\.?|(?:co-?)?(?:corresponding|presenting|first|contact)(?: author)?|presenter"
    r"|speaker|student|equal(?: contribution)?|s?he/\w+|they/\w+|[\W\d]*|[a-z](?:, ?[a-z])*"
)
_ET_AL = r"(?:et\.? ?al(?:ii|ia)?\b\.?|(?:and|&) (?:\d+ )?(?:others|more)\b\.?|u\. ?a\.|…|\.\.\.)"
_IS_ET_AL = re.compile(rf"(?i){_ET_AL}|(?:\d+ )?others\.?|\+? ?\d+ more(?: authors)?|等")
_ENDS_ET_AL = re.compile(rf"(?i)(?<=[ ,;]){_ET_AL}$")
_STRONG = re.compile(r"[;；|\n\t·•、]| / ")
_AND = re.compile(r"(?<!\S)(?:and|AND|And|&|und|et)(?!\S)")
_COMMA = re.compile("[,，]")
_BRACKETS = re.compile(r"[()\[\]{}（）]")
_HIDDEN = "\x00"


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
    text = _EMAIL.sub(" ", _ADDRESS.sub(" ", _ORCID.sub(" ", " ".join(text.split()))))
    text, affiliations = _take_brackets(_MARK.sub(" ", _ENDS_ET_AL.sub("", text)))
    text, places = _take_trailing_place(text)
    if not is_organisation(text):
        text = _DIGITS.sub(" ", text)
    text = text.strip(" ,;:-–—/&").lstrip(". ")
    if not any(map(str.isalpha, text)):
        return None
    name = parse_name(text)
    return Author(name, (*affiliations, *places), ids) if name.family else None


def split_authors(text: str) -> list[str]:
    """The authors of a list, each as printed. A closing "et al." is an item of its own."""
    text = re.sub(r"[^\S\n\t]+", " ", text.replace(_HIDDEN, "")).strip(" \n\t,;")
    more = _ENDS_ET_AL.search(text)
    if more:
        text = text[: more.start()]
    masked = _masked(text)
    groups = _cut(text, masked, _STRONG)
    authors: list[str] = []
    for group, hidden in groups:
        if len(groups) > 1 and not _AND.match(hidden) and _is_one_organisation(hidden):
            authors.append(group)
            continue
        runs = _cut(group, hidden, _AND)
        for run, hidden_run in runs:
            pieces = [piece for piece, _ in _cut(run, hidden_run, _COMMA)]
            # Between semicolons a comma nearly always turns a name round; before "and" it may end a list.
            alone = len(groups) > 1 and len(runs) == 1
            authors += _join_pieces(pieces, alone, bibtex=len(runs) > 1 and _all_turned(runs[-1][1]))
    return [*authors, more[0]] if more else authors


def looks_like_names(text: str) -> float:
    """From 0 to 1, how much text reads as one or more people rather than a title or a sentence."""
    from paperportal.text.likeness import name_likeness

    return name_likeness(text)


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


def _masked(text: str) -> str:
    """The text with everything in brackets hidden, so that no separator is seen there."""
    parts, position = [], 0
    for start, end in bracket_spans(text):
        parts += [text[position:start], _HIDDEN * (end - start)]
        position = end
    return "".join(parts) + text[position:]


def _cut(text: str, masked: str, separator: re.Pattern[str]) -> list[tuple[str, str]]:
    edges = [0, *(edge for found in separator.finditer(masked) for edge in found.span()), len(text)]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    pieces = [(text[start:end].strip(" ,"), masked[start:end].strip(" ,")) for start, end in pairs]
    return [piece for piece in pieces if piece[0]]


def _is_one_organisation(masked: str) -> bool:
    return "," not in masked and is_organisation(masked)


def _all_turned(last_run: str) -> bool:
    """In "A, B and C, D" the comma after "and" shows that commas stand inside names."""
    _, comma, after = last_run.partition(",")
    return bool(comma) and not is_suffix(after.strip()) and not is_place(after)


def _bare_words(piece: str) -> list[str]:
    return _DIGITS.sub(" ", _MARK.sub(" ", _EMAIL.sub(" ", _masked(piece)))).replace(_HIDDEN, " ").split()


def _join_pieces(pieces: list[str], alone: bool, bibtex: bool) -> list[str]:
    """Decides for each comma whether it parts two authors or stands inside one."""
    items: list[tuple[str, list[str]]] = []
    for piece in pieces:
        bare = _bare_words(piece)
        whole = bool(items) and len(items[-1][1]) > 1
        tail = len(bare) == 1 and (is_degree(bare[0], whole) or _is_lone_suffix(bare[0], whole))
        if items and (tail or not any(map(str.isalpha, "".join(bare)))):
            items[-1] = (f"{items[-1][0]}, {piece}", items[-1][1])
        else:
            items.append((piece, bare))
    if len(items) < 2:
        return [piece for piece, _ in items]
    sizes = [sum(word.lower() not in lexicon.PARTICLES for word in bare[:-1]) + 1 for _, bare in items]
    if len(items) == 2 and (alone or bibtex):
        return [f"{items[0][0]}, {items[1][0]}"]
    if _is_vancouver([bare for _, bare in items]):
        return [_turned(piece, bare) for piece, bare in items]
    paired = len(items) % 2 == 0 and _alternates(items, sizes)
    authors: list[str] = []
    waiting = False  # the last item may still be a family name alone
    for index, (piece, bare) in enumerate(items):
        initials = all(is_initials(word) or word in lexicon.PARTICLES for word in bare)
        if waiting and (initials or paired or (index == 1 and sizes[:2] == [1, 1] and sizes[-1] > 1)):
            authors[-1] += f", {piece}"
            waiting = False
        elif authors and _is_affiliation(piece, items[index - 1][1], index == len(items) - 1):
            authors[-1] += f" ({piece})"
            waiting = False
        else:
            authors.append(piece)
            waiting = paired or not any(map(is_initials, bare))
    return authors


def _is_lone_suffix(word: str, after_whole_name: bool) -> bool:
    return is_suffix(word) and (after_whole_name or word not in ("JR", "SR", "II", "IV"))


def _is_affiliation(piece: str, before: list[str], last: bool) -> bool:
    """An institution in a comma list is where someone works, but a team or a consortium is an author."""
    found = words(_masked(piece))
    return len(before) > 1 and not lexicon.INSTITUTION_WORDS.isdisjoint(found) and (last or len(found) > 1)


def _alternates(items: list[tuple[str, list[str]]], sizes: list[int]) -> bool:
    """Whether the items are "Family, Given, Family, Given": half of them could not be whole names."""
    if any(is_caseless(piece) for piece, _ in items) and len(items) > 1:
        return False
    if any(is_initials(word) for _, bare in items[::2] for word in bare):
        return False
    short = [
        sizes[index] == 1 or sizes[index + 1] == 1 or is_initials(items[index + 1][1][-1])
        for index in range(0, len(items), 2)
    ]
    return sum(short) * 4 >= len(short) * 3


def _is_vancouver(names: list[list[str]]) -> bool:
    """Whether the list is "Smith JA, Seelen HAM": the sure initials vouch for the doubtful ones."""
    return all(
        len(bare) > 1 and bare[-1].isupper() and len(bare[-1]) < 5 and not bare[-2].isupper() for bare in names
    ) and any(is_initials(bare[-1]) for bare in names)


def _turned(piece: str, bare: list[str]) -> str:
    if is_initials(bare[-1]) or piece != " ".join(bare):
        return piece
    return f"{' '.join(bare[:-1])}, {bare[-1]}"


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
    return "," in before and inside.istitle() and inside.isalpha() and inside.lower() in _nicknames()


@lru_cache(maxsize=1)
def _nicknames() -> frozenset[str]:
    from nicknames import NickNamer

    lookup = NickNamer().nickname_lookup
    return frozenset(lookup).union(*lookup.values())


def _take_trailing_place(text: str) -> tuple[str, list[str]]:
    """Parts "Ida Noor, Some University" and "Ida Noor - Some University"."""
    for separator in re.finditer(r",| [-–—] |: ", text[:200]):
        name, rest = text[: separator.start()], text[separator.end() :].strip(" ,;")
        if len(name.split()) > 1 and not is_organisation(name) and is_place(rest.partition(",")[0]):
            return name, [" ".join(rest.split())]
    return text, []
