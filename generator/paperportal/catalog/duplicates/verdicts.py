"""The rules that say whether two records are one paper."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from paperportal.catalog.duplicates.abstracts import OTHER_ABSTRACT, REVISED_ABSTRACT, SAME_ABSTRACT
from paperportal.catalog.duplicates.authors import Overlap
from paperportal.catalog.duplicates.comparison import Comparison
from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.titles import Likeness

_SPECIFIC = 4  # telling words from which two papers rarely have one title by chance


class Outcome(Enum):
    SAME = auto()
    OPEN = auto()  # too little to join them, and nothing against it
    UNLIKE = auto()  # they look like two papers, but other records may show that they are one
    CONFLICT = auto()  # they are two papers, whatever lies between them


@dataclass(frozen=True, slots=True)
class Verdict:
    """`confidence` ranks the rules by how far they can be trusted. It is not a measured probability."""

    outcome: Outcome
    confidence: float
    evidence: tuple[str, ...] = ()


def judge(left: Profile, right: Profile) -> Verdict:
    pair = Comparison(left, right)
    support = _support(pair)
    if objection := _objection(pair):
        # A reason from the titles themselves is sure; the others rest on a source's accuracy.
        doubt = 0.0 if pair.title.clash or left.role != right.role else 0.4 * support
        return Verdict(Outcome.CONFLICT, doubt, (objection, *pair.evidence()) if doubt else (objection,))
    if support > 0.5:
        return Verdict(Outcome.SAME, support, pair.evidence())
    unlike = pair.authors is Overlap.NONE or (pair.titled and pair.title.likeness <= Likeness.REWORDED)
    return Verdict(Outcome.UNLIKE if unlike else Outcome.OPEN, support, pair.evidence() if support else ())


def _objection(pair: Comparison) -> str:
    """The reason, if any, why the records cannot be one paper."""
    left, right, title = pair.left, pair.right, pair.title
    if pair.titled and left.role != right.role:
        return f"only one is a {left.role or right.role}"
    if title.clash:
        return title.clash
    if pair.shared_identifier and title.likeness >= Likeness.EXTENDED and not left.heading:
        return ""
    if pair.rival_identifiers and not (pair.same_pages and title.likeness >= Likeness.RESPELLED):
        return f"different {pair.rival_identifiers}s"
    if pair.other_year:
        return pair.other_year
    if pair.other_place:
        return pair.other_place
    if pair.titled and title.likeness < Likeness.RESPELLED and not pair.same_pages:
        if pair.abstract is not None and pair.abstract < OTHER_ABSTRACT:
            return "different abstracts"
    return ""


def _support(pair: Comparison) -> float:
    """The confidence of the best rule that speaks for one paper. Above a half, they are joined."""
    return max(_by_identifier(pair), _by_abstract(pair), _by_pages(pair), _by_title(pair))


def _by_identifier(pair: Comparison) -> float:
    if not pair.shared_identifier and not pair.shared_handle:
        return 0.0
    likeness = pair.title.likeness
    if pair.shared_identifier:
        if likeness >= Likeness.EXTENDED or not pair.titled:
            return 1.0 if pair.authors is not Overlap.NONE or not pair.left.heading else 0.4
        if pair.authors is Overlap.ALL or (likeness > Likeness.UNLIKE and pair.authors >= Overlap.MOST):
            return 0.97
        return 0.4
    # Addresses and a listing's own keys are reused too freely to count without a likeness.
    if pair.authors is not Overlap.NONE and likeness >= Likeness.EXTENDED:
        return 0.98
    if pair.authors is Overlap.ALL:
        return 0.9 if likeness > Likeness.UNLIKE else 0.4
    return 0.0


def _by_abstract(pair: Comparison) -> float:
    if pair.abstract is None or pair.abstract < OTHER_ABSTRACT:
        return 0.0
    if pair.authors is Overlap.NONE:
        return 0.4 if pair.abstract >= SAME_ABSTRACT else 0.0
    backed = pair.authors >= Overlap.MOST and (pair.versions or pair.title.likeness > Likeness.REWORDED)
    needed = REVISED_ABSTRACT if backed or not pair.titled else SAME_ABSTRACT
    if pair.titled and pair.one_source and pair.title.likeness <= Likeness.REWORDED:
        needed = 0.85  # companion papers at one venue share much of their wording
    return 0.75 + 0.2 * pair.abstract if pair.abstract >= needed else min(pair.abstract, 0.5)


def _by_pages(pair: Comparison) -> float:
    if not pair.same_pages:
        return 0.0
    likeness = pair.title.likeness
    if likeness >= Likeness.EXTENDED:
        # Letters on one page share a title, and have different authors.
        return 0.96 if pair.authors is not Overlap.NONE or pair.same_range else 0.45
    if pair.authors < Overlap.MOST:
        return 0.0
    # One page of a meeting's abstracts may hold several by one team.
    return 0.85 if pair.same_range or likeness is Likeness.WIDENED else 0.45


def _by_title(pair: Comparison) -> float:
    title, authors = pair.title, pair.authors
    if title.likeness is Likeness.UNLIKE:
        return 0.0
    specific = title.common >= _SPECIFIC
    if authors is Overlap.NONE:
        return 0.3 if title.likeness >= Likeness.RESPELLED and specific else 0.0
    if pair.left.heading or pair.right.heading:
        if title.likeness < Likeness.EXTENDED or authors < Overlap.MOST or pair.years_apart:
            return 0.0
        return 0.6 if authors is Overlap.ALL and not pair.one_source else 0.3
    if title.likeness >= Likeness.RESPELLED:
        if authors >= Overlap.MOST:
            return 0.95 if title.likeness is Likeness.SAME and authors is Overlap.ALL else 0.9
        return 0.8 if specific or (authors is Overlap.UNKNOWN and title.likeness is Likeness.SAME) else 0.45
    if authors < Overlap.MOST:
        return 0.6 if title.likeness is Likeness.EXTENDED and title.common > _SPECIFIC else 0.0
    if title.likeness is Likeness.EXTENDED:
        return 0.8 if title.common >= 2 or authors is Overlap.ALL else 0.4
    if not pair.one_source:
        if title.likeness is Likeness.WIDENED and title.share >= 0.7:
            return 0.7
        if title.share >= 0.7 and (pair.undated or (authors is Overlap.ALL and title.share >= 0.85)):
            return 0.55 + 0.1 * title.share
    return 0.5 * title.share
