"""The rules that say whether two records are one paper."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from paperportal.catalog.duplicates.abstracts import OTHER_ABSTRACT, REVISED_ABSTRACT, SAME_ABSTRACT
from paperportal.catalog.duplicates.authors import Overlap
from paperportal.catalog.duplicates.comparison import Comparison
from paperportal.catalog.duplicates.profiles import IdKind, Profile, one_team_soon_after
from paperportal.catalog.duplicates.titles import Similarity
from paperportal.catalog.duplicates.venues import Venues
from paperportal.text.folding import words

_DISTINCTIVE_WORDS = 4  # content words from which two papers rarely have one title by chance
_COPIED_ABSTRACT = 0.85  # companion papers at one venue may share much of their wording
# The share of two titles that must agree. With these values, 3 of 32,491 machine-learning papers are merged
# wrongly when they are split between two sources and lose their abstracts and links.
_WORDS_ADDED_SHARE = 0.7
_REWORDED_SHARE = 0.75
_PARTIAL_REFERENCE_SHARE = 0.6


class Outcome(Enum):
    MATCH = auto()
    POSSIBLE = auto()  # too little to join them, and nothing against it
    UNLIKELY = auto()  # they look like two papers, but other records may show that they are one
    CONFLICT = auto()  # they are two papers, even if a third record matches both


@dataclass(frozen=True, slots=True)
class PairDecision:
    """`confidence` ranks the rules by how far they can be trusted. It is not a measured probability."""

    outcome: Outcome
    confidence: float
    evidence: tuple[str, ...] = ()


def classify_pair(left: Profile, right: Profile, venues: Venues) -> PairDecision:
    pair = Comparison(left, right, venues)
    support = _support(pair)
    if objection := _objection(pair):
        # A conflict in the titles is certain. Any other may be a source's error, so it goes to review.
        sure = (pair.title.conflict or left.notice_type != right.notice_type) and not pair.shared_global_id
        doubt = 0.0 if sure or pair.years_apart > 1 else 0.4 * support
        return PairDecision(Outcome.CONFLICT, doubt, (objection, *pair.evidence()) if doubt else (objection,))
    if support > 0.5 and pair.listed_apart:
        evidence = ("one listing has both, under different ids and titles", *pair.evidence())
        return PairDecision(Outcome.CONFLICT, 0.45 * support, evidence)
    if support > 0.5:
        return PairDecision(Outcome.MATCH, support, pair.evidence())
    if pair.generic_title and pair.one_source and not pair.undated:
        return PairDecision(Outcome.CONFLICT, support, ("one source has the heading twice", *pair.evidence()))
    unlike = pair.authors is Overlap.NONE or (pair.titled and pair.title.similarity <= Similarity.REWORDED)
    outcome = Outcome.UNLIKELY if unlike else Outcome.POSSIBLE
    return PairDecision(outcome, support, pair.evidence() if support else ())


def _objection(pair: Comparison) -> str:
    """The reason, if any, why the records cannot be one paper."""
    left, right, title = pair.left, pair.right, pair.title
    one_is_notice = pair.titled and left.notice_type != right.notice_type
    if one_is_notice and words(left.record.title) != words(right.record.title):
        return f"only one is a {max(left.notice_type, right.notice_type)}"
    if title.conflict:
        return title.conflict
    # An arXiv number is not enough here: a paper's conference and journal versions may both give it.
    one_publication = pair.shared_global_id in (IdKind.DOI, IdKind.OPENREVIEW) and not pair.generic_title
    if one_publication and title.similarity >= Similarity.CONTAINED:
        return ""
    one, other = left.record.source, right.record.source
    in_two_volumes = one.file == other.file and one.volume and other.volume and one.volume != other.volume
    if in_two_volumes and not (left.record.authors or right.record.authors):  # each issue's "Books Received"
        return "different volumes"
    if pair.conflicting_id and not (pair.same_pages and title.similarity >= Similarity.RESPELLED):
        return f"different {pair.conflicting_id}s"
    if reason := (not one_publication and pair.year_conflict) or pair.locator_conflict:
        return reason
    # A shared DOI may be that of a whole small volume; the other global ids always name one paper.
    settled = pair.same_pages or pair.shared_global_id not in (None, IdKind.DOI)
    other_abstract = pair.abstract is not None and pair.abstract < OTHER_ABSTRACT
    if other_abstract and not settled and (pair.generic_title or title.similarity < Similarity.RESPELLED):
        return "different abstracts"
    return ""


def _support(pair: Comparison) -> float:
    """The confidence of the best rule that speaks for one paper. Above a half, they are joined."""
    return max(_by_identifier(pair), _by_abstract(pair), _by_pages(pair), _by_title(pair), _by_team(pair))


def _by_identifier(pair: Comparison) -> float:
    if not pair.shared_global_id and not pair.shared_local_id:
        return 0.0
    similarity = pair.title.similarity
    if pair.shared_global_id:
        if similarity >= Similarity.CONTAINED or not pair.titled:
            return 1.0 if pair.authors is not Overlap.NONE or not pair.generic_title else 0.4
        if pair.authors is Overlap.ALL or (similarity > Similarity.UNLIKE and pair.authors >= Overlap.MOST):
            return 0.97
        return 0.4
    # URLs and a listing's own ids are often reused, so titles or authors must agree too.
    if pair.authors is not Overlap.NONE and similarity >= Similarity.CONTAINED:
        return 0.98
    if pair.authors is Overlap.ALL:
        return 0.9 if similarity > Similarity.UNLIKE else 0.4
    return 0.0


def _by_abstract(pair: Comparison) -> float:
    if pair.abstract is None or pair.abstract < OTHER_ABSTRACT:
        return 0.0
    if pair.titled and pair.abstract < 1 and (pair.left.templated or pair.right.templated):
        return 0.0
    if pair.authors is Overlap.NONE:
        return 0.4 if pair.abstract >= SAME_ABSTRACT else 0.0
    similar_title = pair.title.similarity > Similarity.REWORDED
    backed = pair.authors >= Overlap.MOST and (pair.one_is_preprint or similar_title)
    needed = REVISED_ABSTRACT if backed else SAME_ABSTRACT
    if pair.titled and pair.one_source and not similar_title:
        needed = _COPIED_ABSTRACT
    if pair.abstract >= needed:
        return 0.75 + 0.2 * pair.abstract
    return min(pair.abstract, 0.5) if backed or not pair.titled or pair.abstract >= REVISED_ABSTRACT else 0.0


def _by_pages(pair: Comparison) -> float:
    if not pair.same_pages:
        return 0.0
    similarity = pair.title.similarity
    if similarity >= Similarity.CONTAINED:
        # Letters on one page share a title, and have different authors.
        return 0.96 if pair.authors is not Overlap.NONE or pair.same_range else 0.45
    if pair.authors < Overlap.MOST:
        return 0.0
    # One page of a meeting's abstracts may hold several by one team.
    return 0.85 if pair.same_range or similarity is Similarity.WORDS_ADDED else 0.45


def _by_team(pair: Comparison) -> float:
    """A preprint is often retitled when it is published. Without abstracts, only the owner can tell."""
    unproven = pair.abstract is None and pair.authors is Overlap.ALL
    return 0.3 if unproven and one_team_soon_after(pair.left, pair.right) else 0.0


def _by_title(pair: Comparison) -> float:
    if pair.title.similarity is Similarity.UNLIKE:
        return 0.0
    if pair.generic_title:
        return _by_generic_title(pair)
    if pair.authors is Overlap.NONE:
        return _by_title_alone(pair)
    return _by_equal_title(pair) if pair.title.similarity >= Similarity.CONTAINED else _by_changed_title(pair)


def _by_generic_title(pair: Comparison) -> float:
    """Two editorials are one only if two sources each have just one by those authors in that year."""
    if pair.title.similarity < Similarity.CONTAINED or pair.authors < Overlap.MOST:
        return 0.0
    unique = not (pair.one_source or pair.left.ambiguous or pair.right.ambiguous)
    return 0.6 if unique and pair.authors is Overlap.ALL else 0.3


def _by_title_alone(pair: Comparison) -> float:
    """Programs that read reference lists garble names, or put a publisher's in their place."""
    title, left, right = pair.title, pair.left, pair.right
    if title.similarity < Similarity.CONTAINED or title.common < _DISTINCTIVE_WORDS - 1:
        return 0.0
    if pair.partial_reference and not pair.one_source and title.common >= _DISTINCTIVE_WORDS:
        return 0.55
    if title.similarity is Similarity.CONTAINED:
        return 0.0
    publisher_as_author = _publisher_as_author(left, right) or _publisher_as_author(right, left)
    return 0.52 if publisher_as_author and (pair.same_venue or pair.same_event) else 0.3


