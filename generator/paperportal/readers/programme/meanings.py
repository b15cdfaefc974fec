"""What each row of a programme is. The other listings decide that, and its words only where they cannot.

1. A row that holds a listed paper is its slot.
2. A row is a paper of its own if it is typed so or has a byline, or if nothing else lists the papers.
3. A row that such rows follow, without a time or within its hours, is their heading.
4. Any other row is an event, or without a time is unread.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from paperportal.diagnostics import Report
from paperportal.model import LeftOut, Listing, Record, Source
from paperportal.model.extras import Extra
from paperportal.model.programme import Event, Placement, Row, RowKind
from paperportal.model.reasons import NO_PAPERS, Cause
from paperportal.readers.programme.events import LABEL_WORDS, LECTURES, is_event_title, kind_in
from paperportal.readers.programme.finding import Listed, PaperFinder, is_about
from paperportal.readers.programme.lines import is_like_a_title, is_names
from paperportal.readers.programme.rows import describes_a_paper
from paperportal.readers.programme.sessions import under_headings
from paperportal.readers.records.authors import read_byline
from paperportal.text.dates import find_year
from paperportal.text.folding import fold, text_key, words
from paperportal.text.markup.prose import clean_title

_OUTCOMES = {
    RowKind.PAPER: "it is published from this row alone",
    RowKind.EVENT: "it is shown as an event",
    RowKind.UNREAD: "without a time it is left out",
}


def read_rows(listings: Sequence[Listing], report: Report) -> list[Listing]:
    """Each row becomes placements or an event, and keeps its record only if that speaks for a paper."""
    if not any(listing.rows for listing in listings):
        return list(listings)
    rows = {(listing.file, row.index): row for listing in listings for row in listing.rows}
    records = [record for listing in listings for record in listing.records]
    refused = [one for listing in listings for one in listing.left_out if one.cause not in NO_PAPERS]
    others = [record for record in records if record.source.place not in rows]
    listed = PaperFinder([*others, *refused])
    # A row with a byline may be the only record of a paper to which a barer row gives a second slot.
    bylined = [one for one in records if (row := rows.get(one.source.place)) and _is_bylined(row)]
    bylined = [one for one in bylined if not _held(rows[one.source.place], listed)]
    known = PaperFinder([*others, *bylined, *refused]) if bylined else listed
    years = {record.year for record in others}
    return [_read(one, listed, known, years, report) if one.rows else one for one in listings]


def _is_bylined(row: Row) -> bool:
    enough = len(row.event.speakers) > row.in_timetable  # there, one name may be an invited speaker's
    return row.has_byline and enough and not _is_announced(row)


def _is_announced(row: Row) -> bool:
    """As an event. "Coffee break" is no paper, whatever else is listed."""
    return row.typed == "event" or (bool(row.event.start) and is_event_title(row.event.title))


def _read(
    listing: Listing, listed: PaperFinder, known: PaperFinder, years: set[int | None], report: Report
) -> Listing:
    records = {record.source.index: record for record in listing.records}
    refused = {one.source.index for one in listing.left_out if one.cause not in NO_PAPERS}
    rows = [row for row in listing.rows if row.index not in refused]
    found = {row.index: _held(row, listed if _is_bylined(row) else known) for row in rows}
    open_rows = [row for row in rows if not found[row.index] and not _is_announced(row)]
    placed = sum(map(bool, found.values()))
    is_same_meeting = placed > 1 or not years.isdisjoint({None, *(one.year for one in records.values())})
    is_supplied = placed >= max(1, len(open_rows)) or (any(r.in_timetable for r in rows) and is_same_meeting)
    taken = {paper.source for papers in found.values() for paper in papers}
    for row in rows if is_supplied or placed else ():
        if not found[row.index] and (row.in_timetable or not row.has_byline):
            found[row.index] = [one for one in _hinted(row, listed) if one.source not in taken]
    any_names = any(row.event.speakers for row in open_rows)

    def as_paper(row: Row) -> Row:
        record = records[row.index] = _with_byline_apart(row, records[row.index])
        return replace(row, kind=RowKind.PAPER, papers=(record.title,))

    def judged(row: Row) -> Row:
        if papers := found[row.index]:
            return replace(row, kind=RowKind.SLOT, papers=tuple(dict.fromkeys(one.title for one in papers)))
        if row.paper_id and not row.event.title.removeprefix(row.slots[0].session):
            return replace(row, kind=RowKind.SLOT, papers=("",))  # joining it will say that its id is unknown
        if row.index in records and row.event.title and not _is_announced(row):
            is_listed_here = not is_supplied and (row.event.speakers or not any_names)
            if row.typed == "paper" or _is_bylined(row) or is_listed_here:
                return as_paper(row)
        return replace(row, kind=RowKind.EVENT if row.event.start else RowKind.UNREAD)

    labels = {_opening(row) for row in rows if found[row.index]}  # such as "Contributed talk"
    extras: list[Extra] = []
    rows, out = under_headings([judged(row) for row in rows]), []
    for number, row in enumerate(rows):
        is_left_over = row.kind in (RowKind.EVENT, RowKind.UNREAD) and not _is_announced(row)
        if row.index in records and is_left_over and not is_supplied:
            rows[number] = row = as_paper(row)
        record = records.get(row.index)
        extras += _extras(row)
        if is_supplied and row.event.title:
            _warn(row, listed, taken, _opening(row) in labels, report)
        if record and (kept := _kept(row, record, found[row.index])):
            records[row.index] = kept
        elif record:
            del records[row.index]
            out.append(LeftOut(record.source, record.title, Cause.PROGRAMME.value, Cause.PROGRAMME))
    return replace(
        listing,
        records=tuple(records.values()),
        left_out=(*listing.left_out, *out),
        extras=(*listing.extras, *extras),
        rows=tuple(rows),
    )


def _with_byline_apart(row: Row, record: Record) -> Record:
    """One cell may hold a title and, on its last line, the authors."""
    if record.authors or not row.lines[1:] or not is_names(row.lines[-1]):
        return record
    authors, is_cut, _ = read_byline({"authors": row.lines[-1]})
    return replace(record, title=clean_title(" ".join(row.lines[:-1])), authors=authors, authors_cut=is_cut)


def _held(row: Row, finder: PaperFinder) -> Sequence[Listed]:
    if row.typed == "event":
        return ()
    is_titled = row.texts[0] != row.slots[0].session or not row.paper_id
    whole = finder.find(row.paper_id, row.texts[0] if is_titled else "", row.event.file).papers
    papers = (
        finder.held_by("\n".join((*row.lines, *row.texts[1:])))
        if row.texts[1:] or row.lines[1:] or not whole
        else ()
    )
    if len({text_key(one.title) for one in papers}) > 1:
        return papers
    return whole or (papers if papers and _kind_beside(row, papers) not in LECTURES else ())


def _hinted(row: Row, finder: PaperFinder) -> Sequence[Listed]:
    papers = () if row.typed == "event" else finder.hinted_by(" | ".join(row.texts))
    if not papers and not _is_announced(row):  # a refused paper must not come back reworded, as an event
        papers = [one for one in finder.resembling(row.event.title) if isinstance(one, LeftOut)]
    return papers if papers and _kind_beside(row, papers) in (None, "session") else ()


def _kind_beside(row: Row, papers: Sequence[Listed]) -> str | None:
    """A keynote may well bear the title of a paper. "Panel Data Models" is no panel."""
    title = set(words(papers[0].title))
    return kind_in(" ".join(word for word in words(row.texts[0])[:LABEL_WORDS] if word not in title))


def _opening(row: Row) -> tuple[str, ...]:
    return tuple(words(row.texts[0])[:2])


def _kept(row: Row, record: Record, found: Sequence[Listed]) -> Record | None:
    """To be merged with a listed paper, a row must not spoil its title or its byline."""
    if row.kind is RowKind.PAPER:
        record = record if record.slots else record.with_slots(row.slots, row.slots[0])
        return replace(record, year=record.year or find_year(record.start))
    papers = [one for one in found if isinstance(one, Record)]
    if len(row.papers) != 1 or not found:
        return None
    is_full = all(len(record.authors) >= len(one.authors) for one in papers)
    is_theirs = all(not one.authors or _families(one) & _families(record) for one in papers)
    is_byline = row.has_byline and (is_theirs or not row.in_timetable)
    is_wanted = is_byline or (record.authors and papers and not papers[0].authors)
    if is_wanted and is_full and text_key(record.title) == text_key(row.papers[0]):
        return record
    if papers and describes_a_paper(record):
        paper = papers[0]
        abstract = "" if paper.abstract else record.abstract
        return replace(record, title=paper.title, authors=paper.authors, abstract=abstract)
    return None


def _families(record: Record) -> set[str]:
    return {fold(author.name.family) for author in record.authors}


def _extras(row: Row) -> list[Extra]:
    event, session = row.event, row.slots[0].session
    if row.kind in (RowKind.UNREAD, RowKind.DETAIL) or not (row.papers or event.title):
        return []
    if not row.papers:
        return [event]
    extras: list[Extra] = [
        Placement(file=event.file, line=event.line, slot=slot, paper_id=row.paper_id, title=title)
        for title in (row.papers if row.kind is RowKind.SLOT or row.in_timetable else ())
        for slot in row.slots
    ]
    if event.chairs and session:
        extras.append(
            Event(file=event.file, line=event.line, title=session, kind="session", chairs=event.chairs)
        )
    return extras


def _warn(row: Row, listed: PaperFinder, taken: set[Source], is_labelled: bool, report: Report) -> None:
    """Of what may be a paper, in a sheet whose papers the other listings supply."""
    event, slot = row.event, row.slots[0]
    for line in row.lines if row.kind is RowKind.SLOT and row.lines[1:] else ():
        is_known = line.rstrip(":") == slot.session or any(is_about(line, one) for one in row.papers)
        if is_like_a_title(line) and not is_known:
            message = f"no other listing has '{line}', so it is left out of this row"
            remedy = "If it is a paper, add its PDF or write its title as listed. If not, give it a row."
            report.warn("unknown-slot", message, remedy, event.file, event.line)
    if row.kind not in _OUTCOMES or row.typed or is_event_title(event.title.rpartition(":")[2]):
        return
    near = [one for one in listed.resembling(event.title) if one.source not in taken]
    is_among_papers = slot.board or slot.session not in ("", event.title)
    is_like_one = near or is_labelled or row.has_byline or event.speakers[1:]
    is_likely = is_among_papers or (is_like_one and kind_in(event.title) in (None, "session"))
    if row.kind is RowKind.EVENT and not is_likely:
        return
    remedy = "If it is a paper, add its PDF, or write Paper in a column headed 'Type'. If not, "
    remedy += "write Event there." if event.start else "give it a time and write Event there."
    remedy = f"If it is '{near[0].title}', give this row that title." if near else remedy
    message = f"no other listing has '{event.title}', so {_OUTCOMES[row.kind]}"
    report.warn("unknown-slot", message, remedy, event.file, event.line)
