"""Seeded histories of a portal: listings and corrections that come, go and change from build to build."""

import random
from dataclasses import replace

from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, TIDES, WRENS, bare, record

FULL = record("Carbon Accounts for Estuaries", "Mirela Okonkwo; Sunna Eklof", abstract=TIDES)
RECORDS = [
    SPARSE, replace(SPARSE, title="Sparse Nets for Smal Devices", doi=""), GLACIER, BIRDS, WRENS, FULL,
    bare(TIDES), record("Editorial", "Wei Li"), record("Editorial", "Wei Li; I. Noorvik", year=2024),
]  # fmt: skip
PUBLIC_CORRECTIONS = [
    f"- same_papers: [{BIRDS.title}, {WRENS.title}]",
    f"- same_papers: [{GLACIER.title}, {WRENS.title}]",
    "- different_papers: [Sparse Nets for Smal Devices, Sparse Nets for Small Devices]",
    f"- {{paper: {GLACIER.title}, title: A Census of Ice, id: ice}}",
    f"- {{paper: {BIRDS.title}, authors: [Pavel Drahos, Wei Li]}}",
    "- same_people: [Sunna Eklof, Yara Quennell]",
    "- different_people: [Wei Li]",
    "- {person: Tomas Brandvold, name: Tom Brandvold, id: tom}",
    f"- {{author: Ida Noorvik, of: {GLACIER.title}, is: someone else}}",
    f"- {{author: Mirela Okonkwo, of: {FULL.title}, is: Tomas Brandvold}}",
]
CORRECTIONS = [
    *PUBLIC_CORRECTIONS,
    f"- {{paper: {FULL.title}, hide: true}}",
    "- {person: Pavel Drahos, name: Alex Sandell, private: true}",
]
TOPICS = ["", "Ice", "Ice > Sea ice", "Ice: sea ice", "Ice, sea ice", "Birds", "BIRDS!"]


def history(seed):
    """Each build's records and corrections."""
    chance = random.Random(seed)
    for _ in range(chance.randint(2, 6)):
        records = [
            replace(one, topic=chance.choice(TOPICS), session=chance.choice(("", "Posters", "Talks")))
            for one in RECORDS
            if chance.random() < 0.65
        ]
        yield records, "\n".join(line for line in CORRECTIONS if chance.random() < 0.4)
