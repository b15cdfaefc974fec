"""Finds a person's old name in any text, and puts the new one in its place."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import unquote

from paperportal.catalog.corrections.fields import WORK_FIELDS
from paperportal.model import Author, Name, Record, Source, Work
from paperportal.text.folding import fold
from paperportal.text.slugs import slugify

AnyWork = TypeVar("AnyWork", bound=Work)

_NOT_PROSE = frozenset({"kind", "date", "start", "end", "doi", "arxiv", "openreview"})
_GAP = r"[\s.,_~+'’-]{0,3}"
_URL = re.compile(r"\[([^\[\]]*)\]\((https?://[^\s)]+)\)|(https?://\S+)")


@dataclass(frozen=True, slots=True)
class Eraser:
    """Finds a person's old spellings however they are cased, accented, ordered or run together."""

    new: Name
    pattern: re.Pattern[str]
    hints: tuple[str, ...]  # text that has none of these cannot match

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

    def work(self, work: AnyWork) -> AnyWork:
        """Every field but the authors' names, since a namesake keeps theirs."""
        new: dict[str, Any] = {}
        for name in WORK_FIELDS:
            value = getattr(work, name)
            if value and isinstance(value, str) and name not in _NOT_PROSE:
                new[name] = self.text(value)
        new["keywords"] = tuple(map(self.text, work.keywords))
        new["institutions"] = tuple(map(self.text, work.institutions))
        new["editors"] = tuple(map(self.name, work.editors))
        new["authors"] = tuple(map(self._affiliated, work.authors))
        new["links"] = tuple(
            link for link in work.links if not self.found_in(unquote(f"{link.label} {link.url}"))
        )
        if isinstance(work, Record):
            new["source"] = self.source(work.source)
        return (
            work if all(getattr(work, name) == value for name, value in new.items()) else replace(work, **new)
        )

    def _affiliated(self, author: Author) -> Author:
        places = tuple(map(self.text, author.affiliations))
        return author if places == author.affiliations else replace(author, affiliations=places)

    def _replaced(self, text: str) -> str:
        lowered = text.lower()
        if not any(hint in lowered for hint in self.hints):
            return text
        return self.pattern.sub(lambda match: match["new"] or self.new.full, text)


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
