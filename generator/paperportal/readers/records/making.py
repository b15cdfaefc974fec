"""Makes each entry of a listing a clean record, or says why it is left out."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paperportal.diagnostics import Report
from paperportal.memory import NO_MEMORY, Memory
from paperportal.model import LeftOut, Record, Source
from paperportal.readers import limits
from paperportal.readers.entry import Entry
from paperportal.readers.records import decisions as fate
from paperportal.readers.records.authors import TooManyAuthors, places_of, read_credits, read_editors
from paperportal.readers.records.marks import without_mark
from paperportal.readers.records.references import read_references
from paperportal.readers.records.timing import evident_order, read_timing
from paperportal.readers.values import flag_of, is_blank, items_of, text_of
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line, clean_text, has_email
from paperportal.text.dates import Order
from paperportal.text.markup.prose import clean_abstract, clean_title, stops_mid_sentence
from paperportal.text.working_titles.choosing import working_title

_LABELS = ("venue", "proceedings", "series", "publisher", "volume", "number", "track", "room")
_LONGEST_NUMBER = 40  # Embase puts the authors' addresses where an early article has no issue yet
_REASONS = {"rejected": "not accepted", "withdrawn": "withdrawn", "undecided": "no decision yet"}
_LEVELS = re.compile(r" ?(?:->|→) ?| > ")
_DASHES = re.compile(r" ?[-‐‑–—−]+ ?")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")  # as pandas writes a column of numbers that has a gap
_PREPRINT_SERVER = re.compile(r"(?:arxiv|corr|biorxiv|medrxiv|ssrn)\b", re.IGNORECASE)
# The sites of these conferences name themselves and the year in each address, and nowhere else in a feed.
_VIRTUAL_SITE = re.compile(r"//(?:www\.)?(icml|iclr|neurips|nips)\.cc/+virtual/(20\d\d)/", re.IGNORECASE)
_VIRTUAL_VENUES = {"icml": "ICML", "iclr": "ICLR", "neurips": "NeurIPS", "nips": "NeurIPS"}


@dataclass(frozen=True, slots=True)
class _Context:
    file: str
    settings: ListingSettings
    policy: fate.Policy
    order: Order | None
    report: Report


def make_records(
    entries: Sequence[Entry], file: str, settings: ListingSettings, report: Report, memory: Memory = NO_MEMORY
) -> tuple[tuple[Record, ...], tuple[LeftOut, ...]]:
    """Every entry stands once in the one tuple or the other."""
    for name, value in settings.defaults.items():
        for entry in entries:
            if is_blank(entry.fields.get(name)):
                entry.fields[name] = value
    said = [fate.decisions_of(entry.fields) for entry in entries]
    policy = fate.Policy.of(said, settings.accept)
    if policy.only_word and not settings.accept:
        report.note(
            "one-decision", f"the only decision, '{policy.only_word}', is taken as accepted", file=file
        )
    context = _Context(file, settings, policy, settings.date_order or evident_order(entries), report)
    made = [
        memory.recall(
            (file, index),
            (entry, settings, policy, context.order),
            report,
            functools.partial(_make, entry, index, said[index], context),
        )
        for index, entry in enumerate(entries)
    ]
    return (
        tuple(item for item in made if isinstance(item, Record)),
        tuple(item for item in made if isinstance(item, LeftOut)),
    )


def _make(entry: Entry, index: int, said: Sequence[str], context: _Context) -> Record | LeftOut:
    fields, tex = entry.fields, entry.markup == "tex"
    source = Source(context.file, index, entry.line, _identifier(fields.get("id")))
    title = clean_title(text_of(fields.get("title")), tex=tex)
    if reason := entry.left_out or _reason_to_leave_out(entry, title, said, context):
        unmarked = clean_title(without_mark(text_of(fields.get("title")))[0], tex=tex)
        return LeftOut(source, unmarked, clean_line(reason))
    paragraphs = fields.get("abstract")
    text = "\n\n".join(map(text_of, paragraphs)) if isinstance(paragraphs, list) else text_of(paragraphs)
    abstract = clean_abstract(text, tex=tex) if text else ""
    if not title and not abstract:
        remedy = "Give it a title, or remove it."
        context.report.warn(
            "no-title", "a record without a title is left out", remedy, source.file, source.line
        )
        return LeftOut(source, "", "no title")
    if not title and fields.get("authors"):
        message = "a record without a title is shown under a working title"
        context.report.note("working-title", message, "Give it its title.", source.file, source.line)
    try:
        return _record(entry, source, title, abstract, said, context)
    except TooManyAuthors:
        raise limits.too_many_authors(source.file, source.line) from None


def _reason_to_leave_out(entry: Entry, title: str, said: Sequence[str], context: _Context) -> str:
    fields, policy = entry.fields, context.policy
    verdict, word = policy.verdict(said, fields)
    if verdict == "unknown":
        message = f"the decision '{word}' is unknown, so this paper is left out"
        setting = f'listings: {{"*": {{accept: ["{word}"]}}}}'
        remedy = f"If it means accepted, give the plugin `{setting}` in mkdocs.yml."
        context.report.warn("unknown-decision", message, remedy, context.file, entry.line)
        return f"unknown decision: {word}"
    if verdict != "accepted":
        reason = _REASONS[verdict]
        return reason if word.lower() in ("", reason, "undecided") else f"{reason}: {word}"
    if "type" in fields and (event := fate.other_event(fate.types_of(fields))) and not policy.accepts(event):
        return f"not a paper: {event}"
    if not fields.get("authors") and not fields.get("abstract") and fate.is_filler(title):
        return "not a paper"
    return ""


def _record(
    entry: Entry, source: Source, title: str, abstract: str, said: Sequence[str], context: _Context
) -> Record:
    fields, tex = entry.fields, entry.markup == "tex"
    credits = read_credits(fields)
    labels = dict.fromkeys(_LABELS, "")
    for name in fields.keys() & labels.keys():
        labels[name] = _label(text_of(fields[name]), tex)
    venue, proceedings = labels["venue"] or labels["proceedings"], labels["proceedings"]
    references = read_references(fields, abstract, venue)
    timing = read_timing(entry, context.order, source.file, context.report)
    year = timing.year
    if not (venue and year) and (site := _VIRTUAL_SITE.search(text_of(fields.get("page")))):
        venue, year = venue or _VIRTUAL_VENUES[site[1].lower()], year or int(site[2])
    kind = fate.kind_of([text_of(fields["kind"])] if "kind" in fields else fate.types_of(fields))
    institutions = _split(fields["institutions"], ";|\n") if "institutions" in fields else []
    return Record(
        source=source,
        priority=context.settings.priority,
        title=title or working_title(abstract),
        title_inferred=not title or _flag(fields, "title_inferred"),
        authors=credits.authors,
        authors_cut=credits.cut or _flag(fields, "authors_cut"),
        abstract=abstract,
        abstract_cut=bool(abstract) and (_flag(fields, "abstract_cut") or stops_mid_sentence(abstract)),
        kind="preprint" if _PREPRINT_SERVER.match(venue) else kind,
        year=year,
        date=timing.date,
        venue=venue,
        proceedings="" if proceedings == venue else proceedings,
        series=labels["series"],
        publisher=labels["publisher"],
        volume=labels["volume"] if len(labels["volume"]) <= _LONGEST_NUMBER else "",
        number=labels["number"] if len(labels["number"]) <= _LONGEST_NUMBER else "",
        pages=_pages(fields),
        editors=read_editors(fields["editors"]) if "editors" in fields else (),
        doi=references.doi,
        arxiv=references.arxiv,
        openreview=references.openreview,
        links=references.links,
        keywords=_keywords(fields["keywords"], tex) if "keywords" in fields else (),
        topic=_topic(text_of(fields.get("topic"))),
        track=labels["track"],
        decision=fate.shown_decision(said, fields),
        award=_award(fields["award"]) if "award" in fields else "",
        session=_session(fields["session"]) if "session" in fields else "",
        start=timing.start,
        end=timing.end,
        room=labels["room"],
        institutions=places_of([*institutions, *credits.institutions]),
    )


def _flag(fields: Mapping[str, object], name: str) -> bool:
    return name in fields and bool(flag_of(fields[name]))


def _identifier(value: object) -> str | None:
    text = text_of(value)
    if not text or has_email(text):
        return None
    text = clean_line(text)
    return (whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text) or None


@functools.lru_cache(maxsize=1 << 14)
def _label(text: str, tex: bool = False) -> str:
    label = clean_title(text, tex=tex)
    return "" if is_blank(label) else whole[1] if (whole := _WHOLE_NUMBER.fullmatch(label)) else label


@functools.lru_cache(maxsize=1024)
def _topic(text: str) -> str:
    return _LEVELS.sub(" > ", _label(text))


def _award(value: object) -> str:
    flag = flag_of(value)
    return "; ".join(map(_label, map(text_of, items_of(value)))) if flag is None else "Award" if flag else ""


def _session(value: object) -> str:
    if isinstance(value, str) and "|" not in value and not value.startswith("["):
        return _label(value)
    return "; ".join(filter(None, map(_label, _split(value, "|"))))


def _split(value: object, separators: str) -> list[str]:
    """The items of a list, or of a text parted by the first of `separators` that it holds."""
    items = [item if type(item) is str else text_of(item) for item in items_of(value)]
    if len(items) != 1:
        return items
    text = _cleaned(items[0]).strip()
    separator = next((separator for separator in separators if separator in text), None)
    if separator is None:
        return [text]
    return re.split(r",(?![^()]{0,80}\))", text) if separator == "," else text.split(separator)


_cleaned = functools.lru_cache(maxsize=4096)(clean_text)


def _keywords(value: object, tex: bool) -> tuple[str, ...]:
    keywords: dict[str, str] = {}
    for item in _split(value, ";|·,\n" if tex else ";|\n·,"):
        if keyword := _label(item, tex).strip(" ,;"):
            keywords.setdefault(keyword.lower(), keyword)
    return tuple(keywords.values())


def _pages(fields: Mapping[str, object]) -> str:
    pages = fields.get("pages")
    if pages is None and "first_page" not in fields:
        return ""
    if not isinstance(pages, str):  # a number here is how many pages there are
        ends = [_label(text_of(fields[name])) for name in ("first_page", "last_page") if name in fields]
        pages = "-".join(filter(None, ends))
    pages = _DASHES.sub("-", _label(pages)).removeprefix("pp.").strip(" -") if pages else ""
    return "" if re.fullmatch(r"\d{4}-\d\d-\d\d", pages) else pages  # a spreadsheet took "1-12" for a date
