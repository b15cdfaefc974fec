"""Gives each volume its lasting address, and each paper its volume."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from paperportal.catalog.addresses.numbers import as_in_ledger
from paperportal.catalog.addresses.step import Addressed
from paperportal.catalog.corrections.erasers import Eraser
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.catalog.ledger.book import AddressBook, numbered
from paperportal.catalog.ledger.file import Ledger, LedgerEntry
from paperportal.catalog.ledger.hashes import short_hash
from paperportal.catalog.people.renames import Contents
from paperportal.catalog.people.step import PersonPages
from paperportal.catalog.volumes.contents import EditorFinder, in_page_order
from paperportal.catalog.volumes.joining import FACTS, VolumeDraft
from paperportal.catalog.volumes.step import PlacedRecords, paper_facts
from paperportal.model import Paper, Vanished
from paperportal.model.entities import PAPER, PERSON, VOLUME
from paperportal.model.volumes import EDITORS, Volume
from paperportal.text.slugs import slugify

_SAMPLE = 16  # papers that a volume is known again by, whatever becomes of its title

_Moves = Mapping[str, tuple[str, int]]  # by paper id: the volume that a correction names, and its line


def with_volumes(
    done: Addressed,
    in_volumes: PlacedRecords,
    listed: Contents,
    contents: Contents,
    papers: PaperPages,
    people: PersonPages,
    before: Ledger,
) -> Addressed:
    """`listed` is what `contents` was before any rename."""
    catalog, paper_book = done.catalog, done.books[PAPER]
    moves = {
        paper_book.current(name): (edit.in_volume, line)
        for name, edits in papers.edits.items()
        for line, edit in edits
        if "in_volume" in edit.model_fields_set
    }
    renamed = {
        done.books[PERSON].current(name): listed.people[name].variants
        for name in people.edits
        if name in listed.people and listed.people[name].name != contents.people[name].name
    }
    # By file and index as the listings have them: a private rename may have changed a file's name since.
    rows = {
        paper_book.current(name): row
        for name, draft in (listed.drafts.items() if in_volumes.volumes else ())
        for record in draft.records[::-1]
        if (row := in_volumes.of_record.get(record.source.place)) is not None
    }
    members: defaultdict[int, list[Paper]] = defaultdict(list)
    numbered_papers = [as_in_ledger(paper, paper_book) for paper in catalog.papers]
    for paper in numbered_papers:
        if paper.id in rows:
            members[rows[paper.id]].append(paper)
    book: AddressBook[int] = AddressBook(before.sections[VOLUME], dict(before.sections[VOLUME]), {}, {})
    ids = _settle_ids(in_volumes.volumes, members, book)
    _move(moves, numbered_papers, ids, members, in_volumes.volumes, papers.directory.warn)

    find_editor = EditorFinder(catalog.people if members else (), renamed)
    erasers = [plan.own for plan in contents.private]
    volumes, bound = [], dict[str, Paper]()
    for row, draft in enumerate(in_volumes.volumes):
        if members[row]:
            volumes.append(volume := _volume(draft, ids[row], members[row], find_editor, erasers))
            bound |= {paper.id: _bound(paper, volume, draft) for paper in members[row]}
            sample = sorted(short_hash(paper.feed_id) for paper in members[row])[:_SAMPLE]
            book.entries[volume.id] = LedgerEntry(volume.id, volume.title, " ".join(sample))
        elif (record := draft.records[0]).declared or (record.listings and not record.yearly):
            remedy = "Check its `listings`, `track` and `year`, which its papers must fit."
            if not record.declared:
                remedy = f"Name its papers in a volumes.yml: `- {{id: {draft.stem}, listings: FOLDER}}`."
            message = f"the volume '{draft.facts.title}' holds no paper"
            papers.directory.report.warn("volume-empty", message, remedy, record.file, record.line)
    volumes.sort(key=lambda volume: volume.id)
    volumes.sort(key=lambda volume: (volume.year or 0, volume.start or volume.date), reverse=True)
    redirects, vanished = _retire(book, {volume.id for volume in volumes}, erasers)
    catalog = replace(
        catalog,
        papers=tuple(bound.get(paper.id, paper) for paper in numbered_papers),
        volumes=tuple(volumes),
        redirects={**catalog.redirects, **redirects},
        vanished=(*catalog.vanished, *vanished),
    )
    return Addressed(catalog, {**done.books, VOLUME: book.frozen()})


def _retire(
    book: AddressBook[int], standing: set[str], erasers: Sequence[Eraser]
) -> tuple[dict[str, str], list[Vanished]]:
    """A redirect or a notice for each address that no volume has any more."""
    redirects, vanished = {}, []
    for name in sorted(book.entries.keys() - standing):
        label = reduce(lambda text, eraser: eraser.text(text), erasers, book.entries[name].label)
        book.update(name, label=label, state="moved" if book.entries[name].to else "gone")
        if book.entries[name].to:
            redirects[VOLUME.address(name)] = VOLUME.address(book.current(name))
        else:
            vanished.append(Vanished(VOLUME.folder, name, label))
    return redirects, vanished


def _settle_ids(
    drafts: Sequence[VolumeDraft], members: Mapping[int, Sequence[Paper]], book: AddressBook[int]
) -> dict[int, str]:
    """A volume keeps the address that most of its papers were under, unless its owner chooses another."""
    row_of = {short_hash(paper.feed_id): row for row, papers in members.items() for paper in papers}
    heirs = {}
    for entry in book.before.values():
        rows = Counter(row_of[one] for one in entry.record_hashes.split() if one in row_of)
        if rows and not entry.to:
            heirs[entry.id] = rows.most_common(1)[0][0]
    ids: dict[int, str] = {}
    taken = {EDITORS}
    for row, draft in sorted(enumerate(drafts), key=lambda pair: not pair[1].has_chosen_id):
        own = sorted((name for name in heirs if heirs[name] == row), key=lambda name: name != draft.stem)
        free = (name for name in numbered(draft.stem) if draft.has_chosen_id or heirs.get(name, row) == row)
        wanted = [] if draft.has_chosen_id else [name for name in own if name not in taken]
        ids[row] = wanted[0] if wanted else next(name for name in free if name not in taken)
        taken.add(ids[row])
    for name, row in heirs.items():
        if name not in taken:
            book.entries.setdefault(ids[row], LedgerEntry(ids[row], drafts[row].facts.title))
            book.update(ids[row], state="", to="")
            book.join(name, ids[row])
    return ids


def _move(
    moves: _Moves,
    papers: Sequence[Paper],
    ids: Mapping[int, str],
    members: defaultdict[int, list[Paper]],
    drafts: Sequence[VolumeDraft],
    warn: Callable[[str, str, str, int], None],
) -> None:
    """Carries out the corrections. A paper that changes volume takes the new one's title and editors."""
    rows = {name: row for row, name in ids.items()}
    for paper in (paper for paper in papers if paper.id in moves):
        name, line = moves[paper.id]
        row = rows.get(slugify(name, ""))
        if name and row is None:
            remedy = f"The volumes are: {', '.join(sorted(rows)) or 'none; describe it in volumes.yml'}."
            warn("correction-unmatched", f"there is no volume '{name}'", remedy, line)
            continue
        for own in members.values():
            own[:] = [other for other in own if other is not paper]
        if row is not None:
            members[row].append(replace(paper, **paper_facts(drafts[row].facts)))


