"""What the labeller is told of each phrase, and which other phrases it hears from."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.labeller.words import KINDS, Floats, spelt_words, word_kinds
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import role_of
from paperportal.text.folding import fold
from paperportal.text.names.scores import person_score
from paperportal.text.vocabulary import is_ordinary_word

Integers = NDArray[np.int32]
GROUPS = ("phrase", "line", "run", "markup", "slot", "punctuation")
MEASURES = 4 * len(KINDS) + 8
_MOST_WORDS = 24  # of a phrase that are looked at
_TOKEN = re.compile(r"[^\W_]+")
_CLASS_HINT = re.compile(
    r"tit[lur]|aut[heo]|name|people|venue|journal|conf|periodical|abstract|desc|year|date|affil|menu|foot"
    r"|side|meta|tag|badge|btn|news"
)
_OPENING, _CLOSING, _QUOTES = "([（", ")]）", '"“”„«»「」『』《》'


@dataclass(frozen=True, slots=True)
class Described:
    """A page as the network takes it. Each array has a row for each phrase."""

    names: list[list[str]]  # the features that hold, in a fixed order, so that training can be repeated
    measures: Floats
    groups: Integers  # a column for each of `GROUPS`; phrases with the same number are pooled


def describe(lines: list[Line], phrases: list[Phrase], word_weights: Floats) -> Described:
    repeats = Counter(phrase.text for phrase in phrases)
    line_repeats = Counter(line.text for line in lines)
    names: list[list[str]] = []
    keys: list[tuple[Hashable, ...]] = []
    place, previous = 0, None
    for index, group in groupby(phrases, lambda phrase: phrase.line):
        own, line = list(group), lines[index]
        following = lines[index + 1] if index + 1 < len(lines) else None
        place = 0 if line.gap or line.item or not {"br", "newline"}.issuperset(line.opens) else place + 1
        shared = _of_line(line, line_repeats[line.text], place)
        path = _plain(line.path)
        slot = (path, line.column, line.gap, line.item, min(place, 4), previous)
        previous = path[-1:]
        brackets = 0
        for count, (phrase, quotes) in enumerate(zip(own, _quotation_marks(own), strict=True)):
            brackets = max(0, brackets + sum((c in _OPENING) - (c in _CLOSING) for c in phrase.before))
            first, last = count == 0, count == len(own) - 1
            found = [*_of_words(phrase.text), *_of_mark(phrase.mark), *shared]
            found += [*_of_gap("<", phrase.before), *_of_gap(">", phrase.after)]
            found += [f"seen {_bucket(repeats[phrase.text])}", f"nth {_bucket(count)}"]
            found += ["bracketed"] * (brackets > 0) + ["quoted"] * (quotes % 2)
            if first:
                found += _of_break("above", line, lines[index - 1] if index else None)
            elif phrase.run != own[count - 1].run:
                found.append("markup changes")
            if last:
                found += _of_break("below", following, line) if following else ["below nothing"]
            names.append(list(map(sys.intern, found)))
            around = (phrase.before.strip(), phrase.after.strip(), first, last)
            keys.append(
                (
                    len(keys),
                    index,
                    (index, phrase.run, quotes),
                    (path[-2:], phrase.mark, quotes % 2),
                    (slot, first, last),
                    (path[-1:], phrase.mark, around),
                )
            )
    groups = np.array([_numbered(column) for column in zip(*keys, strict=True)], np.int32).T
    return Described(names, _measures(phrases, word_weights), groups)


def _quotation_marks(phrases: list[Phrase]) -> Iterator[int]:
    """How many stand before each phrase of a line. A single one counts where it is no apostrophe."""
    count, single = 0, False
    for phrase in phrases:
        gap = phrase.before
        count += sum(map(_QUOTES.__contains__, gap))
        opens = gap.endswith(("'", "‘")) and not phrase.text[0].isdigit()
        closes = not opens and ("'" in gap or "’" in gap)
        if closes if single else (opens and count % 2 == 0):
            count, single = count + 1, not single
        yield count


@lru_cache(maxsize=1 << 10)
def _plain(path: tuple[str, ...]) -> tuple[str, ...]:
    """Without any class after an element's first, such as "last" or "featured"."""
    return tuple(re.sub(r"^([^.]*\.[^.#]*)[^#]*", r"\1", step) for step in path)


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _bucket(count: int) -> int:
    return count if count < 4 else min(count.bit_length() + 1, 8)


def _of_line(line: Line, repeats: int, place: int) -> list[str]:
    found = [f"role {role_of(line)}", f"length {_bucket(len(line.text) // 16)}", f"place {min(place, 4)}"]
    found += [f"line seen {min(repeats, 3)}", f"block {line.path[-1][:2].rstrip('.#') if line.path else ''}"]
    found += [f"class {hint}" for hint in _hints(" ".join(line.path[-1:]))]
    found += [f"outer {hint}" for hint in _hints(" ".join(line.path[:-1]))]
    flags = {
        f"label {line.label.partition(':')[0]}": line.label,
        "folded": line.folded,
        "cell": line.row,
        "heading": line.heading,
    }
    return found + [name for name, holds in flags.items() if holds]


