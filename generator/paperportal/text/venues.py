"""Short labels for venues, by general rules: no list of conferences is kept."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from paperportal.text.folding import words

Aliases = Mapping[str, Sequence[str]]  # from a label to the other names of its venue

_YEAR = r"(?:19|20)\d\d"
_UNITS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_ORDINAL = (
    r"\d+(?:st|nd|rd|th|e|è?me|ère|re)|\d+\.|"
    rf"(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)[- ]?(?:{_UNITS})|{_UNITS}|"
    r"tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth|(?:twen|thir|for|fif|six|seven)tieth"
)
_MEETING = re.compile(
    r"\b(?:conf[eé]rence|conf\b|workshop|symposium|meeting|congress|colloqu|atelier|journées|rencontre)", re.I
)
_PROCEEDINGS = re.compile(
    r"^(?:in:? )?(?:proceedings|proc\.?|actes)(?: (?:of|on|de|du|des))?(?: the| la)? ", re.I
)
_EDITION = re.compile(rf"^(?:the )?(?:{_YEAR} )?(?:(?:{_ORDINAL}) )?(?:annual (?=conf|intern))?", re.I)
_INNER_EDITION = re.compile(r" \d+(?:st|nd|rd|th)(?= )")
_YEARS = re.compile(rf"(?<![\d/]){_YEAR}(?![\d/])|['’]\d\d\b")
_VOLUME = re.compile(r"[ ,:.]*\(?\b(?:vol(?:ume|\.)? ?\d|part [IVX\d]+\b|pp\.).*|(?<=[a-z]) \d{1,3}$", re.I)
_TRACK = re.compile(r" (?:conference|poster|oral|spotlight|main(?: conference| track)?)$", re.I)
_OPENREVIEW_ID = re.compile(rf"(?:[\w.]+/)*?([A-Za-z]+)(?:\.[a-z]+)?/{_YEAR}/Conference")
# A server's name, and after it the preprint's own number or subject.
_PREPRINT = re.compile(r"(\w*rxiv|corr)(?: (?:preprint|e-?prints?)\b.*|:.*|,? \S*\d.*)?", re.I)
_PARTS = re.compile(r"[,;:()\[\]]| [-–—] |\. (?=[A-Z]{2})")
_CO_LOCATED = re.compile(r"\b(?:workshops?|findings|companion|tutorials?)\b|@", re.I)
_NAMED_MEETING = re.compile(r"(?:acm |ieee )?(\w+) (?:international )?(?:conference|symposium)")
_SMALL_WORDS = frozenset(words("of on the and for in at to de des du la le les et sur en"))
_SOCIETIES = frozenset(words("IEEE ACM CVF RSJ SIAM IFIP USENIX annual"))
_NOT_ACRONYMS = frozenset({"IEEE", "ACM", "USA", "UK", "UAE", "II", "III", "IV"})
_PLACE_OR_DATE = re.compile(
    r"\d|^(?:virtual|online|held|proceedings)\b|^(?:[A-ZÀ-Þ][\w.'’-]*(?: de| of)? ?){1,3}$", re.I
)
_SHORTEST_INITIALS = 3  # two letters fit too many names
_MOST_ALIKE = 200  # names with the same initials that are compared in pairs


@functools.lru_cache(maxsize=4096)
def short_venue(venue: str) -> str:
    """The acronym that the name itself gives, else the name without its edition, year and place."""
    acronym, name = _parse(venue)
    return acronym or name or venue.strip()


def venue_labels(venues: Iterable[str], aliases: Aliases | None = None) -> dict[str, str]:
    """One label for each spelling. The owner's `aliases` overrule the rules, for every edition."""
    labels = _labels(set(venues))
    chosen = {
        _key(form): label
        for label, others in (aliases or {}).items()
        for name in (label, *others)
        for form in _parse(name)
        if _key(form)
    }
    if not chosen:
        return labels
    named = {venue: chosen[key] for venue in labels for key in map(_key, _parse(venue)) if key in chosen}
    # The other spellings of a venue follow the one that the owner named.
    followed = {labels[venue]: label for venue, label in named.items()}
    return {venue: named.get(venue) or followed.get(label, label) for venue, label in labels.items()}


