"""A working title for a paper that came with only an abstract, made of the abstract's own words.

The sentence that states the contribution ("We introduce X, a method for …") nearly always holds a phrase that
can stand alone. Each such phrase is cut at every clause boundary, and the best cut is taken.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from paperportal.text.folding import words
from paperportal.text.vocabulary import FUNCTION_WORDS, PREPOSITIONS
from paperportal.text.working_titles.phrases import Masked, cuts, mask, noun_phrases, sentences, title_case

_SUBJECT = (
    r"\b(?:[Ww]e|[Tt]his (?:position )?(?:paper|work|study|article)|I) "
    r"(?:(?:\w+ly|also|first|then|thus|therefore|further|here|instead) )?"
)
_PROPOSES = re.compile(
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
_VAGUE_WORDS = frozenset(
    {"framework", "method", "approach", "algorithm", "algorithms", "methods", "problem", "question", "gap"}
    | {"novel", "new", "simple", "effective", "efficient", "unified", "general", "analysis", "study", "model"}
    | {"key", "two", "three", "main", "different", "paradigm", "evidence", "components", "contributions"}
    | {"issue", "challenge", "challenges", "limitation", "limitations", "technique", "strategy", "solution"}
)
_BACK_REFERENCE = re.compile(
    r"(?i)\b(?:this|proposed|these|those|such|it|its|them|their|they|both|our|we|above|former|latter)\b"
)
_BEST_LENGTH = range(45, 91)  # characters; about two thirds of the real titles of ICML 2026
_LONGEST = 120
_MAX_ABSTRACT = 4000  # characters of an abstract


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    score: float  # for where in the abstract it stands
    name: str = ""
    clause: bool = False  # it has a verb of its own, and cannot be cut short of it


def working_title(abstract: str) -> str:
    masked = mask(abstract[:_MAX_ABSTRACT])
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
        for text, cut_score in cuts(phrase.text, phrase.clause):
            text, penalty = (
                _with_topic(text, name, topics) if not phrase.clause and phrase.score > 1 else (text, 0)
            )
            title = title_case(text, masked)
            if name and name.lower() not in title.lower():
                title = f"{name}: {title}"
            score = phrase.score + cut_score - penalty + _title_score(text, len(title), counts)
            if score > most and len(title) <= _LONGEST:
                best, most = title, score
    return masked.restore(best or name or _opening(parts[0]))


def _topics(parts: list[str], text: str) -> list[str]:
    """The paper's topics, best first: noun phrases of the opening that are its subject or that recur."""
    folded = text.lower()
    scores: dict[str, float] = {}
    for number, sentence in enumerate(parts[:2]):
        for phrase in noun_phrases(sentence):
            defined = re.search(rf"{re.escape(phrase)} \(([A-Z]\w*[A-Z])s?\)", sentence)
            uses = folded.count(phrase.lower().removesuffix("s")) + (
                text.count(defined[1]) - 1 if defined else 0
            )
            subject = number == 0 and sentence.startswith(phrase)
            if uses > 1 or subject:
                scores.setdefault(phrase, min(uses, 4) + 1.5 * subject + phrase.count(" ") / 2 - number)
    return sorted(scores, key=lambda phrase: -scores[phrase])


def _with_topic(text: str, name: str, topics: list[str]) -> tuple[str, float]:
    """Adds "for TOPIC" to a vague phrase such as "a plug-and-play framework". Also gives the penalty."""
    said = {word[:5] for word in words(f"{name} {text}")}
    has_acronym = topics and "".join(word[0] for word in words(topics[0])) in said
    if has_acronym and len(text) > 25:
        return text, 0.0
    bare = PREPOSITIONS.isdisjoint(text.split()) and " that " not in text and (name or _ARTICLE.match(text))
    if bare and topics and len(text) < 60 and said.isdisjoint(word[:5] for word in words(topics[0])):
        return f"{text} for {topics[0]}", 0.3
    return text, 0.0


def _phrases(parts: list[str], masked: Masked) -> Iterator[_Phrase]:
    proposals = studies = 0
    for number, sentence in enumerate(parts):
        if found := _PROPOSES.search(sentence):
            # Near the end, "we provide" and "we establish" tell of a side result.
            aside = number > len(parts) / 2 and not re.search(
                "propos|introduc|present|develop|design", found[0]
            )
            score = 3.0 - min(proposals, 2) - 1.5 * aside
            yield from _proposed_phrases(sentence[found.end() :], score, masked, may_name=proposals < 2)
            proposals += 1
        if found := _STUDIES.search(sentence):
            rest = sentence[found.end() :]
            question = rest.startswith(("how ", "why ", "when ", "whether ", "what ", "which "))
            yield _Phrase(
                _without_filler(rest),
                (2.8 if number == 0 else 2.2) - proposals - studies - question,
                clause=question,
            )
            studies += 1
        if found := _CLAIMS.search(sentence):
            yield _Phrase(sentence[found.end() :], 1.2 - proposals / 2, clause=True)
        if sentence.endswith("?"):
            yield _Phrase(sentence.rpartition(": ")[2], 2.0, clause=True)
    if parts:
        yield _Phrase(parts[0], -1.5, clause=True)
        if subject := _FIRST_SUBJECT.match(parts[0]):
            yield _Phrase(_without_filler(subject[1]), -0.5)


def _proposed_phrases(text: str, score: float, masked: Masked, may_name: bool) -> Iterator[_Phrase]:
    """The phrases in "X, a method that …", "Long Name (X), a …" and "a method called X that …"."""
    before = ""
    later = _NAMED_LATER.search(text)
    if _ARTICLE.match(text) and (later := later or re.search(r", (?=[A-Z])", text[:80])):
        before, text = text[: later.start()], text[later.end() :]
    found = _NAMED_FIRST.match(text)
    if not found or not _is_name(found[1], bool(found[2]), masked):
        yield _Phrase(_without_filler(before or text), score)
        return
    short, long = found[1].rstrip("."), found[2] or ""
    if long and (len(long) < len(short) or " " not in long) and _is_name(long, False, masked):
        short, long = long, short
    if not long or not _is_name(long, True, masked):
        long = ""
    name = (title_case(short, masked) if short.islower() and " " in short else short) if may_name else ""
    rest = text[found.end() :].strip()
    if before:
        yield _Phrase(_without_filler(before), score, name)
    if long:
        yield _Phrase(long, score + 0.3, name)
    if rest.startswith("for "):
        yield _Phrase(f"{long or short} {rest}", score + 0.3, name)
    elif _ARTICLE.match(rest) or found[3] == ":":
        yield _Phrase(_without_filler(rest, keep_article=True), score, name)
    elif before and rest.startswith(("that ", "which ", "to ")):
        yield _Phrase(f"{_without_filler(before, keep_article=True)} {rest}", score, name)
    elif not long:
        yield _Phrase(short, score, name)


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


def _without_filler(text: str, keep_article: bool = False) -> str:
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


def _title_score(text: str, length: int, counts: Counter[str]) -> float:
    """A good title has a usual length, stands alone, and has the words that the abstract keeps using."""
    content = {word for word in words(text) if word not in FUNCTION_WORDS and word not in _VAGUE_WORDS}
    topical = sum(min(counts[word[:6]] - 1, 3) for word in content if len(word) > 2) / 3
    length_penalty = max(0, _BEST_LENGTH.start - length) / 18 + max(0, length - _BEST_LENGTH.stop) / 12
    return (
        min(topical, 4) * 0.45
        - length_penalty
        - 2 * len(_BACK_REFERENCE.findall(text))
        - (3 if len(content) < 2 or _BACK_REFERENCE.match(text) else 0)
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
