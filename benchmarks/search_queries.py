"""Seeded queries of the kinds that readers type, each with the addresses that answer it.

They are made from the exported catalogue alone, without the analyzer under test.
"""

import random
import re
import string
from collections import Counter, defaultdict
from typing import NamedTuple

from anyascii import anyascii

COUNT = 300
SEED = 2026
# Twenty words each. Nothing was tuned on these.
QUESTIONS = [
    "When does a mixture of experts router collapse onto a few experts, and which balancing losses "
    "prevent this during training?",
    "Are watermarks in machine written text still detectable after paraphrasing, translation or editing "
    "by a determined human or another program?",
    "What limits the accuracy of neural operators that solve partial differential equations on irregular "
    "meshes with turbulent or chaotic dynamics?",
    "How can a classifier keep learning new classes over time without forgetting old ones when storing "
    "past examples is forbidden?",
    "Which self supervised objectives give speech representations that work well for rare languages, "
    "noisy recordings and speakers with strong accents?",
    "I would like to find studies of reward hacking in chat assistants that were aligned with preferences "
    "from human annotators",
    "Do tree ensembles still beat deep networks on small tabular datasets with categorical columns, "
    "missing entries and many irrelevant features?",
    "Can variational inference or Markov chain sampling give trustworthy uncertainty estimates for very "
    "deep networks at an acceptable computational cost?",
    "How are auctions and pricing mechanisms designed when strategic buyers learn from experience and "
    "hide their true valuations from sellers?",
    "What happens to the reasoning ability of large language models after their weights are pruned or "
    "quantized to four bits?",
]


class Query(NamedTuple):
    text: str
    answers: list[str]


def _words(text):
    return re.findall(r"\b[a-z]{4,}\b", re.sub(r"https?://\S+|\$[^$]*\$", " ", text.lower().replace("*", "")))


def _mistype(title, rng):
    """One letter dropped, added, changed or swapped, anywhere in a word."""
    word = rng.choice(list(re.finditer(r"[A-Za-z]{4,}", title)))
    at = rng.randrange(word.start(), word.end() - 1)
    letter = rng.choice(string.ascii_lowercase.replace(title[at].lower(), ""))
    pair = title[at : at + 2]
    slips = [pair[1], letter + pair, letter + pair[1], pair[::-1]]
    return title[:at] + rng.choice([slip for slip in slips if slip != pair]) + title[at + 2 :]


def make_queries(catalog):
    """By kind: how many of the first hits may hold the answer, and the queries."""
    rng = random.Random(SEED)
    papers = catalog["papers"]
    by_title = defaultdict(list)
    for paper in papers:
        by_title[paper["title"].lower()].append(f"papers/{paper['id']}/")
    frequency = Counter(word for paper in papers for word in set(_words(paper["abstract"])))

    def sample(make, usable):
        chosen = rng.sample([paper for paper in papers if usable(paper)], COUNT)
        return [Query(make(paper), by_title[paper["title"].lower()]) for paper in chosen]

    def distinctive(paper):
        """Three of the abstract's ten rarest words that are not in the title."""
        own = set(_words(paper["abstract"])) - set(_words(paper["title"]))
        return " ".join(rng.sample(sorted(own, key=lambda word: (frequency[word], word))[:10], 3))

    # A name may be answered by any of its bearers. Half of the sample has accents to lose.
    by_name = defaultdict(list)
    for person in catalog["people"]:
        pages = [f"authors/{person['id']}/", *(f"papers/{paper}/" for paper in person["papers"])]
        for name in {anyascii(variant).lower() for variant in person["variants"]}:
            by_name[name] += pages
    names = sorted({person["name"] for person in catalog["people"]})
    accented = [name for name in names if re.search("[À-ž]", name)]
    accented = rng.sample(accented, min(len(accented), COUNT // 2))
    typed = map(anyascii, accented + rng.sample([n for n in names if n.isascii()], COUNT - len(accented)))

    return {
        "Pasted exact title: first hit": (1, sample(lambda paper: paper["title"], bool)),
        "Title with one typo: in the top three": (
            3,
            sample(lambda paper: _mistype(paper["title"], rng), lambda paper: _words(paper["title"])),
        ),
        "Three distinctive words of an abstract: in the top three": (
            3,
            sample(distinctive, lambda paper: len(paper["abstract"]) > 300),
        ),
        "Author's name without accents: their page or paper first": (
            1,
            [Query(name, by_name[name.lower()]) for name in typed],
        ),
    }


def two_word_queries(catalog, count):
    """Neighbouring words of titles, so that common words are as common as readers make them."""
    rng = random.Random(SEED)
    pairs = [
        pair
        for paper in catalog["papers"]
        for pair in re.findall(r"(?<!\S)(?=([a-z]{5,} [a-z]{5,})(?!\S))", paper["title"].lower())
    ]
    return rng.sample(pairs, count)