def _volume(
    draft: VolumeDraft,
    name: str,
    papers: Sequence[Paper],
    find_editor: EditorFinder,
    erasers: Sequence[Eraser],
) -> Volume:
    ids = dict.fromkeys(paper.id for paper in in_page_order(papers, draft.facts))
    facts = {key: getattr(draft.facts, key) for key in FACTS}
    facts["year"] = facts["year"] or max((paper.year for paper in papers if paper.year), default=None)
    facts["editors"] = tuple(find_editor(editor, ids) for editor in draft.facts.editors)
    source = draft.records[0]
    volume = Volume(**facts, id=name, papers=tuple(ids), file=source.file, line=source.line)
    for eraser in erasers:
        # An editor who is known to be someone else keeps a name that was also another's.
        editors = [
            replace(editor, ids=tuple(one for one in editor.ids if one.startswith("orcid:")))
            if editor.person
            else replace(editor, name=eraser.name(editor.name))
            for editor in volume.editors
        ]
        volume = replace(volume, title=eraser.text(volume.title), editors=tuple(editors))
    return volume


def _bound(paper: Paper, volume: Volume, draft: VolumeDraft) -> Paper:
    """The paper in its volume, whose editors it names as the volume now does."""
    same = paper.editors == tuple(editor.name for editor in draft.facts.editors)
    editors = tuple(editor.name for editor in volume.editors) if same else paper.editors
    return replace(paper, in_volume=volume.id, editors=editors)
