"""Finding a title among many."""

import random

from rapidfuzz import process

from paperportal.text.titles import TitleIndex

WORDS = (
    "moth fern lichen tide glacier orchard lantern harbour sparse counting tracing ranking deep fog".split()
)


def test_a_mistyped_title_is_found_without_comparing_it_with_all(monkeypatch):
    chance = random.Random(1)
    titles = ["".join(chance.choices(WORDS, k=6)) + f"{chance.getrandbits(32):x}" for _ in range(3000)]
    index, compared, extract = TitleIndex(titles), [], process.extract
    monkeypatch.setattr(process, "extract", lambda *a, **k: compared.append(len(a[1])) or extract(*a, **k))
    for title in titles[::60]:
        at = chance.randrange(len(title))
        assert index.near(f"{title[:at]}qq{title[at + 1 :]}", 90)[0] == title
    assert 0 < max(compared) <= 500


def test_only_a_long_title_is_found_inside_a_text():
    index = TitleIndex(["countingmothsatnight", "countingmothsatnoon", "moths"])
    assert index.within("panelcountingmothsatnightagain") == ["countingmothsatnight"]
