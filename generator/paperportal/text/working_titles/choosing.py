"""A working title for a paper that came with only an abstract, made of the abstract's own words.

The sentence in which the authors say what they offer ("We introduce X, a method for …") nearly always holds
a phrase that can stand alone. Every such phrase is cut at each of its joints, and the best cut is taken.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from paperportal.text.folding import words
from paperportal.text.vocabulary import FUNCTION_WORDS, PREPOSITIONS
from paperportal.text.working_titles.phrases import Masked, cuts, headline, mask, noun_phrases, sentences

_SUBJECT = (
    r"\b(?:[Ww]e|[Tt]his (?:position )?(?:paper|work|study|article)|I) "
    r"(?:(?:\w+ly|also|first|then|thus|therefore|further|here|instead) )?"
)
_OFFERS = re.compile(
    _SUBJECT
    + r"(?:\w+ and )?(?:propose|introduce|present|develop|design|release|describe|devise|build|construct"
    r"|provide|give|derive|establish|offer|contribute|create|formulate)(?:s|d|ed)?:? (?:here |and \w+ )?"
    r"|\bby (?:introducing|proposing|developing) "
)
_STUDIES = re.compile(
    _SUBJECT
    + r"(?:\w+ and )?(?:study|studies|consider|investigate|analy[sz]e|examine|explore|revisit|address"
    r"|tackle|characteri[sz]e|focus on|focuses on|identify|identifies|formali[sz]e|conduct|initiate"
    r"|settle|resolve|solve)(?:s|es)? "
)
_CLAIMS = re.compile(_SUBJECT + r"(?:show|argue|prove|find|demonstrate|reveal)s? that,? ")
_FIRST_SUBJECT = re.compile(
    r"(?!(?:In|As|When|While|Although|Despite|With|Given|We) )([^,]{12,100}?) (?:is|are|has|have|remains?"
    r"|aims?|seeks?) "
)
_ENGLISH = re.compile(r"(?i)\b(?:the|we|and|this|with)\b")
_NAME = r"[^\s,:;()]+(?: [^\s,:;()]+){0,8}?"
_NAMED_FIRST = re.compile(
    rf"(?:the )?({_NAME})(?: ?\(([^()]{{1,90}})\))?"
    r"(?:(,|:| ?[—–]| --?|--+) ?|(?= (?:to|for|that|which) )|\.?$)"
)
_NAMED_LATER = re.compile(
    r",? \(?(?:which we )?(?:called|call|named|termed|term|dubbed|coined|namely|referred to as),? "
)
_ARTICLE = re.compile(r"(?i)(?:an?|the|our|two|three) ")
_FILLER = re.compile(
    r"(?i)(?:(?:an?|the|our) )?(?:(?:novel|new|first|simple|effective|principled|general|comprehensive"
    r"|systematic"
    r"|innovative|critical|fundamental|important|powerful|rigorous|alternative|yet|but|and),? )*"
    r"(?:(?:problem|task|question|challenge|notion|concept|variant|class|family|study|setting|use"
    r"|idea) of (?:the |an? )?)?"
)
_EMPTY_WORDS = frozenset(
    {"framework", "method", "approach", "algorithm", "algorithms", "methods", "problem", "question", "gap"}
    | {"novel", "new", "simple", "effective", "efficient", "unified", "general", "analysis", "study", "model"}
    | {"key", "two", "three", "main", "different", "paradigm", "evidence", "components", "contributions"}
    | {"issue", "challenge", "challenges", "limitation", "limitations", "technique", "strategy", "solution"}
)
_POINTS_BACK = re.compile(
    r"(?i)\b(?:this|proposed|these|those|such|it|its|them|their|they|both|our|we|above|former|latter)\b"
)
_BEST_LENGTH = range(45, 91)  # characters; about two thirds of the real titles of ICML 2026
_LONGEST = 120
_READ = 4000  # characters of an abstract


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    merit: float  # of the place where it stands
    name: str = ""
    clause: bool = False  # it has a verb of its own, and cannot be cut short of it


def working_title(abstract: str) -> str:
    masked = mask(abstract[:_READ])
    parts = sentences(masked.text)
    counts = Counter(word[:6] for word in words(masked.text))
    if not _ENGLISH.search(masked.text):
        return masked.restore(_opening(parts[0] if parts else ""))
    phrases = list(_phrases(parts, masked))
    name = next((phrase.name for phrase in phrases if phrase.name), "")
    topics = _topics(parts, masked.text)
    phrases += [_Phrase(topic, 1.0 - rank) for rank, topic in enumerate(topics[:2])]
    best, most = "", float("-inf")
    for phrase in phrases:
        for text, neatness in cuts(phrase.text, phrase.clause):
            text, penalty = (
                _with_topic(text, name, topics) if not phrase.clause and phrase.merit > 1 else (text, 0)
            )
            title = headline(text, masked)
            if name and name.lower() not in title.lower():
                title = f"{name}: {title}"
            merit = phrase.merit + neatness - penalty + _merit(text, len(title), counts)
            if merit > most and len(title) <= _LONGEST:
                best, most = title, merit
    return masked.restore(best or name or _opening(parts[0]))


def _topics(parts: list[str], text: str) -> list[str]:
    """What the paper is about, best first: the opening's noun phrases that are the subject or come back."""
    folded = text.lower()
    merits: dict[str, float] = {}
    for number, sentence in enumerate(parts[:2]):
        for phrase in noun_phrases(sentence):
            defined = re.search(rf"{re.escape(phrase)} \(([A-Z]\w*[A-Z])s?\)", sentence)
            uses = folded.count(phrase.lower().removesuffix("s")) + (
                text.count(defined[1]) - 1 if defined else 0
            )
            subject = number == 0 and sentence.startswith(phrase)
            if uses > 1 or subject:
                merits.setdefault(phrase, min(uses, 4) + 1.5 * subject + phrase.count(" ") / 2 - number)
    return sorted(merits, key=lambda phrase: -merits[phrase])


