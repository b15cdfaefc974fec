"""The facts about one pair of records, for the rules to weigh and the review to show."""

from __future__ import annotations

import re
from functools import cached_property

from paperportal.catalog.duplicates.abstracts import SAME_ABSTRACT, abstract_similarity
from paperportal.catalog.duplicates.authors import Overlap, compare_authors
from paperportal.catalog.duplicates.profiles import IdKind, Profile, conflicting_id
from paperportal.catalog.duplicates.titles import Similarity, TitleMatch, compare_titles
from paperportal.catalog.duplicates.venues import Venues, journal_and_meeting
from paperportal.text.folding import words

_GLOBAL_IDS = (IdKind.DOI, IdKind.OPENREVIEW, IdKind.ARXIV, IdKind.PREPRINT_DOI)
_LOCAL_IDS = (IdKind.URL, IdKind.LISTING_ID)
_PREPRINT_YEARS = 5  # years that a preprint may wait for publication
_MATHS = re.compile(r"\$[^$]*+\$")  # which sources spell in many ways
_TITLE_WORDS = {
    Similarity.SAME: "same title",
    Similarity.RESPELLED: "same title but for spelling",
    Similarity.CONTAINED: "one title is part of the other",
    Similarity.WORDS_ADDED: "same title but for added or moved words",
    Similarity.REWORDED: "similar titles",
    Similarity.UNLIKE: "different titles",
}


