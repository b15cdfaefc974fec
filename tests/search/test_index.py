"""The two analyzers agree, and the shards rank as one whole Lunr index."""

import gzip
import itertools
import json
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lunr.builder import Builder
from lunr.query import Query, QueryPresence

from paperportal.search.analyzer import STOP_WORDS, analyse, signature
from paperportal.search.fields import FIELDS
from tests.support import run_cli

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
    const [{ papers, scores }, ids] = await Promise.all([search(index, query), index.file("ids")]);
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


def test_they_have_the_same_stop_words(tab):
    script = "import('../assets/portal/search/analyzer.js').then((module) => [...module.STOP_WORDS])"
    assert set(tab.evaluate(script)) == STOP_WORDS


def whole_index(catalog):
    """Every paper and person in the `lunr` package's own builder, with none of our weights or encodings."""

    def terms(*texts):
        return [term for text in texts for part in analyse(text) for term in part]

    def signed(*texts):
        return list({signature(analyse(text)[0]) for text in texts})

    builder = Builder()
    builder.ref("id")
    builder.b(0)
    for field, boost in FIELDS.items():
        builder.field(field, boost=boost, extractor=lambda document, field=field: document.get(field, []))
    for paper in catalog["papers"]:
        names = [author["name"] for author in paper["authors"]]
        abstract = [term for term in terms(paper["abstract"]) if term not in STOP_WORDS]
        fields = {"title": terms(paper["title"]), "abstract": abstract, "author": terms(*names)}
        fields["ids"] = terms(
            paper.get("doi", ""), paper.get("arxiv", ""), str(paper["year"]), paper["venue"]
        )
        builder.add({"id": paper["id"], "exact": signed(paper["title"], *names), **fields})
    for person in catalog["people"]:
        builder.add(
            {"id": "@" + person["id"], "name": terms(person["name"]), "exact": signed(person["name"])}
        )
    return builder.build()


def test_the_shards_rank_as_a_whole_lunr_index_does(tab, conference):
    assert len(list(conference.glob("site/search/*/terms-*.json"))) > 3
    catalog = json.loads(run_cli("export", "papers.jsonl", "--format", "json", cwd=conference).stdout)
    index = whole_index(catalog)
    rng = random.Random(2)
    studies = [paper for paper in catalog["papers"] if paper["title"].startswith("Study")]
    queries = [paper["title"].replace(" of ", " ") for paper in studies[:10]]
    queries += [paper["authors"][0]["name"] for paper in studies[:10]]
    queries += [" ".join(rng.sample(paper["abstract"].split()[:14], rng.randint(1, 3))) for paper in studies]

    # The closing space stops completion.
    for text, ours in zip(queries, tab.evaluate(RANK, [f"{text} " for text in queries]), strict=True):
        words = analyse(text)[0]
        query = Query(index.fields)
        fields = [field for field in FIELDS if field not in ("exact", "filter")]
        for word in words:
            query.term(word, fields=fields, presence=QueryPresence.REQUIRED)
        query.term(signature(words), fields=["exact"])
        theirs = {hit["ref"]: hit["score"] for hit in index.query(query) if not hit["ref"].startswith("@")}
        assert ours
        assert dict(ours) == pytest.approx(theirs), text
        assert [score for _, score in ours] == sorted((score for _, score in ours), reverse=True)
