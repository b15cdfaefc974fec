"""Gives the papers of one sheet the decisions that another sheet holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paperportal.diagnostics import Report, failure
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.decisions.labels import name_decision
from paperportal.readers.decisions.subjects import is_opinion, is_other_matter
from paperportal.readers.decisions.wording import is_refusal, says_accept
from paperportal.readers.formats.tables.layout import Layout
from paperportal.readers.formats.tables.rows import Sheet, TableRow
from paperportal.readers.values import flag_of
from paperportal.text.folding import words

SheetLayout = tuple[Sheet, Layout]
Decided = dict[int, list[str]]  # by the line of the paper
_Keys = Mapping[int, str]  # what one column says, by line

_MOST_ROWS = 50  # about one paper; a key that every row has must not cost the square of their number
_REMEDY = (
    "Give both sheets a column 'ID' or 'Title' with the same values. If that sheet decides nothing, set"
    " columns: {decision: []} for this listing in mkdocs.yml."
)


@dataclass(frozen=True, slots=True)
class _DecisionSheet:
    name: str
    layout: Layout
    said: Decided
    advice: bool  # reviews, or verdicts on grants and the like, which are never joined

    @property
    def refusals(self) -> set[int]:
        return {line for line, said in self.said.items() if any(map(is_refusal, said))}


def decisions_for(
    chosen: Sequence[SheetLayout], others: Sequence[SheetLayout], file: str, report: Report
) -> list[Decided]:
    """For each chosen sheet, what the others decide of its rows."""
    decided: list[Decided] = [{} for _ in chosen]
    settled = all(layout.decides or says_accept(name_decision(sheet.name)) for sheet, layout in chosen)
    unjoined = []
    for source in filter(None, (_source(*pair) for pair in others)):
        joins = [{} if source.advice else _join(layout, source.layout) for _, layout in chosen]
        for own, join in zip(decided, joins, strict=True):
            for line, rows in join.items():
                own.setdefault(line, []).extend(word for row in rows for word in source.said.get(row, ()))
        joined = {row for join in joins for rows in join.values() for row in rows}
        accepts = any(says_accept(word) or flag_of(word) for said in source.said.values() for word in said)
        if joined:
            report.note("sheet", f"decisions from sheet '{source.name}'", file=file)
        if joined and accepts:
            settled = True  # a paper that it does not name has no decision yet
        elif source.refusals - joined or accepts:
            titled = source.layout.has("title") and all(layout.has("title") for _, layout in chosen)
            apart = source.layout.lists_papers or is_refusal(name_decision(source.name))
            if joined or not (titled and apart):  # else it lists other papers
                unjoined.append((source, bool(joined)))
    papers = sum(len(layout.body) for _, layout in chosen)
    for source, partly in [] if settled else unjoined:
        message = f"sheet '{source.name}' has decisions that cannot be matched to the papers"
        # A shorter one may be a tally, or the choices of a drop-down list.
        if source.refusals and len(source.said) >= papers and not (partly or source.advice):
            raise failure("unjoined-decisions", message, _REMEDY, file)
        report.warn("unjoined-decisions", f"{message}, so rejected ones may be published", _REMEDY, file)
    return decided


def _source(sheet: Sheet, layout: Layout) -> _DecisionSheet | None:
    """A sheet decides by a column, or by a name such as "Rejected". A struck row has been taken back."""
    decision = name_decision(sheet.name)
    named = [decision] if is_refusal(decision) or says_accept(decision) else []
    if not (named or layout.decides):
        return None
    said = {row.line: layout.decisions(row) or named for row in layout.body if not layout.is_struck(row)}
    if not any(is_refusal(word) or says_accept(word) for each in said.values() for word in each):
        return None  # the status of something else, such as an upload
    ids = _column(layout, "id").values()
    by_reviewers = is_opinion(sheet.name) or any(key_of(name).startswith("reviewer") for name in layout.names)
    advice = len(set(ids)) < len(ids) or is_opinion(layout.verdicts)
    return _DecisionSheet(sheet.name, layout, said, (by_reviewers and advice) or is_other_matter(sheet.name))


def _join(papers: Layout, other: Layout) -> dict[int, list[int]]:
    """The lines of `other` that are about each line of `papers`; nothing if none is."""
    titles, other_titles = _column(papers, "title"), _column(other, "title")
    by_title = _matches(titles, other_titles)
    by_id = _matches(*_ids(papers, other))
    # Each sheet may number its own rows from 1: ids count unless the titles beside them mostly disagree.
    agree = [
        titles[line] == other_titles[row]
        for line, rows in by_id.items()
        for row in rows
        if line in titles and row in other_titles
    ]
    if 2 * sum(agree) < len(agree):
        by_id = {}
    # A paper sent twice has one title and two ids, so a row that an id claims is not matched by title too.
    claimed = {row for rows in by_id.values() for row in rows}
    join = {
        row.line: by_id.get(row.line) or [line for line in by_title.get(row.line, ()) if line not in claimed]
        for row in papers.body
    }
    return join if any(join.values()) else {}


def _ids(papers: Layout, other: Layout) -> tuple[_Keys, _Keys]:
    """The two columns of ids, or else a first column that both sheets head alike."""
    if papers.has("id") and other.has("id"):
        return _column(papers, "id"), _column(other, "id")
    if papers.header and other.header and key_of(papers.names[0]) == key_of(other.names[0]):
        own = _keys(papers.body, 0)
        if len(set(own.values())) == len(own):
            return own, _keys(other.body, 0)
    return {}, {}


def _column(layout: Layout, field: str) -> _Keys:
    names = layout.plan.keys.get(field)
    return _keys(layout.body, layout.names.index(names[0])) if names else {}


def _keys(rows: Sequence[TableRow], index: int) -> _Keys:
    """ "#007" is 7, and a title is its letters."""
    keys = {row.line: "".join(words(row.cell(index).removesuffix(".0"))) for row in rows}
    return {line: key.lstrip("0") or "0" for line, key in keys.items() if key}


def _matches(own: _Keys, other: _Keys) -> dict[int, list[int]]:
    lines: dict[str, list[int]] = {}
    for line, key in other.items():
        lines.setdefault(key, []).append(line)
    return {line: lines[key][:_MOST_ROWS] for line, key in own.items() if key in lines}
