"""Makes each entry of a listing a clean record, or says why it is left out."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from paperportal.diagnostics import Diagnostic, Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import LeftOut, Record, Source
from paperportal.model.making import values_of
from paperportal.model.reasons import Cause, Fate, Reason
from paperportal.processes import shared_out
from paperportal.readers import limits
from paperportal.readers.decisions.judge import is_chosen
from paperportal.readers.decisions.marks import without_mark
from paperportal.readers.entry import Entry
from paperportal.readers.records import kinds
from paperportal.readers.records.authors import TooManyAuthors, places_of, read_byline
from paperportal.readers.records.cleaning import WHOLE_NUMBER, clean_fields, line, split
from paperportal.readers.records.references import read_references
from paperportal.readers.records.slots import read_slots
from paperportal.readers.records.source import with_remote_files, with_source_facts
from paperportal.readers.records.timing import Clock, read_timing
from paperportal.readers.values import text_of
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line
from paperportal.text.emails import has_email
from paperportal.text.markup.prose import clean_abstract, clean_title, stops_mid_sentence
from paperportal.text.working_titles.choosing import working_title

_DECISION_ONLY = Reason(Cause.NOT_A_PAPER, "a decision on one")
_DASHES = re.compile(r" ?[-‐‑–—−]+ ?")
_PREPRINT_SERVER = re.compile(r"(?:arxiv|corr|biorxiv|medrxiv|ssrn)\b", re.IGNORECASE)
# The sites of these conferences name themselves and the year in each address, and nowhere else in a feed.
_VIRTUAL_SITE = re.compile(r"//(?:www\.)?(icml|iclr|neurips|nips)\.cc/+virtual/(20\d\d)/", re.IGNORECASE)
_VIRTUAL_VENUES = {"icml": "ICML", "iclr": "ICLR", "neurips": "NeurIPS", "nips": "NeurIPS"}
_of_entry, _of_fate = values_of(Entry), values_of(Fate)


@dataclass(frozen=True, slots=True)
class _ListingContext:
    file: str
    settings: ListingSettings
    clock: Clock
    report: Report


def make_records(
    entries: Sequence[Entry],
    fates: Sequence[Fate],
    file: str,
    settings: ListingSettings,
    report: Report,
    memory: Memory = NO_MEMORY,
    parallel: bool = False,
) -> tuple[tuple[Record, ...], tuple[LeftOut, ...]]:
    """Every entry stands once in the one tuple or the other."""
    context = _ListingContext(file, settings, Clock.of(entries, settings.date_order, file, report), report)
    shared = repr((settings, context.clock))

    def with_diagnostics(index: int) -> tuple[Record | LeftOut, list[Diagnostic]]:
        said = len(report.diagnostics)
        item = _make(entries[index], index, fates[index], context)
        own, report.diagnostics[said:] = report.diagnostics[said:], []
        return item, own

    def make(index: int) -> Record | LeftOut:
        item, said = reading(index)
        report.diagnostics += said
        return item

    with shared_out(with_diagnostics, len(entries), parallel) as reading:
        made = [
            memory.recall(
                (file, index),
                (_of_entry(entry), _of_fate(fates[index]), shared),  # plain values are digested quicker
                report,
                functools.partial(make, index),
            )
            for index, entry in enumerate(entries)
        ]
    return (
        tuple(item for item in made if isinstance(item, Record)),
        tuple(item for item in made if isinstance(item, LeftOut)),
    )


def _make(entry: Entry, index: int, fate: Fate, context: _ListingContext) -> Record | LeftOut:
    fields, tex = entry.fields, entry.markup == "tex"
    source = Source(context.file, index, entry.line, _identifier(fields.get("id")))
    if entry.confidence is not None:
        source = replace(source, confidence=entry.confidence, printed=entry.printed)
    source = with_source_facts(source, fields, context.settings)
    title = clean_title(text_of(fields.get("title")), tex=tex)
    if reason := entry.left_out or _reason_to_leave_out(entry, title, fate, context):
        unmarked = clean_title(without_mark(text_of(fields.get("title")))[0], tex=tex)
        return LeftOut(source, unmarked, clean_line(str(reason)), reason.cause)
    paragraphs = fields.get("abstract")
    text = "\n\n".join(map(text_of, paragraphs)) if isinstance(paragraphs, list) else text_of(paragraphs)
    abstract = clean_abstract(text, tex=tex) if text else ""
    if not title and not abstract and source.id and fate.words and not fields.get("authors"):
        return LeftOut(source, "", str(_DECISION_ONLY), _DECISION_ONLY.cause)
    if not title and not abstract:
        stub = _record(Entry(entry.line, {**fields, "authors": ()}), source, "?", "", fate.stated, context)
        if stub.doi or stub.arxiv:
            return LeftOut(source, "", Cause.NO_TITLE.value, Cause.IDENTIFIER_ONLY, replace(stub, title=""))
        message, remedy = "a record without a title is left out", "Give it a title, or remove it."
        context.report.warn("no-title", message, remedy, source.file, source.line)
        return LeftOut(source, "", Cause.NO_TITLE.value, Cause.NO_TITLE)
    if not title and fields.get("authors"):
        message = "a record without a title is shown under a working title"
        context.report.note("working-title", message, "Give it its title.", source.file, source.line)
    try:
        return _record(entry, source, title, abstract, fate.stated, context)
    except TooManyAuthors:
        raise limits.too_many_authors(source.file, source.line) from None


def _reason_to_leave_out(entry: Entry, title: str, fate: Fate, context: _ListingContext) -> Reason | None:
    fields = entry.fields
    if fate.verdict != "accepted":
        return fate.reason
    event = kinds.other_event(kinds.types_of(fields)) if "type" in fields else ""
    if event and not is_chosen(event, context.settings):
        return Reason(Cause.NOT_A_PAPER, event)
    if not fields.get("authors") and not fields.get("abstract") and kinds.is_filler(title):
        return Reason(Cause.NOT_A_PAPER)
    return None


def _record(
    entry: Entry, source: Source, title: str, abstract: str, stated: Sequence[str], context: _ListingContext
) -> Record:
    """The fields that are cleaned one by one, and then those that are composed from several inputs."""
    fields = entry.fields
    values = clean_fields(fields, entry.markup == "tex")
    proceedings = values.get("proceedings", "")
    venue = values.get("venue") or proceedings
    authors, cut, loose_affiliations = read_byline(fields)
    values |= read_references(with_remote_files(source, fields, context.settings), abstract, venue)
    values |= read_timing(entry, context.clock)
    values |= read_slots(fields, values, context.clock, entry.line)
    if not (venue and values["year"]) and (site := _VIRTUAL_SITE.search(text_of(fields.get("page")))):
        venue, values["year"] = venue or _VIRTUAL_VENUES[site[1].lower()], values["year"] or int(site[2])
    kind = kinds.kind_of([text_of(fields["kind"])] if "kind" in fields else kinds.types_of(fields))
    values.update(
        title=title or working_title(abstract),
        title_inferred=not title or values.get("title_inferred", False),
        authors=authors,
        authors_cut=cut or values.get("authors_cut", False),
        abstract=abstract,
        abstract_cut=bool(abstract) and (values.get("abstract_cut") or stops_mid_sentence(abstract)),
        kind="preprint" if _PREPRINT_SERVER.match(venue) else kind,
        venue=venue,
        proceedings="" if proceedings == venue else proceedings,
        pages=_pages(fields),
        decision=kinds.shown_decision(stated, fields),
        institutions=places_of([*split(fields.get("institutions"), ";|\n"), *loose_affiliations]),
    )
    return Record(source=source, priority=context.settings.priority, status=entry.status, **values)


def _identifier(value: object) -> str | None:
    text = text_of(value)
    if not text or has_email(text):
        return None
    text = clean_line(text)
    return (whole[1] if (whole := WHOLE_NUMBER.fullmatch(text)) else text) or None


def _pages(fields: Mapping[str, object]) -> str:
    pages = text_of(given) if isinstance(given := fields.get("pages"), list) else given
    if pages is None and "first_page" not in fields:
        return ""
    if not isinstance(pages, str):  # a number here is how many pages there are
        ends = [line(text_of(fields[name])) for name in ("first_page", "last_page") if name in fields]
        pages = "-".join(filter(None, ends))
    pages = _DASHES.sub("-", line(pages)).removeprefix("pp.").strip(" -") if pages else ""
    return "" if re.fullmatch(r"\d{4}-\d\d-\d\d", pages) else pages  # a spreadsheet took "1-12" for a date
