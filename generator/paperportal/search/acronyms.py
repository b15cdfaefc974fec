"""Acronyms as the portal's own papers define them: "reinforcement learning from human feedback (RLHF)"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from paperportal.search.analyzer import analyse, signature

_BRACKETED = re.compile(r"\((\w[\w-]{1,10})\)")
_CLAUSE_END = re.compile(r".*[.,;:()$\\]", re.DOTALL)
_LETTERS_A_WORD = 18  # how far back a long form is looked for
_SPARE_WORDS = 2  # "of" and "from" have no letter in the acronym
# Most papers that use an acronym define it. Where few do, it is a common word too, like "SAFE".
_LEAST_DEFINING_SHARE = 0.15
_LEAST_AGREEMENT = 0.65  # of the definitions: "TS" is a time series, but as often Thompson sampling

Meaning = tuple[str, str]  # the acronym and its long form, as a paper prints them


def learn_acronyms(
    defined: Iterable[Iterable[Meaning]], papers_with: Callable[[str], int], stop_words: frozenset[str]
) -> dict[str, Meaning]:
    """Each meaning under its acronym's term, and under the signatures of its long form.

    An acronym has the meaning that most of its definitions give it, or none.
    """
    definitions: dict[str, list[Meaning]] = defaultdict(list)
    term_of = cache(lambda acronym: (analyse(acronym)[1] or analyse(acronym)[0] or [""])[0])
    for of_text in defined:
        for meaning in of_text:
            definitions[term_of(meaning[0])].append(meaning)

    words_of = cache(lambda long: tuple(word for word in analyse(long)[0] if word not in stop_words))
    known: dict[str, tuple[tuple[str, ...], Meaning]] = {}
    for term, meanings in sorted(definitions.items(), key=lambda item: (-len(item[1]), item[0])):
        papers = papers_with(term)
        if papers < 2 or term in stop_words:
            continue
        words, _ = Counter(words_of(long) for _, long in meanings).most_common(1)[0]
        count = sum("".join(words_of(long)) == "".join(words) for _, long in meanings)  # "multi-modal" too
        if (
            len(words) > 1
            and count >= _LEAST_AGREEMENT * len(meanings)
            and count >= _LEAST_DEFINING_SHARE * papers
        ):
            alike = (meaning for meaning in meanings if words_of(meaning[1]) == words)
            known[term] = words, min(alike, key=lambda meaning: (len(meaning[1]), meaning))

    short = {words: term for term, (words, _) in reversed(known.items())}
    found: dict[str, Meaning] = {}
    for term, (words, meaning) in known.items():
        for key in (term, *map(signature, _wordings(words, short))):
            found.setdefault(key, meaning)
    return found


def _wordings(words: tuple[str, ...], short: dict[tuple[str, ...], str]) -> Iterator[tuple[str, ...]]:
    """A long form, also with a part of it shortened: "RL from human feedback"."""
    yield words
    for start in range(len(words)):
        for end in range(start + 2, len(words) + bool(start)):
            if words[start:end] in short:
                yield (*words[:start], short[words[start:end]], *words[end:])


def defined_in(text: str) -> tuple[Meaning, ...]:
    return tuple(dict.fromkeys(_definitions(text)))


def _definitions(text: str) -> Iterator[Meaning]:
    text = text.replace("*", "")
    for match in _BRACKETED.finditer(text):
        acronym = match[1].removesuffix("s")
        if acronym[1:] != acronym[1:].lower():
            before = text[max(0, match.start() - _LETTERS_A_WORD * len(acronym)) : match.start()]
            if long := _long_form(acronym.lower().replace("-", ""), before.lower()):
                yield acronym, long


def _long_form(letters: str, before: str) -> str:
    """Schwartz and Hearst's rule: the shortest end of `before` that starts the letters and has them all."""
    if clause := _CLAUSE_END.match(before):
        before = before[clause.end() :]
    at = len(before)
    for letter in letters[:0:-1]:
        if (at := before.rfind(letter, 0, at)) < 0:
            return ""
    while (at := before.rfind(letters[0], 0, at)) > 0 and before[at - 1].isalnum():
        pass
    words = before[at:].split() if at >= 0 else []
    return " ".join(words) if len(words) <= len(letters) + _SPARE_WORDS and letters not in words else ""
