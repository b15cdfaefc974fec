"""The third step: which authors are one person."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from paperportal.catalog.corrections import schema
from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.pages import PageEditor, Pages
from paperportal.catalog.corrections.schema import Corrections, PaperRef, PersonEdit, PersonRef
from paperportal.catalog.corrections.selectors import MentionSelector, name_keys
from paperportal.catalog.drafts import Draft, Individual, Mention, Resolution
from paperportal.catalog.duplicates.step import PaperPages
from paperportal.catalog.ledger.file import Entries
from paperportal.catalog.ledger.matching import Described, describe
from paperportal.catalog.people.resolution import individual_of, resolve_people
from paperportal.catalog.people.subjects import Mentions, PersonSubjects
from paperportal.diagnostics import Report, failure
from paperportal.memory import Memory
from paperportal.model import Name

People = Directory[Mention, PersonRef]
PersonPages = Pages[Mention, PersonRef, PersonEdit]


def _describer(
    drafts: Sequence[Draft], resolved: Mapping[Mentions, Individual]
) -> Callable[[Mentions], Individual]:
    """Describes any group of mentions: as resolution did, or afresh if a correction made the group."""
    of_mention = cache(lambda: {mention: one for group, one in resolved.items() for mention in group})

    @cache
    def afresh(group: Mentions) -> Individual:
        sources = [of_mention()[mention] for mention in group]
        authors = [drafts[row].work.authors[place] for row, place in group]
        names = [name for mention in group for name in printed_names(drafts, mention)]
        trusted = {one for source in sources for one in source.ids}
        ids = {one for author in authors for one in author.ids} & trusted
        uncertain = any(one.uncertain and len(set(one.mentions) & set(group)) > 1 for one in sources)
        return individual_of(group, authors, names, ids, uncertain)

    return lambda group: resolved.get(group) or afresh(group)


def printed_names(drafts: Sequence[Draft], mention: Mention) -> Iterator[Name]:
    """As the paper shows it, and as each of its records does."""
    draft, place = drafts[mention[0]], mention[1]
    yield draft.work.authors[place].name
    for record, places in zip(draft.records, draft.places, strict=True):
        yield from (author.name for author, at in zip(record.authors, places, strict=True) if at == place)


def find_people(
    papers: PaperPages,
    public: Mapping[str, Draft],
    resolution: Resolution,
    corrections: Corrections,
    before: Entries,
    report: Report,
    memory: Memory,
) -> tuple[PersonPages, dict[str, Individual]]:
    """Who is who, and each person as the listings have them. A mention's paper is a row of `public`."""
    drafts, rows = list(public.values()), {name: row for row, name in enumerate(public)}
    edits = [(line, edit.person, edit) for line, edit in corrections.of(PersonEdit)]
    resolved = {one.mentions: one for one in resolution.people}
    individual = _describer(drafts, resolved)
    renames = [(ref.name, edit.name) for _, ref, edit in edits if edit.name]
    subjects = PersonSubjects(public, papers.directory.book.entries, individual, renames)

    def rows_of(ref: PaperRef) -> list[int]:
        return [rows[found.id] for found in papers.directory.find(ref) if found.id in rows]

    renamed = {
        key: ref for _, ref, edit in edits for new in (edit.name, edit.id) if new for key in name_keys(new)
    }
    select = MentionSelector(drafts, rows_of)
    directory = partial(Directory, "person", select, renamed, corrections.file, report)
    inputs = resolution.evidence, subjects.paper_hashes
    described = memory.stage("people").recall(Described, inputs, report, lambda: describe(subjects, resolved))
    editor: PageEditor[Mention, PersonRef] = PageEditor(subjects, described, before, directory)
    for line, different in corrections.of(schema.DifferentPeople):
        editor.keep_apart(different.refs, line)
    assigned = list(_assigned(papers, public, editor.directory, corrections))
    for line, mention, target in assigned:
        if target.is_someone_else:
            editor.set_aside(mention, line)
    editor.split(partial(_regroup, drafts))
    for _, ref, edit in edits:
        editor.reserve(ref, edit.id)
    for line, same in corrections.of(schema.SamePeople):
        editor.join(same.refs, line)
    for line, same in corrections.of(schema.SamePeople):
        _warn_of_coauthors(editor.directory, same.refs[0], line, list(public))
    for line, mention, target in assigned:
        if not target.is_someone_else:
            _assign(editor, mention, target, line)
    pages = editor.finish(edits, resolution.merges, resolution.doubts)
    groups = pages.directory.book.groups
    for name, own in pages.edits.items():
        for line, edit in own:
            if edit.hide and name in groups:
                message = f"'{name}' is an author of published papers, so their page cannot be hidden"
                remedy = "Hide the papers, or correct their authors."
                pages.directory.warn("correction-conflict", message, remedy, line)
            elif edit.private and name not in groups and name not in pages.hidden:
                _require_off_bylines(pages.directory, subjects, name, line)
    return pages, {name: individual(group) for name, group in groups.items()}


