"""One volume from the files that describe it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

from paperportal.model.volumes import VolumeFacts, VolumeRecord
from paperportal.text.dates import find_year
from paperportal.text.folding import text_key
from paperportal.text.slugs import slugify
from paperportal.text.venues import short_venue

FACTS = [field.name for field in fields(VolumeFacts)]


@dataclass(frozen=True, eq=False)
class VolumeDraft:
    """A volume before it has an address. Its records are the best first."""

    facts: VolumeFacts
    records: tuple[VolumeRecord, ...]

    @property
    def stem(self) -> str:
        """The id that it would have in a new portal."""
        return _stem(next((record.id for record in self.records if record.id), ""), self.facts)

    @property
    def has_chosen_id(self) -> bool:
        return any(record.declared and record.id for record in self.records)


def _stem(own_id: str, facts: VolumeFacts) -> str:
    name = facts.short_name or short_venue(facts.title)
    stem = slugify(own_id or name, "volume", limit=50)
    if own_id or not facts.year or find_year(stem):
        return stem
    return f"{stem.removesuffix(f'-{facts.year % 100:02}')}-{facts.year}"  # "MOSS 26" has it already


def _isbn(record: VolumeRecord) -> str:
    return re.sub(r"\W", "", record.facts.isbn)


_IDENTITIES: tuple[Callable[[VolumeRecord], str], ...] = (
    lambda record: record.facts.doi,
    _isbn,
    lambda record: record.facts.title and f"{text_key(record.facts.title)} {record.facts.year}",
    lambda record: _stem(record.id, record.facts),
)


def join_volumes(records: Sequence[VolumeRecord]) -> list[VolumeDraft]:
    """Descriptions are of one volume if a DOI, an ISBN, the title and year, or the id says so."""
    groups = [[record] for record in records]
    for identity in _IDENTITIES:
        alike: defaultdict[str, list[list[VolumeRecord]]] = defaultdict(list)
        for group in groups:
            alike[min(filter(None, map(identity, group)), default="")].append(group)
        groups = alike.pop("", [])
        for rivals in alike.values():
            whole = [record for group in rivals for record in group]
            groups += [whole] if _may_be_one(whole) else rivals
    return sorted(map(_merged, groups), key=lambda draft: (draft.stem, repr(draft.facts)))


def _may_be_one(records: Sequence[VolumeRecord]) -> bool:
    """Long and short papers may be two volumes under one title. One file never describes a volume twice."""
    found = [record for record in records if not record.declared]
    telling = ({r.id for r in found}, {_isbn(r) for r in found}, {r.facts.number for r in found})
    titles = {text_key(record.facts.title) for record in found}
    shares_an_id = any(len(found) > 1 and len(set(map(one, found))) == 1 and one(found[0]) for one in _CODES)
    return (
        len({record.file for record in records}) == len(records)
        and all(len(values - {""}) <= 1 for values in telling)
        and (len(titles) <= 1 or shares_an_id)
    )


_CODES: tuple[Callable[[VolumeRecord], str], ...] = (*_IDENTITIES[:2], lambda record: record.id)


def _merged(records: Sequence[VolumeRecord]) -> VolumeDraft:
    def rank(record: VolumeRecord) -> tuple[bool, int, str]:
        return (
            not record.declared,
            -sum(bool(getattr(record.facts, name)) for name in FACTS),
            repr(record.facts),
        )

    ranked = tuple(sorted(records, key=rank))
    given = {name: value for r in ranked[::-1] for name in FACTS if (value := getattr(r.facts, name))}
    return VolumeDraft(VolumeFacts(**given), ranked)
