"""The postings as small files, each holding one range of terms, and the word lists behind spelling."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import orjson

from paperportal.search.fields import Postings

# About 4 KB gzipped. A query fetches one or two shards a word.
SHARD_BYTES = 11_000
# Past these counts the files grow instead, since hosts limit the number of files.
MOST_SHARDS = 600
MOST_LEXICONS = 96
WORDS_A_LEXICON = 1_500

# A number is written in base 32, lowest digit first. Its last digit counts from "0" and the others from "]",
# which JSON need not escape. Hosts compress JSON, as they do not compress binary files.
_DIGIT_BITS = 5
_LAST_DIGITS, _MORE_DIGITS = ord("0"), ord("]")


@dataclass(frozen=True, slots=True)
class Shard:
    start: str  # no term of this shard is smaller, and every term of the shard before it is
    content: bytes


def term_shards(postings: Postings) -> Iterator[Shard]:
    """JSON objects from terms to their encoded postings. There is always at least one."""
    terms = postings.terms
    text, ends = _encode(postings)
    size = max(SHARD_BYTES, (len(text) + sum(map(len, terms)) + 6 * len(terms)) // MOST_SHARDS)
    start, previous, filled = "", "", 0
    shard: dict[str, str] = {}
    for term, begin, end in zip(terms, ends, ends[1:], strict=False):
        if begin == end:
            continue
        weight = len(term) + end - begin + len('"":"",')
        if shard and filled + weight > size:
            yield Shard(start, orjson.dumps(shard))
            prefixes = (term[:length] for length in range(1, len(term) + 1))
            start, shard, filled = next(p for p in prefixes if not previous.startswith(p)), {}, 0
        shard[term] = text[begin:end]
        previous, filled = term, filled + weight
    yield Shard(start, orjson.dumps(shard))


def _encode(postings: Postings) -> tuple[str, list[int]]:
    """Every occurrence as its distance from the last one, so that a repeat is 0; and where each term ends."""
    counts = postings.counts
    places = np.repeat(counts.indices, counts.data)
    ends = np.concatenate([[0], np.cumsum(counts.data, dtype=np.int32)])[counts.indptr]
    gaps = np.diff(places, prepend=np.int32(0))
    firsts = ends[:-1][np.diff(ends) > 0]
    gaps[firsts] = places[firsts]

    lengths = np.ones(len(gaps), dtype=np.uint8)
    for shift in range(_DIGIT_BITS, int(gaps.max(initial=0)).bit_length(), _DIGIT_BITS):
        lengths += gaps >= 1 << shift
    offsets = np.zeros(len(gaps) + 1, dtype=np.int32)
    np.cumsum(lengths, out=offsets[1:])
    digits = np.empty(offsets[-1], dtype=np.uint8)
    at = offsets[:-1]
    while len(gaps):
        more = gaps >= 1 << _DIGIT_BITS
        bases = np.where(more, np.uint8(_MORE_DIGITS), np.uint8(_LAST_DIGITS))
        digits[at] = (gaps & (1 << _DIGIT_BITS) - 1) + bases
        gaps, at = gaps[more] >> _DIGIT_BITS, at[more] + 1
    return digits.tobytes().decode("ascii"), offsets[ends].tolist()


def lexicons(postings: Postings) -> list[bytes]:
    """JSON objects from words to how common they are.

    A word is filed under its first two letters and under its last two, since one slip spares either pair.
    """
    words = [
        (term, count)
        for term, count in zip(postings.terms, np.diff(postings.counts.indptr).tolist(), strict=True)
        if count and len(term) > 2 and term.isalnum()
    ]
    files: list[dict[str, int]] = [{} for _ in range(min(MOST_LEXICONS, len(words) // WORDS_A_LEXICON + 1))]
    file_of = cache(lambda letters: files[zlib.crc32(letters.encode()) % len(files)])
    for word, count in words:
        file_of(word[:2])[word] = file_of(word[-2:])[word] = count
    return [orjson.dumps(file) for file in files]
