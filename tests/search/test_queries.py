"""What a query finds, asked of the results page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import static_server

BERT = "BERT: Pre-training for Beekeepers"
BORROW, VITAMIN = "A Borrow Checker for C++", "Vitamin C and the Borrow Pit"
TIDES = "A General Theory of Tides"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BERT: pre-training", BERT),
        ("pretraining", BERT),
        ("C++", BORROW),
        ("genéral", TIDES),
        ("tide,", TIDES),
        ("oceanography", TIDES),
        ("the gardener's dilemma", "Gardener"),
        ("pruning weeds", "Gardener"),
        ("beekee", BERT),
        ("theory of ti", TIDES),
        ("神经网络", "图神经网络的稳定性"),
        ("泛化", "图神经网络的稳定性"),
        ("НЕЙРОН", "Обучение нейронных сетей"),
        ("петр соколов", "Пётр Соколов"),
        ("μP", "Steps"),
        ("𝒪(n²) steps", "Steps"),
        ("𠮷", "Steps"),
        ("https://doi.org/10.5555/borrow.2031.77", BORROW),
        ("arXiv:2504.01234v2", VITAMIN),
        ("emile sondergaard", "Émile Søndergaard"),
        ("O'Dwyer", "Dwyer"),
        ("odwyer", "Dwyer"),
        ("文博", "Wen Bo"),
        ("Kai He", "Kai He"),
        ("Lu Li", "Lu Li"),
        ("Li Lu", "Li Lu"),
        ("M. Stone", "Mia Stone"),
        ("tides colt 2020", TIDES),
    ],
)
def test_a_query_finds_its_paper_or_person_first_and_needs_no_excuse(find, tab, query, first):
    assert first in find(query)[0]
    assert tab.text_content(".pp-results__caveat") == ""


def test_a_whole_title_beats_a_longer_one_that_repeats_its_words(find):
    assert find("lantern routing") == ["Lantern Routing", "Lantern Routing for Lantern Fleets"]
    assert find("lantern")[0] == "Lantern Routing for Lantern Fleets"


def test_a_whole_name_in_either_order_puts_its_paper_above_one_with_the_parts(find):
    assert find("Ida Noor") == find("Noor, Ida") == ["Ida Noor", BORROW, VITAMIN]


@pytest.mark.parametrize("typo", ["beekeprs", "ebekeepers", "veekeepers", "beekeepesr", "beekkeepers"])
def test_a_typo_is_forgiven_and_named(find, tab, typo):
    assert find(typo) == [BERT]
    assert f"“beekeeper” in place of “{typo}”" in tab.text_content(".pp-results__caveat")


def test_all_words_must_match_until_that_finds_nothing(find, tab):
    assert find("borrow checker") == [BORROW]
    assert tab.text_content(".pp-results__caveat") == ""
    assert find("borrow checker tides") == [BORROW]
    assert "relaxed" in tab.text_content(".pp-results__caveat")
    assert find("qqqqqqq") == []
    assert "No results" in tab.text_content(".pp-results__count")


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("borrow -vitamin", [BORROW]),
        ("borrow -author:haddad", [BORROW]),
        ("borrow author:berg", [VITAMIN]),
        ('author:"Ida Noor"', ["Ida Noor", BORROW]),
        ("title:marmalade", []),
        ("TITLE:tides", [TIDES]),
        ("tides year:2020 venue:colt", [TIDES]),
        ("tides year:2019-2021", [TIDES]),
        ("tides year:2024", []),
        ("tides venue:icml", []),
        ("theory: tides", [TIDES]),
    ],
)
def test_operators_narrow_a_query(find, query, hits):
    assert find(query) == hits


def test_a_snippet_shows_the_match_and_listing_text_stays_text(find, tab):
    find("marmalade")
    assert tab.locator("#results mark").all_text_contents() == ["marmalade"]
    assert "marmalade for c<d and the <unk> token" in tab.text_content(".pp-hit__snippet")
    assert tab.locator("#results img").count() == 0


def test_titles_show_their_maths(find, tab):
    find("steps")
    assert tab.locator("#results a math").count() > 0


@pytest.mark.parametrize(
    "query",
    [
        "*",
        "-",
        "foo^",
        "a~9",
        '"',
        '-""',
        "author:",
        'author:"',
        "year:0000-9999",
        "constructor __proto__",
        "\\",
    ]
    + [pytest.param(text * 5000, id=f"5000 times {text}") for text in ("a", "-x ", "kernel ", "图", "a-")],
)
def test_odd_input_is_answered(find, tab, query):
    find(query)
    assert tab.text_content(".pp-results__count")


PIECES = [
    "author:",
    "year:",
    "venue:",
    "title:",
    "-",
    '"',
    " ",
    "2024",
    "kernel",
    "ker",
    "图",
    "$",
    "\\",
    "'s",
]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join))
def test_any_input_is_answered(find, tab, query):
    find(query)
    assert tab.text_content(".pp-results__count")


def test_other_scripts_can_ask_for_the_ids_of_all_matches(tab):
    script = (
        "import('../assets/portal/search/engine.js').then((engine) => engine.matchingIds('venue:neurips'))"
    )
    ids = tab.evaluate(script)
    assert len(set(ids)) == 23
    assert all(each.startswith("study-") for each in ids)


def test_the_customers_listings_answer_their_own_queries(cli, data, tmp_path, page):
    listings = [data / "listings" / name for name in ("mila_publications.txt", "icml2026_abstracts.txt")]
    cli("build", *listings, "--site-dir", "site")
    with static_server(tmp_path / "site") as url:
        for query in ("grokking", "signomial", "O'Donnell"):
            page.goto(f"{url}search/?q={query}")
            page.click("#results a[href*='/papers/']")
            page.wait_for_url("**/papers/**")
            page.wait_for_selector(".pp-actions")
            own_text = " ".join(page.locator("h1, .pp-byline, .pp-abstract").all_text_contents())
            assert query.lower() in own_text.lower().replace("’", "'")