def _publisher_as_author(profile: Profile, other: Profile) -> bool:
    """Whether its only author is written out, as "Morgan Kaufmann", where the other record has initials."""
    authors = profile.record.authors
    written_out = len(authors) == 1 and not authors[0].name.given.isupper()
    return other.is_reference and written_out and not profile.record.pages


def _by_equal_title(pair: Comparison) -> float:
    title, authors = pair.title, pair.authors
    if title.similarity is Similarity.CONTAINED:
        if authors >= Overlap.MOST:
            return 0.8 if title.common > 1 or authors is Overlap.ALL else 0.4
        return 0.0 if title.common <= _DISTINCTIVE_WORDS else 0.4 if pair.one_source else 0.6
    if authors >= Overlap.MOST:
        return 0.95 if title.similarity is Similarity.SAME and authors is Overlap.ALL else 0.9
    if title.common >= _DISTINCTIVE_WORDS:
        return 0.8
    return 0.6 if title.similarity is Similarity.SAME and (pair.one_source or pair.same_event) else 0.45


def _by_changed_title(pair: Comparison) -> float:
    """Authors do reuse a title with a change, but seldom for one venue in one year."""
    title, authors = pair.title, pair.authors
    if authors < Overlap.MOST or (pair.years_apart and not pair.one_is_preprint):
        return 0.0
    if pair.partial_reference:
        needed = _PARTIAL_REFERENCE_SHARE if authors is Overlap.ALL else _WORDS_ADDED_SHARE
    elif title.similarity is Similarity.WORDS_ADDED:
        needed = _WORDS_ADDED_SHARE
    else:
        needed = _REWORDED_SHARE if authors is Overlap.ALL else 1.0
    rewritten = pair.abstract is not None and not pair.one_is_preprint  # alike abstracts have their own rule
    if pair.same_event and title.share >= needed and not rewritten:
        return (0.6 if title.similarity is Similarity.WORDS_ADDED else 0.5) + 0.1 * title.share
    return 0.5 * title.share if authors is Overlap.ALL else 0.0
