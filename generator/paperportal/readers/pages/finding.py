"""Makes papers of a labelled page, and gives each line round them the role that the labeller saw in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from paperportal.readers.decisions.labels import refusal_in
from paperportal.readers.pages.found import FoundPaper
from paperportal.readers.pages.habits import GUESSED, read_by_habit
from paperportal.readers.pages.hints import refusing_remark
from paperportal.readers.pages.labeller.grammar import AFFILIATIONS, AUTHORS, TITLES, State
from paperportal.readers.pages.labeller.labelling import Labelled
from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.line import Line, Role
from paperportal.readers.pages.roles import FATED_VENUE, STATUS, URL, YEAR, role_of, text_role
from paperportal.readers.pages.spans import byline, span_text
from paperportal.readers.pages.tails import citation_fields, venue_fields

_BYLINE = (*AUTHORS, *AFFILIATIONS)
_TAIL = (State.VENUE, State.DETAIL, State.PROSE)
_REST = tuple(state for state in State if state not in (*TITLES, *_BYLINE))
_AROUND_VENUE = re.compile(r"^[Ii]n | \d{1,3}$")  # the number is a volume
_LONGEST_REMARK = 80  # characters
_PAGES_IN_TITLE = re.compile(r"(?<=\S)[,.] (pp?\. ?|pages |S\. ?)?(\d{1,5}) ?(?:--?|–) ?(\d{1,5})$")
_MOST_PAGES = 60  # of a paper
_YEARS = range(1400, 2100)


def found_papers(lines: list[Line], page: Labelled) -> list[FoundPaper]:
    papers: list[FoundPaper] = []
    above: list[str] = []  # the last byline that was printed in full
    for head in _heads(page.states):
        paper = _paper(lines, page, head)
        if page.phrases[head.start].is_ditto:
            paper.authors = [*above, *paper.authors]
        else:
            above = list(paper.authors)
        _take_pages(paper)
        papers.append(paper)
    read_by_habit(papers)
    return papers


def _take_pages(paper: FoundPaper) -> None:
    """Takes ", 121-125" off a title. Without a "pp." it could be the title's own, so the entry is doubted."""
    found = _PAGES_IN_TITLE.search(paper.title)
    if not found or "pages" in paper.fields:
        return
    first, last = int(found[2]), int(found[3])
    if found[1] or (0 < last - first < _MOST_PAGES and first not in _YEARS and "year" in paper.fields):
        paper.title, paper.fields["pages"] = paper.title[: found.start()], f"{first}-{last}"
        paper.confidence = min(paper.confidence, 1.0 if found[1] else GUESSED)


def _heads(states: list[State]) -> Iterator[range]:
    """The phrases of each entry's title and byline, with what stands between the two."""
    opens = [
        index
        for index, (before, state) in enumerate(pairwise([State.OUTSIDE, *states]))
        if state == State.TITLE_OPENS
        or (state == State.AUTHORS_FIRST and before not in (State.AUTHORS_FIRST, State.AFFILIATION_FIRST))
    ]
    for start, limit in pairwise([*opens, len(states)]):
        yield range(start, next((at for at in range(start, limit) if states[at] < State.TITLE_OPENS), limit))


def _paper(lines: list[Line], page: Labelled, head: range) -> FoundPaper:
    phrases, states = page.phrases, page.states
    named = [index for index in head if states[index] in _BYLINE and not phrases[index].is_ditto]
    named = [index for index in named if not _is_button(lines[phrases[index].line], phrases[index])]
    # Affiliations on a line of their own, below several names, are those of the paper and not of one author.
    last_name = max((index for index in named if states[index] in AUTHORS), default=0)
    if len({phrases[index].line for index in named if states[index] in AUTHORS}) < sum(
        states[index] in AUTHORS for index in named
    ):
        named = [index for index in named if phrases[index].line <= phrases[last_name].line]
    title = span_text(lines, [phrases[index] for index in head if states[index] in TITLES]).strip("_")
    places = [states[index] in AFFILIATIONS for index in named]
    authors = byline(lines, [phrases[index] for index in named], places)
    first, last = phrases[head.start].line, phrases[head.stop - 1].line
    lead = list(
        takewhile(
            lambda at: phrases[at].line == first and states[at] == State.OUTSIDE,
            range(head.start - 1, -1, -1),
        )
    )[::-1]
    between = [index for index in head if states[index] in _REST]
    tail = takewhile(
        lambda at: states[at] in _TAIL or (phrases[at].line == last and states[at] < State.TITLE_OPENS),
        range(head.stop, len(states)),
    )
    return FoundPaper(
        first,
        last,
        title,
        authors,
        _confidence(page, head),
        _cited_fields(lines, page, [*lead, *between, *tail], range(first, last + 1)),
        " ".join(phrases[index].text for index in lead),
    )


