"""Entries from the objects of a JSON, YAML or XML listing, each in the dialect of what wrote it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from paperportal.diagnostics import Report
from paperportal.model import FIELDS
from paperportal.readers import limits
from paperportal.readers.columns.mapping import Mapper
from paperportal.readers.columns.synonyms import DECIDING, SET_COLUMNS, key_of
from paperportal.readers.entry import Entry, add_decision, broken_entry
from paperportal.readers.formats.objects import dialects, jekyll, manubot, openreview
from paperportal.readers.formats.objects.columnar import as_objects
from paperportal.readers.formats.objects.decision_lists import decisions_in
from paperportal.readers.formats.objects.finding import FoundObject, ObjectFinder
from paperportal.readers.formats.objects.located import Broken
from paperportal.readers.formats.services.table import refuse_json_error
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings

_SHOWN_GUESSES = frozenset({"title", "authors", "abstract", "venue", "year", "date", "keywords"})


def entries_of(
    documents: Sequence[tuple[int, object]], file: str, settings: ListingSettings, report: Report
) -> Iterator[Entry]:
    """`documents` are the parsed values of the file, each with its line."""
    if any(isinstance(document, list) and len(document) > limits.MAX_RECORDS for _, document in documents):
        raise limits.too_many_records(file)
    for line, document in documents:
        refuse_json_error(document, file, line)
    mapper = Mapper(settings)
    finder = ObjectFinder(mapper)
    rows = [(line, row) for line, document in documents[:1] for row in as_objects(document)]
    found: Sequence[FoundObject | Broken] = (rows and finder.records(rows)) or finder.records(documents)
    if not any(isinstance(item, FoundObject) for item in found):
        found = [*decisions_in(rows or documents, mapper), *found]
    if len(found) > limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    raws = [item.raw for item in found if isinstance(item, FoundObject) and not item.shape]
    verdicts = openreview.decisions_by_forum(raws)
    unplaced = openreview.without_venue(raws) - verdicts.keys() - {""}
    decided = any("decision" in raw for raw in raws)
    # `[]` also turns off what a dialect would make of other keys, unless that keeps a paper from the site.
    turned_off = {name for name, keys in settings.columns.items() if not keys} & (FIELDS.keys() - DECIDING)
    for item in found:
        if isinstance(item, Broken):
            yield broken_entry(item.problem, item.remedy, file, item.line, report)
            continue
        if item.shape:
            entry = item.shape.read(item.raw, item.line)
            if settings.columns:
                mapped = mapper.fields(finder.flattened(item.raw))
                entry.fields |= {name: mapped[name] for name in settings.columns.keys() & mapped.keys()}
            yield _in_context(entry, item)
            continue
        entry = mapper.entry(item.line, item.raw)
        if openreview.is_note(item.raw):
            openreview.adjust(entry, item.raw, verdicts)
            if text_of(item.raw.get("id")) in unplaced:
                add_decision(entry.fields, "undecided")
        else:
            dialects.adjust(entry, item.raw, decided)
            manubot.adjust(entry, item.raw)
            jekyll.adjust(entry.fields, item.raw)
            for name in turned_off:
                entry.fields.pop(name, None)
        yield _in_context(entry, item)
    mapper.check(file)
    _note_guesses(raws, mapper, file, report)


def _note_guesses(raws: Sequence[dict[str, object]], mapper: Mapper, file: str, report: Report) -> None:
    """In a file of no known format, a key that is not a field's own name is read on a guess."""
    guessed: dict[str, str] = {}
    for keys, raw in {tuple(raw): raw for raw in raws}.items():
        if not (openreview.is_note(raw) or dialects.is_dialect(raw)):
            plan = mapper.plan(keys)
            for field in plan.keys.keys() & _SHOWN_GUESSES - plan.chosen:
                if key_of(plan.keys[field][0]) not in (field, field.removesuffix("s")):
                    guessed.setdefault(field, plan.keys[field][0])
    if guessed:
        listed = "; ".join(f"{field} from {key}" for field, key in sorted(guessed.items()))
        report.note("columns", f"no known format, so keys are guessed: {listed}", SET_COLUMNS, file)


def _in_context(entry: Entry, item: FoundObject) -> Entry:
    for name, value in item.context.items():
        if name == "decision" and value != "undecided":
            add_decision(entry.fields, text_of(value))
        elif not entry.fields.get(name):
            entry.fields[name] = value
    return entry
