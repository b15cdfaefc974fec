"""A deploy after a small correction changes few of the search's files."""

import random
from dataclasses import replace

from paperportal import load_catalog
from paperportal.settings import Identity, Settings
from paperportal.site.context import Site
from paperportal.site.pages import search
from tests.support import write_jsonl


def files_of(catalog):
    site = Site(catalog, Settings(), Identity())
    return dict(search.files(site, site.corpus))


def test_a_corrected_title_keeps_most_files_though_it_sorts_elsewhere(tmp_path):
    chance = random.Random(0)
    words = ["".join(chance.choices("bdgklmnprtaeiou", k=7)) for _ in range(12_000)]
    records = [
        {"title": " ".join(chance.sample(words, 4)), "abstract": " ".join(chance.sample(words, 200))}
        for _ in range(120)
    ]
    catalog = load_catalog(write_jsonl(tmp_path / "papers.jsonl", records), portal=tmp_path)
    first, *others = catalog.papers
    corrected = replace(first, title="Zebra " + first.title.partition(" ")[2])
    before, after = files_of(catalog), files_of(replace(catalog, papers=(corrected, *others)))
    changed = [name for name in after if after[name] != before.get(name)]
    assert len(after) > 70
    assert 3 < len(changed) < 20, changed
    assert any(b"Zebra" in after[name] for name in changed)
