"""The rules that say whether two records are one paper."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from paperportal.catalog.duplicates.abstracts import OTHER_ABSTRACT, REVISED_ABSTRACT, SAME_ABSTRACT
from paperportal.catalog.duplicates.authors import Overlap
from paperportal.catalog.duplicates.comparison import Comparison
from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.titles import Similarity
from paperportal.catalog.duplicates.venues import Venues
from paperportal.text.folding import words

_SPECIFIC = 4  # telling words from which two papers rarely have one title by chance
_COPIED_ABSTRACT = 0.85  # companion papers at one venue may share much of their wording
# The share of two titles that must agree. At these, 3 of 32,491 machine-learning papers, stripped of
# abstracts and links and dealt to two sources, join another.
_WIDENED_SHARE = 0.7
_REWORDED_SHARE = 0.75
_SCRAP_SHARE = 0.6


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


def judge(left: Profile, right: Profile, venues: Venues) -> Verdict:
    pair = Comparison(left, right, venues)
    support = _support(pair)
    if objection := _objection(pair):
        # What the titles say is sure; the other reasons rest on a source's accuracy.
        sure = (pair.title.conflict or left.role != right.role) and not pair.shared_identifier
        doubt = 0.0 if sure or pair.years_apart > 1 else 0.4 * support
        return Verdict(Outcome.CONFLICT, doubt, (objection, *pair.evidence()) if doubt else (objection,))
    if support > 0.5:
        return Verdict(Outcome.SAME, support, pair.evidence())
    if pair.heading and pair.one_source and not pair.undated:
        return Verdict(Outcome.CONFLICT, support, ("one source has the heading twice", *pair.evidence()))
    unlike = pair.authors is Overlap.NONE or (pair.titled and pair.title.similarity <= Similarity.REWORDED)
    return Verdict(Outcome.UNLIKE if unlike else Outcome.OPEN, support, pair.evidence() if support else ())


def _objection(pair: Comparison) -> str:
    """The reason, if any, why the records cannot be one paper."""
    left, right, title = pair.left, pair.right, pair.title
    if pair.titled and left.role != right.role and words(left.record.title) != words(right.record.title):
        return f"only one is a {max(left.role, right.role)}"
    if title.conflict:
        return title.conflict
    # An arXiv number is not enough here: a paper's conference and journal versions may both give it.
    one_publication = pair.shared_identifier in ("DOI", "OpenReview id") and not pair.heading
    if one_publication and title.similarity >= Similarity.EXTENDED:
        return ""
    if pair.rival_identifiers and not (pair.same_pages and title.similarity >= Similarity.RESPELLED):
        return f"different {pair.rival_identifiers}s"
    if reason := (not one_publication and pair.other_year) or pair.other_place:
        return reason
    # A DOI may be a small volume's, which the other identifiers never are.
    settled = pair.same_pages or pair.shared_identifier not in ("", "DOI")
    other_abstract = pair.abstract is not None and pair.abstract < OTHER_ABSTRACT
    if other_abstract and not settled and (pair.heading or title.similarity < Similarity.RESPELLED):
        return "different abstracts"
    return ""


def _support(pair: Comparison) -> float:
    """The confidence of the best rule that speaks for one paper. Above a half, they are joined."""
    return max(_by_identifier(pair), _by_abstract(pair), _by_pages(pair), _by_title(pair))


def _by_identifier(pair: Comparison) -> float:
    if not pair.shared_identifier and not pair.shared_handle:
        return 0.0
    similarity = pair.title.similarity
    if pair.shared_identifier:
        if similarity >= Similarity.EXTENDED or not pair.titled:
            return 1.0 if pair.authors is not Overlap.NONE or not pair.heading else 0.4
        if pair.authors is Overlap.ALL or (similarity > Similarity.UNLIKE and pair.authors >= Overlap.MOST):
            return 0.97
        return 0.4
    # Addresses and a listing's own keys are reused too freely to count without a likeness.
    if pair.authors is not Overlap.NONE and similarity >= Similarity.EXTENDED:
        return 0.98
    if pair.authors is Overlap.ALL:
        return 0.9 if similarity > Similarity.UNLIKE else 0.4
    return 0.0


def _by_abstract(pair: Comparison) -> float:
    if pair.abstract is None or pair.abstract < OTHER_ABSTRACT:
        return 0.0
    if pair.authors is Overlap.NONE:
        return 0.4 if pair.abstract >= SAME_ABSTRACT else 0.0
    backed = pair.authors >= Overlap.MOST and (pair.versions or pair.title.similarity > Similarity.REWORDED)
    needed = REVISED_ABSTRACT if backed else SAME_ABSTRACT
    if pair.titled and pair.one_source and pair.title.similarity <= Similarity.REWORDED:
        needed = _COPIED_ABSTRACT
    if pair.abstract >= needed:
        return 0.75 + 0.2 * pair.abstract
    return min(pair.abstract, 0.5) if backed or not pair.titled or pair.abstract >= REVISED_ABSTRACT else 0.0


def _by_pages(pair: Comparison) -> float:
    if not pair.same_pages:
        return 0.0
    similarity = pair.title.similarity
    if similarity >= Similarity.EXTENDED:
        # Letters on one page share a title, and have different authors.
        return 0.96 if pair.authors is not Overlap.NONE or pair.same_range else 0.45
    if pair.authors < Overlap.MOST:
        return 0.0
    # One page of a meeting's abstracts may hold several by one team.
    return 0.85 if pair.same_range or similarity is Similarity.WIDENED else 0.45


def _by_title(pair: Comparison) -> float:
    if pair.title.similarity is Similarity.UNLIKE:
        return 0.0
    if pair.heading:
        return _by_heading(pair)
    if pair.authors is Overlap.NONE:
        return _despite_authors(pair)
    return _by_equal_title(pair) if pair.title.similarity >= Similarity.EXTENDED else _by_changed_title(pair)


def _by_heading(pair: Comparison) -> float:
    """Two editorials are one only if two sources each have just one by those authors in that year."""
    if pair.title.similarity < Similarity.EXTENDED or pair.authors < Overlap.MOST:
        return 0.0
    unique = not (pair.one_source or pair.left.ambiguous or pair.right.ambiguous)
    return 0.6 if unique and pair.authors is Overlap.ALL else 0.3


def _despite_authors(pair: Comparison) -> float:
    """Programs that read reference lists garble names, or put a publisher's in their place."""
    title, left, right = pair.title, pair.left, pair.right
    if title.similarity < Similarity.EXTENDED or title.common < _SPECIFIC - 1:
        return 0.0
    if (left.scrap or right.scrap) and not pair.one_source and title.common >= _SPECIFIC:
        return 0.55
    if title.similarity is Similarity.EXTENDED:
        return 0.0
    usurped = (left.reference and _stand_in(right)) or (right.reference and _stand_in(left))
    return 0.52 if usurped and (pair.same_venue or pair.one_occasion) else 0.3


