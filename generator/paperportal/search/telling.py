"""The words that a question can do without, learned from how the portal's own papers use them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from paperportal.search.fields import TEXT_FIELDS
from paperportal.search.parts import Postings
from paperportal.search.sparse import run_starts

# A filler, such as "novel" or "known", is in many abstracts, once in each, and in hardly a title or keyword.
_LEAST_PAPERS, _LEAST_SHARE = 50, 0.015
_MOST_TITLE_SHARE = 0.015
_MOST_REPEATS = 1.25
# A form that is rarer than this is not worth its bytes in the manifest.
_LEAST_FORM_SHARE = 0.001
# From this many occurrences a family says so little that a question may do without it.
_COSTLY = 2_000
# Its request takes as long as this many more occurrences would.
_REQUEST = 5_000


class Costly(NamedTuple):
    """A family that a question may do without."""

    rank: float  # the most telling have the least
    forms: list[str]
    thousands: int  # of occurrences


def light_words(postings: Postings, texts: int) -> tuple[list[str], list[Costly]]:
    """The fillers and the costly words, among so many papers and pages."""
    matrix, rows = postings.occurrences, postings.documents
    sizes = matrix.lengths
    used = np.flatnonzero(sizes >= _LEAST_FORM_SHARE * texts).tolist()
    column = {postings.terms[at]: at for at in used if postings.terms[at].isalpha()}
    least = max(_LEAST_PAPERS, _LEAST_SHARE * texts)
    fillers: list[str] = []
    costly: list[Costly] = []
    frequent = (postings.terms[at] for at in np.flatnonzero(sizes >= least).tolist())
    for family in dict.fromkeys(postings.families.get(term, (term,)) for term in frequent if term in column):
        forms = [term for term in family if term in column]
        lists = [matrix.span(column[term], column[term] + 1).columns for term in forms]
        # By form, its occurrences before the end of the titles, of the abstracts and of the keywords.
        ends = np.array([each.searchsorted(np.arange(1, len(TEXT_FIELDS) + 1) * rows) for each in lists])
        titled, total = ends[:, 0] + ends[:, 2] - ends[:, 1], ends[:, 2]
        is_light = titled < _MOST_TITLE_SHARE * total
        if titled.sum() < _MOST_TITLE_SHARE * total.sum():
            papers = len(run_starts(np.sort(np.concatenate(lists) % rows)))
            if papers >= least and total.sum() < _MOST_REPEATS * papers:
                # "Demonstration" is a subject, though "demonstrate" is not.
                fillers += [term for term, light in zip(forms, is_light, strict=True) if light]
                forms = [term for term, light in zip(forms, is_light, strict=True) if not light]
        if total.sum() >= _COSTLY:
            size = int(total.sum())
            costly.append(Costly(-titled.sum() / size / (size + _REQUEST), forms, size // 1000))
    return fillers, costly
