"""Remarks that name something of the venue's own, which no table can list: "Accept (Blue Sky)", "as LBR".

A name is a few nouns. To take an acceptance back needs a sentence, a participle or one of the words here, so
a remark with any of those is left for the owner. Only English is known well enough for this.
"""

from __future__ import annotations

import re

from paperportal.readers.decisions import vocabulary as table
from paperportal.readers.decisions.vocabulary import spoken
from paperportal.text.lexicon import word_set
from paperportal.text.vocabulary import FUNCTION_WORDS

_ENGLISH_ACCEPTANCE = re.compile(r"\s*accept(?:ed)?\b", re.IGNORECASE)
_OPENS_A_FORM = re.compile(r"\s*accept(?:ed)? (?:as |(?:for|in|to) .* (?:track|session)\s*$)", re.IGNORECASE)
_LONGEST_NAME = 3  # words that the table lacks; in lower case, one fewer
_KNOWN = table.NEUTRAL.union(
    table.ACCEPTING, table.APPROVING, table.FORMS, table.REMARK_SUBJECTS, table.ROUTINE
)
_SUBJECTS = table.REMARK_SUBJECTS.union(table.FORMS, ("track",))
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
        " r w x tbc wd dq dup dnp dns dnf ns nda coi rej oos na nfp ko rr ip irb cond prov tent temp pend"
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
    small = spoken(" ".join(word for word in clause.split() if value.isupper() or word.islower()))
    is_capitalised = set(small).isdisjoint(unknown)
    if _ENGLISH_ACCEPTANCE.match(clause):
        is_name = bool(_OPENS_A_FORM.match(clause))
    else:
        is_name = is_capitalised or not _SUBJECTS.isdisjoint(said)
    if not is_name or len(unknown) > _LONGEST_NAME - (not is_capitalised):
        return clause
    return " ".join("session" if word in unknown else word for word in said)
