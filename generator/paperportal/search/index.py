"""The files of the index's terms, put together from those of its parts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from paperportal.search.parts import Part
from paperportal.search.shards import Shard, lexicon_count, lexicon_entries, shard_bytes, term_shards
from paperportal.search.telling import Costly, light_words


class _Written(NamedTuple):
    shards: list[Shard]
    lexicons: list[bytes]  # the entries that it adds to each
    fillers: list[str]
    costly: list[Costly]


class Index(NamedTuple):
    shards: list[Shard]  # at least one
    lexicons: list[bytes]
    fillers: list[str]
    costly: dict[str, int]  # words with their occurrences in thousands, the most telling first


# Takes a part's start, what makes its files, and all that those depend on.
Remember = Callable[[str, Callable[[], _Written], object], _Written]


def make_index(parts: Sequence[Part], texts: int, remember: Remember) -> Index:
    """`texts` counts the papers and pages."""
    size, lexicons = shard_bytes(parts), lexicon_count(parts)

    def write(part: Part) -> _Written:
        postings = part.postings()
        shards = list(term_shards(postings, part.start, size))
        return _Written(shards, lexicon_entries(postings, lexicons), *light_words(postings, texts))

    written = [remember(one.start, partial(write, one), (one.digest, size, lexicons, texts)) for one in parts]
    entries = zip(*(one.lexicons for one in written), strict=True)
    costly = sorted(family for one in written for family in one.costly)
    return Index(
        [shard for one in written for shard in one.shards],
        [b"{%b}" % b",".join(filter(None, own)) for own in entries],
        [term for one in written for term in one.fillers],
        {term: family.thousands for family in costly for term in family.forms},
    )
