"""What the ids that sources give to authors say about who is who."""

from __future__ import annotations

from collections.abc import Collection

# Authority files, in which a person keeps one id. Indexes that mint ids by program often give one person
# several, and a submission system's numbers mean nothing outside it, so their ids only join compatible names.
_AUTHORITIES = {"orcid": "ORCID", "openreview": "OpenReview profile", "acl": "ACL id", "dblp": "DBLP id"}
MEMBER = "member"  # the scheme of the ids that mark members' mentions while people are resolved
_AUTHORITIES[MEMBER] = "entry in the list of members"


def authority_of(identifier: str) -> str:
    """The name of the id's authority, as "ORCID"; empty for any other scheme."""
    return _AUTHORITIES.get(identifier.partition(":")[0], "")


def shared_authority(left: Collection[str], right: Collection[str]) -> str:
    """The authority that gives both the same id, if one does."""
    return min((authority_of(one) for one in left if one in right and authority_of(one)), default="")


def ids_conflict(left: Collection[str], right: Collection[str]) -> bool:
    """Whether one authority gives them different ids, and none gives them the same."""
    if not left or not right or shared_authority(left, right):
        return False
    return any(set(map(authority_of, left)) & set(map(authority_of, right)))
