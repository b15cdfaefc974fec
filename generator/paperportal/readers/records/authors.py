"""An entry's authors, with their affiliations and identifiers, from any of the shapes they come in."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from paperportal.model import Author, Name
from paperportal.readers.columns.synonyms import PERSON, key_of
from paperportal.readers.entry import RawAuthor
from paperportal.readers.limits import MAX_AUTHORS
from paperportal.readers.values import is_blank, items_of, text_of
from paperportal.text.cleaning import clean_line, clean_text
from paperportal.text.emails import has_email
from paperportal.text.folding import words
from paperportal.text.lexicon import COMMON_FAMILIES
from paperportal.text.links import person_id
from paperportal.text.markup.prose import clean_title
from paperportal.text.names.bylines import is_et_al, parse_author, split_authors
from paperportal.text.names.parsing import is_organisation, name_from_parts

_PLACEHOLDER = re.compile(r"anonym(?:ous|e)(?: authors?)?|unknown|no author.*|authors?|et al", re.IGNORECASE)
_EDITOR = re.compile(r"(?<=\w), [Ee]ds?\.$")  # as in "Orr, Alan, Ed."
_SCOPUS_ID = re.compile(r" \((\d{9,12})\)$")
_DBLP_NUMBER = re.compile(r" 0\d{3}$")  # "Wei Li 0001" is not "Wei Li 0002"
_PLAIN_PART = re.compile(r"[^\W\d_]++(?:[ .'’-]{1,2}[^\W\d_]++)*+\.?")
_PART_MARKS = re.compile(r"[*∗†‡§¶]")
_FAMILY_FIRST = re.compile(r",| [A-Z.]{1,4}$|^\S+$|\bet al")
_INITIAL_LAST = re.compile(r"([A-Z][a-z]{2,30}) ((?:[A-Z] )?[A-Z])")
_LONE_INITIALS = re.compile(r"(?:\w )?\w")
_MARKDOWN = re.compile(r"__|\[([^\[\]]++)\]\([^()\s]*+\)")  # sites stress their own members, or link to them
_LONGEST_NAME = 1000


class TooManyAuthors(Exception):
    pass


def read_byline(fields: Mapping[str, object]) -> tuple[tuple[Author, ...], bool, tuple[str, ...]]:
    """The authors as printed, whether "et al." ends them, and the affiliations that fit no one author."""
    items = _items(fields.get("authors"))
    found = [_from_text(item) if type(item) is str else _author(item) for item in items]
    if len(items) > 2 and any(author and _LONE_INITIALS.fullmatch(author.name.given) for author in found):
        found = _in_printed_order(items, found)
    cut = not all(found) and any(isinstance(item, str) and is_et_al(item) for item in items)
    if "byline" in fields:
        others = [_author(item) for item in _items(fields["byline"])]
        if len(others) == len(found):
            found = _with_details(found, [other.affiliations if other else () for other in others], ())
    loose: tuple[str, ...] = ()
    if "affiliations" in fields:
        places = [places_of(item) for item in _per_author(fields["affiliations"])]
        if len(places) == len(found):
            found = _with_details(found, places, ())
        else:
            loose = tuple(place for each in places for place in each)
    if "author_ids" in fields and len(ids := _per_author(fields["author_ids"])) == len(found):
        found = _with_details(found, (), [_ids(item) for item in ids])
    return tuple(filter(None, found)), cut, loose


def _in_printed_order(items: Sequence[object], found: list[Author | None]) -> list[Author | None]:
    """Among names with the given name first, "Lakshmi R" is written so too, but "Liu" is a family name."""
    texts = [
        item for item in items if isinstance(item, str) and not _FAMILY_FIRST.search(item.partition(" (")[0])
    ]
    if len(texts) != len(items) - 1:
        return found
    return [
        replace(author, name=Name(parts[1], parts[2]))
        if author
        and isinstance(item, str)
        and (parts := _INITIAL_LAST.fullmatch(item.partition(" (")[0]))
        and parts[1].lower() not in COMMON_FAMILIES
        else author
        for item, author in zip(items, found, strict=True)
    ]


def read_editors(value: object) -> tuple[Name, ...]:
    return tuple(author.name for author in map(_author, _items(value)) if author)


def _items(value: object) -> Sequence[object]:
    if isinstance(value, dict) and not any(key_of(key) in PERSON for key in value):
        if all(" " in key for key in value):  # {"Ida Noor": "Fjord Lab"}
            value = [{"name": name, "affiliation": place} for name, place in value.items()]
        else:  # {"author": [...]}
            value = [item for inner in value.values() for item in items_of(inner)]
    items = items_of(value)
    if len(items) == 1 and isinstance(items[0], str):
        byline = items[0]
        # A list of one is taken at its word, unless it plainly holds several names.
        if not isinstance(value, list) or _holds_several(byline):
            if max(map(byline.count, (";", "|", "\n", " and "))) > 2 * MAX_AUTHORS:
                raise TooManyAuthors
            names = split_authors(byline := _decoded(byline))
            # "Barnes and Sons Lab" is not Barnes and a lab.
            whole = len(names) == 2 and " " not in names[0] and " and " in byline and is_organisation(byline)
            items = [byline] if whole else list(names)
    if len(items) > MAX_AUTHORS:
        raise TooManyAuthors
    return items


def _holds_several(item: str) -> bool:
    whole_names = [piece for piece in item.split(",") if " " in piece.strip()]
    return ";" in item or len(whole_names) > 2 or (" and " in item and not is_organisation(item))


def _decoded(text: str) -> str:
    """Entities go before the list is split at semicolons. Line breaks stay, since they may separate names."""
    text = _MARKDOWN.sub(r"\1", text) if "__" in text or "](" in text else text
    if "\\" in text or "</" in text:
        return "\n".join(map(clean_title, re.sub(r"<sup>[^<>]*</sup>", "", text).split("\n")))
    return clean_text(text)


def _author(item: object) -> Author | None:
    if isinstance(item, str):
        return _from_text(item)
    if isinstance(item, list) and len(item) == 2 and " " not in text_of(item[0]):  # ["Ida", "Noor"]
        item = RawAuthor(given=text_of(item[0]), family=text_of(item[1]))
    if isinstance(item, dict):
        item = _from_object(item)
    if isinstance(item, RawAuthor):
        return _from_parts(item)
    if isinstance(item, Name):
        item = Author(item)
    if isinstance(item, Author):
        return Author(item.name, places_of(item.affiliations), item.ids)
    return _from_text(text_of(item))


@functools.lru_cache(maxsize=1 << 16)
def _from_text(text: str) -> Author | None:
    if text.isascii() and text.replace(" ", "").isalpha() and " " in text.strip():
        return None if _PLACEHOLDER.fullmatch(text) else parse_author(text)
    text = _EDITOR.sub("", " ".join(_decoded(text).split()))
    if is_blank(text) or len(text) > _LONGEST_NAME or _PLACEHOLDER.fullmatch(text.strip("[]() .")):
        return None
    if text.startswith("~") and (profile := person_id(text)):  # a profile id in place of the name it spells
        author = parse_author(text[1:].replace("_", " "))
        return author and Author(author.name, (), (profile,))
    if scopus := _SCOPUS_ID.search(text):
        author = parse_author(text[: scopus.start()])
        return author and Author(author.name, (), (f"scopus:{scopus[1]}",))
    if _DBLP_NUMBER.search(text) and (author := parse_author(text)):
        return Author(author.name, author.affiliations, (*author.ids, "dblp:" + "_".join(words(text))))
    return parse_author(text)


def _from_object(item: Mapping[object, object]) -> RawAuthor:
    """An author given as an object. Its e-mail address, like any key that we do not know, is not read."""
    if isinstance(inner := item.get("author") or item.get("person") or item.get("name"), dict):
        item = {**item, **inner}
    parts: dict[str, list[object]] = {}
    for key, value in item.items():
        name = key_of(str(key))
        if name in PERSON and (value or value == 0):
            parts.setdefault(PERSON[name][0], []).append(value)
        elif name == "pid":
            parts.setdefault("ids", []).append(f"dblp:{text_of(value)}")
    given, middle, particle, family = (
        " ".join(map(text_of, parts.get(part, ()))) for part in ("given", "middle", "particle", "family")
    )
    name = text_of(parts.get("name")) or text_of(item.get("author"))
    if given and name and not family:  # "name" beside "first name"
        name, family = ("", name) if given not in name else (name, "")
    return RawAuthor(
        name=name,
        given=given if middle in given.split() else f"{given} {middle}".strip(),
        family=f"{particle} {family}".strip(),
        suffix=text_of(parts.get("suffix")),
        organisation="literal" in item and not given,
        affiliations=tuple(
            text_of(one) for value in parts.get("affiliations", ()) for one in items_of(value)
        ),
        ids=tuple(text_of(one) for value in parts.get("ids", ()) for one in items_of(value)),
    )


def _from_parts(person: RawAuthor) -> Author | None:
    given, family = _part(person.given), _part(person.family)
    author: Author | None
    if person.organisation and (whole := clean_line(person.name)):
        author = _from_text(whole)
        if author is not None or not is_et_al(whole):  # one word may as well be a person's only name
            author = Author(Name("", whole, explicit=True, organisation=" " in whole or whole.isupper()))
    elif given and family:
        name = name_from_parts(given, family, _part(person.suffix))
        author = Author(replace(name, native=_part(person.native)) if person.native else name)
    else:
        author = _from_text(person.name) or _from_text(family or given)
    if author is None or not author.name.family or not (person.affiliations or person.ids):
        return author if author and author.name.family else None
    return _with_details([author], [places_of(person.affiliations)], [_ids(person.ids)])[0]


def _part(text: str) -> str:
    if _PLAIN_PART.fullmatch(text) and text.isascii():
        return text
    if has_email(text) or "@" in text or len(text) > _LONGEST_NAME:
        return ""
    text = " ".join(_PART_MARKS.sub("", _decoded(text)).split())
    return text if any(map(str.isalpha, text)) else ""


def _per_author(value: object) -> Sequence[object]:
    items = items_of(value)
    if len(items) == 1 and isinstance(value, str):
        return re.split(r"[;|\n]", clean_text(value).strip())
    return items


def places_of(value: object) -> tuple[str, ...]:
    """Clean names of institutions, each once."""
    texts = [item if type(item) is str else text_of(item) for item in items_of(value)]
    return tuple(dict.fromkeys(filter(None, map(_place, texts))))


@functools.lru_cache(maxsize=1 << 14)
def _place(text: str) -> str:
    place = clean_title(text).strip(" ,;")
    return "" if is_blank(place) else place


def _ids(value: object) -> tuple[str, ...]:
    return tuple(filter(None, (person_id(clean_line(text_of(item))) for item in items_of(value))))


def _with_details(
    authors: Sequence[Author | None], places: Sequence[tuple[str, ...]], ids: Sequence[tuple[str, ...]]
) -> list[Author | None]:
    return [
        author
        and Author(
            author.name,
            tuple(dict.fromkeys(author.affiliations + places[position])) if places else author.affiliations,
            tuple(dict.fromkeys(author.ids + ids[position])) if ids else author.ids,
        )
        for position, author in enumerate(authors)
    ]
