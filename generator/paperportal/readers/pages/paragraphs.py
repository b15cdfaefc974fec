"""What a paragraph is by its wording: an abstract, the rest of one, or a notice from the organisers."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from itertools import pairwise

from paperportal.readers.pages.line import Line
from paperportal.readers.pages.roles import role_of
from paperportal.text.lexicon import word_set
from paperportal.text.names.bylines import looks_like_names
from paperportal.text.names.scores import LONGEST_TITLE

SHORT_ABSTRACT = 200  # characters; of 38,353 machine-learning abstracts, two have under 300
FULL_ABSTRACT = 400

_PARTS = (
    r"abstract|summary|background|context|introduction|importance|motivation|rationale|aims?|objectives?"
    r"|purpose|(?:materials? and )?methods?|methodology|approach|design|settings?|participants|patients"
    r"|interventions?|(?:main )?(?:results|findings|outcomes?)|discussion|interpretation|significance"
    r"|conclusions?|funding|limitations|highlights|availability|contexte|objectifs?|méthodes?|résultats"
)
_PART = re.compile(rf"(?i)(?:{_PARTS})(?: and \w+(?: \w+)?)?(?: ?[:.](?: |$)|$)")
_RESEARCH = re.compile(
    r"(?i)\b(?:(?:we|nous) (?:\w+ )?(?:propos|introduc|present|présent|show|montr|stud|étudi|develop"
    r"|prove|investigat|demonstrat|consider|analy[sz]|find|deriv|establish|design|evaluat|address|formul|give"
    r"|examin|explor|report|argue|advocate)"
    r"|(?:this|the present) (?:\w+ )?(?:paper|work|study|article)\b|cet article"
    r"|our (?:method|approach|results|experiments|analysis|framework|algorithm|model)"
    r"|(?:experiments|results|findings) (?:\w+ )?(?:show|demonstrate|indicate|suggest|support)"
    r"|(?:is|are|was|were) (?:proposed|measured|randomi[sz]ed|investigated|analy[sz]ed|derived|studied)"
    r"|(?:methods|results|conclusions?): )"
)
_NOTICE = re.compile(
    r"(?i)\b(?:cookies|témoins|your?|vous|votre|vos|please|veuillez|pleased|delighted|thanks?|merci|welcome"
    r"|congratulat\w+|click|subscribe|newsletter|copyright|all rights|privacy policy|deadlines?|submissions"
    r"|camera.ready|registration|reviewers|committee|organi[sz]ers|sponsors?|acceptance rate|listed below"
    r"|abstracts|(?:accepted|following|all|these|\d+) papers|papers (?:were|are|will)|below (?:is|are)"
    r"|(?:this|the|our) (?:conference|workshop|symposium|page|site|website|list|institute|programme|session)"
    r"|publications|this year|our (?:researchers|mission|community))\b"
)
_REFERS_BACK = re.compile(
    r"(?:Our (?:(?:main|key|proposed|empirical) )?(?:method|approach|framework|model|algorithm|analysis|code"
    r"|results?|findings|experiments|contributions?|insight)\b|These |Such |It also |Experiments (?:on|show)"
    r"|To (?:this end|(?:address|tackle|overcome|bridge|fill|solve|answer|do) (?:th(?:is|ese|at)|so|it)\b)"
    r"|We (?:also|then|further|next|validate)\b|The (?:proposed|experimental results) "
    r"|(?:Finally|However|Moreover|Furthermore|Additionally|Specifically|In addition|In particular|Overall"
    r"|Second(?:ly)?|Third(?:ly)?|Lastly|Next|Thus|Therefore|Consequently|As a result|Together),)"
)
_REMARK = re.compile(
    r"(?i)https?://|github\.|\b(?:code|data|website|page)\b.{0,60}\b(?:available|released?)\b"
)
_OPEN_WORDS = word_set("a an the and or of to in on at by for from with as that which is are we our")
_PRESENTS = re.compile(r"In this (?:paper|work|study|article)|Here,? we")
_TERM = re.compile(r"\b[a-z]{6}")  # the stem of a longer word
_COINED = re.compile(r"\b(?!LLM|GPU)[A-Z][a-z]*[A-Z][A-Za-z]{2,}")  # such as the name of a method
# Log odds that two paragraphs are one abstract, fitted on real abstracts cut in two and on neighbours with
# one topic. The first is then lowered by 2.5, since a wrong join hides a paper.
_APART = -3.4
_SHARED_TERMS = 16.1  # times the share of terms in common
_SHARED_COINAGE = 2.4
_TOGETHER_LONG = -11.3  # times the logarithm of their length over the usual one
_SAME_TEXT = 0.7  # with so many terms in common, they are two versions of one abstract
_SENTENCE_BREAK = re.compile(r"\w\w[.?!] [A-Z]")


def is_paragraph(line: Line) -> bool:
    """Whether a line is running text. Formulas can hide that, but no title is so long."""
    role = role_of(line)
    long = len(line.text) > LONGEST_TITLE and role in ("text", "place") and not line.label
    return role == "prose" or (long and looks_like_names(line.text) < 0.1 and _lower_share(line.text) > 0.3)


def is_sentence(text: str) -> bool:
    return text.rstrip(')"”').endswith((".", "…", "!")) and text.count(" ") > 2 and _lower_share(text) > 0.4


def has_sentences(text: str) -> bool:
    return is_sentence(text) and _SENTENCE_BREAK.search(text) is not None


def runs_into(text: str, after: str) -> bool:
    """Whether the break between two lines falls in the middle of a sentence."""
    if text.rpartition(" ")[2] in _OPEN_WORDS or text.endswith(","):
        return True
    lower = after.partition(" ")[0].islower() and after[0].isalpha() and after.count(" ") > 3
    return lower and not text.endswith((".", "?", "!", ":"))


def joined(lines: list[str]) -> str:
    """The lines of an abstract as its paragraphs."""
    rest = ((" " if runs_into(above, line) else "\n\n") + line for above, line in pairwise(lines))
    return lines[0] + "".join(rest)


def _lower_share(text: str) -> float:
    tokens = text[:2000].split()
    return sum(map(str.islower, tokens)) / len(tokens)


@lru_cache(maxsize=1 << 14)
def tells_of_research(text: str) -> bool:
    return _RESEARCH.search(text) is not None


def is_notice(text: str) -> bool:
    """Whether a paragraph speaks to the visitor or about the list."""
    return _notice_words(text) > 0


def _notice_words(text: str) -> int:
    """How many more words of a notice a paragraph has than an abstract may have by chance."""
    research = tells_of_research(text)
    if research and len(text) > 2 * FULL_ABSTRACT:
        return 0
    said = {word.lower() for word in _NOTICE.findall(text)}
    return len(said) - len(text) // FULL_ABSTRACT - 2 * research


def could_be_abstract(line: Line) -> bool:
    return is_paragraph(line) and len(line.text) >= SHORT_ABSTRACT and _notice_words(line.text) < 2


def opens_part(text: str) -> bool:
    """Whether a line opens with "Methods:" or the like, as the parts of a structured abstract do."""
    return _PART.match(text) is not None


def is_rest_of(text: str, above: str, usual: int) -> bool:
    """Whether a paragraph, by its subject and its length, goes on with the abstract above it.

    `usual` is the length of the file's longer paragraphs.
    """
    terms = [set(_TERM.findall(one.lower())) for one in (above, text)]
    shared = len(terms[0] & terms[1]) / (1 + min(map(len, terms)))
    if len(above) < 2 * FULL_ABSTRACT and _PRESENTS.match(text) and not tells_of_research(above):
        usual = max(usual, len(above) + len(text))  # the background, and then the work
    odds = (
        _APART
        + _SHARED_TERMS * shared
        + _SHARED_COINAGE * bool(set(_COINED.findall(above)).intersection(_COINED.findall(text)))
        + _TOGETHER_LONG * math.log((len(above) + len(text)) / usual)
    )
    return 0 < shared < _SAME_TEXT and odds > 0


def goes_on(text: str) -> bool:
    """Whether a paragraph needs the one before it, and so opens no abstract."""
    later = opens_part(text) and re.match(r"(?i)meth|méth|mater|res|rés|find|disc|conc|interp|fund", text)
    remark = len(text) < SHORT_ABSTRACT and _REMARK.search(text) and not _RESEARCH.match(text)
    return bool(later or remark or _REFERS_BACK.match(text))
