"""The second step: one paper from each group of records, with the values that corrections give it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from paperportal.catalog.corrections.schema import PaperEdit
from paperportal.catalog.drafts import Draft
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.catalog.ledger.hashes import resemblance
from paperportal.catalog.merge.merging import merge_records
from paperportal.catalog.merge.revisions import revised, without_versions
from paperportal.diagnostics import Diagnostic, Report
from paperportal.memory import Memory
from paperportal.model import FIELDS, Author, Link, Record, Work
from paperportal.model.slots import Slot, combined
from paperportal.readers.records.source import labelled_file
from paperportal.text.links import IDENTIFIER_URLS, identifier_url, make_link
from paperportal.text.names.bylines import is_et_al, parse_author


def remembered_merge(records: Sequence[Record], memory: Memory) -> tuple[Draft, list[Diagnostic]]:
    """Conflicts are held back, since a correction may yet split the group or settle them."""
    held = Report()
    if len(records) == 1:
        return merge_records(records, held), held.diagnostics

    def make() -> tuple[Work, list[int], tuple[tuple[int | None, ...], ...]]:
        draft, numbers = merge_records(records, held), {id(one): at for at, one in enumerate(records)}
        return draft.work, [numbers[id(one)] for one in draft.records], draft.places

    slot = tuple((one.source.file, one.source.index) for one in records)
    work, ranks, places = memory.recall(slot, records, held, make)
    return Draft(work, tuple(records[at] for at in ranks), places), held.diagnostics


def merge_papers(
    pages: PaperPages, merged: Callable[[tuple[int, ...]], tuple[Draft, list[Diagnostic]]], report: Report
) -> tuple[dict[str, Draft], list[Draft]]:
    """The public papers in the order of their ids, and the hidden ones."""
    public, hidden = {}, []
    for name, group in sorted(pages.directory.book.groups.items()):
        draft, conflicts = merged(group)
        settled: set[str] = set()  # once the owner has set a field, the listings may disagree on it
        for _, edit in pages.edits.get(name, ()):
            draft = _edited(draft, edit)
            fields = edit.model_fields_set | ({"year"} if edit.date else set())
            settled |= {f"{word}-conflict" for key in fields for word in (key, key.removesuffix("s"))}
        if any(edit.remove_versions for _, edit in pages.edits.get(name, ())):
            draft = replace(draft, work=without_versions(draft.work, pages.edits[name], pages.directory.file))
        if name in pages.hidden:
            hidden.append(draft)
        else:
            public[name] = draft
            report.diagnostics += (item for item in conflicts if item.code not in settled)
    return public, hidden


def _edited(draft: Draft, edit: PaperEdit) -> Draft:
    """The records stay as their listings print them; only the merged work changes."""
    work, places = draft.work, draft.places
    new: dict[str, Any] = {name: getattr(edit, name) for name in edit.model_fields_set & FIELDS.keys()}
    if "title" in new:
        new["title_inferred"] = False
    if "abstract" in new:
        new["abstract_cut"] = False
    if "authors" in new:
        new["authors_cut"] = any(map(is_et_al, new["authors"]))
        new["authors"], moved = _realigned(work.authors, typed_authors(new["authors"]))
        places = tuple(tuple(moved.get(place) for place in row) for row in places)
    for name in new.keys() - {"authors"}:
        if FIELDS[name].correct == "names":
            new[name] = tuple(author.name for author in typed_authors(new[name]))
    if edit.date:
        new["year"] = int(edit.date[:4])
    elif "year" in new:
        new["year"] = int(edit.year) if edit.year else None
        if work.date[:4] != edit.year:
            new["date"] = ""
    new["links"] = _links(work.links, new)
    work = revised(Work(**{name: getattr(work, name) for name in FIELDS} | new), edit)
    work = _with_slots_agreed(draft.work, work, "slots" in new)
    return Draft(work, _with_files(draft.records, edit), places)


def _with_files(records: tuple[Record, ...], edit: PaperEdit) -> tuple[Record, ...]:
    """A correction's files and former addresses stand with the best record's, and before them."""
    if not (edit.files or edit.former_addresses):
        return records
    first, own = records[0].source, [labelled_file(*item, expected=True) for item in edit.files.items()]
    former = (*edit.former_addresses, *first.former_addresses)
    source = replace(first, files=(*own, *first.files), former_addresses=former)
    return (replace(records[0], source=source), *records[1:])


def _with_slots_agreed(before: Work, work: Work, listed: bool) -> Work:
    """A correction of the list of slots sets the paper's own, and one of its own changes it in the list."""
    old, new = before.own_slot, work.own_slot
    if listed:
        slots = combined(("", slot) for slot in work.slots)
        return work.with_slots(slots, next(iter(slots), Slot()))
    if old == new or not work.slots:
        return work
    changes = {name: value for name, value in new.parts.items() if value != old.parts[name]}
    own = next((slot for slot in work.slots if old.agrees_with(slot)), work.slots[0])
    poster = next((slot for slot in work.slots if slot.is_poster), own)
    moved = {slot: slot.parts for slot in work.slots}
    for name, value in changes.items():
        moved[poster if name == "board" else own][name] = value
    return work.with_slots(combined(("", Slot(**parts)) for parts in moved.values()), Slot(**moved[own]))


def typed_authors(names: Sequence[str]) -> list[Author]:
    """Read as a listing's are, but cased as the owner typed them: "bell hooks" means it."""
    authors = []
    for text in names:
        if author := parse_author(text):
            typed = {word.casefold(): word for word in text.replace(",", " ").split()}
            given, family = (
                " ".join(typed.get(word.casefold(), word) for word in part.split())
                for part in (author.name.given, author.name.family)
            )
            authors.append(replace(author, name=replace(author.name, given=given, family=family)))
    return authors


def _realigned(old: Sequence[Author], new: list[Author]) -> tuple[tuple[Author, ...], dict[int | None, int]]:
    """The new byline, in which those who stay keep their affiliations and ids, and where each went."""
    pairs = sorted(
        (-resemblance(old[was].name.full, new[now].name.full), abs(was - now), was, now)
        for was, now in product(range(len(old)), range(len(new)))
    )
    moved: dict[int | None, int] = {}
    for likeness, _, was, now in pairs:
        if likeness and was not in moved and now not in moved.values():
            moved[was] = now
            before, after = old[was], new[now]
            new[now] = replace(
                after, affiliations=after.affiliations or before.affiliations, ids=after.ids or before.ids
            )
    return tuple(new), moved


def _links(links: Sequence[Link], new: Mapping[str, Any]) -> tuple[Link, ...]:
    """A link replaces those of its kind, and a corrected identifier takes its link with it."""
    urls = {
        kind: new[kind] and identifier_url(kind, new[kind]) for kind in IDENTIFIER_URLS if kind in new
    } | new.get("links", {})
    added = [make_link(url, kind) for kind, url in urls.items() if url]
    kept = [link for link in links if link.kind not in urls and link.url not in urls.values()]
    return tuple(sorted((*kept, *added), key=lambda link: link.kind != "pdf"))
