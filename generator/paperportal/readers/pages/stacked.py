"""Papers whose title and byline stand on separate lines, in either order: plain lists, cards and tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paperportal.readers.pages.found import FoundPaper, Reading
from paperportal.readers.pages.lines import Line
from paperportal.readers.pages.roles import names_score, role_of, split_venue, title_score, without_by
from paperportal.readers.pages.tails import citation_fields

_SURE = 0.4  # a pair this good teaches the layout
_PLAIN = 0.55  # and one this good needs no help from it
_TYPICAL = 0.2  # the share of the sure pairs from which a layout is the file's own
_FITTING = 0.012  # a pair this poor still counts where it has the layout and sure pairs lie on both sides
_MOST_BETWEEN = 4  # lines of other kinds between a title and its byline
_TITLE_FIRST = 0.25  # where both orders explain a file, the usual one wins
_OPEN_ENDS = (",", ";", " and", "&", "·", "⋅")


@dataclass(frozen=True, slots=True)
class _Pair:
    title: int
    byline: range
    score: float
    layout: tuple[object, ...]

    @property
    def span(self) -> range:
        return range(min(self.title, self.byline.start), max(self.title + 1, self.byline.stop))


def stacked_readings(lines: list[Line]) -> Iterator[Reading]:
    counts = Counter(line.text for line in lines)
    titles = [0.0 if _is_button(line, counts[line.text]) else title_score(line) for line in lines]
    names = [names_score(line) for line in lines]
    orders = {
        first: _chosen(list(_pairs(lines, titles, names, first)), len(lines)) for first in (True, False)
    }
    if sum(pair.score for pair in orders[False]) > sum(pair.score for pair in orders[True]):
        # A byline set as a bullet under its title looks like the start of a record.
        worded = _chosen(list(_pairs(lines, titles, names, True, heed_layout=False)), len(lines))
        if _encloses(worded, orders[False]):
            orders = {True: worded}
    for title_first, pairs in orders.items():
        papers = [_found(pair, lines) for pair in pairs]
        # Read in the wrong order, a list leaves half a record over at one end or both.
        edges = (pairs[0].span.start - 1, pairs[-1].span.stop) if pairs else ()
        bonus = -sum(_left_over(lines, titles, names, edge) for edge in edges) + _TITLE_FIRST * title_first
        yield Reading("title, then authors" if title_first else "authors, then title", papers, bonus)


def _is_button(line: Line, count: int) -> bool:
    """A button's words come back on every card; a title does not, and least of all one in lower case."""
    return not line.label and ((count > 3 and len(line.text) < 30) or (count > 1 and _is_quiet(line.text)))


def _is_quiet(text: str) -> bool:
    return text[0].islower() and text.count(" ") < 4


def _encloses(outer: list[_Pair], inner: list[_Pair]) -> bool:
    """Whether `inner` only joins each byline of `outer` to the next one's title."""
    if len(outer) <= len(inner) or outer[0].span.start >= inner[0].span.start:
        return False
    return outer[-1].span.stop > inner[-1].span.stop and min(outer[0].score, outer[-1].score) > _SURE / 2


def _left_over(lines: list[Line], titles: list[float], names: list[float], index: int) -> float:
    if not 0 < index < len(lines) or lines[index].heading:
        return 0.0
    return max(titles[index] / 2, names[index])


def _pairs(
    lines: list[Line], titles: list[float], names: list[float], title_first: bool, heed_layout: bool = True
) -> Iterator[_Pair]:
    """Every line with the next one that could complete it."""
    roles = [role_of(line) for line in lines]
    usable = [index for index, role in enumerate(roles) if role in ("text", "place") or titles[index]]
    byline_end = _byline_ends(lines, names)
    for place, first in enumerate(usable):
        last = first if title_first else byline_end[first]
        following = usable[place + 1 + last - first : place + 3 + last - first]
        for second in following:
            between = tuple(roles[last + 1 : min(second, last + 2 + _MOST_BETWEEN)])
            if len(between) > _MOST_BETWEEN or "heading" in between or lines[first].row != lines[second].row:
                break
            title, start = (first, second) if title_first else (second, first)
            # Someone with one name, or a name in lower case, is still no title.
            named = names[start] or (0.05 if titles[start] < 0.5 and roles[start] == "text" else 0.0)
            score = titles[title] * named * (0.8 if between else 1.0)
            if title_first and lines[second].text.endswith(":"):  # a byline that announces the next line
                score *= 0.5
            if heed_layout:
                score *= _togetherness(lines[first], lines[second])
            if lines[start].heading and not lines[title].heading:
                score *= 0.6
            if score:
                layout = (_look(lines[first]), _look(lines[second]), between)
                yield _Pair(title, range(start, byline_end[start] + 1), score, layout)
            if roles[second] == "text":
                break