def _is_button(line: Line, phrase: Phrase) -> bool:
    """Whether a line among the authors is only the likes of "Show 3 more"."""
    return phrase.text == line.text and text_role(line.text) == "furniture"


def _confidence(page: Labelled, head: range) -> float:
    """The probability of the least sure phrase, among the head's own and the one on either side."""
    least = 1.0
    for index in range(max(0, head.start - 1), min(head.stop + 1, len(page.states))):
        state = page.states[index]
        alike = next(group for group in ((State.TITLE_OPENS,), TITLES[1:], _BYLINE, _REST) if state in group)
        if index in head or state in _REST:
            least = min(least, float(page.chances[index, list(alike)].sum()))
    return least


def _cited_fields(
    lines: list[Line], page: Labelled, others: list[int], head_lines: range
) -> dict[str, object]:
    """Venue, year, pages and remarks, from the phrases of an entry that are neither title nor byline."""
    fields: dict[str, object] = {}
    cited: list[str] = []
    venue = ""
    for (number, _), group in groupby(
        enumerate(others), lambda at: (page.phrases[at[1]].line, at[1] - at[0])
    ):
        own, line = [index for _, index in group], lines[number]
        said = [index for index in own if page.states[index] != State.PROSE]
        if len(said) < len(own) and number in head_lines:
            fields["abstract"] = line.text[page.phrases[own[len(said)]].start :]
        named = [page.phrases[index] for index in own if page.states[index] == State.VENUE]
        alone = (
            len(own) > 0
            and page.phrases[own[0]].start == len(page.phrases[own[0]].before)
            and number not in head_lines
        )
        if alone and line.row and YEAR.fullmatch(line.text):
            fields.setdefault("year", line.text)
        if (
            not said
            or line.label
            or (alone and not named and role_of(line) not in ("text", "venue", "place"))
        ):
            continue
        if alone and (refusal_in(line.text) or (named and role_of(line) == "heading" and line.gap)):
            break
        if (
            alone
            and (STATUS.search(line.text) or FATED_VENUE.fullmatch(line.text))
            and (named or role_of(line) == "venue")
        ):
            fields = venue_fields(line.text) | fields
            continue
        start, end = page.phrases[said[0]], page.phrases[said[-1]]
        cited.append(line.text[start.start - len(start.before) : end.end + len(end.after)])
        venue = venue or (_AROUND_VENUE.sub("", span_text(lines, named)) if named else "")
        for index in said:
            _add_remark(fields, page.phrases[index].text, page.phrases[index].mark)
    text = " ".join(cited)
    found = citation_fields(text, venue) | fields
    urls = [url.rstrip(".,;)") for url in URL.findall(text)]
    return found | {"links": urls} if urls else found


def _add_remark(fields: dict[str, object], text: str, mark: str) -> None:
    """A remark such as "Oral" or "under review" is handed on as it stands, for the judge of decisions."""
    if len(text) > _LONGEST_REMARK:
        return
    if refusal := refusing_remark(text):
        fields["decision"] = refusal
    elif (role := text_role(text)) in ("decision", "award") and not re.search(r"\ba\b", mark):
        fields.setdefault(role, text)


def with_roles(lines: list[Line], page: Labelled, institute: bool) -> list[Line]:
    """Copies of the lines. One whose words already say what it is, such as a date, keeps that role."""
    made = list(lines)
    abstract = None  # the line at which the present entry's abstract began
    for number, group in groupby(zip(page.phrases, page.states, strict=True), lambda pair: pair[0].line):
        letters: Counter[State] = Counter()
        for phrase, state in group:
            letters[state] += len(phrase.text)
        made[number] = replace(lines[number], role=_role(lines[number], letters))
        if not letters.keys().isdisjoint(TITLES):
            abstract = None
        elif made[number].role == "prose" and abstract is None:
            abstract = number
        elif made[number].role == "date" and abstract is not None and institute:
            # There, everything from the abstract to the date is the abstract, its headings and bullets too.
            made[abstract:number] = [replace(line, role="prose") for line in made[abstract:number]]
            abstract = None
    return made


def _role(line: Line, letters: Counter[State]) -> Role:
    role, most = role_of(line), letters.most_common(1)[0][0]
    if not letters.keys().isdisjoint(TITLES if role == "furniture" else (*TITLES, *AUTHORS)):
        return "text"
    if line.label or line.heading or refusal_in(line.text):
        return role
    if most == State.PROSE:
        # Standing apart, a short line that is no sentence may be a title, and must not vanish in an abstract.
        stray = role == "text" and line.gap and len(line.text) < _LONGEST_REMARK and line.text[-1].isalnum()
        return "text" if stray else "prose"
    if most in AFFILIATIONS:
        return "place"
    if role not in ("text", "place"):
        return role
    if State.VENUE in letters and State.PEOPLE not in letters:
        return "venue"
    return "links" if most in (State.DETAIL, State.BEFORE_AUTHORS, State.BEFORE_TITLE) else "text"
