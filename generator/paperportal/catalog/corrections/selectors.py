"""Finds the records that a title, DOI or source id names, and the mentions that a name or ORCID does."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from paperportal.catalog.corrections.schema import PaperRef, PersonRef
from paperportal.catalog.drafts import Draft, Mention
from paperportal.model import Record
from paperportal.text import links
from paperportal.text.folding import text_key
from paperportal.text.names.parsing import parse_name


class RecordSelector:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records

    def __call__(self, ref: PaperRef) -> list[int]:
        text = ref.title
        keys = (
            text_key(text),
            links.find_doi(text),
            links.find_arxiv(text, bare=True),
            f"#{text}",
            _path(text),
        )
        found = next((self._index[key] for key in keys if key in self._index), [])
        return [index for index in found if _fits(self.records[index], ref)]

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, record in enumerate(self.records):
            own_id = record.source.id and f"#{record.source.id}"
            for key in filter(None, (text_key(record.title), record.doi, record.arxiv, own_id)):
                index[key].append(number)
            for path in set(map(_path, record.source.former_addresses)):
                index[path].append(number)
        return index


def _path(address: str) -> str:
    return "/" + re.sub(r"^https?://[^/]*", "", address).strip("/")


def _fits(record: Record, ref: PaperRef) -> bool:
    source = record.source
    return (
        ref.year in (None, record.year)
        and ref.source_id in (None, source.id)
        and ref.record in (None, source.index + 1)
        and (ref.venue is None or text_key(ref.venue) == text_key(record.venue))
        and (ref.pages is None or text_key(ref.pages) == text_key(record.pages))
        and (ref.listing is None or f"/{source.file}".endswith(f"/{ref.listing}"))
        and (
            ref.author is None or any(text_key(a.name.full) in name_keys(ref.author) for a in record.authors)
        )
    )


class MentionSelector:
    """`papers` gives the indexes of the drafts that a reference names."""

    def __init__(self, drafts: Sequence[Draft], papers: Callable[[PaperRef], list[int]]) -> None:
        self.drafts = drafts
        self.papers = papers

    def __call__(self, ref: PersonRef) -> list[Mention]:
        keys = (links.person_id(ref.name), *name_keys(ref.name))
        papers = self.papers(ref.paper) if ref.paper else None
        for index in self._indexes:
            for key in keys:
                found = [
                    (draft, place)
                    for draft, place in index.get(key, ())
                    if (papers is None or draft in papers) and ref.position in (None, place + 1)
                ]
                if found:
                    return sorted(set(found))
        return []

    @cached_property
    def _indexes(self) -> tuple[dict[str, list[Mention]], ...]:
        """By the name that a paper's page shows, and failing that by any that one of its records prints."""
        shown, printed, key = defaultdict(list), defaultdict(list), cache(text_key)
        for number, draft in enumerate(self.drafts):
            for place, author in enumerate(draft.work.authors):
                for name in (key(author.name.full), *author.ids):
                    shown[name].append((number, place))
            for record, places in zip(draft.records, draft.places, strict=True):
                for author, at in (
                    zip(record.authors, places, strict=True) if record is not draft.work else ()
                ):
                    if at is not None:
                        printed[key(author.name.full)].append((number, at))
        return shown, printed


def name_keys(name: str) -> tuple[str, str]:
    """As typed, and with "Noor, Ida" turned round."""
    return text_key(name), text_key(parse_name(name).full)