def _with_topic(text: str, name: str, topics: list[str]) -> tuple[str, float]:
    """ "A plug-and-play framework" says little until it says what for. Also gives the cost of adding that."""
    said = {word[:5] for word in words(f"{name} {text}")}
    if (
        topics and len(text) > 25 and "".join(word[0] for word in words(topics[0])) in said
    ):  # it is there as an acronym
        return text, 0.0
    bare = PREPOSITIONS.isdisjoint(text.split()) and " that " not in text and (name or _ARTICLE.match(text))
    if bare and topics and len(text) < 60 and said.isdisjoint(word[:5] for word in words(topics[0])):
        return f"{text} for {topics[0]}", 0.3
    return text, 0.0


def _phrases(parts: list[str], masked: Masked) -> Iterator[_Phrase]:
    offers = studies = 0
    for number, sentence in enumerate(parts):
        if found := _OFFERS.search(sentence):
            # Near the end, "we provide" and "we establish" tell of a side result.
            aside = number > len(parts) / 2 and not re.search(
                "propos|introduc|present|develop|design", found[0]
            )
            merit = 3.0 - min(offers, 2) - 1.5 * aside
            yield from _offered(sentence[found.end() :], merit, masked, may_name=offers < 2)
            offers += 1
        if found := _STUDIES.search(sentence):
            rest = sentence[found.end() :]
            question = rest.startswith(("how ", "why ", "when ", "whether ", "what ", "which "))
            yield _Phrase(
                _unpadded(rest), (2.8 if number == 0 else 2.2) - offers - studies - question, clause=question
            )
            studies += 1
        if found := _CLAIMS.search(sentence):
            yield _Phrase(sentence[found.end() :], 1.2 - offers / 2, clause=True)
        if sentence.endswith("?"):
            yield _Phrase(sentence.rpartition(": ")[2], 2.0, clause=True)
    if parts:
        yield _Phrase(parts[0], -1.5, clause=True)
        if subject := _FIRST_SUBJECT.match(parts[0]):
            yield _Phrase(_unpadded(subject[1]), -0.5)


