"""Cuts English sentences at clause boundaries and puts the pieces in title case, leaving maths whole."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paperportal.text.lexicon import word_set
from paperportal.text.vocabulary import FUNCTION_WORDS, PREPOSITIONS

_FIRST_MARK = 0xF0000  # a private plane: each formula is one of its characters while the text is cut
_MARK = re.compile("[\U000f0000-\U000ffffd]")
_MATHS = re.compile(r"\$\$[^$]+\$\$|\$(?=\S)[^$]+(?<=\S)\$(?!\d)")
_TEXT_IN_MATHS = re.compile(r"\$\\(?:text\w*|math(?:bf|tt|rm|sf|it)|emph)\{([\w ()-]+)\}\$")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s)]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|`)(?=[^\s*])([^*`]{1,200})(?<=\S)\1")
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bal\.)(?<!\bvs\.)(?<!\b[A-Z]\.) (?=[^a-z\d])"
)
_ASIDE = re.compile(r" [(\[][^()\[\]]{0,200}[)\]]|~?\\cite\w*\{[^{}]*\}")
_VERBS = (
    "show|prove|obtain|identify|compare|derive|propose|introduce|demonstrate|establish|provide|develop|find|give"
    "|apply|evaluate|analy[sz]e|present|characteri[sz]e|validate|use|reveal|argue|we|discuss|uncover|instantiate"
)
_STOP = re.compile(
    rf"[;:]| ?[—–](?![A-Za-z]+[ -])|—| [–-]+ |--+|\.$| [(\[]|https?://|,? and (?:then |\w+ly )?(?:{_VERBS}) "
)
_TRAILING_CLAUSE = re.compile(r", (?:which|where|with|along|\w+ing) ")
_RELATIVES = word_set("that which where whose who when while whereas wherein because if so")
_OPENS_ASIDE = _RELATIVES | word_set("a an the yet but with i.e., e.g.,")
_PARTICIPLES = word_set(
    "based designed tailored built inspired motivated grounded trained consisting comprising leveraging "
    "capable aimed guided driven equipped derived containing spanning covering combining specifically "
    "powered composed enabling featuring achieving incorporating integrating applicable"
)
_MINOR = word_set("a an the and or nor but as at by for from in into of on to via with vs per over")
_NEVER_LAST = (
    FUNCTION_WORDS
    | _PARTICIPLES
    | _RELATIVES
    | word_set(
        "able due given may might must will do being well very new first two three several many various "
        "different other one based called known respect order terms way ways means set range variety number "
        "form lens class family context presence case need ability impact effect role combination pair "
        "suite series sequence notion gap trade-off tradeoff relationship connection novel simple effective "
        "efficient robust scalable lightweight unified general flexible principled accurate fast diverse "
        "high low large small either whether"
    )
)
_AUXILIARIES = word_set("is are was were can cannot may must should will do does has have could would")


_COMMON_VERBS = word_set(
    "enable offer provide require remain rely suffer face achieve allow aim seek become emerge play exhibit "
    "show propose introduce present study improve make lack pose struggle hold involve promise demonstrate "
    "outperform span benefit serve assess existing recent current many several various prior previous often "
    "still new novel standard extensive"
)
_NOT_NOUNS = tuple("ed ive ical nal ic ble ous ant ize izes ate ates 's ’s -".split())


@dataclass(frozen=True, slots=True)
class Masked:
    """Text without Markdown's marks, in which one character stands for each formula."""

    text: str
    formulas: tuple[str, ...]
    emphasised: frozenset[str]

    def restore(self, text: str) -> str:
        return _MARK.sub(lambda mark: self.formulas[ord(mark[0]) - _FIRST_MARK], text)


