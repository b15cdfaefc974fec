"""Which of a person's spellings is shown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from paperportal.catalog.names.matching import is_short_form
from paperportal.catalog.names.spellings import ASIDE, spell
from paperportal.model import Name
from paperportal.text.folding import fold
from paperportal.text.lexicon import COMMON_FAMILIES

_INNER_CAPITAL = re.compile("[a-z][A-Z]")  # McAuley, not Mcauley
_OUTVOTED = 5  # a spelling printed this many times less often than another is taken for a slip
_STATED_ORDER = 1.5  # the weight of "Wang, Wei" against "Wang Wei" as to which is the family name


def best_name(names: Sequence[Name]) -> Name:
    """The fullest well-cased spelling that is not outvoted. Among equals the most often printed wins."""
    if names.count(names[0]) == len(names):
        return names[0]
    counts = Counter(names)
    spellings = {name: spell(name) for name in counts}
    printed = Counter(name.full for name in names)
    keys = Counter(spellings[name].key for name in names)
    firsts = {spelling.parts[0] for spelling in spellings.values()}

    # Initials are no vote against a full name, nor is the lack of a middle initial one against having it.
    written_out = {name: "".join(p for p in one.parts if len(p) > 1) for name, one in spellings.items()}
    votes = Counter(written_out[name] for name in names)
    usual = max((votes[written_out[n]] for n, one in spellings.items() if len(one.parts[0]) > 1), default=0)
    endings = Counter(spellings[name].parts[-1] for name in names)
    stated = {spellings[name].parts[-1] for name in counts if name.explicit}
    closed: dict[str, list[tuple[str, ...]]] = {}  # Zhi Ming says no more than Zhiming
    for spelling in spellings.values():
        closed.setdefault("".join(spelling.parts), []).append(spelling.parts)

    def rank(name: Name) -> tuple[float, ...]:
        spelling, text = spellings[name], name.full
        first, last = spelling.parts[0], spelling.parts[-1]
        alike = closed["".join(spelling.parts)]
        return (
            votes[written_out[name]] * _OUTVOTED > usual,
            max(len({part for part in parts if len(part) > 1}) for parts in alike),
            not any(is_short_form(first, other, last) for other in firsts),
            min(sum(len(part) == 1 for part in parts) for parts in alike),
            bool(name.suffix),
            not (text.isupper() or text.islower()),
            not ASIDE.search(text),
            endings[last] * (_STATED_ORDER if last in stated else 1),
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
