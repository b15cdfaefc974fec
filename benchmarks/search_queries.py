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
    "Has anyone shown that it is possible to learn a world model from pixels and then use it for planning?",
    "Which attacks can tell whether a particular record was in the training set of a diffusion model, and "
    "how reliably?",
    "How do equivariant architectures compare with plain data augmentation when predicting forces and "
    "energies of crystals or small organic molecules?",
    "Why do vision language models fail at counting objects and judging spatial relations, even after "
    "instruction tuning on synthetic scenes?",
    "Are there clustering algorithms with provable approximation guarantees that run in nearly linear "
    "time on massive streams containing many outliers?",
    "What do we know about how the width and depth of a network change what it is able to learn?",
    "Can merging the weights of separately tuned checkpoints match multitask training without access to "
    "any of their original private data?",
    "Please show me work on forecasting electricity demand and traffic with pretrained foundation models "
    "that handle seasonality and sudden shifts",
    "How much does label noise hurt contrastive pretraining, and which robust losses or sample selection "
    "rules recover the lost accuracy?",
    "Is speculative decoding with a small draft model still faster when serving many users at once on "
    "limited accelerator memory?",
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
