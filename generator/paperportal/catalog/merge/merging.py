"""One paper from its records: each field by a stated rule, and a warning where they truly disagree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cmp_to_key
from typing import Any

from paperportal.catalog.drafts import Draft
from paperportal.catalog.duplicates.abstracts import SAME_ABSTRACT, abstract_similarity, abstract_words
from paperportal.catalog.duplicates.locators import is_preprint, is_preprint_doi
from paperportal.catalog.duplicates.titles import ELLIPSES, title_words
from paperportal.catalog.merge.bylines import align_bylines
from paperportal.catalog.merge.conflicts import report_conflicts
from paperportal.catalog.merge.links import merge_links
from paperportal.diagnostics import Report
from paperportal.model import FIELDS, Record, Work
from paperportal.model.fetched import origin_of
from paperportal.model.rows import Merge
from paperportal.model.slots import Slot, combined
from paperportal.text.folding import fold

_SLOT = [name for name, row in FIELDS.items() if row.merge == "slot"]
_PROMINENCE = {"oral": 3, "spotlight": 2, "poster": 1}
_GARBLED = re.compile(r"\ufffd|Ã[\x80-\xbf]|â€|\?\?")
# Compares values as text, which is slow to make, so only when the keys before it in a sort are equal.
_as_text = cmp_to_key(lambda one, other: 0 if one == other else -1 if ascii(one) < ascii(other) else 1)


def merge_records(records: Sequence[Record], report: Report) -> Draft:
    """Merges the records of one paper. Their order does not matter."""
    if len(records) == 1:
        record = records[0]
        links = merge_links(record.links)
        byline = align_bylines(records, report)
        unchanged = links == record.links and byline.authors == record.authors
        work = record if unchanged else replace(record, links=links, authors=byline.authors)
        return Draft(work, (record,), byline.places)

    ranked = tuple(sorted(records, key=_rank))
    byline = align_bylines(ranked, report)
    edition = _one_edition(ranked)
    # Fields that must agree with each other are settled together.
    title, abstract = _best_title(ranked), _best_abstract(ranked)
    date, slot = _date(edition, ranked), _slot(ranked)
    authors = {"authors": byline.authors, "authors_cut": _authors_cut(ranked, len(byline.authors))}
    rules: dict[Merge, Callable[[str], Any]] = {
        "best": lambda name: _best_value(ranked, name),
        "edition": lambda name: _best_value(edition, name),
        "union": lambda name: _union(ranked, name),
        "slot": lambda name: slot[name],
        "slots": lambda name: _all_slots(ranked, Slot(**slot)),
        "title": lambda name: getattr(title, name),
        "abstract": lambda name: getattr(abstract, name),
        "authors": lambda name: authors[name],
        "date": lambda name: date[name],
        "pages": lambda name: _best_value(edition, name, lambda record: "-" in record.pages),
        "doi": lambda name: _best_value(ranked, name, lambda record: not is_preprint_doi(record.doi)),
        "links": lambda name: merge_links([link for record in ranked for link in record.links]),
        "decision": lambda name: _best_value(ranked, name, _prominence),
    }
    merged = Work(**{name: rules[row.merge](name) for name, row in FIELDS.items()})
    report_conflicts(merged, ranked, report)
    return Draft(merged, ranked, byline.places)


def _rank(record: Record) -> tuple[object, ...]:
    """Best first. Only records that say exactly the same are told apart by where they stand."""
    values = [getattr(record, name) for name in FIELDS if name != "board"]  # no poster outranks its talk
    source = record.source
    return (
        -record.priority,
        record.title_inferred,
        is_preprint(record),
        origin_of(record.source.file).fetched,
        record.authors_cut + record.abstract_cut,
        -sum(map(bool, values)),
        _as_text(values),
        (source.id or "", source.file, source.index),
    )


def _best(
    records: Sequence[Record],
    name: str,
    quality: Callable[[Record], Any] = lambda record: 0,
    vote_key: Callable[[Any], Hashable] = lambda value: value,
    tie_break: Callable[[Record], Any] = lambda record: 0,
) -> Record:
    """The record whose value to take: by priority, published over preprint, the owner's over a fetched one.

    Then come `quality`, votes and `tie_break`.
    Values with the same `vote_key`, such as one title with and without a full stop, vote together.
    """
    having = [(record, value) for record in records if (value := getattr(record, name))]
    spellings = Counter(value for _, value in having)
    if len(spellings) < 2:
        return having[0][0] if having else records[0]
    keys = {value: vote_key(value) for value in spellings}
    votes = Counter(keys[value] for _, value in having)

    def score(record: Record, value: object) -> tuple[Any, ...]:
        precedence = (record.priority, not is_preprint(record), not origin_of(record.source.file).fetched)
        return (*precedence, quality(record), votes[keys[value]], tie_break(record), spellings[value])

    return max(having, key=lambda pair: score(*pair))[0]


def _best_value(records: Sequence[Record], name: str, quality: Callable[[Record], Any] = lambda _: 0) -> Any:
    return getattr(_best(records, name, quality), name)


def _prominence(record: Record) -> int:
    return _PROMINENCE.get(fold(record.decision), 0)


def _best_title(records: Sequence[Record]) -> Record:
    """A working title or a cut-off copy is no rival to a whole title, whatever its listing's priority."""
    real = [record for record in records if not record.title_inferred] or records
    whole = [record for record in real if not record.title.endswith(ELLIPSES)] or real

    def form(record: Record) -> tuple[int, ...]:
        title = record.title
        letters = len("".join(title_words(title)))
        has_bracketed_note = sum(map(str.isalnum, title)) > letters and "[" in title
        return (not has_bracketed_note, letters, not title.endswith("."), "$" in title, not title.isascii())

    return _best(whole, "title", lambda r: _legible(r.title), lambda text: "".join(title_words(text)), form)


