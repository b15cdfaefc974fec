"""The site's own words, numbers and dates in its language."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import yaml
from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_interval, format_skeleton
from babel.numbers import format_decimal

from paperportal.diagnostics import failure
from paperportal.site.templating import templates
from paperportal.validation import syntax_error

FALLBACK = "en"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Phrase = str | dict[str, str]  # one text, or one for each plural form


class Translations:
    """Called with a key such as "paper.abstract", gives its text. What a language lacks is English."""

    def __init__(self, language: str, overrides: Path | None) -> None:
        try:
            self.locale = Locale.parse(language.replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            raise failure(
                "unknown-language", f"'{language}' is no language", "Give a code such as en or fr."
            ) from None
        self.phrases: dict[str, Phrase] = {}
        self.translated = False
        for code in dict.fromkeys((FALLBACK, self.locale.language, language)):
            for folder in reversed(templates.folders("translations", overrides)):
                if (path := folder / f"{code}.yml").is_file():
                    self.phrases.update(_read(path))
                    self.translated |= language.startswith(code)
        self.wording = self.locale if self.translated else Locale(FALLBACK)  # whose plurals the texts have
        # Tens of thousands of pages ask for the same few texts.
        self.text = cache(self.fill)
        self.date = cache(self._date)
        self.number = cache(self._number)

    def fill(self, key: str, **values: object) -> str:
        """As `text`, without keeping the result: for values that only one page has."""
        phrase = self.phrases.get(key, key)
        count = values.get("count")
        if isinstance(phrase, dict):
            phrase = phrase.get(
                self.wording.plural_form(count if isinstance(count, int) else 0), phrase["other"]
            )
        if isinstance(count, int):
            values["count"] = self.number(count)
        return _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), phrase)

    def _number(self, value: int) -> str:
        return format_decimal(value, locale=self.locale)

    def _date(self, iso: str) -> str:
        """A day ("2025-10-06") or a month ("2025-10") in words."""
        if len(iso) == len("2025-10"):
            return format_date(datetime.date.fromisoformat(f"{iso}-01"), "LLLL y", locale=self.locale)
        return format_date(datetime.date.fromisoformat(iso), "long", locale=self.locale)

    def days(self, first: datetime.date, last: datetime.date) -> str:
        """A span of days, without saying the month or the year twice."""
        if first == last:
            return format_skeleton("yMMMd", first, locale=self.locale)
        return format_interval(first, last, "yMMMd", locale=self.locale)


def _read(path: Path) -> Iterator[tuple[str, Phrase]]:
    try:
        tree = yaml.load(path.read_bytes(), _Loader) or {}
    except yaml.YAMLError as error:
        raise syntax_error(error, str(path)) from None
    if not isinstance(tree, dict):
        raise failure("translation", "this holds no sections of texts", "Lay it out like en.yml.", str(path))
    yield from _flatten(tree, "")


def _flatten(tree: Mapping[object, object], prefix: str) -> Iterator[tuple[str, Phrase]]:
    for name, value in tree.items():
        if not isinstance(value, dict):
            yield f"{prefix}{name}", str(value)
        elif "other" in value and value.keys() <= {"zero", "one", "two", "few", "many", "other"}:
            yield f"{prefix}{name}", {form: str(text) for form, text in value.items()}
        else:
            yield from _flatten(value, f"{prefix}{name}.")
