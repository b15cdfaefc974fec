"""Finds a person's old name in any text, and puts the new one in its place."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar
from urllib.parse import unquote

import orjson

from paperportal.model import FIELDS, Author, Link, Name, Record, Source
from paperportal.model.fields import Revision
from paperportal.model.programme import Event
from paperportal.text.folding import fold
from paperportal.text.slugs import slugify

Whole = TypeVar("Whole", bound=Any)  # any dataclass

_PROSE = [name for name, row in FIELDS.items() if not row.coded]
_GAP = r"[\s.,_~+'’-]{0,3}"
_URL = re.compile(r"\[([^\[\]]*)\]\((https?://[^\s)]+)\)|(https?://\S+)")


@dataclass(frozen=True, slots=True)
class Eraser:
    """Finds a person's old spellings however they are cased, accented, ordered or run together."""

    new: Name
    pattern: re.Pattern[str]
    hints: tuple[str, ...]  # text that has none of these cannot match

    def may_be_in(self, text: str) -> bool:
        """For what `all_text` gives. It spares most papers a search of each field."""
        return any(hint.casefold() in text for hint in self.hints)

    def found_in(self, text: str) -> bool:
        return self._replaced(text) != text

    def text(self, text: str) -> str:
        if not self.found_in(text):
            return text
        # With another name in it, an address would lead nowhere.
        return self._replaced(
            _URL.sub(lambda m: (m[1] or "") if self.found_in(unquote(m[0])) else m[0], text)
        )

    def name(self, name: Name) -> Name:
        return self.new if self.found_in(f"{name.full} {name.native}") else name

    def source(self, source: Source) -> Source:
        named = source.id and self.found_in(source.id)
        return replace(source, file=self._replaced(source.file), id=None if named else source.id)

    def work(self, work: Whole) -> Whole:
        """Every field but the authors' names, since a namesake keeps theirs."""
        return self._within(work, [*_PROSE, "source"] if isinstance(work, Record) else _PROSE)

    def event(self, event: Event) -> Event:
        erased = self._within(event, ["title", "room", "speakers", "chairs", "abstract", "session"])
        return replace(erased, url="") if self.found_in(unquote(event.url)) else erased

    def _within(self, whole: Whole, names: Iterable[str]) -> Whole:
        old = {name: value for name in names if (value := getattr(whole, name))}
        new: dict[str, Any] = {name: self._erased(value) for name, value in old.items()}
        return whole if new == old else replace(whole, **new)

    def _erased(self, value: object) -> object:
        match value:
            case str():
                return self.text(value)
            case tuple():  # a link that holds the name is dropped, as it would lead nowhere with another
                return tuple(item for item in map(self._erased, value) if item is not None)
            case Link():
                return None if self.found_in(unquote(f"{value.label} {value.url}")) else value
            case Author():
                return self._within(value, ["affiliations"])
            case Revision():  # the name of its file is not published
                return self._within(value, ["reason", "url"])
            case Name():
                return self.name(value)
            case Source():
                return self.source(value)
        return self._within(value, [part.name for part in fields(value)]) if is_dataclass(value) else value

    def _replaced(self, text: str) -> str:
        lowered = text.lower()
        if not any(hint in lowered for hint in self.hints):
            return text
        return self.pattern.sub(lambda match: match["new"] or self.new.full, text)


def all_text(whole: object) -> str:
    """Every text within a dataclass, also as a link would spell it."""
    text = orjson.dumps(whole).decode()
    return (text + unquote(text) if "%" in text else text).casefold()


def eraser(old: Iterable[Name], new: Name) -> Eraser:
    """A spelling that differs from the new name only in its accents or case is still an old one."""
    forms: set[tuple[str, ...]] = set()
    for name in old:
        if name.full != new.full:
            forms.update(_forms(name))
        if name.native and name.native != new.native:
            forms.add((name.native,))
    forms |= {tuple(map(fold, form)) for form in forms if len(form) > 1}
    forms |= {tuple(slugify(part, part) for part in form) for form in forms if len(form) > 1}
    options = [_expression(form) for form in sorted(forms, key=lambda form: (-len("".join(form)), form))]
    # The new name is passed over first, as it may contain an old one: "Ann Lee Park" for "Ann Lee".
    longer = [option for option in options if not re.search(option, new.full)]
    pattern = "|".join((*longer, f"(?P<new>{_expression(tuple(_parts(new.full)))})", *options))
    hints = {max(form, key=len).lower().split("-")[0] for form in forms}
    return Eraser(new, re.compile(pattern), tuple(sorted(hints)))


def dropped_words(old: Iterable[Name], new: Name) -> re.Pattern[str]:
    """Finds a word that the name has lost, as ids and keys use them: `smith2020deep`, `~John_Smith1`."""
    had = {word for name in old for word in slugify(name.full, "").split("-") if len(word) > 1}
    lost = sorted(had - set(slugify(new.full, "").split("-")))
    return re.compile(rf"(?<![A-Za-z])(?i:{'|'.join(lost) or '(?!)'})(?![a-z])")


def _forms(name: Name) -> set[tuple[str, ...]]:
    given, family = _parts(name.given), _parts(name.family)
    forms = {(*given, *family), (*given[:1], *family)}
    if given and len(given[0]) > 1:  # "Smith, J" would be found in "Smith, J. Doe and …"
        forms |= {(*family, *given), (*family, given[0])}
    return {form for form in forms if form}


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\s.,()\"“”'’-]+", text)


def _expression(form: tuple[str, ...]) -> str:
    if len(form) == 1 and form[0].lower() == form[0].upper():  # a script without capitals or spaces
        return re.escape(form[0])
    # A single word counts only as it is cased, and an initial joins no word: "A. Go" is not in "ago".
    body = "".join(
        re.escape(part) + (_GAP if len(part) > 1 else _GAP.replace("{0", "{1")) for part in form[:-1]
    )
    body += re.escape(form[-1]) if form else "(?!)"
    return rf"(?<![^\W\d_])(?{'i' if len(form) > 1 else ''}:{body})(?![^\W\d_])"