def _offered(text: str, merit: float, masked: Masked, may_name: bool) -> Iterator[_Phrase]:
    """The phrases in "X, a method that …", "Long Name (X), a …" and "a method called X that …"."""
    before = ""
    later = _NAMED_LATER.search(text)
    if _ARTICLE.match(text) and (later := later or re.search(r", (?=[A-Z])", text[:80])):
        before, text = text[: later.start()], text[later.end() :]
    found = _NAMED_FIRST.match(text)
    if not found or not _is_name(found[1], bool(found[2]), masked):
        yield _Phrase(_unpadded(before or text), merit)
        return
    short, long = found[1].rstrip("."), found[2] or ""
    if long and (len(long) < len(short) or " " not in long) and _is_name(long, False, masked):
        short, long = long, short
    if not long or not _is_name(long, True, masked):
        long = ""
    name = (headline(short, masked) if short.islower() and " " in short else short) if may_name else ""
    rest = text[found.end() :].strip()
    if before:
        yield _Phrase(_unpadded(before), merit, name)
    if long:
        yield _Phrase(long, merit + 0.3, name)
    if rest.startswith("for "):
        yield _Phrase(f"{long or short} {rest}", merit + 0.3, name)
    elif _ARTICLE.match(rest) or found[3] == ":":
        yield _Phrase(_unpadded(rest, keep_article=True), merit, name)
    elif before and rest.startswith(("that ", "which ", "to ")):
        yield _Phrase(f"{_unpadded(before, keep_article=True)} {rest}", merit, name)
    elif not long:
        yield _Phrase(short, merit, name)


def _is_name(text: str, abbreviated: bool, masked: Masked) -> bool:
    tokens = [token for token in text.split() if token not in FUNCTION_WORDS]
    if (
        not tokens
        or _ARTICLE.match(text)
        or len(text) > 80
        or re.search(r"\b(?:19|20)\d\d\b|e\.g|i\.e", text)
    ):
        return False
    capitals = sum(not token.islower() for token in tokens)
    if capitals == len(tokens):
        return len(masked.restore(text)) < 80
    return abbreviated or (len(tokens) < 5 and text in masked.emphasised)


def _unpadded(text: str, keep_article: bool = False) -> str:
    """Without "a novel" and "the problem of". The article stays only if nothing after it went."""
    filler = _FILLER.match(text)
    assert filler
    if re.match(r"(?:of|to|for|that|and)\b", text[filler.end() :]):
        return text
    only_article = _ARTICLE.fullmatch(filler[0]) is not None
    if filler[0].lower().startswith(("a ", "an ")) and " of " not in filler[0]:
        rest = text[filler.end() :]
        return f"{_article_for(rest)} {rest}" if not only_article or rest.startswith("uni") else text
    return text if keep_article and only_article else text[filler.end() :]


def _article_for(text: str) -> str:
    vowel = re.match(r"(?![Uu]ni|[Uu]se|[Oo]ne|[Ee]u)[aeiouAEIO]|[FHLMNRSX][A-Z-]", text)
    return "an" if vowel else "a"


def _merit(text: str, length: int, counts: Counter[str]) -> float:
    """A good title has a usual length, stands alone, and has the words that the abstract keeps using."""
    content = {word for word in words(text) if word not in FUNCTION_WORDS and word not in _EMPTY_WORDS}
    topical = sum(min(counts[word[:6]] - 1, 3) for word in content if len(word) > 2) / 3
    misfit = max(0, _BEST_LENGTH.start - length) / 18 + max(0, length - _BEST_LENGTH.stop) / 12
    return (
        min(topical, 4) * 0.45
        - misfit
        - 2 * len(_POINTS_BACK.findall(text))
        - (3 if len(content) < 2 or _POINTS_BACK.match(text) else 0)
    )


def _opening(text: str) -> str:
    """The first words, where no phrase will do."""
    tokens = text.split()
    kept: list[str] = []
    for token in tokens:
        if kept and len(" ".join([*kept, token])) > _BEST_LENGTH.stop:
            break
        kept.append(token)
    while len(kept) > 1 and kept[-1].lower() in FUNCTION_WORDS:
        kept.pop()
    opening = " ".join(kept)
    if len(opening) > _LONGEST:  # a script without spaces
        opening = re.split(r"[。，；]", opening)[0][: _BEST_LENGTH.start]
    return opening.rstrip(".,;:") + ("…" if len(opening) < len(text.strip(" .")) else "")
