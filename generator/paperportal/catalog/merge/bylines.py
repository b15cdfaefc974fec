"""Aligns the author lists of one paper's records."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from paperportal.catalog.drafts import Byline
from paperportal.catalog.merge.garbling import is_garbled
from paperportal.catalog.names.display import best_name
from paperportal.catalog.names.identifiers import ids_conflict, shared_authority
from paperportal.catalog.names.matching import ORDER, TYPO, compare
from paperportal.catalog.names.spellings import spell
from paperportal.diagnostics import Report
from paperportal.messages import first_few
from paperportal.model import Author, Record
from paperportal.text.folding import words

Authors = Sequence[Author]
Places = list[int | None]

_NAMES_IN_MESSAGE = 3


def align_bylines(records: Sequence[Record], report: Report) -> Byline:
    """The paper's author list, and where each record's names stand in it. Records come best first."""
    first = records[0].authors
    if all(record.authors == first for record in records[1:]) and not _is_doubled(first):
        return Byline(first, (tuple(range(len(first))),) * len(records))
    whole, records = records, [_without_second_copy(record, report) for record in records]
    chosen, authors = _chosen_list(records, report)
    found = [_places(record.authors, authors) for record in records]
    printed: list[list[Author]] = [[] for _ in authors]
    for record, places in zip(records, found, strict=True):
        for author, place in zip(record.authors, places, strict=True):
            if place is not None:
                printed[place].append(author)
        if None in places:
            _report_difference(record, places, chosen, authors, report)
    return Byline(
        tuple(map(_merged, printed)),
        tuple(
            tuple(places * 2 if len(places) < len(record.authors) else places)
            for record, places in zip(whole, found, strict=True)
        ),
    )


def _is_doubled(authors: Authors) -> bool:
    """Two namesakes may write a paper alone, so one name twice does not count."""
    half = len(authors) // 2
    if half < 2 or authors[0].name != authors[half].name:
        return False
    return [author.name for author in authors[:half]] == [author.name for author in authors[half:]]


def _without_second_copy(record: Record, report: Report) -> Record:
    if not _is_doubled(record.authors):
        return record
    report.warn(
        "author-list-repeated",
        "The author list is printed twice. It is shown once.",
        "Remove the second copy from the listing.",
        record.source.file,
        record.source.line,
    )
    return replace(record, authors=record.authors[: len(record.authors) // 2])


def _chosen_list(records: Sequence[Record], report: Report) -> tuple[Record, tuple[Author, ...]]:
    """The best record's list, unless it is cut short or another holds all of it and more."""
    listed = [record for record in records if record.authors]
    chosen = listed[0]
    for record in listed[1:]:
        if len(record.authors) <= len(chosen.authors):
            continue
        outranked = record.priority < chosen.priority or (record.kind == "preprint" != chosen.kind)
        if chosen.authors_cut or (not outranked and None not in _pair(chosen.authors, record.authors)):
            chosen = record
    authors = chosen.authors
    for record in listed:
        if not record.authors_cut and len(record.authors) < len(authors):
            authors = _without_repeats(authors, record.authors, chosen, report)
    return chosen, authors


def _without_repeats(
    authors: tuple[Author, ...], shorter: Authors, chosen: Record, report: Report
) -> tuple[Author, ...]:
    """Drops second spellings of one person, where another record has the same list without them."""
    paired = _pair(authors, shorter)
    repeats = {
        index: first
        for index, place in enumerate(paired)
        if place is None and (first := _repeated(index, authors, paired)) is not None
    }
    if len(repeats) != len(authors) - len(shorter):
        return authors
    for index, first in repeats.items():
        report.note(
            "author-repeated",
            f"“{authors[index].name.full}” and “{authors[first].name.full}” are shown as one author, "
            "because another record of this paper has only one of them.",
            "If they are two people, set the paper's authors in corrections.yml.",
            chosen.source.file,
            chosen.source.line,
        )
    return tuple(author for index, author in enumerate(authors) if index not in repeats)


def _repeated(index: int, authors: Authors, places: Places) -> int | None:
    """The placed author of the same list of whom this one is another spelling."""
    one = spell(authors[index].name)
    for position, author in enumerate(authors):
        if places[position] is None or ids_conflict(author.ids, authors[index].ids):
            continue
        other = spell(author.name)
        likeness = compare(one, other)
        # Two equal names on one list are two people, and so may be "Yang Li" and "Li Yang".
        if likeness and one.key != other.key and likeness.changes not in ((ORDER,), (TYPO,)):
            return position
    return None


