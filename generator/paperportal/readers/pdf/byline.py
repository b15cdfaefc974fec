"""Tells the authors in a title block from their affiliations and addresses.

The first line of names shows how names are set. Each later line is weighed by its font, its words, its marks
and the line above it. Where only names have their font, that nearly settles it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from paperportal.readers.pdf.lines import Line, nearest_above, same_size
from paperportal.readers.pdf.pieces import Piece, opens_with_last_mark, opens_with_mark, pieces_of
from paperportal.text import lexicon
from paperportal.text.folding import fold, words
from paperportal.text.names.parsing import is_initials
from paperportal.text.names.scores import person_score

_LOCAL_PARTS = re.compile(r"[{\[(][^{}@]{0,300}[}\])] ?@|[\w.-]{1,64} ?@")
_NUMBER = re.compile(r"(?<![\d-])\d{4,6}(?![\d-])")  # a postcode or a year, but no ORCID
_MOST_WORDS = 6
_POSSIBLE = 0.1  # the `person_score` of a name such as "Will Power", which only its place can vouch for
_LIKELY = 0.6
_NEW_ROW = 1.7  # ems from the line above; the lines of one address are closer

# The log odds that a line in the names' own size lists authors are the sum of these.
_WORDS = 4.0  # times how far the mean `person_score` is from a half
_CONFIRMED = 3.0  # an e-mail address or the PDF's properties spell one of its names
_FIRST_ROW = 3.0
_OWN_FONT = 2.5  # no affiliation is set like the names
_OTHER_FONT = -4.0
_MARKED = 2.0
_OPENS_WITH_MARK = -4.0
_LIST_GOES_ON = 2.5  # the line above ends in a comma or "and"
_SEVERAL = 1.0
_UNDER_NAMES = -1.2  # where an affiliation would stand
_INSIDE_ADDRESS = -3.5
_IS_TOWN = -3.5  # "Coral Gables FL, USA", where the first line has only names
_AFTER_SPACE = 0.8
_SURE = 1.0


@dataclass(frozen=True, slots=True)
class Byline:
    names: list[str]
    lines: list[Line]
    is_sure: bool


def name_hints(lines: Sequence[Line], stated_authors: str) -> str:
    """The letters of everything else that may spell an author's name."""
    text = " ".join(line.text for line in lines)
    return " ".join(words(" ".join([stated_authors, *_LOCAL_PARTS.findall(text)])))


def read_byline(block: Sequence[Line], title: Sequence[Line], hints: str) -> Byline:
    cut = {line: pieces_of(line) for line in block}
    first = _first_line(cut, title, hints)
    if first is None:
        return Byline([], [], False)
    model = cut[first][0]
    found = {line: _names(pieces, model, hints) for line, pieces in cut.items()}
    shares_font = any(
        _is_set_like(piece, model)
        and (_is_place(piece.text) or opens_with_mark(line) > opens_with_mark(first))
        for line, pieces in cut.items()
        for piece in pieces
    )
    chosen: dict[Line, list[Piece]] = {}
    is_sure = True
    for line in block:
        if not found[line] or first.is_below(line):
            continue
        odds = _odds_by_itself(line, found[line], model, shares_font, hints)
        if line.is_below(first):
            above = nearest_above(line, block)
            is_parallel = all(_is_name_and_place(one, found[one], cut[one]) for one in (first, line))
            named = chosen.get(above or line)
            odds += _AFTER_SPACE if is_parallel else _odds_by_place(line, above, named, shares_font)
            odds += _IS_TOWN * (_is_town(line, found[line], cut[line]) and cut[first] == found[first])
            odds += _OPENS_WITH_MARK * (opens_with_mark(line) and not opens_with_mark(first))
        else:
            odds += _FIRST_ROW
        is_sure = is_sure and abs(odds) >= _SURE
        if odds > 0 or line is first:
            chosen[line] = found[line]
    # A line in a font that only names have, and that gave none, is probably a name that was not recognised.
    is_sure = is_sure and (shares_font or not any(map(first.is_set_like, _passed_over(cut, chosen))))
    if not chosen:
        return Byline([], [], False)
    lines = sorted(chosen, key=lambda line: line.order)
    for upper, lower in pairwise(lines):
        chosen[upper][-1].marked |= opens_with_last_mark(lower)
    names = _once(_rejoined([chosen[line] for line in lines], hints))
    whole = [name for name in names if " " in name or not name.isascii()]
    is_sure = is_sure and whole == names and all(len(name.split()) < _MOST_WORDS - 1 for name in names)
    return Byline(whole, lines, is_sure and not _goes_on(lines[-1]))


def _passed_over(cut: dict[Line, list[Piece]], chosen: dict[Line, list[Piece]]) -> list[Line]:
    return [line for line, pieces in cut.items() if pieces and line not in chosen and "@" not in line.text]


def _first_line(cut: dict[Line, list[Piece]], title: Sequence[Line], hints: str) -> Line | None:
    """Smaller text in the margin beside the title, such as an editor's name, does not count."""
    left, right = min(line.left for line in title), max(line.right for line in title)
    named = [line for line, pieces in cut.items() if pieces and _opens_byline(line, pieces, hints)]
    under = next((line for line in named if line.right > left and line.left < right), None)
    first = next((line for line in named if under is None or line.size > 0.97 * under.size), None)
    row = (one for one in cut if first and abs(one.baseline - first.baseline) < 1 and one.is_set_like(first))
    return next((one for one in row if cut[one]), None)


