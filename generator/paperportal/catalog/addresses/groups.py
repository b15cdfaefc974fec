"""Gathers papers by topic, session or the like. A group's address spells its name, and old ones redirect."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain
from operator import attrgetter

from paperportal.catalog.ledger.book import AddressBook, Addresses, numbered, sealed
from paperportal.catalog.ledger.file import SEAL, Entries, LedgerEntry
from paperportal.catalog.ledger.hashes import short_hash
from paperportal.model import Paper, Work
from paperportal.model.entities import LEVELS, Entity
from paperportal.model.types import Group
from paperportal.text.folding import fold, text_key
from paperportal.text.slugs import slugify
from paperportal.text.venues import Aliases, venue_labels

_SAMPLE = 16  # papers that a group is known again by: its line stays short, and seldom changes
# So that the topic "C" does not take over the address of "C++" when it is added.
_SIGN = re.compile(r"(?<=[A-Za-z+])[+#](?!\w)")
_SPELT_OUT = {"+": " plus", "#": " sharp"}


def labels_of(entity: Entity, works: Sequence[Work], aliases: Aliases) -> list[list[str]]:
    """For each work, the labels of the groups that it is in."""
    facts = [*map(attrgetter(entity.field, "year"), works)]  # few of them are distinct
    names = {
        (own, year): list(filter(None, own if isinstance(own, tuple) else [str(own or "")]))
        for own, year in dict.fromkeys(facts)
    }
    short = venue_labels(chain(*names.values()), aliases) if entity.shortened else {}
    dated = {(name, year) for (_, year), own in names.items() for name in own if year}
    years = Counter(name for name, _ in dated)

    def labels(name: str, year: int | None) -> list[str]:
        if entity.nested:
            return list(accumulate(name.split(LEVELS), lambda above, level: above + LEVELS + level))
        return [f"{name} ({year})" if entity.yearly and year and years[name] > 1 else short.get(name, name)]

    labelled = {fact: [x for name in own for x in labels(name, fact[1])] for fact, own in names.items()}
    return [labelled[fact] for fact in facts]


def gather(kind: str, papers: Sequence[Paper], labels: Iterable[Iterable[str]]) -> list[Group]:
    """Groups under their commonest spellings, whatever the case and accents. Ids may still collide."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    folded = cache(fold)
    for paper, own in zip(papers, labels, strict=True):
        for label in filter(None, own):
            members[folded(label)].setdefault(paper.id, label)
    groups = []
    for _, spelt in sorted(members.items()):
        _, label = min((-uses, label) for label, uses in Counter(spelt.values()).items())
        stem = slugify(_SIGN.sub(lambda sign: _SPELT_OUT[sign[0]], label), kind, limit=80)
        groups.append(Group(stem, label, tuple(spelt)))
    return groups


def address_groups(
    groups: Sequence[Group], before: Entries, papers: Mapping[str, str | None], secret: Callable[[str], bool]
) -> tuple[tuple[Group, ...], Addresses[int]]:
    """The groups with their lasting ids, and every address that such a group ever had.

    `papers` leads from the hash of each id that a paper ever had to its id now, or to None if it is hidden.
    A former name is sealed if it is `secret`, or if it has no successor and a hidden paper had it.
    """
    book: AddressBook[int] = AddressBook(before, dict(before), {}, {})
    by_name = {short_hash(fold(group.label)): group for group in groups}
    unused = [entry for entry in before.values() if entry.field_hashes not in by_name and entry.id[0] != SEAL]
    heirs = _heirs([entry for entry in unused if not entry.to], groups, papers)
    ids = {
        by_name[e.field_hashes].label: e.id
        for e in before.values()
        if e.id[0] != SEAL and e.field_hashes in by_name
    }
    paper_hash = cache(short_hash)
    for name_hash, group in by_name.items():
        # An address is open to the group that had it before it was sealed, and to a respelling of its name.
        name = ids[group.label] = ids.get(group.label) or next(
            name
            for name in numbered(group.id)
            if not (old := book.entry(name)) or old.field_hashes == name_hash or heirs.get(name) is group
        )
        book.entries.pop(sealed(name), None)
        sample = " ".join(sorted(map(paper_hash, group.papers))[:_SAMPLE])
        book.entries[name] = LedgerEntry(name, group.label, sample, name_hash)
    taken = set(ids.values())
    unused = [entry for entry in unused if entry.id not in taken]
    for entry in unused:
        if entry.id in heirs:
            book.join(entry.id, ids[heirs[entry.id].label])
        elif not entry.to:
            book.update(entry.id, state="gone")
    for entry, page in [(book.entries[e.id], book.entries[book.current(e.id)]) for e in unused]:
        hidden = any(papers.get(one, "") is None for one in page.record_hashes.split())
        if secret(entry.label) or (page.state and (hidden or secret(page.label))):
            del book.entries[entry.id]
            seal = sealed(entry.id)
            book.entries[seal] = LedgerEntry(seal, "", "", entry.field_hashes, "hidden")
        elif entry.to:
            book.update(entry.id, to=page.id)
    return tuple(replace(group, id=ids[group.label]) for group in groups), book.frozen()


def _heirs(
    entries: Sequence[LedgerEntry], groups: Sequence[Group], papers: Mapping[str, str | None]
) -> dict[str, Group]:
    """For each, the group with the same name but for punctuation, or else with most of its papers left."""
    rows: dict[str, list[int]] = defaultdict(list)  # by paper id and by name
    for row, group in enumerate(groups if entries else ()):
        for key in (*group.papers, " " + text_key(group.label)):
            rows[key].append(row)
    heirs = {}
    for entry in entries:
        left = {paper for one in entry.record_hashes.split() if (paper := papers.get(one))}
        shared = Counter(row for paper in left for row in rows[paper])
        respelt = [row for row in rows[" " + text_key(entry.label)] if entry.id.startswith(groups[row].id)]
        depth = entry.label.count(LEVELS)
        fits = [
            (-shared[row], abs(groups[row].label.count(LEVELS) - depth), len(groups[row].papers), row)
            for row in respelt or (row for row in shared if 2 * shared[row] > len(left))
        ]
        if fits:
            heirs[entry.id] = groups[min(fits)[-1]]
    return heirs
