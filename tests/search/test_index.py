"""The two analyzers agree, and the shards rank as one whole Lunr index."""

import gzip
import itertools
import json
import math
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lunr.builder import Builder
from lunr.query import Query

from paperportal.search.analyzer import analyse, signature
from paperportal.search.fields import LENGTH_STEPS
from tests.support import static_server, write_jsonl

ANALYSE = """async (json) => {
  const { analyse, signature } = await import("../assets/portal/search/analyzer.js");
  return JSON.stringify(JSON.parse(json).map((text) => {
    const words = analyse(text);
    const terms = words.map((word) => word.term);
    return [terms, words.flatMap((word) => word.joined), signature(terms)];
  }));
}"""
RANK = """async (queries) => {
  const { search } = await import("../assets/portal/search/engine.js");
  const { withIndex } = await import("../assets/portal/search/files.js");
  return withIndex((index) => Promise.all(queries.map(async (query) => {
    const { papers, scores } = await search(index, query, { any: true });
    const ids = await index.file("ids");
    return papers.map((row) => [ids[row], scores[row]]);
  })));
}"""


def disagreements(tab, texts):
    answers = json.loads(tab.evaluate(ANALYSE, json.dumps(texts)))
    return [
        text
        for text, (words, joined), (their_words, their_joined, signed) in zip(
            texts, map(analyse, texts), answers, strict=True
        )
        if (words, set(joined), signature(words)) != (their_words, set(their_joined), signed)
    ]


def test_python_and_javascript_analyse_every_token_of_a_conference_alike(tab, data):
    with gzip.open(data / "scale" / "icml2026.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [" ".join([p["title"], p["abstract"], *p["authors"]]) for p in map(json.loads, lines)]
    tokens = sorted({token for text in texts for token in text.split()})
    assert len(tokens) > 100_000
    assert disagreements(tab, tokens) == []


def test_they_analyse_every_character_of_the_common_scripts_alike(tab):
    blocks = [range(0x20, 0x3400), range(0xFB00, 0xFFF0), range(0x1D400, 0x1D800)]
    assigned = [c for c in map(chr, itertools.chain(*blocks)) if unicodedata.category(c) != "Cn"]
    assert disagreements(tab, [f"{c} ab{c}s" for c in assigned]) == []


@given(st.text("aeisxyS2 .,-'’^_+#{}\\$μσΣßİ图神𠮷ёé\u0301", max_size=20))
def test_they_analyse_any_mixture_alike(tab, text):
    assert disagreements(tab, [text]) == []


def whole_index(papers):
    """Every paper in the `lunr` package's own builder, with none of our weights or encodings.

    Its terms are the words, and each pair of them that stands side by side or near each other.
    """

    def terms(text):
        words = analyse(text)[0]
        adjacent = [f"{a}>{b}" for a, b in itertools.pairwise(words)]
        near = [f"{a}~{b}" for at, a in enumerate(words) for b in set(words[max(0, at - 7) : at + 8])]
        return words, adjacent + near

    builder = Builder()
    builder.ref("id")
    builder.field("text")
    for paper in papers:
        words, pairs = zip(*map(terms, [paper["title"], paper["title"], paper["abstract"]]), strict=True)
        builder.add({"id": paper["id"], "text": list(itertools.chain(*words, *pairs))})
        steps = round(math.log2(1 + sum(map(len, words))) * LENGTH_STEPS)
        builder.field_lengths[f"text/{paper['id']}"] = 2 ** (steps / LENGTH_STEPS)
    return builder.build()


def test_the_shards_rank_as_a_whole_lunr_index_does(cli, tmp_path, page):
    # More papers than Lunr is shown in the browser, and words without endings, so that each is its own stem.
    rng = random.Random(2)
    words = ["".join(rng.choices("bcdfghjkmnpqtvwxz", k=7)) for _ in range(300)]

    def text(least, most):
        return " ".join(rng.choices(words, [1 / rank for rank in range(1, 301)], k=rng.randint(least, most)))

    listing = [{"title": text(5, 9), "abstract": text(10, 150), "authors": ["Ida Noor"]} for _ in range(130)]
    cli("build", write_jsonl(tmp_path / "papers.jsonl", listing), "--site-dir", "site")
    assert len(list(tmp_path.glob("site/search/*/terms-*.json"))) > 1
    index = whole_index(json.loads(cli("export", "papers.jsonl", "--format", "json").stdout)["papers"])
    queries = [rng.sample(words[:40], rng.randint(1, 4)) for _ in range(25)]
    with static_server(tmp_path / "site") as url:
        page.goto(url + "search/")
        answers = page.evaluate(RANK, [" ".join(query) for query in queries])

    assert max(map(len, answers)) > 120
    for typed, ours in zip(queries, answers, strict=True):
        query = Query(index.fields)
        for word in typed:
            query.term(word, boost=1)
        for a, b in itertools.pairwise(typed):
            query.term(f"{a}>{b}", boost=0.15)
            query.term(f"{a}~{b}", boost=0.1)
        theirs = {hit["ref"]: hit["score"] for hit in index.query(query)}
        # Lunr divides by the length of the query's vector, in which the browser has each word twice.
        scale = ours[0][1] / theirs[ours[0][0]]
        assert dict(ours) == pytest.approx({ref: scale * score for ref, score in theirs.items()}), typed
