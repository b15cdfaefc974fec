"""Short hashes of what a record says, and how well an old paper or name agrees with a new one."""

from __future__ import annotations

from collections.abc import Iterator
from zlib import crc32

from paperportal.model import Record
from paperportal.text.folding import text_key, words
from paperportal.text.titles import numerals

# A field hash is one of these letters and a hash.
TITLE, DOI, IDENTIFIER, OPENING, ENDING, BYLINE, AUTHOR, YEAR, SOURCE_ID, WORD = "tdiazbfysw"

SAME_PAPER = 3  # the least agreement at which an address is handed on
_ABSTRACT_SPAN = 100  # letters at either end of an abstract; a shorter one may be a placeholder
_MISSPELT = 0.8  # "Jon Smiht" is as close as this to "John Smith"
_LONG_WORD = 7
_WORDS_KEPT = 24
_SHORT_TITLE = 2  # words: "Editorial" and "Guest editorial" come round every year


def short_hash(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def record_hash(record: Record) -> str:
    """Changes with any fact that tells papers apart, but not with the record's file or place in it."""
    names = ";".join([author.name.given + author.name.family for author in record.authors])
    return short_hash(
        f"{record.title}|{names}|{record.abstract}|{record.year}|"
        f"{record.venue}|{record.volume}|{record.number}|{record.pages}|{record.doi}|{record.arxiv}|"
        f"{record.openreview}"
    )


def field_hashes(record: Record) -> Iterator[str]:
    """Facts that outlast a correction of the others, in forms that outlast a change of format."""
    if record.title_inferred:
        longest = sorted(_long_words(record.abstract), key=lambda word: (-len(word), word))
        yield from map(_word_hash, longest[:_WORDS_KEPT])
    else:
        yield title_hash(record.title)
    if record.doi:
        yield DOI + short_hash(record.doi)
    for identifier in filter(None, (record.arxiv, record.openreview)):
        yield IDENTIFIER + short_hash(identifier)
    opening = text_key(record.abstract[: _ABSTRACT_SPAN * 3 // 2])
    if len(opening) >= _ABSTRACT_SPAN:
        yield OPENING + short_hash(opening[:_ABSTRACT_SPAN])
        if not record.abstract_cut:
            yield ENDING + short_hash(text_key(record.abstract[-_ABSTRACT_SPAN * 3 // 2 :])[-_ABSTRACT_SPAN:])
    if families := [_last_word(author.name.family) for author in record.authors]:
        yield BYLINE + short_hash(" ".join(sorted(families)))
        yield from (AUTHOR + short_hash(family)[:4] for family in (families[0], families[-1]))
    if record.year:
        yield f"{YEAR}{record.year}"
    if record.source.id:
        yield SOURCE_ID + short_hash(record.source.id)[:4]


def title_hash(title: str) -> str:
    return TITLE + short_hash(text_key(title))


def word_hashes(text: str) -> set[str]:
    """To compare with the long words that the ledger keeps of an abstract without a title."""
    return set(map(_word_hash, _long_words(text)))


def agreement(old: set[str], old_title: str, new: set[str], new_title: str) -> float:
    """Points for one paper being the other. No fact counts enough alone if another speaks against it."""
    agree = {one[0] for one in old & new}
    differ = ({one[0] for one in old} & {one[0] for one in new}) - agree
    short = len(words(old_title)) <= _SHORT_TITLE
    points: float = 0
    if TITLE in agree:
        points += 3 if short else 4
    elif TITLE in differ:
        points += _title_points(old_title, new_title, short)
    points += 5 * bool(agree & {DOI, IDENTIFIER}) - 2 * bool(differ & {DOI, IDENTIFIER})
    if OPENING in agree:
        points += 3 + (ENDING in agree)
    elif ENDING in agree:  # weaker, as it may be a publisher's notice
        points += 2
    else:
        points -= OPENING in differ
    points += 2 if BYLINE in agree else (AUTHOR in agree) - (AUTHOR in differ)
    points -= (3 if short else 1) * (YEAR in differ)
    return points + (SOURCE_ID in agree)


def resemblance(one: str, other: str) -> float:
    """From 0 to 1, for two names on one paper. It is 0 if neither can be a correction of the other."""
    from rapidfuzz.fuzz import ratio

    left, right = sorted(words(one)), sorted(words(other))
    likeness = max(ratio(text_key(one), text_key(other)), ratio("".join(left), "".join(right))) / 100
    shared = any(len(word) > 1 for word in set(left) & set(right))
    return likeness if shared or likeness >= _MISSPELT else 0.0


def _title_points(old: str, new: str, short: bool) -> int:
    from rapidfuzz.fuzz import ratio

    if numerals(old) and numerals(new) and numerals(old) != numerals(new):
        return -2  # Part II is no correction of Part I
    old, new = text_key(old), text_key(new)
    likeness = ratio(old, new)
    if likeness >= 92 and not short:  # a typo or two
        return 3
    if likeness >= 85 or old.startswith(new) or new.startswith(old):  # a word, or a subtitle
        return 2
    return int(likeness >= 70)


def _long_words(text: str) -> set[str]:
    return {word for word in words(text) if len(word) >= _LONG_WORD}


def _word_hash(word: str) -> str:
    return WORD + short_hash(word)[:5]


def _last_word(family: str) -> str:
    """Formats disagree on where a family name starts, but not on where it ends."""
    return family.lower() if family.isascii() and family.isalpha() else (words(family) or [family])[-1]
