"""Which of a person's spellings is shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from paperportal.catalog.people.likeness import is_short_form
from paperportal.catalog.people.rarity import COMMON_FAMILIES
from paperportal.catalog.people.spellings import ASIDE, spell
from paperportal.model import Name
from paperportal.text.folding import fold


def best_name(names: Sequence[Name]) -> Name:
    """The fullest well-cased spelling. Among equals the most often printed wins, and then the first."""
    counts = Counter(names)
    if len(counts) == 1:
        return names[0]
    spellings = {name: spell(name) for name in counts}
    printed = Counter(name.full for name in names)
    keys = Counter(spellings[name].key for name in names)
    firsts = {spelling.parts[0] for spelling in spellings.values()}

    def rank(name: Name) -> tuple[int, ...]:
        key, parts, _, hyphens = spellings[name][:4]
        text = name.full
        return (
            sum(len(part) > 1 for index, part in enumerate(parts) if index == 0 or index not in hyphens),
            not any(is_short_form(parts[0], first, parts[-1]) for first in firsts),
            sum(len(part) == 1 for part in parts),
            bool(name.suffix),
            not ASIDE.search(text),
            keys[key],  # so that a slip, or a name in the wrong order, loses to the usual spelling
            name.explicit,
            parts[-1] in COMMON_FAMILIES and parts[0] not in COMMON_FAMILIES,
            not (text.isupper() or text.islower()),
            len(name.family.split()),  # with its particles
            fold(text) != text.lower(),  # with its accents
            text.count("."),
            printed[text],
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