def _of_break(side: str, line: Line, above: Line | None) -> list[str]:
    """What stands between a line and the one above it."""
    if above is None:
        return [f"{side} nothing"]
    found = ["break", *line.opens, f"depth {max(-2, min(2, line.depth - above.depth))}"]
    flags = {"gap": line.gap, "item": line.item, "time": line.time, "full": above.full}
    flags |= {
        "same row": line.row and line.row == above.row,
        "same path": line.path and _plain(line.path) == _plain(above.path),
    }
    return [f"{side} {name}" for name in found + [name for name, holds in flags.items() if holds]]


@lru_cache(maxsize=1 << 10)
def _of_gap(side: str, gap: str) -> tuple[str, ...]:
    signs = re.sub("[“„«「『《]", "“", re.sub("[”»」』》]", "”", re.sub("[⋅•∙]", "·", gap)))
    signs = signs.translate(str.maketrans("，、；：．。（）—｜【】", ",,;:..()–|[]", " "))[:4]
    return (f"{side} {signs}", *(f"{side} has {sign}" for sign in sorted(set(signs))))


@lru_cache(maxsize=1 << 10)
def _of_mark(mark: str) -> tuple[str, ...]:
    tags = {f"mark {step.partition('.')[0]}" for step in mark.split()}
    return (*sorted(tags), *(f"class {hint}" for hint in _hints(mark)))


def _hints(classes: str) -> list[str]:
    return sorted(set(_CLASS_HINT.findall(classes.lower())))


@lru_cache(maxsize=1 << 14)
def _of_words(text: str) -> tuple[str, ...]:
    tokens = _TOKEN.findall(text[:400]) or [text]
    shapes = [_shape(token) for token in tokens[:_MOST_WORDS]]
    outline = [shape + "+" * (len(list(same)) > 1) for shape, same in groupby(shapes)]
    said = [fold(token) for token in tokens[:_MOST_WORDS] if not token.isdigit()] or ["0"]
    found = {f"word {word}" for word in said} | {f"has {shape}" for shape in shapes}
    found |= {f"sign {sign}" for sign in "-&/$.'@=" if sign in text[:400]}
    return (
        *sorted(found),
        *(f"first {said[0]}", f"last {said[-1]}", f"opens {shapes[0]}", f"closes {shapes[-1]}"),
        *(
            f"shape {' '.join(outline[:4])}",
            f"words {_bucket(len(tokens))}",
            f"letters {_bucket(len(text) // 4)}",
        ),
    )


def _shape(token: str) -> str:
    if token.isdigit():
        return "year" if len(token) == 4 and token[:2] in ("19", "20") else "9" * min(len(token), 3)
    if not token.isalpha():
        return "Aa9" if token.rstrip("0123456789¹²³⁴⁵⁶⁷⁸⁹").isalpha() and token.istitle() else "a9"
    if token.isupper():
        return "A" * min(len(token), 4)
    if token.islower():
        return "a"
    return "Aa" if token.istitle() else "caseless" if token.lower() == token else "AaA"


def _measures(phrases: list[Phrase], word_weights: Floats) -> Floats:
    """The kinds of a phrase's words (mean, first, last, highest), its case, and what the word lists say."""
    texts = {text: row for row, text in enumerate({phrase.text: None for phrase in phrases})}
    spelt = [spelt_words(text[:400])[:_MOST_WORDS] or [""] for text in texts]
    vocabulary = {word: row for row, word in enumerate({word: None for each in spelt for word in each})}
    known = word_kinds(list(vocabulary), word_weights)
    if "" in vocabulary:
        known[vocabulary[""]] = 0
    kinds = known[[vocabulary[word] for each in spelt for word in each]]
    counts = np.array([len(each) for each in spelt])
    starts = np.cumsum(counts) - counts
    columns = [
        np.add.reduceat(kinds, starts) / counts[:, None],
        kinds[starts],
        kinds[starts + counts - 1],
        np.maximum.reduceat(kinds, starts),
        np.minimum.reduceat(kinds[:, :1], starts),
        np.log1p(np.add.reduceat(kinds[:, :2], starts)) / 2,
        np.array([_wording(text, each) for text, each in zip(texts, spelt, strict=True)]),
    ]
    return np.hstack(columns).astype(np.float32)[[texts[phrase.text] for phrase in phrases]]


def _wording(text: str, spelt: list[str]) -> list[float]:
    tokens = text[:400].split() or [""]
    cases = [sum(map(test, tokens)) / len(tokens) for test in (str.islower, str.istitle, str.isupper)]
    ordinary = sum(map(is_ordinary_word, spelt)) / len(spelt)
    return [*cases, ordinary, person_score(text) if len(tokens) < 6 else 0.0]
