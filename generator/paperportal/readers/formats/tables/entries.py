"""Entries from the rows of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from paperportal.diagnostics import Report, failure
from paperportal.messages import first_few
from paperportal.model.reasons import Cause, Reason
from paperportal.readers import limits
from paperportal.readers.columns.synonyms import LINK_INPUTS, SET_COLUMNS, key_of
from paperportal.readers.decisions.labels import refusal_in
from paperportal.readers.decisions.wording import is_refusal, verdict_of
from paperportal.readers.entry import Entry, add_decision, broken_entry
from paperportal.readers.formats.objects import openreview
from paperportal.readers.formats.tables.layout import Layout
from paperportal.readers.formats.tables.rows import TableRow
from paperportal.readers.programme.days import day_in_caption
from paperportal.readers.values import is_blank, items_of, text_of
from paperportal.text.dates import opening_hours
from paperportal.text.names.bylines import split_authors

# Columns that only a review system writes. There, a paper without a decision has not been accepted.
_REVIEW_COLUMNS = frozenset({"notified", "reviewssent"})
_LINKED = (*LINK_INPUTS, "doi", "arxiv")
_GUARDED = re.compile(r"""'(?=\s*[=+\-@＝＋－＠])|="(?=[^"]*"$)""")  # how a cell is kept from being a formula
_ACCEPTED_HEADINGS = frozenset({"accepted", "acceptedpapers"})
_SHOWN_COLUMNS = 12
NO_AUTHOR = "nonauthor"  # how HotCRP marks a contact who did not write the paper
_HIDDEN = Reason(Cause.HIDDEN_ROW, "unhide it to publish it")
_HEADING = Reason(Cause.NOT_A_PAPER, "a heading or a remark")


def table_entries(
    layout: Layout, file: str, report: Report, sheet: str = "", decided: Mapping[int, Sequence[str]] = {}
) -> Iterator[Entry]:
    """`decided` is what other sheets say of the paper at each line."""
    if len(layout.body) > limits.MAX_RECORDS:
        raise limits.too_many_records(file)
    layout.mapper.plan(layout.names)
    layout.mapper.check(file)
    if layout.body and not (
        layout.has("title")
        or layout.has("abstract")
        or layout.is_programme
        or "start" in layout.guessed  # its cells may hold the titles too
        or ((layout.has("doi") or layout.has("arxiv")) and not layout.has("authors"))
        or (layout.has("id") and layout.decides and not layout.has("authors"))
    ):
        remedy = "Head one 'Title', or name it for this listing in mkdocs.yml, as in columns: {title: B}."
        raise failure("no-title-column", "no column holds titles", remedy, file, layout.body[0].line)
    _note_columns(layout, file, report, sheet)
    hidden = []
    captions = (cell for row in reversed(layout.captions) for cell in row.cells)
    day = next(filter(None, map(day_in_caption, captions)), "")
    for entry, row in _papers(layout, file, report):
        fields = entry.fields
        if day and "start" in fields:  # the rows below take it from this one
            fields["day_above"], day = day, ""
        if row.line in decided:
            add_decision(fields, *decided[row.line])
        marked = row.hidden or layout.is_struck(row)
        if marked and not entry.left_out and not any(map(is_refusal, layout.decisions(row))):
            if layout.is_struck(row):
                entry.left_out = Reason(Cause.STRUCK_THROUGH)
            elif row.hidden:
                entry.left_out = _HIDDEN
                hidden.append(row.line)
        yield entry
    _warn(hidden, file, report, sheet)


def _warn(hidden: list[int], file: str, report: Report, sheet: str) -> None:
    lead = f"sheet '{sheet}': " if sheet else ""
    if hidden:
        message = f"{lead}rows that are hidden or filtered out are left out ({len(hidden)})"
        remedy = "Unhide them or clear the filter to publish them, or delete them."
        report.warn("hidden-rows", message, remedy, file, hidden[0])


def _papers(layout: Layout, file: str, report: Report) -> Iterator[tuple[Entry, TableRow]]:
    """Each entry with its first row."""
    under_review = not _REVIEW_COLUMNS.isdisjoint(map(key_of, layout.names))
    previous: tuple[Entry, TableRow] | None = None
    section = ""  # the verdict of a row such as "Rejected" that heads the rows below it
    for row in layout.body:
        if all(map(is_blank, row.cells)):
            continue
        if layout.header and [cell for cell in row.cells if cell] == [c for c in layout.header.cells if c]:
            continue  # repeated on each page, or where two files were joined
        entry = _entry(row, layout, file, report)
        if heading := _lone_cell(row):
            section = _verdict_heading(heading, section)
            if heading == section or key_of(heading) in _ACCEPTED_HEADINGS:
                entry = Entry(row.line, {"title": heading}, left_out=_HEADING)
        if section and not entry.left_out:
            add_decision(entry.fields, section)
        if under_review and entry.fields.get("decision") == "":
            entry.fields["decision"] = "undecided"
        no_author = NO_AUTHOR in row.cells
        if previous is not None and _continues(above := previous[0], entry, layout):
            if not (no_author or all(index in row.struck for index, cell in enumerate(row.cells) if cell)):
                above.fields["authors"] = [*_authors(above), *_authors(entry)]
                above.fields.pop("affiliations", None)
            continue
        if no_author:
            entry.fields["authors"] = []
        if previous is not None:
            yield previous
        previous = entry, row
    if previous is not None:
        yield previous


