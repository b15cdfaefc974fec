"""Stop words and stems, in the portal's language and in those that its papers are written in.

Stems are worked out here and sent as families of words, so the browser needs no stemmer for any language.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import Stemmer

from paperportal.model import Work
from paperportal.search.acronyms import Meaning, defined_in, learn_acronyms
from paperportal.search.analyzer import analyse
from paperportal.search.corpus import Corpus
from paperportal.search.library import lunr_stop_words

# Recognised whatever the portal's language is. The earlier wins a tie.
_RECOGNISED = ("en", "fr", "de", "es", "pt", "it", "nl")
# A language counts from this share of the papers. It takes a few stop words to tell: "De Novo" is English.
_LEAST_SHARE = 0.05
_LEAST_STOP_WORDS = 2

# Lunr's own English list has words that name subjects here, such as "least", "off" and "own".
_STOP_WORDS = {
    "en": """a about after again all also am an and any are as at be because been being between both but by
        can concerning could describing did discussing do does doing during each e.g. either especially
        etc i.e. for from further had has have having he her here him his how i if in into is it its
        itself just may me might more most much must my neither no nor not of on once only or other our
        particularly please rather regarding she should so some such than that the their them then there
        these they this those through to too until upon us very via was we were what when where whether
        which while who whom whose why will with within would you your""",
    "fr": "comment concernant dont entre est-ce pourquoi traitant",
}
# These ask for papers when another such word or a stop word follows: "find papers about", not "paper mills".
_REQUEST_WORDS = {
    "en": """article deal dealing describe discuss discussion exist find give interested like list looking
        paper publication related research show study want work written""",
    "fr": "article cherche communication etude existe papier parlent portant publication traitent travaux",
}
# For a typed word that no paper has, and that is therefore in no family.
_ENDINGS = {
    "en": "e ed ing er y ied ly al ion ation ment ity ic ical",
    "fr": "e er ee ant ent x l le ux ion ation ement ique",
}
_ACCENTED = re.compile(r"\b[^\W\d_]*[^\W\x00-\x7f][^\W\d_]*")


@dataclass(frozen=True, slots=True)
class Languages:
    """What a query needs to know of the portal's languages, all as terms."""

    stop_words: frozenset[str]
    request_words: list[str]
    endings: list[str]
    families: dict[str, tuple[str, ...]]  # for each word that shares its stem, all that do
    acronyms: dict[str, Meaning]


def study_languages(
    papers: Sequence[Work],
    corpus: Corpus,
    portal_language: str,
    defined: Callable[[str], Iterable[Meaning]] = defined_in,
) -> Languages:
    """Each word is stemmed in the language of most of the papers that have it."""
    own = re.split("[-_]", portal_language)[0].lower()
    codes = list(dict.fromkeys(["en", own, *_RECOGNISED]))
    lists = [_stop_words(code) for code in codes]
    is_listed = np.array(_flags(corpus.terms, frozenset().union(*lists)), dtype=bool)
    listed = [corpus.terms[term] for term in np.flatnonzero(is_listed).tolist()]
    found = corpus.counts.where(is_listed[corpus.counts.columns])
    among_listed = (is_listed.cumsum() - 1)[found.columns]
    signs = np.column_stack([found.sums(np.array(_flags(listed, one))[among_listed]) for one in lists])
    written_in = np.where(signs.max(axis=1, initial=0) >= _LEAST_STOP_WORDS, signs.argmax(axis=1), 0)
    sizes = np.bincount(written_in, minlength=len(codes))
    in_use = [
        at for at, code in enumerate(codes) if code in ("en", own) or _is_common(sizes[at], len(papers))
    ]
    written_in[~np.isin(written_in, in_use)] = 0
    uses = np.zeros((len(corpus.terms), len(codes)), dtype=np.int64)
    for first, part in corpus.counts.blocks():
        np.add.at(uses.ravel(), part.columns * len(codes) + written_in[part.rows + first], 1)

    stop_words = set(_stop_words("en"))
    for at in in_use[1:]:
        # French "ai" and "son" stay words where the English papers use them more than the French do.
        english = uses[:, 0] * max(sizes[at], 1) > uses[:, at] * sizes[0]
        stop_words |= _stop_words(codes[at]) - {corpus.terms[term] for term in np.flatnonzero(english)}

    stems: dict[str, list[str]] = defaultdict(list)
    spoken = uses.argmax(axis=1)
    for at in in_use:
        terms = [corpus.terms[term] for term in np.flatnonzero(spoken == at).tolist()]
        terms = [term for term in terms if term.isalpha() and term not in stop_words]
        texts = (papers[row] for row in np.flatnonzero(written_in == at).tolist()) if at else ()
        for term, stem in zip(terms, stems_of(_with_accents(terms, texts), codes[at]), strict=True):
            stems[stem].append(term)
    return Languages(
        frozenset(stop_words),
        [term for at in in_use for term in analyse(_REQUEST_WORDS.get(codes[at], ""))[0]],
        [ending for at in in_use for ending in _ENDINGS.get(codes[at], "").split()],
        {term: family for family in map(tuple, stems.values()) if len(family) > 1 for term in family},
        learn_acronyms((defined(paper.abstract) for paper in papers), corpus.uses, frozenset(stop_words)),
    )


def stems_of(words: list[str], language: str) -> list[str]:
    """Snowball's stems, or the words themselves in a language that it lacks."""
    try:
        stems: list[str] = Stemmer.Stemmer(language, 0).stemWords(words)
    except KeyError:
        return words
    return stems


def _is_common(count: int, papers: int) -> bool:
    return count > 0 and count >= _LEAST_SHARE * papers


def _flags(terms: list[str], chosen: frozenset[str]) -> list[bool]:
    return list(map(chosen.__contains__, terms))


@cache
def _stop_words(language: str) -> frozenset[str]:
    """A compound such as "e.g." is listed as "eg", so that its letters stay words."""
    listed = f"{_STOP_WORDS.get(language, '')} {lunr_stop_words(language)}".split()
    return frozenset(term for words, joined in map(analyse, listed) for term in joined or words)


def _with_accents(terms: list[str], papers: Iterable[Work]) -> list[str]:
    """Terms have lost their accents, which a stemmer needs to tell the ending of "générée"."""
    words = {
        word for paper in papers for word in _ACCENTED.findall(f"{paper.title} {paper.abstract}".lower())
    }
    spelt = {"".join(analyse(word)[0]): word for word in sorted(words, reverse=True)}
    return [spelt.get(term, term) for term in terms]