def _places(printed: Authors, authors: Authors) -> Places:
    paired = _pair(printed, authors)
    places = list(paired)
    if len(printed) > len(authors):
        for index, place in enumerate(paired):
            if place is None and (first := _repeated(index, printed, paired)) is not None:
                places[index] = paired[first]
    unplaced = set(range(len(authors))).difference(places)
    missing = {tuple(words(authors[place].name.full)) for place in unplaced}
    return [
        None if at is not None and missing and _runs_on(author, authors[at], missing) else at
        for author, at in zip(printed, places, strict=True)
    ]


def _runs_on(printed: Author, author: Author, others: set[tuple[str, ...]]) -> bool:
    """Whether a name is an author's and another's with nothing between, and so no fuller spelling."""
    said = tuple(words(printed.name.full))
    spare = len(said) - len(words(author.name.full))
    return any(said[:size] in others or said[-size:] in others for size in range(2, spare + 1))


def _pair(printed: Authors, authors: Authors) -> Places:
    """Gives each printed name at most one author: by id, then the likest name, then the nearest position."""
    spellings = [spell(author.name) for author in authors]
    own = [spell(author.name) for author in printed]
    places: Places = [None] * len(printed)
    free = dict.fromkeys(range(len(authors)))
    # Equal names are paired first, so that a list of a thousand authors takes linear time.
    by_key: dict[str, list[int]] = {}
    for place, spelling in enumerate(spellings):
        by_key.setdefault(spelling.key, []).append(place)
    for index, spelling in enumerate(own):
        equal = by_key.get(spelling.key, ())
        if len(equal) == 1 and equal[0] in free and (equal[0] == index or len(spelling.parts[0]) > 1):
            places[index] = equal[0]
            del free[equal[0]]
    by_word: dict[str, list[int]] = {}
    for place in free:
        for word in _match_keys(authors[place]):
            by_word.setdefault(word, []).append(place)
    options = []
    for index in (index for index, place in enumerate(places) if place is None):
        near = {place for word in _match_keys(printed[index]) for place in by_word.get(word, ())}
        for place in near | ({index} & free.keys()):
            one, other = printed[index], authors[place]
            if shared_authority(one.ids, other.ids):
                options.append((-1.0, 0, index, place))
            elif likeness := compare(own[index], spellings[place]):
                cost = likeness.cost + ids_conflict(one.ids, other.ids)
                # A dropped middle initial says less than a changed position does.
                options.append((cost + (index != place), abs(index - place), index, place))
            elif index == place and is_garbled(own[index], spellings[place]):
                options.append((inf, 0, index, place))
    for _, _, index, place in sorted(options):
        if places[index] is None and place in free:
            places[index] = place
            del free[place]
    return places


def _match_keys(author: Author) -> set[str]:
    """Two spellings of one author share at least one of these."""
    spelling = spell(author.name)
    words = {part for part in spelling.parts + spelling.roman if len(part) > 1}
    return {*words, *author.ids, spelling.native or spelling.key}


def _merged(printed: Authors) -> Author:
    ids: tuple[str, ...] = ()
    for author in printed:
        if not ids_conflict(ids, author.ids):
            ids += author.ids
    affiliations = dict.fromkeys(place for author in printed for place in author.affiliations)
    return Author(
        best_name([author.name for author in printed]), tuple(affiliations), tuple(dict.fromkeys(ids))
    )


def _report_difference(
    record: Record, places: Places, chosen: Record, authors: Authors, report: Report
) -> None:
    extra = [author for author, place in zip(record.authors, places, strict=True) if place is None]
    unmatched = [author for place, author in enumerate(authors) if place not in places]
    other = chosen.source.file_and_line
    if unmatched and not (record.authors_cut and places.index(None) >= len(authors)):
        message = f"This record has {_names(extra)} where {other} has {_names(unmatched)}, which is shown."
    else:
        message = f"This record also lists {_names(extra)}. The author list of {other} is shown."
    # Author lists do change between a preprint and its published version.
    say = report.note if record.kind == "preprint" != chosen.kind else report.warn
    remedy = "Correct the listing that is wrong, or set the paper's authors in corrections.yml."
    say("author-conflict", message, remedy, record.source.file, record.source.line)


def _names(authors: Authors) -> str:
    return first_few([f"“{author.name.full}”" for author in authors], _NAMES_IN_MESSAGE)
