"""Refusals where no decision belongs: in a session, a venue, a heading, or the name of a sheet or a file.

Most values there are honest free text, so only one that is wholly a refusal counts: "Rejected papers" does,
and "Rejection Sampling" does not.
"""

from __future__ import annotations

import functools
import re

from paperportal.model.reasons import Verdict
from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.vocabulary import spoken
from paperportal.readers.decisions.wording import LONGEST_DECISION, REFUSALS, clauses, refusal_of, verdict_of

# After one of these comes a refusal's reason or author: "withdrawn by the authors", "under review at TMLR".
_REASON_OPENERS = frozenset({"by", "at", "as", "because", "due", "after", "on", "from", "par", "vom", "por"})
_BEFORE_A_VENUE = frozenset({"to", "a", "for", "bei"})
_UP_TO_THE_YEAR = re.compile(r".*\b(?:19|20)\d\d\b")
_LEAVING_OUT = table.NEGATING | {"minus", "except", "excl", "excluding"}
_JOINING = frozenset({"or", "and", "nor", "the"})
_FIRM_WORDS = {word: verdict for verdict, known in table.FIRM.items() for word in known}
_NAME_WORDS = {word: verdict for verdict, known in table.LOOSE.items() for word in known} | _FIRM_WORDS
_UNSENT = table.FIRM["undecided"] | frozenset(
    {"submitted", "soumis", "soumise", "eingereicht", "inpreparation", "inrevision"}
)


@functools.lru_cache(maxsize=4096)
def label_verdict(text: str) -> Verdict | None:
    """The refusal that a label is, if it is one."""
    said = clauses(text) if len(text) <= LONGEST_DECISION else []
    if not said:
        return None
    head = said[0]
    end = next((n for n, word in enumerate(head) if n and word in _REASON_OPENERS), len(head))
    if verdict := refusal_of(head, table.FIRM) or refusal_of(head[:end], table.FIRM):
        elsewhere = verdict == "rejected" and head[end : end + 1] in (["at"], ["from"])
        return None if elsewhere else verdict
    later = (refusal_of(clause, table.FIRM) for clause in said[1:])  # "Poster (withdrawn)"
    return next((each for each in later if each in REFUSALS and verdict_of(text) != "accepted"), None)


def refusal_in(heading: str) -> str:
    """The words by which a heading says that the papers under it were not accepted, if it does."""
    said = clauses(heading) if len(heading) <= LONGEST_DECISION else []
    if not said or not refusal_of(said[0], table.FIRM):
        return ""
    return re.split(r"[:(]| [–—-] ", heading)[0].strip() or heading


@functools.lru_cache(maxsize=4096)
def venue_verdict(venue: str) -> Verdict | None:
    """OpenReview words the venue of what it did not accept as "Submitted to X" or "X 2025 Submission"."""
    said = spoken(venue[:LONGEST_DECISION])
    if not said:
        return None
    if said[0] in _UNSENT and _BEFORE_A_VENUE.issuperset(said[1:2]):
        return "undecided"
    if said[0] in _FIRM_WORDS and said[1:2] in (["at"], ["from"]):
        return _FIRM_WORDS[said[0]]
    stage = _UP_TO_THE_YEAR.sub("", venue[:LONGEST_DECISION])
    if said[-1] == "submission" and len(said) > 1:
        return _FIRM_WORDS.get(said[-2], "undecided" if stage != venue else None)
    return label_verdict(venue) or label_verdict(stage)


@functools.lru_cache(maxsize=4096)
def name_verdict(name: str) -> Verdict:
    """What the name of a sheet, a file or a list says of the papers in it: "icml25_rejected", "Orals".

    "Without rejected" accepts them, and "Accepted and rejected" leaves each to its own decision.
    """
    said = [word for word in spoken(re.sub(r"\d+", " ", name)) if word != "draft"]
    found: set[Verdict] = set()
    negated = False
    for word in said:
        if word in _FIRM_WORDS or (word in _NAME_WORDS and refusal_of(said, table.LOOSE)):
            verdict = _NAME_WORDS[word]
            found |= {verdict} if not negated else {"accepted"} if verdict == "rejected" else set()
        elif negated and word in table.ADMITTING:
            found.add("rejected")
        elif word in table.ACCEPTING:
            found.add("accepted")
        passes_on = word in _JOINING or word in _FIRM_WORDS or word in table.NEUTRAL | table.AUXILIARY
        negated = word in _LEAVING_OUT or (negated and passes_on)
    if len(found) > 1:
        return "undecided" if "accepted" in found else min(found)
    if found:
        return found.pop()
    return "accepted" if any(word in table.FORMS or word in table.APPROVING for word in said) else "unknown"


def name_decision(name: str) -> str:
    """A name as the decision on its papers; empty if it neither refuses nor accepts in so many words."""
    verdict = name_verdict(name)
    is_plain = verdict != "accepted" or not (table.ACCEPTING | _FIRM_WORDS.keys()).isdisjoint(spoken(name))
    return verdict if verdict != "unknown" and is_plain else ""
