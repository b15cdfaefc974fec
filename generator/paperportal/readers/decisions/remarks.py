"""Remarks that name a track or a form of the venue's own, which no table can list: "Blue Sky track".

The remark must say itself that it is such a name, since a word that stands alone may take the acceptance
back. Only English is known well enough for this.
"""

from __future__ import annotations

import re

from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.vocabulary import spoken
from paperportal.text.lexicon import SUBJECT_WORDS, word_set
from paperportal.text.vocabulary import FUNCTION_WORDS

_ENGLISH_ACCEPTANCE = re.compile(r"\s*accept(?:ed)?\b", re.IGNORECASE)
_ACCEPTED_AS = re.compile(r"\s*(?:accept(?:ed)? )?as ", re.IGNORECASE)
# What the last word of a name says that it names.
_NAMED = word_set(
    "track session paper papers talk poster demo report presentation consortium symposium forum panel award"
)
_LONGEST_NAME = 3  # words that the table lacks
_KNOWN = table.NEUTRAL.union(
    table.ACCEPTING, table.APPROVING, table.FORMS, table.REMARK_SUBJECTS, table.ROUTINE
)
_DOUBTING = FUNCTION_WORDS.union(
    table.NEGATING,
    table.BARRING,
    table.ADMITTING,
    *table.FIRM.values(),
    *table.LOOSE.values(),
    word_set(
        "if unless until once when provided subject assuming but however though except else elsewhere other"
        " another off out down away back gone left lost over under later next last old ex again almost might"
        " perhaps bad oops sorry test dummy fake spam junk void null none nil nope dead kill cut axe ban stop"
        " halt hold held wait pause quit skip omit pass fail flag risk weak low lean soft spare extra sub alt"
        " backup standby fallback filler shortlist longlist limbo issue issues ask see query open journal"
        " choice tie r w x tbc wd dq dup dnp dns dnf ns nda coi rej oos na nfp ko rr ip irb cond prov tent"
        " temp pend"
    ),
)
_DOUBTING_FORM = re.compile(
    r".*(?:ed|ly)$|un(?!der(?:grad|st|wat)|iv)|non|mis|dis(?!t|cov|cour|ser|eas)|in(?:val|elig|corr|compl|act)"
    r"|withd|withh|re(?:ject|tract|vo[kc]|scind|vers|vert|mov|fus|submi|consid|view|serve|call|place|direct|do)"
    r"|cancel|declin|delet|drop|pull|revis|overt|overr|suspen|defer|delay|postpon|transfer|expir|laps|abs[ec]n"
    r"|condition|contingen|depend|provision|tentativ|prelim|tempor|probat|proba?bl|possib|potential|margin"
    r"|border|alternat|substit|candid|propos|recommend|suggest|consider|doubt|question|confirm|check|verif"
    r"|approv|clear|investig|inquir|concern|problem|troubl|error|wrong|fals|fault|accident|ignor|obsolet"
    r"|duplic|dupe|dual|doubl|overlap|plagiar|fraud|fabric|cheat|ethic|integrity|violat|breach|conflict|appeal"
    r"|complain|object(?:s|ion)|embarg|secre|privat|confiden|intern(?:al)?$|anonym|hid|block|restrict|sanction"
    r"|patent|legal|permi|consent|opt$|opts|want|wish|fail|wait|placehold|previous|prior|former|scope|desk"
)


def without_names(clause: str, value: str) -> str:
    """One clause of a value, with a plain subject in place of the name that it holds, if it holds one."""
    if not _ENGLISH_ACCEPTANCE.match(value) or not clause.isascii():
        return clause
    said = spoken(clause)
    unknown = [word for word in said if word not in _KNOWN and not word.isdigit()]
    if not unknown or any(word in _DOUBTING or _DOUBTING_FORM.match(word) for word in unknown):
        return clause
    is_subject = SUBJECT_WORDS.issuperset(unknown) and not _ENGLISH_ACCEPTANCE.match(clause)  # "Robotics"
    if len(unknown) > _LONGEST_NAME or not (is_subject or said[-1] in _NAMED or _ACCEPTED_AS.match(clause)):
        return clause
    return " ".join("session" if word in unknown else word for word in said)