def _stand_in(profile: Profile) -> bool:
    """Whether the whole byline is one name written out, which beside lists of initials is no author's."""
    authors = profile.record.authors
    return len(authors) == 1 and not authors[0].name.given.isupper() and not profile.record.pages


def _by_equal_title(pair: Comparison) -> float:
    title, authors = pair.title, pair.authors
    if title.similarity is Similarity.EXTENDED:
        if authors >= Overlap.MOST:
            return 0.8 if title.common > 1 or authors is Overlap.ALL else 0.4
        return 0.0 if title.common <= _SPECIFIC else 0.4 if pair.one_source else 0.6
    if authors >= Overlap.MOST:
        return 0.95 if title.similarity is Similarity.SAME and authors is Overlap.ALL else 0.9
    if title.common >= _SPECIFIC:
        return 0.8
    return 0.6 if title.similarity is Similarity.SAME and (pair.one_source or pair.one_occasion) else 0.45


def _by_changed_title(pair: Comparison) -> float:
    """Authors do reuse a title with a change, but seldom for one venue in one year."""
    title, authors = pair.title, pair.authors
    if authors < Overlap.MOST or (pair.years_apart and not pair.versions):
        return 0.0
    if pair.left.scrap or pair.right.scrap:
        needed = _SCRAP_SHARE if authors is Overlap.ALL else _WIDENED_SHARE
    elif title.similarity is Similarity.WIDENED:
        needed = _WIDENED_SHARE
    else:
        needed = _REWORDED_SHARE if authors is Overlap.ALL else 1.0
    rewritten = pair.abstract is not None and not pair.versions  # alike abstracts have their own rule
    if pair.one_occasion and title.share >= needed and not rewritten:
        return (0.6 if title.similarity is Similarity.WIDENED else 0.5) + 0.1 * title.share
    return 0.5 * title.share if authors is Overlap.ALL else 0.0
