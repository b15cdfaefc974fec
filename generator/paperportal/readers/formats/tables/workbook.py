"""Chooses the sheets of a workbook that list the papers, and joins a sheet of authors to them."""

from __future__ import annotations

import fnmatch
from collections.abc import Iterator, Sequence

from paperportal.diagnostics import Report, failure
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.decisions.labels import name_verdict, refusal_in
from paperportal.readers.decisions.wording import REFUSALS, granted_part
from paperportal.readers.entry import Entry, add_decision
from paperportal.readers.formats.tables.decision_sheets import SheetLayout, decisions_for
from paperportal.readers.formats.tables.entries import NO_AUTHOR, table_entries
from paperportal.readers.formats.tables.layout import Layout, find_layout
from paperportal.readers.formats.tables.rows import Sheet
from paperportal.readers.values import items_of, text_of
from paperportal.settings import ListingSettings

_PROGRAMME_SHEETS = ("programme", "program", "schedule", "agenda", "timetable")
_AUTHOR_SHEETS = ("authors", "author", "auteurs")


def workbook_entries(
    sheets: Sequence[Sheet], file: str, settings: ListingSettings, report: Report
) -> Iterator[Entry]:
    layouts = [(sheet, find_layout(sheet.rows, settings)) for sheet in sheets if sheet.rows]
    timetables = [pair for pair in layouts if _is_timetable(*pair)]
    rest = [pair for pair in layouts if not _is_timetable(*pair)]
    if settings.sheet:
        chosen = _named(layouts, settings.sheet, file)
    elif any(layout.lists_papers for _, layout in rest):
        chosen = _sheets_of_papers(rest, file, report) + timetables
    else:
        chosen = _sheets_of_papers(layouts, file, report)
    authors = _authors_by_paper([sheet for sheet, _ in layouts if key_of(sheet.name) in _AUTHOR_SHEETS])
    read = {sheet.name for sheet, _ in chosen}
    others = (
        []
        if settings.columns.get("decision") == []
        else [pair for pair in layouts if pair[0].name not in read]
    )
    for (sheet, layout), decided in zip(chosen, decisions_for(chosen, others, file, report), strict=True):
        for entry in table_entries(layout, file, report, sheet.name if len(layouts) > 1 else "", decided):
            if people := authors.get(text_of(entry.fields.get("id"))):
                entry.fields["authors"] = people
            if name_verdict(sheet.name) == "accepted":
                entry.fields.setdefault("presentation", granted_part(sheet.name))
            elif (verdict := name_verdict(sheet.name)) in REFUSALS:
                add_decision(entry.fields, verdict)
            elif refusal_in(sheet.name) and not entry.fields.get("decision"):
                entry.fields["decision"] = verdict
            yield entry


def _is_timetable(sheet: Sheet, layout: Layout) -> bool:
    """A sheet that gives the papers of another their slots. Only its name tells speakers from authors."""
    named = key_of(sheet.name) in _PROGRAMME_SHEETS
    placing = layout.is_programme or (layout.has("title") and layout.has("start"))
    return (
        placing
        and not (sheet.hidden or layout.has("abstract") or layout.decides)
        and (named or not layout.has("authors"))
    )


def _named(layouts: Sequence[SheetLayout], pattern: str, file: str) -> list[SheetLayout]:
    found = [pair for pair in layouts if pair[0].name.lower() == pattern.lower()]
    found = found or [pair for pair in layouts if fnmatch.fnmatchcase(pair[0].name.lower(), pattern.lower())]
    if not found:
        remedy = f"Its sheets are: {', '.join(sheet.name for sheet, _ in layouts)}."
        raise failure("unknown-sheet", f"the workbook has no sheet '{pattern}'", remedy, file)
    # A pattern may also match a sheet that holds only decisions, which is joined and not read.
    return [pair for pair in found if pair[1].has("title") or not pair[1].decides] or found


def _sheets_of_papers(layouts: Sequence[SheetLayout], file: str, report: Report) -> list[SheetLayout]:
    """Other sheets may hold rejected papers, so one is added only if its name or its rows say otherwise."""
    shown = [
        (sheet, layout)
        for sheet, layout in layouts
        if not sheet.hidden and (len(layouts) == 1 or name_verdict(sheet.name) in ("accepted", "unknown"))
    ]
    papers = [pair for pair in shown if pair[1].lists_papers and key_of(pair[0].name) not in _AUTHOR_SHEETS]
    papers = papers or [pair for pair in shown if pair[1].has("title")][:1]
    papers = papers or _despite_its_name(layouts, file) or shown[:1]
    if not papers:
        return []
    chosen = [pair for pair in papers if name_verdict(pair[0].name) == "accepted"]
    if not chosen:  # CMT gives each track a sheet
        first = next((layout for _, layout in papers if layout.header), papers[0][1])
        first = papers[0][1] if papers[0][1].lists_papers and not first.decides else first
        chosen = [pair for pair in papers if pair[1] is first or _same_review(first, pair[1])]
    names = [sheet.name for sheet, _ in chosen]
    if passed := [sheet.name for sheet, layout in papers if sheet.name not in names and layout.header]:
        message = f"read sheet {_listed(names)}, but not {_listed(passed)}, which may list papers too"
        remedy = "Set 'sheet' for this listing in mkdocs.yml to a name, or to '*' for all."
        report.warn("unread-sheet", message, remedy, file)
    elif len(layouts) > len(chosen):
        report.note("sheet", f"read sheet {_listed(names)} of {len(layouts)}", file=file)
    return chosen


def _despite_its_name(layouts: Sequence[SheetLayout], file: str) -> list[SheetLayout]:
    """A sheet such as "Submitted papers", where there is no other. Its rows must say which were accepted."""
    papers = [(sheet, layout) for sheet, layout in layouts if layout.has("title") and not sheet.hidden]
    decided = [pair for pair in papers if pair[1].decides]
    if papers and not decided:
        name = papers[0][0].name
        message = f"the sheet '{name}' lists papers, but its name suggests that they were not accepted"
        remedy = f"If they were, rename it, or set sheet: {name!r} for this listing in mkdocs.yml."
        raise failure("unaccepted-sheet", message, remedy, file)
    return decided[:1]


def _same_review(first: Layout, other: Layout) -> bool:
    return first.decides and other.decides and first.names[:4] == other.names[:4]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def _authors_by_paper(sheets: Sequence[Sheet]) -> dict[str, list[object]]:
    """EasyChair lists one author a row, with the submission's number, the parts of the name and a place."""
    authors: dict[str, list[object]] = {}
    for sheet in sheets:
        layout = find_layout(sheet.rows, ListingSettings())
        if not layout.header or not layout.mapper.plan(layout.names).people:
            continue
        for row in layout.body:
            fields = layout.mapper.fields(layout.cells(row))
            if "id" in fields and NO_AUTHOR not in row.cells and not layout.is_struck(row):
                authors.setdefault(text_of(fields["id"]), []).extend(items_of(fields["authors"]))
    return authors
