"""Names for groups of papers: the phrases that many inside a group use, and few outside it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from paperportal.analysis.filler import FILLER
from paperportal.model import Paper
from paperportal.search.analyzer import singular
from paperportal.text.folding import fold

# Titles name a subject best, but among fewer papers than this too few titles share a word.
FEWEST_FOR_TITLES_ALONE = 300
# "Reinforcement learning" reads better than "reinforcement", though never used by more papers.
BONUS_BY_LENGTH = (1.0, 1.7, 1.9)
# A second phrase is added when it scores this share of the first, and the name stays this short.
SECOND_PHRASE_SHARE = 0.45
LONGEST_NAME = 42

_NOT_PROSE = re.compile(r"\$[^$]*\$|https?://\S+")
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\S")

Phrase = tuple[str, ...]  # folded words in the singular


class Phrases:
    """The phrases of each paper, and how they are spelt."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._spellings: dict[Phrase, Counter[str]] = defaultdict(Counter)
        self._of_paper: list[set[Phrase]] = []
        for paper in papers:
            texts = [paper.title, *paper.keywords]
            if len(papers) < FEWEST_FOR_TITLES_ALONE or paper.title_inferred:
                texts.append(paper.abstract)
            found = list(_phrases(" . ".join(texts)))
            for phrase, spelling in found:
                self._spellings[phrase][spelling] += 1
            self._of_paper.append({phrase for phrase, _ in found})
        self._spread = Counter(phrase for phrases in self._of_paper for phrase in phrases)

    def name(self, rows: Sequence[int]) -> str:
        """What these papers have in common; empty when that is nothing."""
        inside = Counter(phrase for row in rows for phrase in self._of_paper[row])
        scores = {
            phrase: count * (count / self._spread[phrase]) ** 0.7 * BONUS_BY_LENGTH[len(phrase) - 1]
            for phrase, count in inside.items()
            if count > 1
        }
        if not scores:
            return ""
        first, *others = sorted(scores, key=lambda phrase: (-scores[phrase], phrase))
        name = self._spelling(first)
        for other in others:
            if scores[other] < SECOND_PHRASE_SHARE * scores[first]:
                break
            both = f"{name}, {self._spelling(other)}"
            if _stems(first).isdisjoint(_stems(other)) and len(both) <= LONGEST_NAME:
                name = both
                break
        return name[0].upper() + name[1:] if name.split()[0].islower() else name

    def _spelling(self, phrase: Phrase) -> str:
        spellings = self._spellings[phrase]
        return _without_title_case(max(sorted(spellings), key=spellings.__getitem__))


def _phrases(text: str) -> Iterator[tuple[Phrase, str]]:
    """Every short run of words that no filler or punctuation breaks, with its spelling."""
    run: list[tuple[str, str]] = []
    for token in _TOKEN.findall(_NOT_PROSE.sub(".", text)):
        word = singular(fold(token)) if not token[:-1].isupper() else fold(token.removesuffix("s"))
        if len(word) < 2 or word in FILLER or word.isdigit() or len(word) > LONGEST_NAME:
            run.clear()
            continue
        run.append((word, token))
        for length in range(1, min(len(run), len(BONUS_BY_LENGTH)) + 1):
            words, tokens = zip(*run[-length:], strict=True)
            yield words, " ".join(tokens)


def _stems(phrase: Phrase) -> set[str]:
    """Enough of each word to tell that "agent" and "agentic" say the same."""
    return {part[:5] for word in phrase for part in word.split("-")}


def _without_title_case(spelling: str) -> str:
    """Lower case, but for words like "LLMs" and "LoRA", whose capitals are their own."""
    return re.sub(r"\w+", lambda word: word[0].lower() if word[0][1:].islower() else word[0], spelling)
