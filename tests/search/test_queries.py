"""What a query finds, asked of the results page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.support import static_server, write_jsonl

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
def test_a_query_finds_its_paper_or_person_first_with_every_word(find, tab, query, first):
    assert first in find(query)[0]
    assert "None has" not in tab.text_content(".pp-results__reach")
    assert "in place of" not in tab.text_content(".pp-results__readings")


def test_a_whole_title_beats_a_longer_one_that_repeats_its_words(find):
    assert find("lantern routing") == ["Lantern Routing", "Lantern Routing for Lantern Fleets"]
    assert find("routing lantern")[0] == "Lantern Routing for Lantern Fleets"


def test_a_whole_name_in_either_order_finds_only_that_persons_papers(find):
    assert find("Ida Noor") == find("Noor, Ida") == find("noor ida") == ["Ida Noor", BORROW]


@pytest.mark.parametrize("typo", ["beekeprs", "ebekeepers", "veekeepers", "beekeepesr", "beekkeepers"])
def test_a_typo_is_forgiven_and_named(find, tab, typo):
    assert find(typo) == [BERT]
    assert f"“beekeeper” in place of “{typo}”" in tab.text_content(".pp-results__readings")


def test_a_word_that_a_paper_has_is_not_taken_for_two_typos(find, tab):
    assert any("Gardener" in hit for hit in find("model collages"))
    assert "in place of" not in tab.text_content("main")


def test_papers_with_every_word_come_first_and_the_others_say_what_they_lack(find, tab):
    assert find("checker borrow") == [BORROW, VITAMIN]
    assert "1 has every word" in tab.text_content(".pp-results__reach")
    assert tab.locator(".pp-hit__why").all_text_contents() == [
        "Found in title, venue, year or identifier",
        "Found in title · Lacks checker",
    ]
    assert find("borrow checker tides") == [BORROW, TIDES, VITAMIN]
    assert "None has every word" in tab.text_content(".pp-results__reach")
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


FEEDING, BRIDGES, VILLAGE = (
    "Feeding Generators Their Own Output",
    "Bridges under Load",
    "Collapse of a Model Village",
)
PARROTS, CROWS, OWLS = (
    "Teaching Parrots",
    "RLHF for Crows",
    "Reinforcement Learning from Human Feedback for Owls",
)


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ('"model collapse"', {FEEDING}),
        ("“collapse of a model”", {VILLAGE}),
        ('"collapse in a model"', set()),
        ('"state of the art"', {FEEDING}),
        ('"a model. Collapse follows"', {BRIDGES}),
        ('title:"model collapse"', set()),
        ('collapse -"model collapse"', {BRIDGES, VILLAGE}),
        ('"Ida Noor"', {BORROW}),
        ("collapse AND village", {VILLAGE}),
        ("collapse NOT village", {FEEDING, BRIDGES}),
        ("parrots OR crows", {PARROTS, CROWS}),
        ("parrots OU crows", {PARROTS, CROWS}),
        ("parrots OR collapse AND bridges", {PARROTS, BRIDGES}),
        ("(parrots OR collapse) AND bridges", {BRIDGES}),
        ("collapse NOT (village OR bridges)", {FEEDING}),
        ("collapse -(village OR bridges", {FEEDING}),
        ("title:(collapse OR owls)", {VILLAGE, OWLS}),
        ("OR crows AND", {CROWS}),
        ("optimisation", {FEEDING, VILLAGE}),
        ("optimized", {FEEDING, VILLAGE}),
        ("colours", {FEEDING, BRIDGES}),
        ("RLHF", {PARROTS, CROWS, OWLS}),
        ("RL from human feedback", {PARROTS, CROWS, OWLS}),
        ("reinforcement learning from human feedback", {PARROTS, CROWS, OWLS}),
        ("I am looking for papers about parrots", {PARROTS}),
        ("Yang Li", {FEEDING, BRIDGES}),
        ("papers by Li Yang", {FEEDING, BRIDGES}),
        ("Yang Li AND bridges", {BRIDGES}),
        ("Harbour Institute of Technology", {FEEDING, BRIDGES}),
        ("HIT", {FEEDING, BRIDGES}),
        ("papers from Quillon University", {FEEDING, PARROTS}),
        ("collapse institution:hit", {FEEDING, BRIDGES}),
    ],
)
def test_a_query_finds_just_what_it_says(find, tab, query, papers):
    find(query)
    assert set(tab.locator(".pp-hits--papers a").all_text_contents()) == papers


def test_words_side_by_side_beat_words_apart(find):
    hits = find("model collapse")
    assert hits.index(FEEDING) < hits.index(BRIDGES)


def test_a_long_question_is_answered_by_the_papers_with_most_of_it(find):
    question = (
        "Why do bridges or houses fall down under a heavy load (of snow), and can engineers predict it?"
    )
    assert find(question)[0] == BRIDGES


def test_a_question_passes_over_its_commonest_words_until_that_is_undone(cli, tmp_path, page):
    # Both words are costly, but only "model" is in titles. "Known" is once in each abstract: a filler.
    abstract = "It is known. " + "model method " * 450
    papers = [
        {"title": f"Model {number}", "abstract": abstract, "doi": f"10.5555/{number}"} for number in range(60)
    ]
    papers.append({"title": "Tides and Buoys", "abstract": "Waves in a harbour."})
    cli("build", write_jsonl(tmp_path / "papers.jsonl", papers), "--site-dir", "site")
    question = "Which known method or model predicts tides, waves, storms and floods from buoys?"
    with static_server(tmp_path / "site") as url:
        page.goto(f"{url}search/?q={question}")
        expect(page.locator(".pp-reading")).to_contain_text("too common: known, method.")
        expect(page.locator("#results a").first).to_have_text("Tides and Buoys")
        page.get_by_text("Undo").click()
        expect(page.locator(".pp-reading")).to_contain_text("as typed")
        rare = "tides waves storms floods buoys reefs dunes bays capes coves isles"
        page.goto(f"{url}search/?q={rare} method")
        expect(page.locator("#results a").first).to_have_text("Tides and Buoys")
        expect(page.locator(".pp-reading")).to_have_count(0)
        page.goto(f"{url}search/?q={rare} fjords method")  # a thirteenth word would take another round trip
        expect(page.locator(".pp-reading")).to_contain_text("too common: method.")
        wordy = "Is it the method or is it the model that we have for the tides and for the buoys?"
        page.goto(f"{url}search/?q={wordy}")
        expect(page.locator(".pp-reading")).to_contain_text("too common: method.")
        page.goto(f"{url}search/?q=What is known about tides?")
        expect(page.locator(".pp-reading")).to_contain_text("too common: known.")
        expect(page.locator("#results a")).to_have_text(["Tides and Buoys"])
        page.goto(f"{url}search/?q=known method")
        expect(page.locator(".pp-results__count")).to_have_text("60 papers")


def test_french_papers_are_stemmed_in_french_whatever_the_portals_language(cli, tmp_path, page):
    papers = [
        {
            "title": "Les marées générées par la lune",
            "abstract": "Nous étudions les canaux et leurs écluses.",
        },
        {"title": "Le canal de la Somme", "abstract": "Il faut générer des crues pour le nettoyer."},
        {"title": "Les abeilles et le miel", "abstract": "Nous les comptons dans une ruche."},
        {"title": "AI for the Bees", "abstract": "We count them with AI."},
    ]
    cli("build", write_jsonl(tmp_path / "papers.jsonl", papers), "--site-dir", "site")
    script = (
        "(query) => import('../assets/portal/search/engine.js').then((engine) => engine.matchingIds(query))"
    )
    with static_server(tmp_path / "site") as url:
        page.goto(url + "search/")
        for query, count in {
            "generer ": 2,
            "articles sur les canaux": 2,
            "nettoyé": 1,
            "ai ruche": 2,
        }.items():
            assert len(page.evaluate(script, query)) == count, query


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
    + [
        pytest.param(text * 5000, id=f"5000 times {text}")
        for text in ("a", "-x ", "kernel ", "图", "a-", "NOT ", "( OR ", "(")
    ],
)
def test_odd_input_is_answered(find, tab, query):
    find(query)
    assert tab.text_content(".pp-results__count")


PIECES = [
    "author:",
    "year:",
    "venue:",
    "title:",
    "institution:",
    " OR ",
    " NOT ",
    " AND ",
    "(",
    ")",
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
