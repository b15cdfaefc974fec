"""The postings as small files, each holding one range of terms, and the word lists behind spelling."""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import orjson

from paperportal.search.fields import TEXT_FIELDS
from paperportal.search.parts import Part, Postings
from paperportal.search.sparse import Sparse, Whole, running_total

# About 4 KB gzipped, and its places as much again. A query fetches one or two shards a word.
SHARD_BYTES = 9_000
# Past these counts the files grow instead, since hosts limit the number of files.
MOST_SHARDS = 2_200
MOST_LEXICONS = 96
TERMS_A_LEXICON = 3_500  # as the fields count them, which is about 1,500 words
_BYTES_AN_OCCURRENCE = 1.5
# A family in one shard saves a round trip. With fewer letters in common, too many other words lie between.
_KIN_LETTERS = 4

# A number is written in base 32, lowest digit first. Its last digit counts from "0" and the others from "]",
# which JSON need not escape. Hosts compress JSON, as they do not compress binary files.
_DIGIT_BITS = 5
_LAST_DIGITS, _MORE_DIGITS = ord("0"), ord("]")


@dataclass(frozen=True, slots=True)
class Shard:
    start: str  # no term of this shard is smaller, and every term of the shard before it is
    terms: bytes  # where each term stands, with the families and acronyms of its words
    places: bytes  # at which word of the text, and the signatures of several words. No question needs this.


def shard_bytes(parts: Sequence[Part]) -> int:
    portions = [one for part in parts for one in part.portions]
    total = sum(len(one.terms) + len(one.keys) * _BYTES_AN_OCCURRENCE for one in portions)
    size = max(SHARD_BYTES, int(total) // MOST_SHARDS)
    return size + -size % 1000  # so that a corrected word leaves it as it is


def term_shards(postings: Postings, first_start: str, size: int) -> Iterator[Shard]:
    """There is always at least one. A word's signatures are in its shard, and so is its family as a rule."""
    terms = postings.terms
    (rows, row_ends), (places, place_ends) = _encode(postings)
    starts, bounds, filled = [first_start], [0], 0
    words = [term.partition(" ")[0] for term in terms]
    for first, last in itertools.pairwise([*_cuts(words, postings.families), len(words)]):
        weight = row_ends[last] - row_ends[first] + sum(map(len, words[first:last])) + 8 * (last - first)
        if filled and filled + weight > size:
            prefixes = (words[first][:length] for length in range(1, len(words[first]) + 1))
            starts.append(next(prefix for prefix in prefixes if not words[first - 1].startswith(prefix)))
            bounds.append(first)
            filled = 0
        filled += weight

    for start, first, last in zip(starts, bounds, [*bounds[1:], len(terms)], strict=True):
        own = terms[first:last]
        entries = _stretches(own, rows, row_ends[first : last + 1])
        signed = {term: entries.pop(term) for term in own if " " in term[:-1] and term in entries}
        content = {
            "terms": entries,
            "families": list(dict.fromkeys(filter(None, map(postings.families.get, own)))),
            "acronyms": {term: postings.acronyms[term] for term in own if term in postings.acronyms},
        }
        placed = _stretches(own, places, place_ends[first : last + 1])
        yield Shard(start, orjson.dumps(content), orjson.dumps(placed | signed))


def _cuts(words: list[str], families: Mapping[str, Sequence[str]]) -> Iterator[int]:
    """Where a shard may start: neither among the terms of one word, nor between a word and its close kin."""
    until = None
    for at, word in enumerate(words):
        if until is None or word > until:
            yield at
            until = word
        for other in families.get(word, ()):
            if other > until and other[:_KIN_LETTERS] == word[:_KIN_LETTERS]:
                until = other


def _stretches(terms: list[str], text: str, ends: list[int]) -> dict[str, str]:
    return {
        term: text[start:end] for term, start, end in zip(terms, ends, ends[1:], strict=False) if start < end
    }


def _encode(postings: Postings) -> tuple[tuple[str, list[int]], tuple[str, list[int]]]:
    """Each occurrence's entry as its distance from the last, so that a repeat is 0; its place likewise."""
    texts: tuple[list[str], list[str]] = [], []
    ends = [0], [0]
    for _, part in postings.occurrences.blocks():
        gaps = np.diff(part.columns, prepend=np.int32(0))
        firsts = part.starts[:-1][part.lengths > 0]
        gaps[firsts] = part.columns[firsts]
        is_repeat = gaps == 0
        is_repeat[firsts] = False
        places = part.values.astype(np.int32)
        places[1:] -= places[:-1] * is_repeat[1:]
        in_text = Sparse(part.starts, gaps, places).where(
            part.columns < len(TEXT_FIELDS) * postings.documents
        )
        for half, (text, own) in enumerate(
            (_digits(gaps, part.starts), _digits(in_text.values, in_text.starts))
        ):
            texts[half].append(text)
            ends[half].extend((own[1:] + ends[half][-1]).tolist())
    return ("".join(texts[0]), ends[0]), ("".join(texts[1]), ends[1])


def _digits(gaps: Whole, ends: Whole) -> tuple[str, Whole]:
    """The numbers as one text, and where each term's stretch of it ends."""
    lengths = np.ones(len(gaps), dtype=np.uint8)
    for shift in range(_DIGIT_BITS, int(gaps.max(initial=0)).bit_length(), _DIGIT_BITS):
        lengths += gaps >= 1 << shift
    offsets = running_total(lengths)
    digits = np.empty(offsets[-1], dtype=np.uint8)
    at = offsets[:-1]
    while len(gaps):
        more = gaps >= 1 << _DIGIT_BITS
        bases = np.where(more, np.uint8(_MORE_DIGITS), np.uint8(_LAST_DIGITS))
        digits[at] = (gaps & (1 << _DIGIT_BITS) - 1) + bases
        gaps, at = gaps[more] >> _DIGIT_BITS, at[more] + 1
    return digits.tobytes().decode("ascii"), offsets[ends]


def lexicon_count(parts: Sequence[Part]) -> int:
    terms = sum(one.terms.count("\n") for part in parts for one in part.portions)
    return min(MOST_LEXICONS, terms // TERMS_A_LEXICON + 1)


def lexicon_entries(postings: Postings, lexicons: int) -> list[bytes]:
    """For each JSON object from words to how common they are, its entries without the braces.

    A word is filed under its first two letters and under its last two, since one slip spares either pair.
    """
    words = [
        (term, count)
        for term, count in zip(postings.terms, postings.occurrences.lengths.tolist(), strict=True)
        if count and len(term) > 2 and term.isalnum()
    ]
    files: list[dict[str, int]] = [{} for _ in range(lexicons)]
    file_of = cache(lambda letters: files[zlib.crc32(letters.encode()) % len(files)])
    for word, count in words:
        file_of(word[:2])[word] = file_of(word[-2:])[word] = count
    return [orjson.dumps(file)[1:-1] for file in files]
