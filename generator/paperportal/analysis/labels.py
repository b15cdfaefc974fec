"""Names for groups of papers: the phrases that many inside a group use, and few outside it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from paperportal.analysis.filler import FILLER
from paperportal.model import Paper
from paperportal.search.analyzer import analyse

# These were set by reading the names that they give to ICML 2026 and to samples of it.
# Titles name a subject best, but among fewer papers than this too few titles share a word.
FEWEST_FOR_TITLES_ALONE = 300
# "Reinforcement learning" reads better than "reinforcement", though never used by more papers.
BONUS_BY_LENGTH = (1.0, 1.5, 1.7)
# At 0 the commonest phrase of a group wins; at 1 one that is its own, however few use it.
EXCLUSIVENESS = 0.7
# The factor on the score of a phrase that is always followed by another word, as "neural" is.
UNFINISHED = 0.3
# The factor for a phrase that only abstracts use.
ABSTRACT_ONLY = 0.3
# A second phrase is added when it scores this share of the first, the group has this share of its uses
# (which "models" never passes), and the name stays this short.
SECOND_PHRASE_SHARE = 0.4
SECOND_PHRASE_USES = 0.2
LONGEST_NAME = 42

_NOT_PROSE = re.compile(r"\$[^$]*\$|https?://\S+")
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\S")

Phrase = tuple[str, ...]  # folded words in the singular


class Phrases:
    """The phrases of each paper, and how they are spelt."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
        self._endings: Counter[Phrase] = Counter()
        self._in_titles: Counter[Phrase] = Counter()
        self._of_paper: list[set[Phrase]] = []
        for paper in papers:
            few = len(papers) < FEWEST_FOR_TITLES_ALONE
            found = list(_phrases(" . ".join([paper.title, *paper.keywords, paper.topic if few else ""])))
            self._in_titles.update(phrase for phrase, _, _ in found)
            if few or paper.title_inferred:
                found += _phrases(paper.abstract)
            for phrase, spelling, ends in found:
                self._spellings[phrase][spelling] += 1
                self._endings[phrase] += ends
            self._of_paper.append({phrase for phrase, _, _ in found})
        self._paper_counts = Counter(phrase for phrases in self._of_paper for phrase in phrases)

    def name(self, rows: Sequence[int]) -> str:
        """What these papers have in common; empty when that is nothing."""
        inside = Counter(phrase for row in rows for phrase in self._of_paper[row])
        scores = {phrase: self._score(phrase, count) for phrase, count in inside.items() if count > 1}
        if not scores:
            return ""
        first, *others = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))
        for other in others:
            if scores[other] < SECOND_PHRASE_SHARE * scores[first]:
                break
            if inside[other] < SECOND_PHRASE_USES * self._paper_counts[other]:
                continue
            both = f"{self._spelling(first)}, {self._spelling(other)}"
            if _stems(first).isdisjoint(_stems(other)) and len(both) <= LONGEST_NAME:
                return both
        return self._spelling(first)

    def _score(self, phrase: Phrase, papers: int) -> float:
        own: float = (papers / self._paper_counts[phrase]) ** EXCLUSIVENESS
        uses = self._spellings[phrase].total()
        finished = UNFINISHED + (1 - UNFINISHED) * self._endings[phrase] / uses
        prominent = ABSTRACT_ONLY + (1 - ABSTRACT_ONLY) * self._in_titles[phrase] / uses
        return papers * own * finished * prominent * BONUS_BY_LENGTH[len(phrase) - 1]

    def _spelling(self, phrase: Phrase) -> str:
        """The usual one, in title case. A word with capitals of its own, as "mRNA", keeps them."""
        spellings = self._spellings[phrase]
        usual = max(sorted(spellings), key=spellings.__getitem__)
        return " ".join(word.capitalize() if word.islower() else word for word in usual.split())


def _phrases(text: str) -> Iterator[tuple[Phrase, str, bool]]:
    """Each n-gram without filler or punctuation, its spelling, and whether the phrase ends there."""
    tokens = _TOKEN.findall(_NOT_PROSE.sub(".", text))
    words = (*map(_word, tokens), "")
    for start in range(len(tokens)):
        for stop in range(start + 1, start + len(BONUS_BY_LENGTH) + 1):
            if not words[stop - 1]:
                break
            yield words[start:stop], " ".join(tokens[start:stop]), not words[stop]


@lru_cache(maxsize=16384)
def _word(token: str) -> str:
    """Empty for what cannot be part of a name."""
    word = "-".join(analyse(token)[0])
    return word if 1 < len(word) <= LONGEST_NAME and word not in FILLER and not word.isdigit() else ""


def _stems(phrase: Phrase) -> set[str]:
    """Enough to tell that "agent" and "agentic" say the same, and so do "mixture-of-experts" and "MoE"."""
    parts = [part for word in phrase for part in word.split("-")]
    return {part[:5] for part in parts} | {"".join(part[0] for part in parts)}
