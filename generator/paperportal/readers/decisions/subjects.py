"""What a verdict is about. A chair's sheet also accepts, refuses and cancels grants, visas and dinners."""

from __future__ import annotations

import functools
import re

from paperportal.text.folding import words

_OTHER_MATTER = re.compile(
    r"\b(?:regist(?:ration|ered)|inscription|visa|travel|grant|scholarship|fellowship|bursar|bourse|waiver"
    r"|funding|payment|paiement|invoice|reimburs|hotel|accommodation|dinner|banquet|copyright|licen[cs]e"
    r"|consent(?! to pub| for pub)|artifact|artefact|badge|invitation|volunteer|attendance|rsvp|previous"
    r"|prior\b|earlier|terms|polic)"
)
# In "Withdrawn (no visa)" the other matter is only the reason.
_OWN_DECISION = re.compile(
    r"(?i)(?:final |paper )?decisions?\b(?! (?:on|for|about)\b)"
    r"|(?:withdrawn|rejected|cancell?ed)(?: ?[(,:–—-]| (?:papers|talks|for|due|because|no|not|without)\b)"
)
_PLACE = re.compile(r"\b(?:group|block|building|wing|board|stream|slot|zone|area|row|table|floor|stage)e?\b")
_OPINION = re.compile(r"review|referee|recommend|score|rating|evaluat|gutacht|relect|\br(?:ev)? ?\d")


def is_opinion(name: str) -> bool:
    """Whether a header or a sheet's name is that of a reviewer's advice, which a decision overrules."""
    return _OPINION.search(_spoken(name)) is not None


def is_other_matter(name: str) -> bool:
    """Whether a header, a key or a sheet's name is about something other than this venue's choice."""
    return _OTHER_MATTER.search(_spoken(name)) is not None and not _OWN_DECISION.match(name)


def is_placing(name: str) -> bool:
    """Whether a header says where a paper goes, so that "A" and "R" under it are only labels."""
    return _PLACE.search(_spoken(name)) is not None


@functools.lru_cache(maxsize=4096)
def _spoken(name: str) -> str:
    return " ".join(words(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)))
