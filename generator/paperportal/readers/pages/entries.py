"""Gives every line between the papers of a reading to a paper, to a heading, or to a warning."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from paperportal.diagnostics import Report
from paperportal.model.reasons import Cause, Reason
from paperportal.model.types import DOUBTFUL_READING
from paperportal.readers.decisions.labels import label_verdict, refusal_in
from paperportal.readers.entry import Entry
from paperportal.readers.pages.details import (
    DAY,
    Fields,
    add_detail,
    add_links,
    own_links,
    settle_times,
    unread_cells,
)
from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.headings import LEFT_OUT, TALK, section_fields, venue_and_year
from paperportal.readers.pages.layout import (
    HEADING_REACH,
    PageLayout,
    has_twin,
    is_topic,
    record_start,
    survey,
)
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.paragraphs import could_be_abstract, is_notice
from paperportal.readers.pages.roles import YEAR, title_score
from paperportal.readers.pages.tails import take_tags
from paperportal.readers.pages.unread import shown, warn_outside, warn_unread
from paperportal.settings import ListingSettings

_MOST_SHOWN = 12  # lines of a doubtful entry


@dataclass(slots=True)
class _Headings:
    """What the headings met so far say."""

    page: Fields = field(default_factory=dict)
    sections: dict[int, Fields] = field(default_factory=dict)  # by level
    running: Fields = field(default_factory=dict)  # a day, a time or a room above several papers

    def enter(self, line: Line, known: bool) -> None:
        fields = section_fields(line.text, known)
        if known and "session" not in fields:
            self.page |= venue_and_year(line.text)
        if "decision" in fields:
            self.running.pop("decision", None)
        minor = "topic" in fields or "session" in fields or _refuses(fields)
        level = line.heading or (9 if minor else 8)
        self.sections = {above: said for above, said in self.sections.items() if above < level}
        self.sections[level] = fields

    def enter_year(self, line: Line) -> None:
        self.running["year"] = line.text

    def fields(self) -> Fields:
        merged = dict(self.page)
        for said in self.sections.values():
            merged.pop(LEFT_OUT, None)
            merged |= said | ({"decision": merged["decision"]} if _refuses(merged) else {})
        return merged | self.running

    def end_refusals(self) -> None:
        self.sections = {level: said for level, said in self.sections.items() if not _refuses(said)}


def _refuses(fields: Fields) -> bool:
    return "decision" in fields and bool(refusal_in(str(fields["decision"])))


def make_entries(
    lines: list[Line],
    papers: list[FoundPaper],
    suspects: list[int],
    page_title: str,
    file: str,
    settings: ListingSettings,
    report: Report,
) -> Iterator[Entry]:
    """`suspects` are the lines that the labeller took for papers, but that are not published as such."""
    page = survey(lines, papers, frozenset(suspects), file, report)
    starts = [
        record_start(page, paper, before.last + 1 if before else 0)
        for before, paper in _with_previous(papers)
    ]
    context = _opening(page, starts[0], page_title)
    warn_outside(lines, range(starts[0]), page.suspects, file, report)
    stopped = sum(take_tags(paper.title)[0].endswith(".") for paper in papers) * 2 > len(papers)
    for number, paper in enumerate(papers):
        fields = _own_fields(page, paper, starts[number], stopped)
        inherited = context.fields()
        if number + 1 < len(papers):
            _read_below(page, range(paper.last + 1, starts[number + 1]), fields, context)
        else:
            foot = range(_read_end(page, papers, fields), len(lines))
            warn_outside(lines, foot, page.suspects, file, report)
        left_out = reason if isinstance(reason := inherited.pop(LEFT_OUT, None), Reason) else None
        if left_out and paper.confidence < DOUBTFUL_READING:
            continue  # two members of a committee, say, which never were a record
        if (
            talk := TALK.match(paper.title)
            or TALK.match(lines[paper.first].text)
            or TALK.search(f"{paper.lead}: ")
        ):
            left_out = Reason(Cause.NOT_A_PAPER, talk[1].lower())
        if "date" in fields and YEAR.search(f"{fields.get('venue', '')} {fields['date']}"):
            inherited.pop("year", None)
        elif "year" in inherited and (years := YEAR.findall(str(fields.get("venue", "")))):
            inherited["year"] = years[-1]
        fields = {name: value for name, value in inherited.items() if name not in settings.defaults} | fields
        settle_times(fields, str(fields.get("year") or settings.defaults.get("year", "")))
        doubted = lines[paper.first : paper.last + 1] if paper.confidence < DOUBTFUL_READING else []
        printed = "\n".join(map(shown, doubted[:_MOST_SHOWN]))
        confidence = round(paper.confidence, 2)
        yield Entry(
            lines[paper.first].number,
            fields,
            left_out,
            unread=unread_cells(fields),
            confidence=confidence,
            printed=printed,
        )


def _with_previous(papers: list[FoundPaper]) -> Iterator[tuple[FoundPaper | None, FoundPaper]]:
    return zip([None, *papers], papers, strict=False)


def _opening(page: PageLayout, start: int, page_title: str) -> _Headings:
    """Reads the headings above the first paper. Menus stand there too, so only the nearest count."""
    context = _Headings(page=venue_and_year(page_title))
    near = range(max(0, start - HEADING_REACH), start)
    for index in near:
        line, role = page.lines[index], page.roles[index]
        if role in ("heading", "venue") or line.heading or (index == 0 and role == "text"):
            context.page |= venue_and_year(line.text)
    run = start
    while run > near.start and (page.roles[run - 1] == "heading" or page.kind(run - 1) in page.rare):
        run -= 1
    for index in near:
        if _is_year_heading(page, index):
            context.enter_year(page.lines[index])
        elif page.kind(index) in page.rare and (index >= run or page.roles[index] == "date"):
            _run_on(page, index, context)
        elif index >= max(run, start - 3) and (not page.lines[index].row or _is_heading(page, index)):
            context.enter(page.lines[index], known=True)
    topic = run == start and start and is_topic(page, start - 1)
    if topic and (has_twin(page, start - 1) or refusal_in(page.lines[start - 1].text)):
        context.enter(page.lines[start - 1], known=False)
    # A menu's "Workshops" may stand right above a list whose own heading was not copied.
    if (
        LEFT_OUT in context.fields()
        and not page.lines[start - 1].heading
        and start > 1
        and not page.lines[start - 1].gap
    ):
        context.sections.clear()
    return context


def _own_fields(page: PageLayout, paper: FoundPaper, start: int, stopped: bool) -> Fields:
    title, tags = take_tags(paper.title)
    fields = tags | paper.fields
    if isinstance(paper.authors, str):
        authors, tags = take_tags(paper.authors)
        fields = tags | fields | {"authors": authors}
    else:
        fields["authors"] = paper.authors
    if stopped and not title.endswith(".."):
        title = title.removesuffix(".")
    if len(title) > 2 and title[0] in '"“' and title[-1] in '"”' and not set(title[1:-1]) & set('"“”'):
        title = title[1:-1]
    if title:
        fields["title"] = title
    for index in range(start, paper.last + 1):
        line, role = page.lines[index], page.roles[index]
        taken = {"prose": "abstract", "place": "authors"}.get(role, role)
        if (
            index in (paper.first, paper.last)
            or role == "text"
            or taken in paper.fields
            or taken == "authors"
        ):
            add_links(fields, own_links(line, paper.title) if paper.title else [])
        else:
            add_detail(fields, line, role)
        if line.id:
            fields.setdefault("id", line.id)
        if line.time:
            fields.setdefault("slot", line.time)
    return fields


def _read_below(page: PageLayout, span: range, fields: Fields, context: _Headings) -> None:
    """Lines belong to the paper above until a heading, or a line that nothing explains, closes it."""
    open_record = True
    for index in span:
        line, role = page.lines[index], page.roles[index]
        in_row = line.row != 0 and line.row == page.lines[span.start - 1].row
        if YEAR.fullmatch(line.text) and (line.heading or (line.gap and index == span[-1])):
            context.end_refusals()  # a laboratory's "Under review" stands above its years
        if _is_year_heading(page, index):
            context.enter_year(line)
            open_record = False
        elif page.kind(index) in page.rare and not in_row:
            _run_on(page, index, context)
            open_record = False
        elif not in_row and (_is_heading(page, index) or _opens_refusals(page, index, span.stop)):
            context.enter(line, known=True)
            open_record = False
        elif role != "text":
            if open_record and (in_row or not line.row):
                add_detail(fields, line, role)
            elif not line.row and could_be_abstract(line):
                warn_unread(line, page.file, page.report)
        elif open_record and not line.gap and label_verdict(line.text):
            fields["decision"] = line.text
        elif index in page.suspects and not line.heading:
            warn_unread(line, page.file, page.report)
            open_record = False
        elif in_row or page.repeats[line.text] > (1 if line.text[0].islower() else 2):
            continue
        elif open_record and _ends_abstract(page, index, fields):
            add_detail(fields, line, "prose")
        elif is_topic(page, index) and (line.heading or index == span[-1]):
            context.enter(line, known=False)
            open_record = False
        elif open_record or title_score(line) > 0.5:
            warn_unread(line, page.file, page.report)
            open_record = open_record and title_score(line) <= 0.5


def _is_year_heading(page: PageLayout, index: int) -> bool:
    return page.lines[index].heading > 0 and YEAR.fullmatch(page.lines[index].text) is not None


def _is_heading(page: PageLayout, index: int) -> bool:
    role, line = page.roles[index], page.lines[index]
    if line.row and LEFT_OUT in section_fields(line.text, known=True):
        return False  # "Keynote" in a cell speaks for its own row
    return role == "heading" or (page.lines[index].heading > 0 and role in ("decision", "venue", "award"))


def _opens_refusals(page: PageLayout, index: int, next_record: int) -> bool:
    """Whether a line such as "Rejected" heads the papers below, and is no remark on the one above."""
    line = page.lines[index]
    apart = (line.gap or line.text.endswith(":")) and line.depth <= page.lines[next_record].depth
    alone = index == next_record - 1 and page.repeats[line.text] == 1 and not line.label
    return apart and alone and not line.text.startswith(("(", "[")) and bool(refusal_in(line.text))


def _read_end(page: PageLayout, papers: list[FoundPaper], fields: Fields) -> int:
    """Reads the last paper's own lines, and says where the page's foot begins: it is known by being new."""
    last = papers[-1]
    usual = Counter(page.kind(index) for index in range(papers[0].first, last.first))
    met: Counter[str] = Counter()
    for index in range(last.last + 1, len(page.lines)):
        line, role, kind = page.lines[index], page.roles[index], page.kind(index)
        met[kind] += 1
        surplus = len(papers) > 1 and (met[kind] - 1) * (len(papers) - 1) >= usual[kind]
        if line.row and line.row == page.lines[last.last].row:
            add_detail(fields, line, role)
        elif role == "text" and page.repeats[line.text] <= 2:
            if _ends_abstract(page, index, fields) and not line.gap and usual["prose"] > len(papers):
                add_detail(fields, line, "prose")
                continue
            if line.item and page.lines[last.first].item and title_score(line) > 0.7:
                warn_unread(line, page.file, page.report)
                return index + 1
            return index
        elif (
            role == "heading"
            or line.heading
            or (role == "prose" and not line.label and is_notice(line.text))
            or (role == "furniture" and page.repeats[line.text] == 1)
            or (role == "prose" and surplus and not _before_date(page, index))
        ):
            return index
        elif usual[kind] or len(papers) < 4 or line.label or not line.gap:
            add_detail(fields, line, role)
    return len(page.lines)


def _before_date(page: PageLayout, index: int) -> bool:
    following = page.roles[index : index + _MOST_SHOWN]
    return next((role for role in following if role != "prose"), None) in ("date", "venue")


def _run_on(page: PageLayout, index: int, context: _Headings) -> None:
    if page.roles[index] == "decision":
        if page.lines[index].heading:
            context.enter(page.lines[index], known=True)
            return
        context.end_refusals()
    said: Fields = {}
    add_detail(said, page.lines[index], page.roles[index])
    # It may be the day the page was posted, so it serves only to complete a time.
    context.running |= {DAY if name == "date" else name: value for name, value in said.items()}


def _ends_abstract(page: PageLayout, index: int, fields: Fields) -> bool:
    line = page.lines[index]
    sentence = line.text.endswith((".", "…")) and sum(map(str.islower, line.text.split())) > 2
    return sentence and not line.item and ("abstract" in fields or len(line.text) > 120)