def mask(text: str) -> Masked:
    formulas: list[str] = []

    def hide(found: re.Match[str]) -> str:
        formulas.append(f"${found[0].strip('$').strip()}$")
        return chr(_FIRST_MARK + len(formulas) - 1)

    text = _TEXT_IN_MATHS.sub(r"\1", " ".join(_MARK.sub("", text).split()))
    text = _LINK.sub(r"\1", _MATHS.sub(hide, text))
    emphasised = frozenset(found[2] for found in _EMPHASIS.finditer(text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)).replace("**", "").replace(" *", " ")
    return Masked(text, tuple(formulas), emphasised)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def cuts(text: str, clause: bool) -> Iterator[tuple[str, float]]:
    """The beginnings of a phrase that can stand alone, each with a score for the cut (0 is best)."""
    tokens = _STOP.split(_ASIDE.sub("", text), maxsplit=1)[0].split()
    needs_object = clause  # a verb has its object yet to come
    since = 0  # words since the verb or conjunction that needs it
    for count, token in enumerate(tokens[:22], 1):
        word, after = token.rstrip(",").lower(), tokens[count : count + 4]
        since += 1
        infinitive = word == "to" and tokens[count - 2].lower() not in ("approach", "solution", "alternative")
        if infinitive or word in _RELATIVES or word in ("by", "how", "between", "both"):
            needs_object, since = True, 0
        cut_score = _cut_score(token, after, tokens[:count], clause)
        if (
            cut_score is None
            or (word in _NEVER_LAST and after)
            or word in FUNCTION_WORDS
            or word.endswith("-")
        ):
            continue
        if after and (word.endswith(("ly", "ed", "ive", "able", "'s", "’s")) or (needs_object and since < 3)):
            continue
        if count > 1 and tokens[count - 2].endswith(",") and word.endswith("ing") and after:
            continue
        phrase = " ".join(tokens[:count]).rstrip(",")
        if _is_balanced(phrase):
            cut_score -= 0.5 if needs_object and after else 0.0
            yield phrase, cut_score - len(_TRAILING_CLAUSE.findall(phrase))


def _cut_score(token: str, after: list[str], before: list[str], clause: bool) -> float | None:
    if not after:
        return 0.0
    following = after[0].lower()
    if token.endswith(","):
        # Before a list's next item or the main clause, a comma is no place to stop.
        if clause and (
            before[0].lower() in PREPOSITIONS | _RELATIVES or before[0] in ("Although", "Given", "Since")
        ):
            return None
        if (
            following in _OPENS_ASIDE
            or following in _PARTICIPLES
            or (following.endswith("ing") and "-" not in token + following)
            or (following == "and" and "," not in "".join(before[:-1]))
        ):
            return -0.1 if len(before) > 3 else None
        return None
    if clause and not any(word in _AUXILIARIES for word in before[1:-2]):
        return None
    if following in _RELATIVES or following in _PARTICIPLES:
        return -0.3
    if following in ("via", "using", "through", "without", "by", "under", "across", "within", "while"):
        return -0.4
    if following in ("for", "in", "with", "on", "from", "to", "at", "over"):
        return -0.8 if following in ("for", "in", "with") else -1.3
    return None


def _is_balanced(phrase: str) -> bool:
    """Whether every bracket, quotation and pair of words that the phrase opens is closed."""
    if any(phrase.count(opening) != phrase.count(closing) for opening, closing in ("()", "[]", "{}", "“”")):
        return False
    paired = re.search(
        r"\b(?:between|both)\b(?!.* and )|\beither\b(?!.* or )|\bnot only\b(?!.* but )", phrase
    )
    return not paired and phrase.count('"') % 2 == 0 and "$" not in phrase and "\\" not in phrase


def noun_phrases(sentence: str) -> Iterator[str]:
    """The runs of two to five words between function words and punctuation: a rough but cheap chunker."""
    for stretch in re.split(r"[,.;:?!()\[\]—\"“”]| [–-]+ |--", sentence):
        run: list[str] = []
        tokens = [*stretch.split(), ".", "."]
        for token, following in pairwise(tokens):
            word = token.lower()
            verb = word.endswith("s") and following in ("a", "an", "the", "if", "whether", "how")
            if word != "." and not verb and not _breaks_noun_phrase(word, run):
                run.append(token)
                continue
            if 2 <= len(run) <= 5 and run[-1].lower() not in _NEVER_LAST and not run[-1].endswith(_NOT_NOUNS):
                yield " ".join(run)
            run = []


def _breaks_noun_phrase(word: str, run: list[str]) -> bool:
    verb = word in _COMMON_VERBS or word.removesuffix("s") in _COMMON_VERBS or word in _AUXILIARIES
    # A plural ends its phrase, so what follows one is a verb.
    after_plural = (
        bool(run) and run[-1].endswith("s") and not run[-1].endswith(("ss", "us", "is", "ics", "ies"))
    )
    return verb or after_plural or word in FUNCTION_WORDS or word in _RELATIVES or word.endswith("ly")


def title_case(phrase: str, masked: Masked) -> str:
    """The phrase in title case. Words that already have a capital, and formulas, stay as they are."""
    tokens = phrase.split()
    return masked.restore(" ".join(_capitalised(token, index == 0) for index, token in enumerate(tokens)))


def _capitalised(token: str, first: bool) -> str:
    parts = token.split("-")
    return "-".join(
        part[0].upper() + part[1:]
        if part.islower()
        and "a" <= part[0] <= "z"
        and ((index == 0 and (first or len(parts) > 1)) or part.rstrip(",") not in _MINOR)
        and (len(part) > 1 or len(parts) == 1)
        else part
        for index, part in enumerate(parts)
    )