def _labels(venues: Iterable[str]) -> dict[str, str]:
    """A long name takes an acronym that the collection also uses, and an abbreviated one its full form."""
    parsed = {venue: _parse(venue) for venue in sorted(venues)}
    full = _written_out([name for _, name in parsed.values() if name])
    parsed = {venue: (acronym, full.get(name, name)) for venue, (acronym, name) in parsed.items()}
    acronyms = {acronym.lower(): acronym for acronym, _ in parsed.values() if acronym}
    stated = {_key(name): acronym.lower() for acronym, name in parsed.values() if acronym and name}
    spellings = sorted((name for _, name in parsed.values() if name), key=_spelling_rank)
    names = {_key(name): name for name in spellings}
    candidates: defaultdict[str, list[str]] = defaultdict(list)
    for key, name in names.items():
        fitting = [short for short, acronym in acronyms.items() if _abbreviates(acronym, name)]
        own = _NAMED_MEETING.match(key)
        if key in acronyms:
            stated[key] = key
        elif own and own[1] in acronyms and not _CO_LOCATED.search(name):
            stated.setdefault(key, own[1])
        elif key not in stated and len(fitting) == 1:
            candidates[fitting[0]].append(key)
    for short, keys in candidates.items():
        # Machine Learning and Medical Law can both claim ICML; then neither has it.
        subjects = {_subject(names[key]) for key in keys}
        subjects |= {_subject(names[key]) for key in stated if stated[key] == short != key}
        if len(subjects) == 1:
            stated.update(dict.fromkeys(keys, short))
    labels = {}
    for venue, (acronym, name) in parsed.items():
        short = acronym.lower() or stated.get(_key(name), "")
        labels[venue] = acronyms.get(short) or names.get(_key(name)) or venue.strip()
    return labels


def _written_out(names: Sequence[str]) -> dict[str, str]:
    """ "Nucleic Acids Res." to "Nucleic Acids Research", where the collection has just one such name."""
    by_initials: defaultdict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
    keys = {name: tuple(_key(name).split()) for name in names}
    for name, key in sorted(keys.items(), key=lambda pair: _spelling_rank(pair[0])):
        if len(key) > 1:  # "Genes" is not "Genetics"
            by_initials["".join(word[0] for word in key)][key] = name
    full = {}
    for alike in (alike for alike in by_initials.values() if len(alike) <= _MOST_ALIKE):
        longer = {key: [to for to in alike if to != key and all(map(_cuts, key, to))] for key in alike}
        for key, others in longer.items():
            if len(whole := [other for other in others if not longer[other]]) == 1:
                full[key] = alike[whole[0]]
    return {name: full[key] for name, key in keys.items() if key in full}


def _cuts(short: str, word: str) -> bool:
    """Whether a word is the other, cut as in "Biol" or contracted as in "Natl"."""
    if short == word or (short, word) == ("j", "journal"):
        return True
    # A letter names a section, as in "Physical Review A", and no cut ends in e: "Human Gene" is whole.
    if len(short) == 1 or short.endswith("e") or short.isdigit() or len(word) - len(short) < 2:
        return False
    return word.startswith(short) or (
        len(short) > 3 and word.startswith(short[:-1]) and word[-1] == short[-1] == "l"
    )


def names_meeting(venue: str) -> bool:
    """True if the name says that it is a conference, a workshop or the like."""
    return _MEETING.search(venue) is not None


