"""Keeps back the fetched papers that may not be the institute's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.names.spellings import spell
from paperportal.catalog.partition import Partition
from paperportal.model import LeftOut
from paperportal.model.fetched import Origin, origin_of
from paperportal.model.members import Member
from paperportal.model.reasons import Cause, Reason
from paperportal.text.folding import fold

# On these a person or an editor says whose a paper is. The others' programs guess, and arXiv goes by name.
_CURATED = frozenset({"orcid", "crossref", "openreview", "openreview_v1", "dblp"})
_BY_NAME = "arxiv"


@dataclass(frozen=True, slots=True)
class Held:
    """A paper that is not published until the editor says so."""

    id: str
    draft: Draft
    reason: str

    @property
    def completes_nothing(self) -> bool:
        return not _origins(self.draft)

    @property
    def left_out(self) -> list[LeftOut]:
        reason = str(Reason(Cause.HELD, self.reason))
        return [LeftOut(record.source, record.title, reason, Cause.HELD) for record in self.draft.records]


def reasons_to_hold(
    drafts: Sequence[Draft],
    claims: Mapping[Mention, Member],
    members: Sequence[Member],
    published: Collection[int],
) -> Iterator[tuple[int, str]]:
    """For the papers that were only fetched for members. `published` ones are not doubted again."""
    by_key = {member.key: member for member in members}
    places: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for (row, place), member in claims.items():
        places[row][member.key] = place
    origins = [_origins(draft) for draft in drafts]
    asked = {row for row, own in enumerate(origins) if own and all(origin.member for origin in own)}
    vouched = {row: {one.member for one in origins[row] if one.service in _CURATED} for row in asked}
    trusted = {
        row for row in places if row not in asked or row in published or vouched[row] or len(places[row]) > 1
    }
    guessed = {key for row in asked - trusted for key in places.get(row, ())}
    known = trusted.union(*(_connected(key, drafts, places, trusted, origins) for key in sorted(guessed)))
    for row in (row for row, own in enumerate(origins) if not own):
        yield row, "it was fetched to complete a record that no listing has now"
    for row in sorted(asked):
        work = drafts[row].work
        sought = sorted(origin.member for origin in origins[row])
        unnamed = sought if work.authors_cut or not work.authors else vouched[row]
        theirs = [by_key[key] for key in sorted({*places.get(row, ()), *unnamed}) if key in by_key]
        if theirs and not any(member.was_here(work.year) for member in theirs):
            whose = ", ".join(f"{member.name.full} ({member.years})" for member in theirs)
            yield row, f"{work.year} is outside the years of {whose}"
        elif row in published or (theirs and (row in known or vouched[row])):
            continue
        elif theirs:
            yield (
                row,
                f"perhaps a namesake's: it shares no co-author with {theirs[0].name.full}'s other papers",
            )
        else:
            name = by_key[sought[0]].name.full if sought[0] in by_key else "a member"
            yield row, f"probably a namesake's: no author has the name and ids of {name}"


def _origins(draft: Draft) -> set[Origin]:
    return {origin for record in draft.records if not (origin := origin_of(record.source.file)).fills_gaps}


def _connected(
    key: str,
    drafts: Sequence[Draft],
    places: Mapping[int, Mapping[str, int]],
    trusted: Collection[int],
    origins: Sequence[set[Origin]],
) -> set[int]:
    """A member's papers that a chain of co-authors or affiliations ties to one that is surely theirs."""
    rows = [row for row, own in places.items() if key in own]
    circles = Partition()
    first: dict[tuple[str, ...], int] = {}
    for row in rows:
        for tie in _ties(drafts[row], places[row][key]):
            circles.join(first.setdefault(tie, row), row)
    roots = {circles.root(row) for row in rows if row in trusted}
    if not roots:  # with nothing to go by, the bulk of what a service files under their id is theirs
        by_id = [circles.root(row) for row in rows if any(one.service != _BY_NAME for one in origins[row])]
        roots = set(sorted(by_id, key=by_id.count)[-1:])
    return {row for row in rows if circles.root(row) in roots}


def _ties(draft: Draft, place: int) -> Iterator[tuple[str, ...]]:
    for at, author in enumerate(draft.work.authors):
        if at == place:
            yield from ((fold(affiliation),) for affiliation in author.affiliations)
        else:
            spelling = spell(author.name)
            yield spelling.given, spelling.parts[-1]
