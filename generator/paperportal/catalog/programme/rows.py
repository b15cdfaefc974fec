"""What each row of a programme is: a paper of its own, the slot of a listed paper, or an event."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paperportal.catalog.programme.finding import PaperFinder
from paperportal.diagnostics import Report
from paperportal.model import FIELDS, Record, Source
from paperportal.model.programme import Event, Placement
from paperportal.model.slots import SLOT_PARTS, Slot
from paperportal.readers.programme.events import is_event_title, is_lecture, kind_in
from paperportal.text.folding import fold, text_key
from paperportal.text.titles import numerals

# A record that has any other field says something of the paper itself, and is left to be merged with it.
_OF_A_ROW = {*SLOT_PARTS, "slots", "title", "authors", "year", "date", "venue", "track", "decision", "kind"}
_OF_A_PAPER = [name for name in FIELDS if name not in _OF_A_ROW]


def may_be_a_row(record: Record, in_timetable: bool) -> bool:
    is_placed = record.start or record.session or record.board
    if record.abstract or not (is_placed or (in_timetable and not record.authors)):
        return False
    return is_event_title(record.title) or not any(getattr(record, name) for name in _OF_A_PAPER)


def is_a_talk(event: Event, finder: PaperFinder) -> bool:
    if not event.start or event.session or event.abstract or event.kind not in ("other", "session"):
        return False
    papers = finder.find("", event.title, event.file).papers
    return any(isinstance(one, Record) and one.source.file != event.file for one in papers)


def row_meanings(
    rows: Sequence[Record], finder: PaperFinder, described: PaperFinder, timetables: set[str], report: Report
) -> Iterator[tuple[Record, Event | list[Placement]]]:
    """The rows that are no papers. A list of nothing but titles and times is still a list of papers."""
    placing = _placing(rows, finder, described)
    retitled = {
        row.source: paper
        for row in rows
        if row.source.file in timetables and (paper := _retitled(row, described))
    }
    placing |= retitled.keys()
    placed = Counter(source.file for source in placing)
    unplaced = Counter(row.source.file for row in rows if row.source not in placing and row.session)
    sessions = {(row.source.file, row.session) for row in rows if row.source in placing and row.session}
    apart = _apart_from_sessions([row for row in rows if row.source.file in timetables], described, placing)
    for row in rows:
        file = row.source.file
        in_sheet = not row.authors and placed[file] >= max(1, unplaced[file])
        is_talk = is_lecture(row.session) and (placed[file] or file in timetables)
        if row.source in retitled:
            yield row, _placements(replace(row, title=retitled[row.source].title))
        elif row.source in placing:
            yield row, _placements(row)
        elif row.start and (is_talk or is_event_title(row.title) or row.source in apart):
            yield row, _event(row)
        elif in_sheet and (
            row.source.id or row.board or not row.all_slots or (file, row.session) in sessions
        ):
            yield row, _placements(row)  # of a paper that no listing has, which may be a refused one
        else:
            near = _resembled(row, described) if placed[file] and len(row.authors) < 2 else None
            if near and _presents(row, near) and numerals(row.title) == numerals(near.title):
                yield row, _placements(replace(row, title=near.title))  # its speaker vouches for it
                continue
            if near:
                message = f"no listing has '{row.title}', though one has '{near.title}'"
                remedy = "If they are one paper, give this row that title."
                report.warn("unknown-slot", message, remedy, file, row.source.line)
            if in_sheet and row.start:
                yield row, _event(row)


def _apart_from_sessions(rows: Sequence[Record], described: PaperFinder, placing: set[Source]) -> set[Source]:
    """In a sheet that has every known paper in a session, the other rows with at most a speaker."""
    known = {
        row.source
        for row in rows
        if row.source in placing
        or any(one.source.file != row.source.file for one in described.resembling(row.title, most=3))
    }
    grouped = {row.source.file for row in rows if row.source in known and row.session}
    grouped -= {row.source.file for row in rows if row.source in known and not row.session}
    loose = (row for row in rows if not row.session and len(row.authors) < 2)
    return {row.source for row in loose if row.source.file in grouped}


def _placing(rows: Sequence[Record], finder: PaperFinder, described: PaperFinder) -> set[Source]:
    """The rows whose paper a fuller record has, and that at most name who presents it."""
    placing, doubtful, others = set(), [], Counter[str]()
    for row in rows:
        papers = (described if row.authors else finder).find(row.source.id or "", row.title, row.source.file)
        fuller = [one for one in papers.papers if isinstance(one, Record) and one is not row]
        if any(_presents(row, one) for one in fuller) if row.authors else papers.papers:
            placing.add(row.source)
        elif any(len(one.authors) > len(row.authors) for one in fuller):
            doubtful.append(row.source)
        elif fuller and len(row.authors) > 1:
            others[row.source.file] += 1
    # Where the names are mostly speakers, so are two of a paper's authors, or someone who stands in.
    placed = Counter(source.file for source in placing)
    return placing | {source for source in doubtful if placed[source.file] > others[source.file]}


def _retitled(row: Record, described: PaperFinder) -> Record | None:
    """The paper of the same authors whose title the row gives with a remark, or in an earlier wording.

    Merged with it, the row could give it that title, or stay a paper beside it.
    """
    if len(row.authors) < 2 or is_lecture(row.title) or is_lecture(row.session):
        return None
    families = {fold(author.name.family) for author in row.authors}
    alike = [
        one for one in described.resembling(row.title, most=3) if isinstance(one, Record) and one.abstract
    ]
    if any(text_key(one.title) == text_key(row.title) for one in alike):
        return None
    same = (one for one in alike if {fold(author.name.family) for author in one.authors} == families)
    return next((one for one in same if numerals(one.title) == numerals(row.title)), None)


def _presents(row: Record, paper: Record) -> bool:
    families = [fold(author.name.family) for author in paper.authors]
    would_merge = len(families) == 1 and text_key(row.title) == text_key(paper.title)
    return len(row.authors) == 1 and not would_merge and fold(row.authors[0].name.family) in families


def _resembled(row: Record, described: PaperFinder) -> Record | None:
    papers = (one for one in described.resembling(row.title) if isinstance(one, Record))
    return next((one for one in papers if text_key(one.title) != text_key(row.title)), None)


def _placements(row: Record) -> list[Placement]:
    source = row.source
    return [
        Placement(file=source.file, line=source.line, slot=slot, paper_id=source.id or "", title=row.title)
        for slot in row.all_slots or [Slot()]
    ]


def _event(row: Record) -> Event:
    return Event(
        file=row.source.file,
        line=row.source.line,
        title=row.title,
        kind=kind_in(row.session if is_lecture(row.session) else row.title)
        or kind_in(row.session)
        or "other",
        start=row.start,
        end=row.end,
        room=row.room,
        speakers=tuple(author.name.full for author in row.authors),
        url=next((link.url for link in row.links if link.url), ""),
    )


def warn_of_lone_rows(
    rows: Sequence[Record], records: Sequence[Record], timetables: set[str], report: Report
) -> None:
    """Beside a list of papers, a timetable's row with no more than a speaker is seldom one more paper."""
    lone = [
        row
        for row in rows
        if row.source.file in timetables and len(row.authors) < 2 and not (row.kind or row.decision)
    ]
    listed = [one for one in records if one.source.file not in timetables] if lone else []
    finder = PaperFinder(listed)
    for row in lone if listed else ():
        if not finder.find("", row.title, row.source.file).papers:
            message = f"only the programme has '{row.title}', which is published as a paper"
            remedy = (
                "Say what it is in a 'Type' column: Talk or Poster for a paper, or else Keynote or Event."
            )
            report.warn("lone-row", message, remedy, row.source.file, row.source.line)
