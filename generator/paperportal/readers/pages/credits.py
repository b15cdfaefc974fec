"""The words that lead up to a byline in languages other than English: "mit", "Hg. von", "a cura di"."""

from __future__ import annotations

import re

_EDITED = (
    r"(?:hg|hgg|hrsg|hrg)\.? ?(?:von|v\.)|herausgegeben von|sous la dir(?:ection|\.) de|(?:édité|dirigé) par"
    r"|a cura di|(?:editado|coordinado|organizado) por|onder redactie van|geredigeerd door"
)
_TOGETHER = (
    r"(?:zusammen|gemeinsam|zus\.) mit|in zusammenarbeit mit|en collaboration avec|en colaboración con"
    r"|junto con|in collaborazione con|insieme a|em (?:colaboração|coautoria) com|samen met"
)
_NAME = r"(?= [A-ZÀ-ÞČŠŽŁ][\w.'’-]*+,? (?:[a-z]{2,3} ){0,2}[A-ZÀ-ÞČŠŽŁ])"
# A bare "with" is as common in titles, so it counts only in a bracket, or in lower case after a stop.
CREDIT = re.compile(
    rf"(?:(?<![^ (])(?i:(?P<edited>{_EDITED})|{_TOGETHER})"
    rf"|(?:(?<=\()|(?<=[.,] )|^)(?:mit|avec|con|com|met)){_NAME}"
)
_LEADING = re.compile(
    rf"(?:(?i:{_EDITED}|{_TOGETHER}|edited by|(?:joint work )?with|mit|avec)|con|com|met){_NAME} "
)


def without_credit(byline: str) -> str:
    found = _LEADING.match(byline)
    return byline[found.end() :] if found else byline
