"""Records that `fetch` wrote to complete a certain other record, which they name in their id.

A preprint's published version may have another title and more authors, so that no rule would join the two.
"""

from __future__ import annotations

from collections.abc import Sequence

from paperportal.catalog.ledger.hashes import short_hash
from paperportal.model import Record
from paperportal.model.fetched import origin_of
from paperportal.text.folding import text_key

_PREFIX = "completes:"


def completing_id(record: Record) -> str:
    return _PREFIX + (record.doi or record.arxiv or short_hash(text_key(record.title)))


def stated_pairs(records: Sequence[Record]) -> list[tuple[int, int]]:
    fills = {at for at, record in enumerate(records) if origin_of(record.source.file).fills_gaps}
    if not fills:
        return []
    named = {completing_id(record): at for at, record in enumerate(records) if at not in fills}
    return [(named[key], at) for at in sorted(fills) if (key := records[at].source.id or "") in named]