def _lone_cell(row: TableRow) -> str:
    """The words of a row that holds nothing else. A merged cell repeats them in each column."""
    filled = {cell for cell in row.cells if cell}
    return filled.pop() if len(filled) == 1 else ""


def _verdict_heading(text: str, current: str) -> str:
    if refusal_in(text):
        return text
    return "" if len(text.split()) < 4 and verdict_of(text) == "accepted" else current


def _entry(row: TableRow, layout: Layout, file: str, report: Report) -> Entry:
    plan = layout.mapper.plan(layout.names)
    cells = [_unguarded(cell) for cell in row.cells] + [""] * (len(layout.names) - len(row.cells))
    raw: dict[str, object] = dict(zip(layout.names, cells, strict=False))
    entry = layout.mapper.entry(row.line, raw)
    fields = entry.fields
    if fields.get("start") in plan.keys.get("start", ()):  # the header again, with the next session's name
        cells = [cell for name, cell in raw.items() if isinstance(cell, str) and cell != name]
        fields.clear()
    if row.problem:
        remedy = "Put double quotes around a cell that holds the separator, and double the quotes inside it."
        return broken_entry(row.problem, remedy, file, row.line, report)
    filled = [cell for cell in cells if cell]
    is_timed = opening_hours(text_of(fields.get("start")))[0]
    if len(set(filled)) == 1 and not (is_timed or fields.keys() & {"title", "abstract", "authors"}):
        return Entry(row.line, {"title": filled[0]}, left_out=_HEADING)
    for index, target in row.links.items():
        name = layout.names[index] if index < len(layout.names) else ""
        if field := next((field for field in _LINKED if name in plan.keys.get(field, ())), None):
            fields[field] = target if field in ("doi", "arxiv") else [*items_of(fields.get(field)), target]
        elif name in plan.keys.get("title", ()):
            fields["links"] = [*items_of(fields.get("links")), target]
    if "venueid" in raw:
        openreview.adjust(entry, raw, {})
    return entry


def _unguarded(cell: str) -> str:
    if cell.startswith(("'", "=")) and (guard := _GUARDED.match(cell)):
        return cell[1:] if guard[0] == "'" else cell[2:-1]
    return cell


def _continues(previous: Entry, entry: Entry, layout: Layout) -> bool:
    """Whether a row only adds an author to the paper above, in a table with one row an author."""
    above, fields = previous.fields, entry.fields
    if entry.left_out or previous.left_out or not fields.get("authors"):
        return False
    if "title" not in fields:
        same_id = fields.get("id", above.get("id")) == above.get("id")
        own = {name for name, value in fields.items() if value}
        return same_id and own <= {"id", "authors", "affiliations", "institutions", "author_ids"}
    plan = layout.mapper.plan(layout.names)
    one_each = len(plan.people) == 1 or key_of(plan.keys.get("authors", [""])[0]) in ("authorname", "author")
    same = all(fields.get(name) == above.get(name) for name in ("id", "title", "decision", "stage"))
    return one_each and same and fields["authors"] != above.get("authors") and len(_authors(entry)) == 1


def _authors(entry: Entry) -> list[object]:
    authors, place = entry.fields.get("authors"), entry.fields.get("affiliations")
    names: list[object] = list(split_authors(authors)) if isinstance(authors, str) else items_of(authors)
    return [{"name": names[0], "affiliation": place}] if place and len(names) == 1 else names


def _note_columns(layout: Layout, file: str, report: Report, sheet: str) -> None:
    """One note on what was guessed and what was not read; none where every header was understood."""
    plan = layout.plan
    filled = [name for index, name in enumerate(layout.names) if any(row.cell(index) for row in layout.body)]
    unread = [name for name in filled if name in plan.unread and name != layout.verdicts]
    taken = {field: ", ".join(names) for field, names in layout.guessed.items()}
    for field, names in plan.rivals().items():
        if len(claims := [name for name in names if name in filled]) > 1:
            taken[field] = f"{claims[0]} rather than {', '.join(claims[1:])}"
    for name, field in layout.misnamed.items():
        if field in plan.keys:
            taken.setdefault(field, f"{plan.keys[field][0]} rather than {name}")
    parts = [f"{field} from {names}" for field, names in sorted(taken.items())]
    if unread:
        parts.append(f"not read: {first_few(unread, _SHOWN_COLUMNS)}")
    if parts:
        lead = (f"sheet '{sheet}': " if sheet else "") + ("" if layout.header else "no header; ")
        remedy = SET_COLUMNS if taken else ""
        report.note("columns", lead + "; ".join(parts), remedy, file)
