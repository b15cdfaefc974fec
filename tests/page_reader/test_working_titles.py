import gzip
import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.markup.prose import clean_abstract
from paperportal.text.working_titles.choosing import working_title


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        (
            "We introduce **Glimmer**, a novel video denoiser for nocturnal footage. It runs on a phone.",
            "Glimmer: A Video Denoiser for Nocturnal Footage",
        ),
        (
            "Caches grow. To address this, we propose Windowed Importance Cache Keeping (WICK), which is "
            "fast.",
            "WICK: Windowed Importance Cache Keeping",
        ),
        (
            "We present a streaming clustering algorithm for sensor networks, called Sieve. It is small.",
            "Sieve: A Streaming Clustering Algorithm for Sensor Networks",
        ),
        (
            "We study the problem of $k$-means clustering under $\\ell_1$ perturbations. It is hard.",
            "$k$-Means Clustering Under $\\ell_1$ Perturbations",
        ),
        (
            "Tidal energy forecasting is hard. We propose Ebb, a lightweight framework. Ebb is accurate.",
            "Ebb: A Lightweight Framework for Tidal Energy Forecasting",
        ),
    ],
)
def test_the_title_is_the_phrase_that_names_the_contribution(abstract, title):
    assert working_title(abstract) == title


def test_another_language_gets_its_opening_words_as_they_are():
    abstract = "Les marées du golfe changent avec le climat. Nous les mesurons depuis dix ans."
    assert working_title(abstract) == "Les marées du golfe changent avec le climat"


@given(
    st.lists(st.sampled_from(["We propose ", "a ", "X", ", ", "$a, b. C$ ", "(", ")", "for ", "nets ", ". "]))
)
def test_any_text_gets_a_short_title_with_its_formulas_whole(parts):
    title = working_title("Tides " + "".join(parts))
    assert 0 < len(title) <= 200
    assert "$" not in title.replace("$a, b. C$", "")


def test_real_abstracts_get_titles_of_a_sensible_length_that_do_not_dangle(data):
    with gzip.open(data / "scale/icml2026.jsonl.gz", "rt", encoding="utf-8") as lines:
        titles = [working_title(clean_abstract(json.loads(line)["abstract"])) for line in islice(lines, 300)]
    assert sum(20 <= len(title) <= 120 for title in titles) >= 290
    for title in titles:
        assert title.count("$") % 2 == 0
        assert title.split()[-1].lower() not in ("a", "the", "of", "for", "and", "to", "that", "with", "in")
