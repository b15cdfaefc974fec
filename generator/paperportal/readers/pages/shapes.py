"""Lets the shapes compete for a file, and accepts the winner only if the file really is a list of papers."""

from __future__ import annotations

from collections.abc import Iterator

from paperportal.diagnostics import Report
from paperportal.readers.entry import Entry
from paperportal.readers.pages.abstracts import abstracts_reading
from paperportal.readers.pages.bare import announces_papers, labelled_reading, titles_reading
from paperportal.readers.pages.entries import make_entries
from paperportal.readers.pages.found import Reading
from paperportal.readers.pages.headings import label_repeated_headings
from paperportal.readers.pages.inline import inline_reading
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.listed import has_institute_signs, listed_reading, lists_one_author_a_line
from paperportal.readers.pages.parts import cut_at_abstracts
from paperportal.readers.pages.roles import role_of
from paperportal.readers.pages.stacked import stacked_readings
from paperportal.readers.pages.unread import warn_outside
from paperportal.settings import ListingSettings
from paperportal.text.names.parsing import is_caseless

_LEAST_MEAN = 0.45  # of the papers' scores
_PLAIN = 0.5  # the score of a paper that needs no heading to vouch for it
_FEW = 3  # so few papers must make up much of the file, since any text has a few lines that look like one

_Part = tuple[Reading | None, list[Line]]


def read_lines(
    ways: list[list[Line]],
    file: str,
    settings: ListingSettings,
    report: Report,
    page_title: str = "",
) -> Iterator[Entry]:
    """The papers of a page, given each way of cutting it into lines."""
    announced = bool(settings.format) or announces_papers([Line(0, page_title, heading=1)])
    found = [parts for lines in ways if (parts := _read_parts(lines, announced))]
    for best, lines in max(found, key=lambda parts: sum(map(_merit, parts)), default=()):
        if best is None:
            warn_outside(lines, file, report)
            continue
        count = len(best.papers)
        report.note("shape", f"read {count} paper{'s' * (count != 1)} in the shape “{best.shape}”", file=file)
        yield from make_entries(lines, best.papers, page_title, file, settings, report)


def _merit(part: _Part) -> float:
    best, lines = part
    return len(best.papers) - len(_unexplained(best, lines)) / 2 + best.score / 4 if best else 0.0


def _read_parts(lines: list[Line], announced: bool) -> list[_Part]:
    """A file is read whole, unless it holds both bare abstracts and papers with authors."""
    label_repeated_headings(lines)
    if len(stretches := cut_at_abstracts(lines)) > 1:
        parts = [(_best_reading(stretch, announced), stretch) for stretch in stretches]
        if {any(paper.authors for paper in best.papers) for best, _ in parts if best} == {True, False}:
            return parts
    best = _best_reading(lines, announced)
    return [(best, lines)] if best else []


def _best_reading(lines: list[Line], announced: bool) -> Reading | None:
    labelled = labelled_reading(lines)
    if len(labelled.papers) > _FEW:
        return labelled
    readings = [labelled, inline_reading(lines)]
    signs = has_institute_signs(lines)
    if lists_one_author_a_line(lines, signs):
        listed = listed_reading(lines, signs)
        untitled = not any(paper.authors for paper in listed.papers) and len(abstracts_reading(lines).papers)
        better = listed.score > max(reading.score for reading in readings) and len(listed.papers) >= untitled
        if better and _is_credible(listed, lines, announced):
            return listed
    readings += stacked_readings(lines)
    readings = [reading for reading in readings if _is_credible(reading, lines, announced)]
    # A list with bylines has abstracts and titles too, so these two only get what the others cannot explain.
    most = max((len(reading.papers) for reading in readings), default=0)
    for reading in (abstracts_reading(lines), titles_reading(lines)):
        if len(reading.papers) > 2 * most and _is_credible(reading, lines, announced):
            readings.append(reading)
    return max(readings, key=lambda reading: reading.score + reading.bonus, default=None)


def _is_credible(reading: Reading, lines: list[Line], announced: bool) -> bool:
    papers = reading.papers
    if not papers or reading.score < _LEAST_MEAN * len(papers) * (0.5 if reading.vouched else 1):
        return False
    if not reading.vouched and len({paper.title for paper in papers}) * 3 < len(papers):
        return False  # employers or job titles, which come back as no title does
    announced = announced or announces_papers(lines[: papers[0].first])
    # With no heading to say what the page is, the records must say it themselves.
    plain = sum(paper.score >= _PLAIN and _is_full_title(paper.title) for paper in papers)
    if not (reading.vouched or announced or plain * 2 > len(papers)):
        return False
    rest = _unexplained(reading, lines)
    if len(papers) > _FEW:
        inside = [index for index in rest if papers[0].first < index < papers[-1].last]
    else:
        inside = [index for index in rest if len(lines[index].text) > 30 or "," in lines[index].text]
    allowed = len(papers) * (3 if announced else 1.5 if len(papers) > _FEW else 1)
    prose = sum(role_of(line) == "prose" for line in lines)
    return len(inside) <= allowed and prose <= 4 * len(papers) + 10 * announced


def _unexplained(reading: Reading, lines: list[Line]) -> list[int]:
    """The lines that are of no known kind and in no paper; of lines with the same words, only one."""
    covered = {index for paper in reading.papers for index in range(paper.first, paper.last + 1)}
    rows = {lines[paper.first].row for paper in reading.papers} - {0}
    left = {
        line.text: index
        for index, line in enumerate(lines)
        if index not in covered and line.row not in rows and role_of(line) == "text"
    }
    return list(left.values())


def _is_full_title(title: str) -> bool:
    tokens = title.split()
    long = len(tokens) > 3 or (len(title) > 8 and is_caseless(title))
    return long and "`" not in title and not tokens[0].islower()
