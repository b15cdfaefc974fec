"""Lets the shapes compete for a file, and accepts the winner only if the file really is a list of papers."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.pasted.bare import abstracts_reading, labelled_reading, titles_reading
from paperportal.readers.pasted.entries import make_entries
from paperportal.readers.pasted.found import Reading
from paperportal.readers.pasted.inline import inline_reading
from paperportal.readers.pasted.lines import Line
from paperportal.readers.pasted.listed import has_institute_signs, listed_reading, lists_one_author_a_line
from paperportal.readers.pasted.roles import role_of
from paperportal.readers.pasted.stacked import stacked_readings
from paperportal.settings import ListingSettings

_LEAST_MEAN = 0.45  # of the papers' scores; real lists have 0.7 and more
_FEW = 3  # so few papers must make up much of the file, since any text has a few lines that look like one


def read_lines(
    lines: list[Line],
    file: str,
    settings: ListingSettings,
    report: Report,
    page_title: str = "",
    expandable: bool = False,
) -> Iterator[Entry]:
    """The papers in a page's lines. `expandable` says that its abstracts had "see more" markers."""
    readings = [reading for reading in _readings(lines, expandable) if _is_credible(reading, lines)]
    if not readings:
        return
    best = max(readings, key=lambda reading: reading.score + reading.bonus)
    count = len(best.papers)
    report.note("shape", f"read {count} paper{'s' * (count != 1)} in the shape “{best.shape}”", file=file)
    yield from make_entries(lines, best.papers, page_title, file, settings, report)


def _readings(lines: list[Line], expandable: bool) -> list[Reading]:
    labelled = labelled_reading(lines)
    if len(labelled.papers) > _FEW:
        return [labelled]
    signs = expandable or has_institute_signs(lines)
    readings = [labelled, inline_reading(lines)]
    if lists_one_author_a_line(lines, signs):
        listed = listed_reading(lines, signs)
        authorless = expandable and not any(paper.title and paper.authors for paper in listed.papers)
        if _is_credible(listed, lines) and listed.score > readings[-1].score:
            if not authorless or len(listed.papers) >= len(abstracts_reading(lines).papers):
                return [labelled, listed]
    readings += stacked_readings(lines)
    # A list with bylines has abstracts and titles too, so these two only get what the others cannot explain.
    most = max(
        len(reading.papers) for reading in readings if reading is labelled or _is_credible(reading, lines)
    )
    bare = (abstracts_reading(lines), titles_reading(lines))
    return readings + [reading for reading in bare if len(reading.papers) > 2 * most]


def _is_credible(reading: Reading, lines: list[Line]) -> bool:
    papers = reading.papers
    if not papers or reading.score < _LEAST_MEAN * len(papers):
        return False
    covered = {index for paper in papers for index in range(paper.first, paper.last + 1)}
    few = len(papers) <= _FEW
    span = range(len(lines)) if few else range(papers[0].first, papers[-1].last)
    seen: set[str] = set()
    prose = 0
    for index in span:
        if index not in covered and not lines[index].row:
            role = role_of(lines[index])
            prose += role == "prose"
            if role == "text" and (not few or len(lines[index].text) > 30):
                seen.add(lines[index].text)
    return len(seen) <= len(papers) * (1 if few else 1.5) and prose <= 4 * len(papers)
