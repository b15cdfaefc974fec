"""Each merge and each doubtful pair as two sides to compare, with the corrections that would decide it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.drafts import Draft, Individual, Match, Mention
from paperportal.catalog.people.step import printed_names
from paperportal.catalog.review import suggestions
from paperportal.catalog.review.fetched import filled_cases, held_cases, match_cases
from paperportal.catalog.review.sides import Case, Choice, Side, record_side
from paperportal.model import Record
from paperportal.model.entities import PERSON

_PAPERS_SHOWN = 3
_NAMES_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Section:
    key: str
    title: str
    explanation: str
    cases: tuple[Case, ...]


def review_sections(assembly: Assembly) -> tuple[Section, ...]:
    """In each, the decision that is most likely to be wrong comes first."""
    apart = "Kept apart, because a wrong merge hides someone's work. The likeliest to be one come first."
    joined = "Shown as one. The least certain come first."
    institutions = (
        ("doubtful-institutions", "Doubtful institutions", apart, _sorted(_institution_doubts(assembly), -1)),
        ("merged-institutions", "Merged institutions", joined, _sorted(_institution_merges(assembly), 1)),
    )
    waiting = (
        ("held", "Held papers", "Fetched, and not published until you say so.", tuple(held_cases(assembly))),
        (
            "matches",
            "Doubtful matches",
            "Found at a service, and not used.",
            _sorted(match_cases(assembly), -1),
        ),
    )
    filled = ("filled", "Filled papers", "Completed from a service.", tuple(filled_cases(assembly)))
    return (
        *(Section(*section) for section in waiting if section[-1]),
        Section("doubtful-papers", "Doubtful papers", apart, _sorted(_paper_doubts(assembly), -1)),
        Section("doubtful-people", "Doubtful people", apart, _sorted(_person_doubts(assembly), -1)),
        Section("merged-papers", "Merged papers", joined, _sorted(_paper_merges(assembly), 1)),
        Section("merged-people", "Merged people", joined, _sorted(_person_merges(assembly), 1)),
        *(Section(*section) for section in (*institutions, filled) if section[-1]),
    )


def _sorted(cases: Iterable[Case], direction: int) -> tuple[Case, ...]:
    return tuple(
        sorted(
            cases,
            key=lambda case: (
                direction * (case.confidence or 0),
                case.left.heading,
                (case.right or case.left).heading,
            ),
        )
    )


def _paper_doubts(assembly: Assembly) -> Iterator[Case]:
    for match in assembly.papers.doubts:
        ids = [assembly.papers.directory.owner(one) for one in (match.left, match.right)]
        yield _paper_case(assembly.records, match, _either_way("papers", "one paper", ids))


def _paper_merges(assembly: Assembly) -> Iterator[Case]:
    pages, records = assembly.papers, assembly.records
    for match in pages.merges:
        pairs = ((match.left, match.right), (match.right, match.left))
        refs = (suggestions.record_ref(pages.directory, records[one], one, other) for one, other in pairs)
        by_owner = match in pages.joins
        undo = (
            ()
            if by_owner
            else (Choice("They are two papers", suggestions.entry("different_papers", list(refs))),)
        )
        yield _paper_case(records, match, undo)


def _person_doubts(assembly: Assembly) -> Iterator[Case]:
    pages = assembly.people
    for match in pages.doubts:
        # The fuller page goes first, as the first address is the one that stays.
        pair = sorted(
            (match.left, match.right), key=lambda one: _fullness(_person(assembly, one)), reverse=True
        )
        left, right = (_person_side(assembly, _person(assembly, one).mentions) for one in pair)
        ids = [pages.directory.owner(one) for one in pair]
        yield Case(match.confidence, match.evidence, left, right, _either_way("people", "one person", ids))


def _person_merges(assembly: Assembly) -> Iterator[Case]:
    pages, drafts = assembly.people, assembly.drafts
    paper_ids = list(assembly.listed.drafts)
    for match in pages.merges:
        pairs = ((match.left, match.right), (match.right, match.left))
        refs = [
            suggestions.mention_ref(pages.directory, drafts[one[0]], paper_ids[one[0]], one, other)
            for one, other in pairs
        ]
        left, right = (
            _person_side(
                assembly,
                [one, *(m for found in pages.directory.find(ref) for m in found.members if m != one)],
            )
            for ref, (one, _) in zip(refs, pairs, strict=True)
        )
        fixed = match in pages.joins or match.left == match.right
        undo = () if fixed else (Choice("They are two people", suggestions.entry("different_people", refs)),)
        yield Case(match.confidence, match.evidence, left, right, undo)


def _institution_doubts(assembly: Assembly) -> Iterator[Case]:
    for pair in assembly.institutions.doubts:
        left, right = (_institution_side(assembly, key) for key in (pair.short, pair.full))
        choices = _either_way("institutions", "one institution", [left.heading, right.heading])
        yield Case(pair.confidence, (pair.evidence,), left, right, choices)


def _institution_merges(assembly: Assembly) -> Iterator[Case]:
    for pair in assembly.institutions.merges:
        left, right = (_institution_side(assembly, key) for key in (pair.short, pair.full))
        undo = suggestions.entry("different_institutions", [left.heading, right.heading])
        yield Case(
            pair.confidence, (pair.evidence,), left, right, (Choice("They are two institutions", undo),)
        )


def _institution_side(assembly: Assembly, key: str) -> Side:
    uses = assembly.institutions.uses[key]
    name, *others = sorted(uses, key=lambda name: (-uses[name], name))
    times = "once" if uses.total() == 1 else f"{uses.total():,} times"
    return Side(name, {"Also spelt": _some(others, _PAPERS_SHOWN, "; ")}, f"printed {times}")


def _either_way(plural: str, one: str, ids: Sequence[str]) -> tuple[Choice, ...]:
    return (
        Choice(f"They are {one}", suggestions.entry(f"same_{plural}", ids)),
        Choice("They are two; do not ask again", suggestions.entry(f"different_{plural}", ids)),
    )


def _paper_case(records: Sequence[Record], match: Match[int], choices: tuple[Choice, ...]) -> Case:
    left, right = record_side(records[match.left]), record_side(records[match.right])
    return Case(match.confidence, match.evidence, left, right, choices)


def _person(assembly: Assembly, mention: Mention) -> Individual:
    return assembly.listed.people[assembly.people.directory.owner(mention)]


def _fullness(person: Individual) -> tuple[int, int]:
    return len(person.mentions), len(person.name.full)


def _person_side(assembly: Assembly, mentions: Sequence[Mention]) -> Side:
    drafts = assembly.drafts
    authors = [drafts[row].work.authors[place] for row, place in mentions]
    spellings = dict.fromkeys(name.full for mention in mentions for name in printed_names(drafts, mention))
    facts = {
        "Papers": _some([_cited(drafts[row]) for row, _ in mentions], _PAPERS_SHOWN, "\n"),
        "With": _some(_commonest(_coauthors(drafts, mentions)), _NAMES_SHOWN, ", "),
        "At": _some(
            _commonest(place for author in authors for place in author.affiliations), _PAPERS_SHOWN, "; "
        ),
        "Identifiers": ", ".join(sorted({one for author in authors for one in author.ids})),
    }
    page = assembly.books[PERSON].current(assembly.people.directory.owner(mentions[0]))
    return Side(" / ".join(spellings), facts, PERSON.address(page))


def _coauthors(drafts: Sequence[Draft], mentions: Iterable[Mention]) -> Iterator[str]:
    for row, place in mentions:
        yield from (author.name.full for at, author in enumerate(drafts[row].work.authors) if at != place)


def _cited(draft: Draft) -> str:
    return f"{draft.work.title} ({draft.work.year})" if draft.work.year else draft.work.title


def _commonest(items: Iterable[str]) -> list[str]:
    return [item for item, _ in Counter(items).most_common()]


def _some(items: Sequence[str], limit: int, separator: str) -> str:
    more = [f"and {len(items) - limit} more"] if len(items) > limit else []
    return separator.join([*items[:limit], *more])
