"""Writes the corrections that review offers. Each reference is tried before it is offered."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import yaml

from paperportal.catalog.corrections.directory import Directory
from paperportal.catalog.corrections.schema import PaperRef, PersonRef, Ref
from paperportal.catalog.drafts import Draft, Mention
from paperportal.catalog.ledger.book import Part
from paperportal.model import Record

_ONE_LINE = 100  # characters; a longer entry gets a line for each reference
_NO_FOLDING = 1 << 20


def entry(kind: str, refs: Sequence[str | PaperRef | PersonRef]) -> str:
    """An item of the file's list. It starts in the first column, so any number can be pasted at the end."""
    items = [flow(_data(ref)) for ref in refs]
    line = f"- {kind}: [{', '.join(items)}]"
    return line if len(line) <= _ONE_LINE else "\n".join([f"- {kind}:", *(f"    - {item}" for item in items)])


def paper_entry(paper: str, **values: object) -> str:
    return "\n".join(
        [f"- paper: {flow(paper)}", *(f"  {key}: {flow(value)}" for key, value in values.items())]
    )


def record_ref(directory: Directory[int, PaperRef], record: Record, one: int, other: int) -> PaperRef:
    """The simplest name for a record that is not also the other's, and outlasts a re-import best."""
    title, source = record.title, record.source
    options = [
        *([PaperRef(title=record.doi)] if record.doi else []),
        *([PaperRef(title=title, year=record.year)] if record.year else []),
        PaperRef(title=title, listing=source.file),
        *([PaperRef(title=title, venue=record.venue)] if record.venue else []),
        *([PaperRef(title=title, pages=record.pages)] if record.pages else []),
        *(PaperRef(title=title, author=author.name.full) for author in record.authors[:1]),
        *([PaperRef(title=title, source_id=source.id)] if source.id else []),
    ]
    last = PaperRef(title=title, listing=source.file, record=source.index + 1)
    return next(_telling(directory, [PaperRef(title=title), *options], one, other), last)


def mention_ref(
    directory: Directory[Mention, PersonRef], draft: Draft, paper: str, one: Mention, other: Mention
) -> PersonRef:
    """A spelling stands for all its uses, if they are all on this page. Otherwise the paper is named too."""
    name, of = draft.work.authors[one[1]].name.full, PaperRef(title=paper)
    options = [PersonRef(name=name), PersonRef(name=name, paper=of)]
    return next(_telling(directory, options, one, other), PersonRef(name=name, paper=of, position=one[1] + 1))


def _telling(directory: Directory[Part, Ref], options: list[Ref], one: Part, other: Part) -> Iterator[Ref]:
    for ref in options:
        found = directory.find(ref)
        if len(found) == 1 and one in found[0].members and other not in found[0].members:
            yield ref


def _data(ref: str | PaperRef | PersonRef) -> str | Mapping[str, object]:
    if isinstance(ref, str):
        return ref
    if len(ref.model_fields_set) == 1:
        return ref.text
    return {key: _data(value) if isinstance(value, PaperRef) else value for key, value in ref if value}


def flow(data: object) -> str:
    text = yaml.safe_dump(
        [data], default_flow_style=True, allow_unicode=True, sort_keys=False, width=_NO_FOLDING
    )
    return text.strip()[1:-1]
