"""Numbers that make two papers of nearly one title: Part I and Part II, Net and Net v2, 2D and 3D."""

from __future__ import annotations

NUMBERS = {
    word: str(value)
    for spellings in (
        "i ii iii iv v vi vii viii ix x",
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for value, word in enumerate(spellings.split(), 1)
}
_SERIES_WORDS = frozenset({"part", "pt", "partie", "teil", "v", "version", "volume", "chapter", "episode"})
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_SERIES = "in a series"


def number_conflict(left: list[str], right: list[str]) -> str:
    """Why the numbers among two titles' words show two papers; empty if they do not."""
    one, other = _numbered(left), _numbered(right)
    for label in sorted(one.keys() & other.keys()):
        if one[label] - other[label] and other[label] - one[label]:
            first, second = sorted((min(one[label] - other[label]), min(other[label] - one[label])))
            return f"the titles are numbered differently ({first} and {second})"
    sequels = _sequels(one, other, right) | _sequels(other, one, left)
    return f"only one title is numbered ({min(sequels)})" if sequels else ""


def _numbered(words: list[str]) -> dict[str, set[str]]:
    """Each number or lone letter, under the word before it: "llama" has "2", "hepatitis" has "b"."""
    found: dict[str, set[str]] = {}
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        in_series = before in _SERIES_WORDS
        if word == "v" and after.isdigit():
            continue
        spelt_out = word in NUMBERS and bool(word.strip("ivx"))
        if after in _ORDINAL_ENDINGS or spelt_out:
            # These tell "two-stage" from "three-stage", but number no sequel.
            label = (
                _SERIES if in_series or after == "part" else f"count before {after if spelt_out else 'th'}"
            )
            if spelt_out or word.isdigit():
                found.setdefault(label, set()).add(NUMBERS.get(word, word))
        elif word.isdigit() or word in NUMBERS or word == "++":
            label = _SERIES if in_series else before or f"before {after}"
            if len(word) == 4 and word.isdigit():
                label = f"year after {before}"
            found.setdefault(label, set()).add(NUMBERS.get(word) or word.lstrip("0") or "0")
        elif len(word) == 1 and word.isascii() and before and (word != "a" or in_series):
            found.setdefault(_SERIES if in_series else f"letter after {before}", set()).add(word)
    return found


def _sequels(numbered: dict[str, set[str]], theirs: dict[str, set[str]], their_words: list[str]) -> set[str]:
    """A first part often goes unnumbered; a sequel never does."""
    found = {
        value
        for label, values in numbered.items()
        if label not in theirs
        and (label == _SERIES or label in their_words or label.removesuffix("v") in their_words)
        for value in values
        if value == "++" or (len(value) == 1 and value not in "01a")
    }
    return found - {NUMBERS.get(word, word) for word in their_words}