def _opens_byline(line: Line, pieces: Sequence[Piece], hints: str) -> bool:
    names = [one for one in _names(pieces, pieces[0], hints) if " " in one.text or not one.text.isascii()]
    if any(_is_confirmed(piece.text, hints) for piece in names):
        return True
    is_likely = any(person_score(piece.text) >= _LIKELY or piece.marked for piece in names)
    return is_likely and not _NUMBER.search(line.text)


def _is_set_like(piece: Piece, model: Piece) -> bool:
    return piece.font == model.font and same_size(piece.size, model.size)


def _is_place(text: str) -> bool:
    is_university = text.partition(" ")[0] in lexicon.UNIVERSITY_PREFIXES and not text.isupper()
    return is_university or not lexicon.PLACE_WORDS.isdisjoint(words(text)) or fold(text) in lexicon.CITIES


def _is_name_and_place(line: Line, names: Sequence[Piece], pieces: Sequence[Piece]) -> bool:
    return len(names) < len(pieces) and not lexicon.ORGANISATION_WORDS.isdisjoint(words(line.text))


def _is_town(line: Line, names: Sequence[Piece], pieces: Sequence[Piece]) -> bool:
    return len(names) == 1 and _is_place(pieces[-1].text) and not _is_name_and_place(line, names, pieces)


def _is_confirmed(name: str, hints: str) -> bool:
    parts = [part for part in words(name) if len(part) > 1]
    spelt = [part for part in parts if (part in hints if len(part) > 3 else part in hints.split())]
    return len(parts) > 0 and (len(spelt) > 1 or (spelt == parts[-1:] and len(spelt[0]) > 3))


def _could_be_name(text: str, hints: str) -> bool:
    tokens = re.sub(r"\([^()]*\)", " ", text).split()
    if not tokens or len(tokens) > _MOST_WORDS or (len(tokens) == 1 and text.islower()):
        return False
    if _is_place(text):
        return _is_confirmed(text, hints) and lexicon.ORGANISATION_WORDS.isdisjoint(words(text))
    is_capitalised = len(tokens) <= 3 and all(token.istitle() for token in tokens)
    return is_capitalised or person_score(" ".join(tokens)) >= _POSSIBLE


def _names(pieces: Sequence[Piece], model: Piece, hints: str) -> list[Piece]:
    """Those before the affiliation, if the line has one. After one in another font, names may go on."""
    names: list[Piece] = []
    interrupted = False
    for piece in pieces:
        is_name = same_size(piece.size, model.size) and _could_be_name(piece.text, hints)
        if is_name and (piece.font == model.font or not interrupted):
            if piece.font == model.font or person_score(piece.text) >= _LIKELY:
                names.append(piece)
        elif _is_set_like(piece, model) and not (names and piece.marked and not _is_place(piece.text)):
            break
        else:
            interrupted = True
    return names


def _odds_by_itself(line: Line, names: Sequence[Piece], model: Piece, shares_font: bool, hints: str) -> float:
    whole = [piece for piece in names if " " in piece.text] or names
    wording = sum(person_score(piece.text) for piece in whole) / len(whole)
    is_alike = any(piece.font == model.font for piece in names)
    return (
        _WORDS * (wording - 0.5)
        + _CONFIRMED * any(" " in piece.text and _is_confirmed(piece.text, hints) for piece in names)
        + (_OWN_FONT * (not shares_font) if is_alike else _OTHER_FONT)
        + _MARKED * (names[-1].marked and not opens_with_mark(line) and not _NUMBER.search(line.text))
        + _SEVERAL * (sum(person_score(piece.text) >= _LIKELY for piece in names) > 1)
    )


def _odds_by_place(line: Line, above: Line | None, named: list[Piece] | None, shares_font: bool) -> float:
    if above is None or line.baseline - above.baseline > _NEW_ROW * line.size:
        return _AFTER_SPACE
    if named and not _is_place(above.text):
        goes_on = _goes_on(above) or line.text.startswith("and ") or opens_with_last_mark(line)
        return _LIST_GOES_ON if goes_on else _UNDER_NAMES
    if "@" in above.text or not same_size(above.size, line.size) or above.font != line.font:
        return 0.0
    return _INSIDE_ADDRESS if shares_font or not named else 0.0


def _goes_on(line: Line) -> bool:
    return line.text.lower().endswith((",", " and", "&", "-"))


def _once(names: list[str]) -> list[str]:
    """A publisher's cover repeats the byline in how to cite the paper. Two authors may share a name."""
    again = (at for at in range(2, len(names)) if names[at : at + 2] == names[:2])
    return names[: next(again, len(names))]


def _rejoined(lines: Sequence[Sequence[Piece]], hints: str) -> list[str]:
    """A name may be broken over two lines. But one word under a whole name may be its employer."""
    pieces = [piece for line in lines for piece in line]
    all_marked = sum(piece.marked for piece in pieces) >= max(2, len(pieces) - len(lines) + 1)
    names: list[str] = []
    before: Sequence[Piece] = ()
    is_employer = False
    for line in lines:
        texts = [piece.text for piece in line]
        if is_employer and " " in texts[0]:
            is_employer = False
        elif before and not (before[-1].closed or before[-1].marked):
            ending = names[-1].split()
            is_listed = len(before) > 1 and before[-2].closed
            is_open = ending[-1].endswith("-") or ending[-1] in lexicon.PARTICLES
            is_rest = " " not in texts[0] and (
                is_listed or is_open or line[0].marked or _is_confirmed(texts[0], hints)
            )
            is_half = len(ending) == 1 or is_initials(ending[-1]) or is_rest
            is_employer = not is_half and len(line) == 1 and " " not in texts[0]
            if (is_half and (is_listed or len(line) == 1)) or (is_listed and all_marked):
                names[-1] += ("" if names[-1].endswith("-") else " ") + texts.pop(0)
        names += texts
        before = line
    return names
