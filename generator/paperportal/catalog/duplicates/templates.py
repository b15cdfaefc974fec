"""Finds abstracts written to one template, as those of a shared task or a series of data sets are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from paperportal.catalog.duplicates.abstracts import REVISED_ABSTRACT, abstract_similarity
from paperportal.catalog.duplicates.profiles import Profile
from paperportal.catalog.duplicates.titles import Similarity, compare_titles
from paperportal.catalog.partition import Partition

_MOST_VERSIONS = 3  # the titles and abstracts that one paper may have had


def templated(profiles: Sequence[Profile], pairs: Iterable[tuple[Profile, Profile]]) -> list[Profile]:
    """The records of each family of alike abstracts that has too many titles to be one paper's."""
    families = Partition()
    for one, other in pairs:
        if (
            one.abstract != other.abstract
            and "" != one.title_key != other.title_key != ""
            and abstract_similarity(one.abstract_words, other.abstract_words) >= REVISED_ABSTRACT
            and compare_titles(one.record.title, other.record.title, ()).similarity < Similarity.CONTAINED
        ):
            families.join(one.index, other.index)
    found = [
        [profiles[index] for index in family]
        for root, family in families.members.items()
        if root == family[0]
    ]
    return [one for family in found if len({p.title_key for p in family}) > _MOST_VERSIONS for one in family]
