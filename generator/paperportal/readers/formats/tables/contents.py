"""What a column holds, told from a sample of its cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from statistics import fmean

from paperportal.readers.decisions.labels import refusal_in
from paperportal.readers.programme.events import is_event_title, kind_in
from paperportal.readers.values import flag_of
from paperportal.text.cleaning import clean_line
from paperportal.text.names.bylines import looks_like_names

MOST = 0.6
_TITLE_WORDS = (2.5, 35)  # the mean of a column; the samples' titles have 8 to 14 words
_ABSTRACT_WORDS = 45
_REMARK_WORDS = re.compile(r"\b(?:I|reviewers?|the authors|weakness\w*|this submission)\b")
_RANK = (
    r"(?:dr|prof|professor|mrs?|ms|mx|miss|sir|m|mme|mlle|pr|herr|frau|ing|ph\.?d|doctoral|student|candidate"
    r"|assoc|associate|asst|assistant|senior|lecturer|postdoc|research|researcher|scientist|engineer|fellow)"
)
_FORM_OF_ADDRESS = rf"(?i)(?:{_RANK}\b[ .-]*+){{1,4}}"
_TIME_OF_DAY = re.compile(r"(?i)[012]?\d(?:[:h][0-5]\d(?![\d:])|\.[0-5][05](?![\d.])| ?[ap]\.?m\b|h\b)")
_NO_PROSE = r"#?[\d.]+|https?://\S+|\S+@\S+|.*\.(?:pdf|docx?|tex|zip|txt)"


def mostly(values: Sequence[str], pattern: str) -> bool:
    return fmean(bool(re.fullmatch(pattern, value)) for value in values) > MOST


def mean_words(values: Sequence[str]) -> float:
    return fmean(
        len(value.split()) if value.isascii() else max(len(value.split()), len(value) // 8)
        for value in values
    )


def are_ids(values: Sequence[str]) -> bool:
    return mostly(values, r"#?[A-Za-z-]{0,8}\d+")


def are_times(values: Sequence[str]) -> bool:
    """Of the day. Headings may stand between them."""
    return fmean(bool(_TIME_OF_DAY.match(value)) for value in values) >= 0.5


def are_event_labels(values: Sequence[str]) -> bool:
    """Such as "Keynote" and "Lunch". One that refuses a paper leaves the column to the judge."""
    labels = [value for value in values if is_event_title(value)]
    return (
        "break" in map(kind_in, labels)
        and 2 * len(labels) >= len(values)
        and not any(map(refusal_in, values))
    )


def are_abstracts(values: Sequence[str]) -> bool:
    """Long texts, but not the remarks of reviewers."""
    remarks = fmean(bool(_REMARK_WORDS.search(value)) for value in values)
    return mean_words(values) > _ABSTRACT_WORDS and remarks < 0.3 and name_share(values) < MOST


def are_titles(values: Sequence[str]) -> bool:
    low, high = _TITLE_WORDS
    return low <= mean_words(values) <= high and len(set(values)) > MOST * len(values)


def are_forms_of_address(values: Sequence[str]) -> bool:
    """ "Dr." and "Assistant Professor", which a registration form also heads "Title"."""
    return mostly(values, _FORM_OF_ADDRESS)


def name_share(values: Sequence[str]) -> float:
    return fmean(looks_like_names(clean_line(value[:300])) for value in values)


def are_flags(values: Sequence[str]) -> bool:
    return all(flag_of(value) is not None for value in values)


def _are_words(values: Sequence[str]) -> bool:
    return not (mostly(values, _NO_PROSE) or are_flags(values))


def _may_be_titles(values: Sequence[str]) -> bool:
    return _are_words(values) and not are_forms_of_address(values)


# What a column must hold to keep a field that another column claims too.
FITS: dict[str, Callable[[Sequence[str]], bool]] = {
    "title": _may_be_titles,
    # EasyChair has "track #" beside "track name".
    **dict.fromkeys(("authors", "abstract", "track", "topic", "session", "venue"), _are_words),
}