def _regroup(
    drafts: Sequence[Draft], group: Mentions, barred: list[tuple[Mention, Mention]]
) -> list[list[Mention]]:
    rows = sorted({row for row, _ in group})
    local = {(row, place): (rows.index(row), place) for row, place in group}
    people = resolve_people(
        [drafts[row] for row in rows], different=[(local[a], local[b]) for a, b in barred]
    ).people
    pieces = (
        [(rows[row], place) for row, place in one.mentions if (rows[row], place) in local] for one in people
    )
    return sorted(filter(None, pieces))


def _assigned(
    papers: PaperPages, public: Mapping[str, Draft], directory: People, corrections: Corrections
) -> Iterator[tuple[int, Mention, PersonRef]]:
    """Each assignment's line, mention and person."""
    for line, entry in corrections.of(schema.Assignment):
        paper = papers.directory.one(entry.of, line)
        if paper and not paper.members:
            papers.directory.warn_gone(paper, line)
        if not paper or paper.id not in public:
            continue
        mentions = directory.select(PersonRef(name=entry.author, paper=entry.of, position=entry.position))
        if len(mentions) == 1:
            yield line, mentions[0], entry.person
        elif mentions:
            places = " or ".join(f"'position: {place + 1}'" for _, place in mentions)
            message = f"'{paper.id}' has {len(mentions)} authors called '{entry.author}'"
            directory.warn("correction-ambiguous", message, f"Add {places}.", line)
        else:
            byline = ", ".join(author.name.full for author in public[paper.id].work.authors)
            where = " in that position" if entry.position else ""
            message = f"'{paper.id}' has no author '{entry.author}'{where}"
            directory.warn("correction-unmatched", message, f"Its authors are: {byline or 'none'}.", line)


def _assign(editor: PageEditor[Mention, PersonRef], mention: Mention, person: PersonRef, line: int) -> None:
    directory = editor.directory
    found = directory.some(person, line)
    target = directory.only([one for one in found if one.members != (mention,)] or found, person, line)
    if target and not target.members:
        directory.warn_gone(target, line)
    elif target and directory.owner(mention) != target.id:
        editor.transfer(mention, target.members[0], line)


def _require_off_bylines(directory: People, subjects: PersonSubjects, name: str, line: int) -> None:
    """A privately renamed person who has left a paper that is still listed may be on it in a new spelling."""
    entry = directory.book.entries[name]
    if entry.state == "gone" and (rows := subjects.papers_of(entry)):
        work = subjects.drafts[rows[0]].work
        byline = ", ".join(author.name.full for author in work.authors)
        message = f"the person of this private rename is no longer found on “{work.title}”, by {byline}"
        remedy = (
            f"If they are one of these, add 'same_people: [{name}, That Name]'. "
            f"If they have left the paper, add 'hide: true' here."
        )
        raise failure("rename-lost", message, remedy, directory.file, line)


def _warn_of_coauthors(directory: People, person: PersonRef, line: int, paper_ids: list[str]) -> None:
    for found in directory.find(person)[:1]:
        rows = Counter(row for row, _ in directory.book.groups.get(found.id, ()))
        if twice := [paper_ids[row] for row, count in rows.items() if count > 1]:
            message = f"this makes one person of two authors of '{twice[0]}'"
            remedy = "If it lists one person twice, set that paper's 'authors'. If not, remove this."
            directory.warn("correction-conflict", message, remedy, line)
