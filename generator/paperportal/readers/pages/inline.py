"""Papers that take one line each: "Authors. Title", "Title (Authors)", citations and their kin."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from paperportal.readers.pages.found import FoundPaper, Reading
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.roles import YEAR, role_of, text_role, title_likeness, without_by
from paperportal.readers.pages.tails import citation_fields, take_tags
from paperportal.text.lexicon import PARTICLES
from paperportal.text.names.authors import HIDDEN, bracket_spans, mask_brackets
from paperportal.text.names.bylines import is_et_al, looks_like_names, split_authors
from paperportal.text.names.parsing import is_initials
from paperportal.text.names.scores import is_affiliation

_SURE = 0.4  # a split this good speaks for its shape
_FITTING = 0.02  # one this poor still counts in the file's own shape, between sure ones
_DOUBTFUL = 0.2  # the weight of a split that may not speak for its shape
_SAMPLE = 120  # lines on which all shapes compete
_AS_GOOD = 0.9  # a shape with this share of the best one's votes ties with it
_STRAY = 0.03  # votes for each line; so few come from the odd title that can be split
_TRIES = 4  # separators tried in one line
_LONGEST = 200_000  # characters: 10,000 authors
_STOP = re.compile(r"(?<=\S)\. +(?=\S)")
_STOP_OR_MARK = re.compile(r"(?<=\S)(?:\.|(?<=[?!])) +(?=\S)")
_ABBREVIATED = re.compile(r"(?:(?<!\w)(?:[^\W\d_]|Jr|Sr|St|Dr|Prof|Md|Mohd|Kr|vs)|(?:^|, | and )[A-Z][a-z])$")
_SHORT_LAST_NAME = re.compile(r" (?:and|&) (?:(?:[^\W\d_]{2,20} ){1,3}[A-Z]|[A-Z][a-z])\. (?=\S+ \S+ \S)")
_MIDDLE_INITIAL = re.compile(r"[A-Z]\w+ [A-Z]\. [A-Z]\w+\.")
_DASH = re.compile(r" (?:--?|–|—) |—| // ")
_OPENING_QUOTE = re.compile(r"(?:^|(?<=[ ,.:]))(?:[\"“„«‘']|``)")
_CLOSING_QUOTES = {'"': '"', "“": "”", "„": "[“”]", "«": "»", "‘": "’", "'": "'", "``": "''"}
_UNACCEPTED = (
    r"under (?:review|revision)|in (?:review|revision|submission|prep(?:aration|\.)?)|submitted|soumis"
)
_UNDATED = rf"(?i:in press|forthcoming|to appear|accepted|n\. ?d\.|sous presse|à paraître|{_UNACCEPTED})"
_WHEN = rf"(?:19|20)\d\d[a-z]?|{_UNDATED}(?:-[a-z])?"
_DATED = re.compile(rf"(?: \(((?:{_WHEN})(?:, [\w ]{{1,20}})?)\)[.:,]?|[.,] ({_WHEN})[.:]) ")
_NOT_ACCEPTED = re.compile(rf"(?i)(?:^|[,.(\[] ?)(?:manuscript )?(?:{_UNACCEPTED})(?!\w)")
_VENUE_AHEAD = re.compile(r"(?:[.,]|(?<=[?!])) +(?=\S)")
_IN_VENUE = re.compile(r"In: |In [A-Z][A-Za-z]*[A-Z]\w*(?: \d{4})?\.?$")
_RUN_IN = "Title Authors"
# What a wrong split leaves at a title's ends: a year, an open quotation mark or another shape's separator.
_LEFT_OVER = re.compile(r'^\(?\d{4}\)?\. |^["“][^"”]*$|(?: by|[ ,;:(–—-])$')
_EDGES = " .,;:|/–—-"


@dataclass(frozen=True, slots=True)
class _Split:
    title: str
    authors: str
    rest: str = ""  # what a citation says after them
    when: str = ""  # a year, or what stands in its place: "in press"
    weight: float = 1.0

    @property
    def score(self) -> float:
        title = title_likeness(self.title) * self.weight
        if not title:
            return 0.0
        if _LEFT_OVER.search(self.title[:8] + " " + self.title[-4:]):
            title *= 0.45
        return title * (looks_like_names(self.authors) or (0.03 if len(self.authors.split()) < 5 else 0.0))


_Shape = Callable[[str, Line], Iterator[_Split]]


def inline_reading(lines: list[Line]) -> Reading:
    usable = [
        index
        for index, line in enumerate(lines)
        if 12 < len(line.text) < _LONGEST and not line.label and role_of(line) in ("text", "prose", "place")
    ]
    votes = dict.fromkeys(_SHAPES, 0.0)
    for index in usable[:: len(usable) // _SAMPLE + 1 | 1]:
        for name in _SHAPES:
            if (score := _read(lines, index, name).score) >= _SURE:
                votes[name] += min(score, 0.5)  # beyond that, a score mostly tells of length
    if votes[_RUN_IN] < max(2.0, 0.4 * min(len(usable), _SAMPLE)):  # some titles end in what could be a name
        votes[_RUN_IN] = 0.0
    most = max(votes.values())
    if most < max(_SURE, min(len(usable), _SAMPLE) * _STRAY):
        return Reading("", [])
    name = next(name for name in _SHAPES if votes[name] >= most * _AS_GOOD)
    others = [
        other for other in _SHAPES if other not in (name, _RUN_IN) and (votes[other] or len(usable) < _SAMPLE)
    ]
    papers = []
    for index in usable:
        paper = _read(lines, index, name)
        if paper.score < _SURE and role_of(lines[index]) == "text" and lines[index].text.count(" ") > 3:
            # Lists typed by hand change their punctuation now and then.
            other = max((_read(lines, index, other) for other in others), key=_score, default=paper)
            paper = other if _is_better(other, paper) else paper
        papers.append(paper)
    return Reading(name, _within_list(papers, lines))


def _score(paper: FoundPaper) -> float:
    return paper.score


def _is_better(other: FoundPaper, own: FoundPaper) -> bool:
    """Any odd title looks better with the last authors put before it, so a sound byline is not cut."""
    byline, part = str(own.authors), str(other.authors)
    cut = byline.startswith(part) and len(byline) > len(part) + 1 and looks_like_names(byline) > 0.6
    return other.score >= max(0.6, own.score + 0.4) and not cut


def _within_list(papers: list[FoundPaper], lines: list[Line]) -> list[FoundPaper]:
    sure = [paper.first for paper in papers if paper.score >= _SURE]
    if not sure:
        return []
    looks = Counter((lines[index].item, lines[index].style) for index in sure)
    kept = []
    for paper in papers:
        line = lines[paper.first]
        alike = looks[line.item, line.style] >= len(sure) / 4 and role_of(line) != "prose"
        if sure[0] <= paper.first <= sure[-1]:
            needed = _FITTING if alike else _SURE
        else:
            near = alike and sure[0] - 2 <= paper.first <= sure[-1] + 2
            needed = (_FITTING if line.item else 0.15) if near else 1.0
        if paper.score >= needed:
            kept.append(paper)
    return kept


def _read(lines: list[Line], index: int, shape: str) -> FoundPaper:
    """The best split of one line in one shape; its score is 0 if there is none."""
    text, fields = take_tags(lines[index].text)
    best, score = _Split("", ""), 0.0
    for split in _SHAPES[shape](text, lines[index]):
        if split.score > score:
            best, score = split, split.score
    fields |= citation_fields(best.rest) | ({"year": year[0]} if (year := YEAR.match(best.when)) else {})
    if _NOT_ACCEPTED.search(f"{best.when}. {best.rest}"):
        fields["decision"] = "Under review"
    return FoundPaper(index, index, best.title, best.authors, score, fields)


def _separators(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    return list(pattern.finditer(mask_brackets(text)))


def _authors_first(separator: re.Pattern[str], text: str, line: Line) -> Iterator[_Split]:
    for found in _separators(text, separator)[:_TRIES]:
        yield _with_rest(text[found.end() :], text[: found.start()])


def _title_first(separator: re.Pattern[str], text: str, line: Line) -> Iterator[_Split]:
    for found in _separators(text, separator)[:_TRIES]:
        yield from _with_byline(text[: found.start()], text[found.end() :])


def _authors_stop_title(text: str, line: Line) -> Iterator[_Split]:
    """The byline ends at the first full stop that no initial explains, or at one of the last before it."""
    stops = []
    for found in _separators(text, _STOP):
        stops.append(found)
        if not _is_abbreviated(text, found.start()):
            break
    named = False
    for found in stops[: -_TRIES - 3 : -1]:
        authors = text[: found.start() + 1]
        if not _is_abbreviated(text, found.start()) or _ends_in_initials(authors):
            yield _with_rest(text[found.end() :], authors)
            if looks_like_names(authors) > 0.6:
                named, last_name = True, split_authors(authors)[-1]
                # A last author with a given name and an initial is one, though the family name is a word.
                if looks_like_names(last_name) > 0.5 or _MIDDLE_INITIAL.fullmatch(last_name):
                    return
    if stops and not named and (last := _SHORT_LAST_NAME.search(text)):  # a family name of one or two letters
        yield replace(_with_rest(text[last.end() :], text[: last.end() - 2]), weight=_DOUBTFUL)


def _ends_in_initials(byline: str) -> bool:
    """ "Noor, I., Li, B." and "Noor I, Li B." may end there; "Ida M." may not."""
    tokens = byline.split()
    first = next((place for place, token in enumerate(tokens) if len(token.strip(".,")) == 1), 0)
    turned = first > 0 and (tokens[first - 1].endswith(",") or not tokens[first].endswith("."))
    if turned or len(tokens) <= 2 or tokens[-1] in ("Jr.", "Sr."):
        return True
    return tokens[1].rstrip(",").isupper() and split_authors(byline[:200])[0].split()[-1].isupper()


def _title_stop_authors(text: str, line: Line) -> Iterator[_Split]:
    for found in _separators(text, _STOP_OR_MARK)[:_TRIES]:
        if not _is_abbreviated(text, found.start()) or text[found.start() - 2 : found.start()] == " I":
            yield from _with_byline(text[: found.start()], text[found.end() :])


def _is_abbreviated(text: str, stop: int) -> bool:
    return _ABBREVIATED.search(text, max(0, stop - 8), stop) is not None


def _comma(title_first: bool, text: str, line: Line) -> Iterator[_Split]:
    """Names are taken from one end for as long as they are names."""
    commas = _separators(text, re.compile(", "))
    edges = [0, *(found.end() for found in commas), len(text) + 2]
    pieces = [text[start : end - 2] for start, end in pairwise(edges)]
    count = 0
    for piece in pieces[:0:-1] if title_first else pieces[:-1]:
        piece = piece.removeprefix("and ")
        if (
            looks_like_names(piece) < 0.15
            and not is_et_al(piece)
            and len(piece) > 5
            and not is_affiliation(piece)
        ):
            break
        count += 1
        if piece.count(" and ") and not title_first:
            break
    if count and title_first:
        yield _Split(", ".join(pieces[:-count]), ", ".join(pieces[-count:]))
    elif count and not _ends_byline(pieces[count]):
        yield _with_rest(", ".join(pieces[count:]), ", ".join(pieces[:count]))


def _ends_byline(piece: str) -> bool:
    """Whether a piece is "Bo Li and Al Green. A Title", so that the comma before it parts only authors."""
    head, stop, _ = piece.partition(". ")
    return bool(stop) and "and" in head.split() and looks_like_names(head.removeprefix("and ")) > 0.6


def _run_in(text: str, line: Line) -> Iterator[_Split]:
    """Copying lost the line break, so the first name is known only by being the last words before a comma."""
    for split in [*_comma(True, text, line), _Split(text, "")]:
        head, joint, last = split.title.rpartition(" and ")
        if not joint or split.authors or looks_like_names(last) < 0.6:
            head, joint, last = split.title, "", ""
        tokens = head.split()
        size = 3 if len(tokens) > 3 and (is_initials(tokens[-2]) or tokens[-2] in PARTICLES) else 2
        name = " ".join(tokens[-size:])
        if looks_like_names(name) > 0.6 and len(tokens) > size and tokens[-size - 1][-1] not in ".,:":
            yield _Split(" ".join(tokens[:-size]), f"{name}{joint}{last}, {split.authors}".rstrip(", "))
            return


def _bracketed(text: str, line: Line) -> Iterator[_Split]:
    text = text.rstrip(" .")
    spans = bracket_spans(text)
    if spans and spans[-1][1] == len(text):
        yield _Split(text[: spans[-1][0]].strip(" ,:–—-"), without_by(text[spans[-1][0] + 1 : -1].strip()))


def _quoted(text: str, line: Line) -> Iterator[_Split]:
    """A title may have quotations of its own, so the last closing mark is tried first."""
    for opening in list(_OPENING_QUOTE.finditer(text))[:2]:
        closing = re.compile(_CLOSING_QUOTES[opening[0]] + r"(?=$|[ ,.;:])")
        for found in list(closing.finditer(text, opening.end() + 3, opening.end() + 400))[:-_TRIES:-1]:
            yield from _around(text, opening.start(), found.end(), text[opening.end() : found.start()])


def _marked(text: str, line: Line) -> Iterator[_Split]:
    """The page sets the title, or else the byline, in bold or italics or as a link."""
    for part in sorted(line.marked, key=len, reverse=True)[:2]:
        start = text.find(part)
        if start < 0 or len(part) == len(text):
            continue
        before, after = text[:start], text[start + len(part) :]
        if not before.strip(_EDGES + '"“') or before.rstrip(' "“').endswith(tuple(".,:;)–—-")) or not after:
            yield from _around(text, start, start + len(part), part)
        if looks_like_names(part) > 0.6 and not (before.strip(_EDGES) and after.strip(_EDGES + ")")):
            rest = (before.removesuffix("(").removesuffix(" by ") or after).strip(_EDGES)
            if looks_like_names(rest.partition(",")[0]) < 0.5:
                yield _Split(rest, part)


def _around(text: str, start: int, end: int, title: str) -> Iterator[_Split]:
    """The byline is before a title whose place is known, or else after it."""
    before, after = text[:start].strip(_EDGES[2:] + ' "“'), text[end:].lstrip(_EDGES + '"”')
    title = title.strip(" ,.:")
    if not before:
        yield from _with_byline(title, after[1:-1] if mask_brackets(after).strip(HIDDEN) == "" else after)
    elif dated := _DATED.search(before + " "):
        yield _Split(title, before[: dated.start() + 1], after, dated[1] or dated[2])
    else:
        yield _Split(title, before, after)


def _dated(text: str, line: Line) -> Iterator[_Split]:
    if found := _DATED.search(text):
        split = _with_rest(text[found.end() :], text[: found.start() + 1], cited=True)
        yield _Split(split.title, split.authors, split.rest, found[1] or found[2])


def _with_rest(title: str, authors: str, cited: bool = False) -> _Split:
    """Parts the title from the venue that a citation puts after it."""
    cuts = [(found.start(), title[found.end() :]) for found in _separators(title, _VENUE_AHEAD)[: _TRIES * 3]]
    named = [(at, rest) for at, rest in cuts if _IN_VENUE.match(rest) or text_role(rest) == "venue"]
    # Otherwise a venue is short or has numbers, as the second sentence of a title has not.
    stops = [
        (at, rest)
        for at, rest in cuts
        if title[at] != ","
        and not _is_abbreviated(title, at)
        and (cited or YEAR.search(rest))
        and (
            re.search(r"\d", head := rest.partition(". ")[0])
            or (head.count(" ") < 5 and (title[at] == "." or rest[len(head) + 2 :][:4].isdigit()))
        )
    ]
    at, rest = next(iter(named or stops), (len(title), ""))
    return _Split(title[:at].strip(), authors.strip(), rest)


def _with_byline(title: str, authors: str) -> Iterator[_Split]:
    title, authors = title.rstrip(" ,"), without_by(authors.strip())
    yield _Split(title, authors)
    for found in _separators(authors, _STOP):
        if not _is_abbreviated(authors, found.start()):
            if YEAR.search(rest := authors[found.end() :]) or text_role(rest) == "venue":
                yield _Split(title, authors[: found.start()], rest)
            break


# Where two shapes explain a file equally well, the earlier wins.
_SHAPES: dict[str, _Shape] = {
    "a highlighted title with its authors": _marked,
    "a quoted title with its authors": _quoted,
    "Authors (year). Title": _dated,
    "Authors. Title": _authors_stop_title,
    "Authors: Title": partial(_authors_first, re.compile(" ?: ")),
    "Authors - Title": partial(_authors_first, _DASH),
    "Title. Authors": _title_stop_authors,
    "Title - Authors": partial(_title_first, _DASH),
    "Title (Authors)": _bracketed,
    "Title by Authors": partial(_title_first, re.compile(r",? (?:[Bb]y:?|Authors?:) ")),
    "Title: Authors": partial(_title_first, re.compile(": ")),
    "Title,Authors": partial(_title_first, re.compile(r",(?=[^\W\d])")),
    "Title; Authors": partial(_title_first, re.compile("; | [/|·•] ")),
    "Authors; Title": lambda text, line: (
        _with_rest(text[found.end() :], text[: found.start()])
        for found in _separators(text, re.compile("; | [/|·•] "))[-1:]
    ),
    "Authors, Title": partial(_comma, False),
    _RUN_IN: _run_in,
    "Title, Authors": partial(_comma, True),
}
