"""Which records are one paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from paperportal.catalog.drafts import Grouping, Match
from paperportal.model import Record
from paperportal.text.folding import words


def group_records(
    records: Sequence[Record],
    same: Iterable[tuple[int, int]] = (),
    different: Iterable[tuple[int, int]] = (),
) -> Grouping:
    """Groups the records by title. `same` and `different` are the owner's word, and always win."""
    apart = {frozenset(pair) for pair in different}
    first: dict[str, int] = {}
    found = [(first.setdefault("".join(words(r.title)), i), i) for i, r in enumerate(records)]
    groups = [[index] for index in range(len(records))]
    merges = []
    for pairs, why in ((same, "joined in the corrections"), (found, "same title")):
        for left, right in pairs:
            one, other = groups[left], groups[right]
            if one is not other and not any(frozenset((a, b)) in apart for a in one for b in other):
                one += other
                for index in other:
                    groups[index] = one
                merges.append(Match(left, right, 1.0, (why,)))
    return Grouping(tuple(sorted({tuple(sorted(group)) for group in groups})), tuple(merges), ())