class Comparison:
    """Symmetric: no attribute depends on which record is `left`."""

    def __init__(self, left: Profile, right: Profile, venues: Venues) -> None:
        self.left, self.right, self._venues = left, right, venues
        self.titled = bool(left.title_key and right.title_key)
        self.title = self._title()
        self.authors, self._authors_wording = compare_authors(left.authors, right.authors)
        shared = [kind for kind, value in left.identifiers if (kind, value) in right.identifiers]
        self.shared_global_id = next((kind for kind in _GLOBAL_IDS if kind in shared), None)
        self.shared_local_id = next((kind for kind in shared if kind in _LOCAL_IDS), None)
        self.conflicting_id = conflicting_id(left, right)
        one, other = left.record.year, right.record.year
        self.years_apart = abs(one - other) if one and other else 0
        self.undated = not one or not other
        self.one_is_preprint = left.preprint != right.preprint
        # Sources spell a venue differently, so the same spelling and year suggest one source, which seldom
        # lists a paper under two titles.
        self.one_source = left.locator.venue == right.locator.venue and one == other
        self.same_venue = venues.same(left.locator.venue, right.locator.venue)
        self.generic_title = left.generic_title or right.generic_title

    @property
    def partial_reference(self) -> bool:
        return self.left.partial_reference or self.right.partial_reference

    @property
    def listed_apart(self) -> bool:
        """Whether one listing gives both for one venue and year, each with an id and a title of its own."""
        one, other = self.left.record, self.right.record
        ids = {one.source.id, other.source.id} - {None}
        if one.source.file != other.source.file or len(ids) < 2 or not self.one_source:
            return False
        if self.shared_global_id or self.same_pages or self.one_is_preprint:
            return False
        # An index of citations gives each garbled copy an id of its own.
        if any(p.is_reference or not (p.record.authors or p.abstract) for p in (self.left, self.right)):
            return False
        same_words = words(_MATHS.sub("", one.title)) == words(_MATHS.sub("", other.title))
        # "Mali" and "Bali" pass for a misprint, unless the abstracts differ too.
        misprint = self.title.similarity >= Similarity.RESPELLED and self.abstract in (None, 1.0)
        return self.titled and not (same_words or misprint or self.title.similarity is Similarity.SAME)

    def _title(self) -> TitleMatch:
        left, right = self.left, self.right
        if not self.titled:
            return TitleMatch(Similarity.UNLIKE, 0.0)
        parsed = left.title_key != right.title_key and (left.is_reference or right.is_reference)
        stray = left.name_and_venue_words | right.name_and_venue_words if parsed else ()
        return compare_titles(left.record.title, right.record.title, stray)

    @property
    def same_event(self) -> bool:
        """Whether two sources may be describing the same venue and year."""
        no_venue = not (self.left.locator.venue and self.right.locator.venue)
        return not self.one_source and (self.same_venue or self.undated or self.one_is_preprint or no_venue)

    @cached_property
    def abstract(self) -> float | None:
        if not self.left.abstract or not self.right.abstract:
            return None
        if self.left.abstract == self.right.abstract:
            return 1.0
        return abstract_similarity(self.left.abstract_words, self.right.abstract_words)

    @cached_property
    def same_pages(self) -> bool:
        """Whether both start on one page of one volume."""
        one, other = self.left.locator, self.right.locator
        if one.first_page is None or one.first_page != other.first_page or self.years_apart > 1:
            return False
        if one.volume and one.volume == other.volume:
            # Some journals count every article's pages from 1.
            return one.first_page > 1 or (one.last_page == other.last_page and one.issue == other.issue)
        return one.first_page > 1 and not self.years_apart and (self.same_venue or self.same_range)

    @property
    def same_range(self) -> bool:
        one, other = self.left.locator, self.right.locator
        return one.first_page == other.first_page != one.last_page == other.last_page

    @property
    def year_conflict(self) -> str:
        """Why the years show two publications, if they do."""
        if not self.years_apart or self.same_pages:
            return ""
        early, late = sorted((self.left, self.right), key=lambda profile: profile.record.year or 0)
        if early.preprint or late.preprint:
            allowed = _PREPRINT_YEARS if early.preprint else 1
        elif self.generic_title:
            allowed = 0
        elif bool(early.locator.venue) != bool(late.locator.venue):
            # A record without a venue may be a draft, and one from a reference list is often misdated.
            loose = early.is_reference if late.locator.venue else late.is_reference
            allowed = _PREPRINT_YEARS if loose else int(self.authors >= Overlap.MOST)
        else:
            # A journal dates an article once when it goes online, and again in print.
            allowed = int(self._same_volume)
        reason = f"published in {early.record.year} and {late.record.year}"
        return reason if self.years_apart > allowed else ""

    @property
    def _same_volume(self) -> bool:
        return self.same_venue and "" != self.left.locator.volume == self.right.locator.volume

    @property
    def locator_conflict(self) -> str:
        """Why the venues, volumes or pages show two publications, if they do."""
        one, other = self.left.locator, self.right.locator
        if self.left.preprint or self.right.preprint:
            return ""
        if self.generic_title and one.issue and other.issue and one.issue != other.issue:
            return "different issues"
        if self.same_pages:
            return ""
        if one.volume and other.volume and one.volume != other.volume:
            return "different volumes"
        if one.first_page and other.first_page and one.last_page and other.last_page:
            apart = one.first_page > other.last_page or other.first_page > one.last_page
            if apart and not self._repaginated:
                return "different pages"
        months = self.left.record.date[:7], self.right.record.date[:7]
        if self.generic_title and all(months) and months[0] != months[1]:
            return "different dates"
        return "" if self.undated or self._same_volume else self._venue_conflict

    @property
    def _repaginated(self) -> bool:
        """Whether different pages are one article's: both in one issue, or a pre-print copy from page 1."""
        one, other = self.left.locator, self.right.locator
        alike = self.title.similarity >= Similarity.RESPELLED and self.authors is Overlap.ALL
        if self.generic_title or not alike:
            return False
        one_issue = self._same_volume and "" != one.issue == other.issue
        return one_issue or (self.same_venue and 1 in (one.first_page, other.first_page))

    @property
    def _venue_conflict(self) -> str:
        one, other = self.left.locator, self.right.locator
        if journal_and_meeting(one.venue, other.venue):
            return "one is in a journal, the other at a meeting"
        if self.same_venue or not one.venue or not other.venue or (self.abstract or 0) >= SAME_ABSTRACT:
            return ""
        in_journals = one.issue and other.issue and one.volume != other.volume
        return "different venues" if in_journals or self._venues.different(one.venue, other.venue) else ""

    def evidence(self) -> tuple[str, ...]:
        found = []
        if shared := self.shared_global_id or self.shared_local_id:
            found.append(f"same {shared}")
        if self.titled:
            found.append(_TITLE_WORDS[self.title.similarity])
        if self.generic_title:
            found.append("the title is of a kind that recurs")
        if self.titled or self.authors is not Overlap.UNKNOWN:
            found.append(self._authors_wording)
        if self.abstract is not None:
            found.append("same abstract" if self.abstract == 1 else f"abstracts {self.abstract:.0%} alike")
        if not self.titled:
            found.append("no title to compare")
        if self.one_is_preprint:
            found.append("a preprint and a published version")
        if self.same_pages:
            found.append("same pages")
        if not self.undated and not self.years_apart:
            found.append("same venue and year" if self.same_venue else "same year")
        return tuple(found)
