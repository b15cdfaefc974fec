"""Suggests, for review, which title-only record an abstract-only record belongs to. They never merge."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperportal.catalog.drafts import Match
from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.titles import SMALL_WORDS
from paperportal.text.folding import words

# A shorter title fits many abstracts by chance.
LEAST_WORDS = 4
LEAST_SHARE = 0.75
COMMON = 50  # titles; a word in more of them is not looked up, which keeps the search linear
CONFIDENCE = 0.4


def title_doubts(profiles: Sequence[Profile]) -> Iterator[Match[int]]:
    """For each abstract without a title, the title of the same year whose words it uses most."""
    bare = [profile for profile in profiles if profile.record.title_inferred]
    if not bare:
        return
    titles = {p.index: set(p.words) - SMALL_WORDS for p in profiles if not p.record.abstract}
    by_word = defaultdict(list)
    for index, title in titles.items():
        for word in title if len(title) >= LEAST_WORDS else ():
            by_word[word].append(index)
    for one in sorted(bare, key=lambda profile: profile.sort_key):
        used, year = set(words(one.record.abstract)), one.record.year
        named = {index for word in used if len(by_word[word]) <= COMMON for index in by_word[word]}
        fits = [
            (len(titles[index] & used) / len(titles[index]), profiles[index].sort_key, index)
            for index in named
            if year is None or profiles[index].record.year in (None, year)
        ]
        if fits and (best := max(fits))[0] >= LEAST_SHARE:
            evidence = f"the abstract has {best[0]:.0%} of the words of a title that has no abstract"
            yield Match(one.index, best[2], CONFIDENCE, (evidence,))