def _best_abstract(records: Sequence[Record]) -> Record:
    """A cut-off copy gives way to the whole text, whatever its listing's priority."""
    texts = {record.abstract for record in records if record.abstract}
    longest = max(sorted(texts), key=len, default="")

    def cut_copy(record: Record) -> bool:
        if record.abstract == longest or not (record.abstract_cut or len(record.abstract) < len(longest) / 2):
            return False
        return abstract_similarity(abstract_words(record.abstract), abstract_words(longest)) >= SAME_ABSTRACT

    rivals = [record for record in records if not cut_copy(record)]
    top = max((record.priority for record in rivals if record.abstract), default=0)
    whole = [r for r in rivals if r.abstract and not r.abstract_cut and r.priority == top]
    # Distrust an abstract that came without a title. Of equal texts, the longer has kept its maths.
    return _best(
        whole or rivals,
        "abstract",
        lambda record: (_legible(record.abstract), not record.title_inferred),
        lambda text: " ".join(abstract_words(text)),
        lambda record: len(record.abstract),
    )


def _legible(text: str) -> tuple[bool, bool]:
    return not _GARBLED.search(text), not (text.isupper() or text.islower())


def _authors_cut(records: Sequence[Record], count: int) -> bool:
    whole = any(not record.authors_cut and len(record.authors) >= count > 0 for record in records)
    return not whole and any(record.authors_cut for record in records)


def _one_edition(records: Sequence[Record]) -> Sequence[Record]:
    """The published records or else the preprints, so that arXiv's date never stands beside a journal."""
    placed = (record for record in records if record.venue or record.proceedings or is_preprint(record))
    preprint = is_preprint(next(placed, records[0]))
    return [record for record in records if is_preprint(record) == preprint]


def _date(edition: Sequence[Record], records: Sequence[Record]) -> dict[str, Any]:
    """The year, and the most exact date within it."""
    year = _best(edition, "year", lambda record: bool(record.venue)).year or _best(records, "year").year
    dated = [record for record in edition if record.date and record.date.startswith(str(year or ""))]
    return {"year": year, "date": _best(dated, "date", lambda record: len(record.date)).date if dated else ""}


def _slot(records: Sequence[Record]) -> dict[str, Any]:
    """A paper may have a talk and a poster, and the time of one must not get the room of the other."""
    slots = [record for record in records if any(getattr(record, name) for name in _SLOT)]
    slots.sort(key=lambda r: (-r.priority, not r.start, -_prominence(r)))
    slot = dict.fromkeys(_SLOT, "")
    for record in slots:
        given = {name: getattr(record, name) for name in _SLOT if getattr(record, name)}
        if all(slot[name] in ("", value) for name, value in given.items()):
            slot |= given
    return slot


def _all_slots(records: Sequence[Record], own: Slot) -> tuple[Slot, ...]:
    """Those of the listings with the highest priority that give any, completed from the others."""
    given = [(record, slot) for record in records for slot in record.all_slots]
    given.sort(key=lambda pair: (-pair[0].priority, not own.agrees_with(pair[1]), not pair[1].start))
    top = [slot for record, slot in given if record.priority == given[0][0].priority]
    slots = combined((r.source.file, slot) for r, slot in given if any(map(slot.agrees_with, top)))
    return () if slots == (own,) else slots


def _union(records: Sequence[Record], name: str) -> tuple[object, ...]:
    """Every item once. Texts that differ only in case or accents are one."""
    found: dict[object, object] = {}
    for record in records:
        for item in getattr(record, name):
            found.setdefault(fold(item) if isinstance(item, str) else item, item)
    return tuple(found.values())