def _parse(venue: str) -> tuple[str, str]:
    """The acronym and the long name; either may be empty."""
    text = " ".join(venue.split())
    first, _, second = text.partition(". ")
    text = first if first == second.rstrip(".") else text  # PubMed gives a series and its meeting
    if match := _OPENREVIEW_ID.fullmatch(text):
        return match[1], ""
    if match := _PREPRINT.fullmatch(text):
        return "", "arXiv" if match[1].lower() == "arxiv" else match[1]
    bare = _PROCEEDINGS.sub("", text)
    # "Proceedings of the IEEE" is a journal's whole name.
    if bare != text and not (names_meeting(bare) or _YEARS.search(bare) or _EDITION.sub("", bare) != bare):
        return "", _tidy(_VOLUME.sub("", text))
    text = _VOLUME.sub("", bare)
    parts = [part for piece in _PARTS.split(text) if (part := _tidy(piece))]
    name = _name(text)
    if _is_acronym(whole := _TRACK.sub("", name)):
        longer = [part for part in parts if names_meeting(part) and _abbreviates(whole, part, loosely=True)]
        return whole, _name(longer[0]) if longer else ""
    for place, part in enumerate(parts):
        rest = _name(parts[1]) if place == 0 and len(parts) > 1 else name
        if not _is_acronym(part):
            continue
        dated = re.search(rf"{re.escape(part)}[ -]?(?:{_YEAR}|['’]\d\d)|\({re.escape(part)}\)", text)
        # A workshop's name often holds the acronym of its host.
        if _abbreviates(part, rest, loosely=True) or (dated and not _CO_LOCATED.search(text)):
            return part, _name(rest.replace(f"({part})", ""))
    return "", name


def _name(text: str) -> str:
    if names_meeting(text) or text[:1].isdigit():  # "First Monday" is a journal
        text = _INNER_EDITION.sub("", _EDITION.sub("", text))
    head, *tail = text.split(", ")
    dated = any(re.search(r"\d", part) for part in (head, *tail)) or len(tail) > 1
    if dated and (names_meeting(head) or _is_acronym(_tidy(head)) or _YEARS.search(" ".join(tail))):
        # Commas inside a name, as in "Language, Speech and Vision", are followed by "and".
        keep = max((at + 1 for at, part in enumerate(tail) if not _is_place_or_date(part)), default=0)
        stop = next((at for at, part in enumerate(tail) if _is_dated(part)), len(tail))
        tail = tail[: min(keep, stop)]
    return _tidy(", ".join([head, *tail]))


def _is_dated(part: str) -> bool:
    return "and" not in part.split() and any(map(str.isdigit, part))


def _is_place_or_date(part: str) -> bool:
    return "and" not in part.split() and _PLACE_OR_DATE.search(part) is not None


def _tidy(text: str) -> str:
    text = re.sub(r"\(\s*\)", "", _YEARS.sub("", text))
    return " ".join(re.sub(r"[ -]+\)", ")", text).split()).strip(" ,;:-–/").lstrip(". ")


def _is_acronym(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    shaped = re.fullmatch(r"[^\W_][\w&*+/-]{1,13}", text) and capitals >= 2 and capitals * 3 >= len(text)
    return bool(shaped) and text not in _NOT_ACRONYMS


def _spelling_rank(name: str) -> tuple[bool, int]:
    """Among spellings of one name: no closing stop, then the most words with a capital."""
    return not name.endswith("."), sum(word.istitle() for word in name.split())


def _key(name: str) -> str:
    return " ".join(word for word in words(name) if word not in _SMALL_WORDS)


def _subject(name: str) -> str:
    """What is left of a name without the words that its spellings differ in."""
    return " ".join(
        word[:4]
        for word in _key(name).split()
        if word not in _SOCIETIES and word not in ("advances", "conference")
    )


def _abbreviates(acronym: str, name: str, loosely: bool = False) -> bool:
    """True if the acronym is made of the beginnings of the name's words, in order.

    Loosely, any word may be passed over; otherwise only small words, societies, and an opening such as
    "Conference on" or "Advances in".
    """
    letters = "".join(words(acronym))
    if len(letters) < (2 if loosely else _SHORTEST_INITIALS) or len(words(name)) < 2:
        return False
    # A lower-case letter, as in NeurIPS, continues a word; a capital starts one.
    pieces = [piece.lower() for piece in re.findall(r"[A-Z\d][a-z]*|^[a-z]+", acronym)]
    openings = (name, re.sub(r"^.*?\b(?:on|in|of the) ", "", name, count=1))
    for candidate in openings if not _CO_LOCATED.search(name) or loosely else openings[:1]:
        reached = {0}
        for word in words(candidate):
            optional = loosely or word in _SMALL_WORDS or word in _SOCIETIES
            ahead = {at + 1 for at in reached if at < len(pieces) and word.startswith(pieces[at])}
            reached = ahead | reached if optional else ahead
        if len(pieces) in reached:
            return True
    return False
