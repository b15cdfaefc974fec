"""Which of a person's spellings is shown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from paperportal.catalog.names.matching import is_short_form
from paperportal.catalog.names.rarity import COMMON_FAMILIES
from paperportal.catalog.names.spellings import ASIDE, spell
from paperportal.model import Name
from paperportal.text.folding import fold

_INNER_CAPITAL = re.compile("[a-z][A-Z]")  # McAuley, not Mcauley


def best_name(names: Sequence[Name]) -> Name:
    """The fullest well-cased spelling. Among equals the most often printed wins, and then the first."""
    if names.count(names[0]) == len(names):
        return names[0]
    counts = Counter(names)
    spellings = {name: spell(name) for name in counts}
    printed = Counter(name.full for name in names)
    keys = Counter(spellings[name].key for name in names)
    firsts = {spelling.parts[0] for spelling in spellings.values()}

    stated = {spellings[name].parts[-1] for name in counts if name.explicit}
    closed: dict[str, list[tuple[str, ...]]] = {}  # Zhi Ming says no more than Zhiming
    for spelling in spellings.values():
        closed.setdefault("".join(spelling.parts), []).append(spelling.parts)

    def rank(name: Name) -> tuple[int, ...]:
        spelling, text = spellings[name], name.full
        first, last = spelling.parts[0], spelling.parts[-1]
        alike = closed["".join(spelling.parts)]
        return (
            max(len({part for part in parts if len(part) > 1}) for parts in alike),
            not any(is_short_form(first, other, last) for other in firsts),
            min(sum(len(part) == 1 for part in parts) for parts in alike),
            bool(name.suffix),
            not (text.isupper() or text.islower()),
            not ASIDE.search(text),
            last in stated,
            keys[spelling.key],  # so that a typo, or a name in the wrong order, loses to the usual spelling
            last in COMMON_FAMILIES and first not in COMMON_FAMILIES,
            fold(text) != text.lower(),  # with its accents
            len(text.replace("-", " ").split()),  # with its particles
            bool(_INNER_CAPITAL.search(name.family)),
            text.count("."),
            printed[text],
            name.explicit,
        )

    best = max(counts, key=rank)
    native = best.native or next((name.native for name in counts if name.native), "")
    return replace(_with_stated_split(best, list(counts)), native=native)


def _with_stated_split(name: Name, others: Sequence[Name]) -> Name:
    """Starts the family name where a source said that it starts, even one that printed only initials."""
    words = f"{name.given} {name.family}".split()
    for other in others:
        size = len(other.family.split())
        if other.explicit and len(name.family.split()) <= size < len(words):
            family = " ".join(words[-size:])
            if fold(family) == fold(other.family):
                name = replace(name, given=" ".join(words[:-size]), family=family, explicit=True)
    return name
