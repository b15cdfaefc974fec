"""An invented conference whose papers hold the hard cases, built once and searched in Chromium."""

import random

import pytest

from tests.support import run_cli, static_server, write_jsonl

CASES = [
    {"title": "BERT: Pre-training for Beekeepers", "authors": ["Émile Søndergaard", "Aoife O’Dwyer"]},
    {"title": "A Borrow Checker for C++", "authors": ["Ida Noor"], "doi": "10.5555/Borrow.2031.77"},
    {"title": "Vitamin C and the Borrow Pit", "authors": ["Noor Haddad", "Ida Berg"], "arxiv": "2504.01234"},
    {"title": "A General Theory of Tides", "authors": ["Wen Bo (文博)"], "keywords": ["oceanography"]},
    {
        "title": "The Gardener’s Dilemma",
        "authors": ["Lu Li"],
        "abstract": "**W**eeding, once pruned, returns in collages.",
    },
    {"title": "图神经网络的稳定性", "authors": ["Li Lu"], "abstract": "我们研究深层模型的泛化能力。"},
    {"title": "Обучение нейронных сетей", "authors": ["Пётр Соколов"]},
    {
        "title": "$\\mu$P in $\\mathcal{O}(n^2)$ Steps",
        "authors": ["Kai He"],
        "abstract": "𠮷 and ﬁne 𝒪 signs.",
    },
    {"title": "Lantern Routing", "authors": ["Mia Stone"]},
    {
        "title": "Lantern Routing for Lantern Fleets",
        "authors": ["Omar Reyes"],
        "abstract": "Lantern routing.",
    },
    {
        "title": "Escaping <img src=x onerror=alert(1)> Safely",
        "authors": ["Tess Vance"],
        "abstract": "Filler opens this text. " * 30
        + "A marmalade for c<d and the <unk> token. "
        + "End. " * 60,
    },
    {
        "title": "Feeding Generators Their Own Output",
        "authors": ["Yang Li", "Rhea Malik"],
        "abstract": "Model collapse is the state of the art in failure. We optimize its colour.",
        "institutions": ["Harbour Institute of Technology (HIT)", "Quillon University"],
        "topic": "Generators",
    },
    {
        "title": "Bridges under Load",
        "authors": ["Yang Li", "Piet Smit"],
        "abstract": "We build a model. Collapse follows, in a state which art ignores, whatever the color.",
        "institutions": ["HIT"],
        "topic": "Bridges",
    },
    {
        "title": "Collapse of a Model Village",
        "authors": ["Piet Smit"],
        "abstract": "Its optimisation was left to a hit squad from Quillon.",
    },
    {
        "title": "Teaching Parrots",
        "authors": ["Uma Rao"],
        "abstract": "Reinforcement learning (RL) is slow, and so is "
        "reinforcement learning from human feedback (RLHF).",
        "institutions": ["Quillon University"],
    },
    {"title": "RLHF for Crows", "authors": ["Uma Rao"], "abstract": "RL works; 50% of {them} obey."},
    {"title": "Reinforcement Learning from Human Feedback for Owls", "authors": ["Uma Rao"]},
]
WORDS = ["kernel", "graph", "sparse", "policy", "reward", "tensor", "convex", "causal", "latent", "robust"]
TOPICS = ["Theory > Bounds", "Theory > Games", "Systems"]


def filler(number, rng):
    """Ordinary papers, with enough rare words to need several shards."""
    rare = ["".join(rng.choices("bcdfghjklmnpqrtvwxz", k=9)) for _ in range(25)]
    return {
        "title": f"Study {number} of {' '.join(rng.choices(WORDS, k=3))} {rare[0]}",
        "authors": [f"{rare[1].title()}a {rare[2].title()}o", f"{rare[3].title()}e {rare[4].title()}u"],
        "abstract": " ".join(rng.choices(WORDS, k=12) + rare[5:]),
        "venue": "NeurIPS" if number % 4 == 0 else "ICML",
        "year": 2023 + number % 3,
        "topic": TOPICS[number // 30],
        "decision": "Oral" if number < 5 else "Poster",
    }


@pytest.fixture(scope="session")
def conference(tmp_path_factory):
    """The folder with the listing and its site."""
    folder = tmp_path_factory.mktemp("search")
    rng = random.Random(1)
    papers = [{"venue": "COLT", "year": 2020, **case} for case in CASES] + [filler(n, rng) for n in range(90)]
    run_cli("build", write_jsonl(folder / "papers.jsonl", papers), "--site-dir", "site", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def url(conference):
    with static_server(conference / "site") as address:
        yield address


@pytest.fixture(scope="session")
def tab(browser, url):
    """One results page, for tests that only ask it questions."""
    context = browser.new_context()
    results_page, errors = context.new_page(), []
    results_page.on("pageerror", lambda error: errors.append(str(error)))
    results_page.goto(url + "search/")
    results_page.wait_for_selector("#results[aria-busy=false]")
    yield results_page
    context.close()
    assert errors == []


@pytest.fixture(scope="session")
def kept_tab(browser):
    with browser.new_context(service_workers="block") as context:
        yield context.new_page()


@pytest.fixture
def page(kept_tab):
    """One tab for test after test, since opening a new one takes longer than most of them."""
    errors, size = [], kept_tab.viewport_size

    def note(error):
        errors.append(str(error))

    kept_tab.on("pageerror", note)
    yield kept_tab
    kept_tab.remove_listener("pageerror", note)
    kept_tab.unroute_all(behavior="ignoreErrors")
    kept_tab.goto("about:blank")
    kept_tab.set_viewport_size(size)
    assert errors == []


SUBMIT = """async (query) => {
  const [box, results] = [".pp-results input[name=q]", "#results"].map((css) => document.querySelector(css));
  box.value = query;
  box.form.requestSubmit();
  for (let tries = 0; results.ariaBusy !== "false"; tries++) {
    if (tries > 6000) throw new Error("The search did not end");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  if (!document.querySelector(".pp-results__failure").hidden) throw new Error("The search failed");
  return [...results.querySelectorAll("a")].map((link) => link.textContent);
}"""


@pytest.fixture(scope="session")
def find(tab):
    """Submits a query, and gives the titles and names of the hits."""
    return lambda query: tab.evaluate(SUBMIT, query)
