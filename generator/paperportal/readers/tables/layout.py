"""Finds a table's header, or tells its columns from what they hold."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from paperportal.readers.mapping import Mapper
from paperportal.readers.records.decisions import are_verdicts
from paperportal.readers.synonyms import FIELD_TAGS, GENERAL, key_of
from paperportal.readers.tables.rows import Row, column_letter
from paperportal.settings import ListingSettings
from paperportal.text.bylines import looks_like_names, split_authors
from paperportal.text.cleaning import clean_line

HEADER_ROWS = 30  # how far down a header is looked for
_SAMPLE_ROWS = 60
_LONGEST_HEADER = 200
_FLATTENED = re.compile(r"^content\.|\.value$")  # what pandas makes of the keys of OpenReview
_UNNAMED_COLUMNS = 256  # one stray cell far to the right must not widen every row
_MOST = 0.6
_TITLE_WORDS = (2.5, 35)  # the mean of a column; the samples' titles have 8 to 14 words
_ABSTRACT_WORDS = 45
_REMARK_WORDS = re.compile(r"\b(?:I|reviewers?|the authors|weakness\w*|this submission)\b")


@dataclass(frozen=True, slots=True)
class Layout:
    """How to read one table."""

    names: tuple[str, ...]  # of the columns, each different
    body: Sequence[Row]
    mapper: Mapper
    header: Row | None
    guessed: dict[str, list[str]]  # the fields that were told from their content

    def has(self, field: str) -> bool:
        return self.mapper.plan(self.names).has(field)

    @property
    def lists_papers(self) -> bool:
        return self.has("title") and (self.has("authors") or self.has("abstract"))


def find_header(rows: Sequence[Row], settings: ListingSettings) -> tuple[int, int] | None:
    """The position of the row that names the most fields, and how many it names."""
    chosen = {key_of(name) for name in Mapper(settings).chosen_names}
    best: tuple[int, int] | None = None
    for position, row in enumerate(rows[:HEADER_ROWS]):
        if max(map(len, row.cells)) > _LONGEST_HEADER and len(row.cells) < 5:
            continue
        names = column_names(row.cells[:_UNNAMED_COLUMNS])
        plan = _mapper(names, ListingSettings()).plan(names)
        count = len(plan.keys) + len(plan.people) + len(chosen.intersection(map(key_of, row.cells)))
        widest = max(sum(map(bool, other.cells)) for other in rows[position : position + 5])
        enough = count > 1 or (count == 1 and (widest == 1 or sum(map(bool, row.cells)) > 1) and position < 5)
        named = plan.has("title") or plan.has("abstract") or plan.has("authors") or bool(chosen) or count > 2
        if enough and named and (best is None or count > best[1]):
            best = position, count
    return best


def column_names(cells: Sequence[str]) -> tuple[str, ...]:
    """A repeated name is numbered, and a column without one goes by its letter: "column B"."""
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for index, cell in enumerate(cells):
        name = _FLATTENED.sub("", clean_line(cell[:_LONGEST_HEADER])) or f"column {column_letter(index)}"
        seen[name] += 1
        name = name if seen[name] == 1 else f"{name} {seen[name]}"
        names[name if name not in names else f"{name} ({column_letter(index)})"] = None
    return tuple(names)


def _mapper(names: Sequence[str], settings: ListingSettings) -> Mapper:
    return Mapper(settings, FIELD_TAGS if "TI" in names and "AU" in names else GENERAL)


def find_layout(rows: Sequence[Row], settings: ListingSettings) -> Layout:
    width = min(_UNNAMED_COLUMNS, max((len(row.cells) for row in rows), default=0))
    header = None
    if found := find_header(rows, settings):
        header, body = rows[found[0]], rows[found[0] + 1 :]
    else:
        first = next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
        body = rows[first:]
        if _is_foreign_header(body):
            header, body = body[0], body[1:]
    cells = header.cells if header else []
    names = column_names([*cells, *[""] * (width - len(cells))])
    guessed = _guess(names, body, _mapper(names, settings), headed=found is not None)
    guessed = {field: columns for field, columns in guessed.items() if field not in settings.columns}
    completed = settings.model_copy(update={"columns": {**guessed, **settings.columns}})
    return Layout(names, body, _mapper(names, completed), header, guessed)


def _is_foreign_header(rows: Sequence[Row]) -> bool:
    """A first row of single words over rows with titles is a header, though we know none of its words."""
    if len(rows) < 2 or any(len(cell.split()) > 2 or cell.isdigit() for cell in rows[0].cells):
        return False
    return all(looks_like_names(cell) < _MOST or " " not in cell for cell in rows[0].cells)


def _guess(names: tuple[str, ...], body: Sequence[Row], mapper: Mapper, headed: bool) -> dict[str, list[str]]:
    plan = mapper.plan(names)
    unread = set(plan.unread)
    free = {
        name: values
        for index, name in enumerate(names)
        if name in unread
        and (values := [row.cells[index] for row in body[:_SAMPLE_ROWS] if _filled(row, index)])
    }
    guessed: dict[str, list[str]] = {}

    def take(field: str, test: Callable[[list[str]], bool], every: bool = False) -> None:
        found = [] if plan.has(field) else [name for name, values in free.items() if test(values)]
        for name in found if every else found[:1]:
            guessed.setdefault(field, []).append(name)
            del free[name]

    # Whatever its header, a column of verdicts must be heeded: else rejected papers would be published.
    if not plan.has("decision") and not plan.has("accepted"):
        for index, name in enumerate(names):
            if name in unread and are_verdicts({row.cells[index] for row in body if _filled(row, index)}):
                guessed["decision"] = [name]
                free.pop(name, None)
    if headed and (plan.has("title") or plan.has("abstract")):
        return guessed  # a column with an unknown header may be private
    if not headed:
        take("doi", lambda values: _mostly(values, r"10\.\d{4,9}/\S+"))
        take("page", lambda values: _mostly(values, r"https?://\S+"), every=True)
        take(
            "year", lambda values: _mostly(values, r"(19|20)\d\d") and len(set(values)) <= len(values) / 2 + 1
        )
        take("id", lambda values: _mostly(values, r"#?[A-Za-z-]{0,8}\d+") and len(set(values)) == len(values))
        take("abstract", _are_abstracts)
    if not plan.has("authors") and (authors := _author_columns(free, names)):
        guessed["authors"] = authors
    candidates = [
        name
        for name, values in free.items()
        if name not in guessed.get("authors", ()) and _are_titles(values)
    ]
    if candidates:
        guessed["title"] = [max(candidates, key=lambda name: (len(set(free[name])), -names.index(name)))]
    return guessed


def _filled(row: Row, index: int) -> bool:
    return index < len(row.cells) and bool(row.cells[index])


def _mostly(values: Sequence[str], pattern: str) -> bool:
    return fmean(bool(re.fullmatch(pattern, value)) for value in values) > _MOST


def _mean_words(values: Sequence[str]) -> float:
    return fmean(
        len(value.split()) if value.isascii() else max(len(value.split()), len(value) // 8)
        for value in values
    )


def _are_abstracts(values: Sequence[str]) -> bool:
    """Long texts, but not the remarks of reviewers."""
    remarks = fmean(bool(_REMARK_WORDS.search(value)) for value in values)
    return _mean_words(values) > _ABSTRACT_WORDS and remarks < 0.3 and _name_share(values) < _MOST


def _are_titles(values: Sequence[str]) -> bool:
    low, high = _TITLE_WORDS
    return low <= _mean_words(values) <= high and len(set(values)) > _MOST * len(values)


def _name_share(values: Sequence[str]) -> float:
    return fmean(looks_like_names(clean_line(value[:300])) for value in values)


def _author_columns(free: dict[str, list[str]], names: tuple[str, ...]) -> list[str]:
    """The column most like lists of names; or, where each cell holds one name, it and those next to it."""
    shares = {name: _name_share(values) for name, values in free.items() if _mean_words(values) >= 1.5}
    like = [name for name, share in shares.items() if share >= 0.5]
    if not like:
        return []
    lists = [name for name in like if any(len(split_authors(value)) > 1 for value in free[name])]
    if lists:
        return [max(lists, key=shares.__getitem__)]
    run = [max(like, key=lambda name: (len(free[name]), shares[name]))]
    while (after := names.index(run[0]) - 1) >= 0 and names[after] in like and shares[names[after]] > 0.8:
        run.insert(0, names[after])
    while (after := names.index(run[-1]) + 1) < len(names) and names[after] in like:
        run.append(names[after])
    return run