def _togetherness(first: Line, second: Line) -> float:
    """Less than 1 where the second line is set as if it opened a record."""
    if second.item and not first.item:
        return 0.3
    return 0.6 if (second.gap and not first.gap) or second.depth < first.depth else 1.0


def _look(line: Line) -> tuple[object, ...]:
    return line.gap, line.item, line.style, line.column


def _byline_ends(lines: list[Line], names: list[float]) -> list[int]:
    """For each line, the last line of a byline that starts there."""
    ends = list(range(len(lines)))
    for index in range(len(lines) - 2, -1, -1):
        line, after = lines[index], lines[index + 1]
        new_item = after.item and not (line.item and after.style == line.style)
        if names[index] < 0.3 or names[index + 1] < 0.3 or new_item or after.row != line.row:
            continue
        open_end = line.text.endswith(_OPEN_ENDS) or after.text.startswith(("and ", "& "))
        if open_end or (
            min(names[index], names[index + 1]) > 0.8 and not after.gap and after.style == line.style
        ):
            ends[index] = ends[index + 1]
    return ends


def _chosen(pairs: list[_Pair], length: int) -> list[_Pair]:
    """The sure pairs show what a record looks like here; then doubtful ones that look the same are let in."""
    sure = _best_cover([(pair, pair.score) for pair in pairs if pair.score >= _SURE], length)
    if not sure:
        return []
    layouts = Counter(pair.layout for pair in sure)
    typical = [pair for pair in sure if layouts[pair.layout] >= len(sure) * _TYPICAL and pair.score > _PLAIN]
    start, stop = (typical or sure)[0].span.start, (typical or sure)[-1].span.stop
    strides = [after.span.start - before.span.stop for before, after in pairwise(sure)]
    reach = 1 + (sorted(strides)[len(strides) * 3 // 4] if strides else 3)  # the usual space between records
    weighed = []
    for pair in pairs:
        share = layouts[pair.layout] / len(sure)
        inside = start <= pair.span.start < stop
        near = start - reach < pair.span.stop and pair.span.start < stop + reach
        if share >= _TYPICAL:
            needed = (
                _FITTING
                if inside
                else (0.04 if _is_marked(pair) else 0.17)
                if near
                else _SURE
                if _is_marked(pair)
                else _PLAIN
            )
        else:
            needed = 0.15 if inside else _SURE if len(sure) < 5 else _PLAIN if near else 0.85
        if pair.score >= needed:
            weighed.append((pair, pair.score + share / 2))
    return _best_cover(weighed, length)


def _is_marked(pair: _Pair) -> bool:
    """Whether the layout sets the record's first line apart from its second."""
    return pair.layout[0] != pair.layout[1]


def _best_cover(weighed: list[tuple[_Pair, float]], length: int) -> list[_Pair]:
    """The pairs that share no line and weigh most together."""
    ending: dict[int, list[tuple[_Pair, float]]] = {}
    for pair, weight in weighed:
        ending.setdefault(pair.span.stop, []).append((pair, weight))
    best = [0.0] * (length + 1)
    taken: list[_Pair | None] = [None] * (length + 1)
    for stop in range(1, length + 1):
        best[stop] = best[stop - 1]
        for pair, weight in ending.get(stop, ()):
            if best[pair.span.start] + weight > best[stop]:
                best[stop], taken[stop] = best[pair.span.start] + weight, pair
    cover, stop = [], length
    while stop > 0:
        if last := taken[stop]:
            cover.append(last)
        stop = last.span.start if last else stop - 1
    return cover[::-1]


def _found(pair: _Pair, lines: list[Line]) -> FoundPaper:
    byline = ""
    for index in pair.byline:
        text = lines[index].text
        joined = not byline or byline.endswith(_OPEN_ENDS) or text.startswith(("and ", "& "))
        broken = " " not in byline.rpartition(", ")[2] and ", " in byline  # in the middle of a name
        byline += f" {text}" if joined or broken else f"; {text}"
    span = pair.span
    byline, venue = split_venue(without_by(byline.strip()))
    return FoundPaper(span[0], span[-1], lines[pair.title].text, byline, pair.score, citation_fields(venue))
