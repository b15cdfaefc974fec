"""Finds a table's header, or tells its columns from what they hold."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from paperportal.readers.columns.mapping import Mapper, Plan
from paperportal.readers.columns.questions import name_of, names_speakers
from paperportal.readers.columns.synonyms import AMBIGUOUS_HEADERS, DECIDING, FIELD_TAGS, GENERAL, key_of
from paperportal.readers.decisions.columns import deciding_column
from paperportal.readers.decisions.judge import stated_decisions
from paperportal.readers.formats.tables import contents
from paperportal.readers.formats.tables.contents import MOST, mostly
from paperportal.readers.formats.tables.rows import TableRow, column_letter
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line
from paperportal.text.dates import has_clock
from paperportal.text.folding import fold
from paperportal.text.names.bylines import looks_like_names, split_authors

_Samples = dict[str, list[str]]  # the first cells of each column that has any

HEADER_ROWS = 30  # how far down a header is looked for
_SAMPLE_ROWS = 60
_LONGEST_HEADER = 200
_FLATTENED = re.compile(r"^content\.|\.value$")  # what pandas makes of the keys of OpenReview
_UNNAMED_COLUMNS = 256  # one stray cell far to the right must not widen every row
_NUMBERED_THINGS = ("paper", "submission", "article")  # HotCRP heads its ids "paper"
_PLACES = ("where", "room", "location")  # beside times
_MENTIONS = {"title": re.compile(r"\btit(?:le|re)\b"), "authors": re.compile(r"\b(?:authors|auteurs)\b")}
_OTHER_SUBJECT = re.compile(
    r"\b(?:job|session|track|book\b|journal|previous|other|review|conflict|suggest|comment|note|e?mail|contact"
    r"|student|attend|regist|affiliat|institut|countr|address|to (?:the )?authors|for (?:the )?authors)"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """How to read one table."""

    names: tuple[str, ...]  # of the columns, each different
    body: Sequence[TableRow]
    mapper: Mapper
    header: TableRow | None
    guessed: dict[str, list[str]]  # the fields that were told from their content
    misnamed: dict[str, str]  # the columns that do not hold what their headers say, and the field they claim
    verdicts: str  # the unread column that seems to hold decisions
    captions: Sequence[TableRow] = ()  # the rows above the header

    @property
    def plan(self) -> Plan:
        return self.mapper.plan(self.names)

    def has(self, field: str) -> bool:
        return self.plan.has(field)

    def cells(self, row: TableRow) -> dict[str, str]:
        return {name: row.cell(index) for index, name in enumerate(self.names)}

    def is_struck(self, row: TableRow) -> bool:
        """Whether a line runs through what names or accepts the paper, and not only through a detail."""
        if not row.struck:
            return False
        keys = self.plan.keys
        vital = [
            keys[field][0] for field in ("id", "title", "decision", "stage") if field in keys
        ] or self.names
        return any(self.names.index(name) in row.struck for name in vital)

    @property
    def decides(self) -> bool:
        return bool(self.verdicts) or any(map(self.has, DECIDING))

    def decisions(self, row: TableRow) -> list[str]:
        cells = self.cells(row)
        return [*stated_decisions(self.mapper.fields(cells)), *filter(None, [cells.get(self.verdicts)])]

    @property
    def is_programme(self) -> bool:
        return _is_programme(self.plan)

    @property
    def lists_papers(self) -> bool:
        return self.has("title") and (self.has("authors") or self.has("abstract"))


def _is_programme(plan: Plan) -> bool:
    """Whether its rows give times, sessions or boards to papers that it names by id, or to sessions."""
    placed = plan.has("id") and any(map(plan.has, ("start", "session", "board")))
    return (placed or (plan.has("start") and plan.has("session"))) and not plan.has("authors")


def find_header(rows: Sequence[TableRow], settings: ListingSettings) -> tuple[int, int] | None:
    """The position of the row that names the most fields, and how many it names."""
    chosen = {key_of(name) for name in Mapper(settings).chosen_names}
    best: tuple[int, int] | None = None
    for position, row in enumerate(rows[:HEADER_ROWS]):
        if max(map(len, row.cells)) > _LONGEST_HEADER and len(row.cells) < 5:
            continue
        names = column_names(row.cells[:_UNNAMED_COLUMNS])
        plan = _mapper(names, ListingSettings()).plan(names)
        count = len(plan.keys) + len(plan.people) + len(chosen.intersection(map(key_of, row.cells)))
        mentioned = {_mentioned(name) for name in plan.unread} - {""}
        if count + len(mentioned) > 1:  # one such cell alone may be a caption, or a paper about titles
            count += sum(not plan.has(field) for field in mentioned)
        widest = max(sum(map(bool, other.cells)) for other in rows[position : position + 5])
        enough = count > 1 or (count == 1 and (widest == 1 or sum(map(bool, row.cells)) > 1) and position < 5)
        named = plan.has("title") or plan.has("abstract") or plan.has("authors") or bool(chosen) or count > 2
        named = named or len(mentioned) > 1 or (plan.has("id") and any(map(plan.has, DECIDING)))
        if enough and (named or _is_programme(plan)) and (best is None or count > best[1]):
            best = position, count
    return best


def _mentioned(header: str) -> str:
    """The field that a header which we do not know is about, if any."""
    said = fold(header).partition("(")[0]
    found = [field for field, mention in _MENTIONS.items() if mention.search(said)]
    return found[0] if len(found) == 1 and not _OTHER_SUBJECT.search(said) else ""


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


def _mapper(names: Sequence[str], settings: ListingSettings, misnamed: Collection[str] = ()) -> Mapper:
    return Mapper(settings, FIELD_TAGS if "TI" in names and "AU" in names else GENERAL, misnamed)


def find_layout(rows: Sequence[TableRow], settings: ListingSettings) -> Layout:
    width = min(_UNNAMED_COLUMNS, max((len(row.cells) for row in rows), default=0))
    header = None
    if found := find_header(rows, settings):
        captions, header, body = rows[: found[0]], rows[found[0]], rows[found[0] + 1 :]
    else:
        first = next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
        captions, body = rows[:first], rows[first:]
        if _is_foreign_header(body):
            header, body = body[0], body[1:]
    cells = header.cells if header else []
    names = column_names([*cells, *[""] * (width - len(cells))])
    samples = {
        name: values
        for index, name in enumerate(names)
        if (values := [cell for row in body[:_SAMPLE_ROWS] if (cell := row.cell(index))])
    }
    misnamed = _misnamed(_mapper(names, settings).plan(names), samples)
    plan = _mapper(names, settings, misnamed).plan(names)
    free = {
        name: samples[name]
        for name in plan.unread
        if name in samples and (name not in misnamed or key_of(name) in _NUMBERED_THINGS)
    }
    guessed = _guess(names, body, plan, free, headed=found is not None)
    guessed = {field: columns for field, columns in guessed.items() if field not in settings.columns}
    verdicts = "".join(guessed.pop("decision", ()))
    completed = settings.model_copy(update={"columns": {**guessed, **settings.columns}})
    return Layout(
        names, body, _mapper(names, completed, misnamed), header, guessed, misnamed, verdicts, captions
    )


def _is_foreign_header(rows: Sequence[TableRow]) -> bool:
    """A first row of single words over rows with titles is a header, though we know none of its words."""
    if len(rows) < 2 or any(
        len(cell.split()) > 2 or cell.isdigit() or has_clock(cell) for cell in rows[0].cells
    ):
        return False
    return all(looks_like_names(cell) < MOST or " " not in cell for cell in rows[0].cells)


def _misnamed(plan: Plan, samples: _Samples) -> dict[str, str]:
    """A header is believed, unless its cells belie it and it has a rival or was only understood loosely."""
    misnamed = {}
    for field, keys in plan.keys.items():
        claims = [] if field in plan.chosen else [key for key in keys if key in samples]
        fits = contents.FITS.get(field)
        unfit = [key for key in claims if fits and not fits(samples[key])]
        for key in claims:
            loose = name_of(key) != key_of(key) and field not in DECIDING and field != "id"
            if (
                (key in unfit and (loose or len(unfit) < len(claims)))
                or (loose and contents.are_flags(samples[key]))
                or (field == "title" and contents.are_forms_of_address(samples[key]))
                or (key in unfit and key_of(key) in _NUMBERED_THINGS)
            ):
                misnamed[key] = field
    return misnamed


def _guess(
    names: tuple[str, ...], body: Sequence[TableRow], plan: Plan, free: _Samples, headed: bool
) -> dict[str, list[str]]:
    guessed: dict[str, list[str]] = {}

    def take(field: str, test: Callable[[list[str]], bool], among: Collection[str] = names) -> None:
        known = plan.has(field) or field in guessed
        found = [] if known else [name for name in free if name in among and test(free[name])]
        for name in found if field == "page" else found[:1]:
            guessed.setdefault(field, []).append(name)
            del free[name]

    if not plan.has("abstract"):  # a programme may head its times with their zone, or not at all
        take("start", contents.are_times, names[:1])
    if plan.has("start") or "start" in guessed:  # "Talk" beside "Break" is no decision
        titled = [name for name in free if contents.are_titles(free[name])]
        take(
            "type", contents.are_event_labels, set(free) - set(titled) if titled or plan.has("title") else ()
        )
    if not any(map(plan.has, ("decision", "accepted"))):
        unread = {name: names.index(name) for name in plan.unread if [name] != guessed.get("type")}
        said = {name: Counter(filter(None, (row.cell(at) for row in body))) for name, at in unread.items()}
        # Whether it does decide is for the judge, who sees the other columns too.
        verdicts = deciding_column(said, len(body))
        free.pop(verdicts, None)
        guessed |= {"decision": [verdicts]} if verdicts else {}
    if "start" in guessed:
        take("end", contents.are_times, names[1:2])
        take("room", bool, [name for name in free if key_of(name) in _PLACES])
    take("id", contents.are_ids, [name for name in free if key_of(name) in _NUMBERED_THINGS])
    take("title", contents.are_titles, [name for name in free if _mentioned(name) == "title"])
    bylines = [name for name in free if _mentioned(name) == "authors"]
    take("authors", lambda values: contents.name_share(values) > MOST, bylines)
    is_timed = plan.has("start") or "start" in guessed
    if is_timed and not (_is_programme(plan) or "title" in guessed or any(map(plan.has, ("title", "id")))):
        # "Time, Event, Speaker" heads a programme, whose titles no other column holds.
        labels = [
            key for field in ("venue", "session", "topic", "presentation") for key in plan.keys.get(field, ())
        ]
        labels += [key for key in plan.keys.get("abstract", ()) if key_of(key) in AMBIGUOUS_HEADERS]
        labels += [name for name in free if contents.name_share(free[name]) < MOST and not headed]
        labels += [key for key in plan.keys.get("authors", ()) if names_speakers([key])]
        is_described = plan.has("abstract") and plan.keys["abstract"][0] not in labels
        if labels and not is_described and not any(map(contents.are_titles, free.values())):
            guessed["title"] = labels[:1]
            free.pop(labels[0], None)
    if headed and (plan.has("title") or plan.has("abstract") or "title" in guessed):
        return guessed  # a column with an unknown header may be private
    if not headed:
        take("doi", lambda values: mostly(values, r"10\.\d{4,9}/\S+"))
        take("page", lambda values: mostly(values, r"https?://\S+"))
        take(
            "year", lambda values: mostly(values, r"(19|20)\d\d") and len(set(values)) <= len(values) / 2 + 1
        )
        take("id", lambda values: contents.are_ids(values) and len(set(values)) == len(values))
        take("abstract", contents.are_abstracts)
    if not plan.has("authors") and "authors" not in guessed and (authors := _author_columns(free, names)):
        guessed["authors"] = authors
    candidates = [
        name
        for name, values in free.items()
        if name not in guessed.get("authors", ()) and contents.are_titles(values)
    ]
    if candidates and "title" not in guessed:
        guessed["title"] = [max(candidates, key=lambda name: (len(set(free[name])), -names.index(name)))]
    return guessed


def _author_columns(free: _Samples, names: tuple[str, ...]) -> list[str]:
    """The column most like lists of names; or, where each cell holds one name, it and those next to it."""
    shares = {
        name: contents.name_share(values)
        for name, values in free.items()
        if contents.mean_words(values) >= 1.5
    }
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
