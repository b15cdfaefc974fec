import gzip
import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from benchmarks import related as benchmark
from paperportal.analysis.related import BLOCK, PAPERS_PER_TERM, NeighbourIndex, related_papers
from paperportal.diagnostics import Report
from paperportal.memory import Memory
from paperportal.readers.listing import read_listings
from paperportal.search.corpus import build_corpus
from tests.explore.samples import paper, papers


def test_a_paper_has_five_neighbours_on_its_own_subject():
    sample = papers(30)
    for own, rows in zip(sample, related_papers(build_corpus(sample)), strict=True):
        assert [sample[row].topic for row in rows] == [own.topic] * 5


def test_the_most_alike_comes_first():
    sample = [*papers(30), paper("twin", "Seen again", abstract=papers(30)[4].abstract)]
    assert related_papers(build_corpus(sample))[-1][0] == 4


def test_papers_that_share_only_the_phrases_of_every_abstract_are_not_related():
    abstract = "However, existing methods cannot {}. We propose a novel approach, and our results show this."
    sample = [paper(verb, verb, abstract=abstract.format(verb)) for verb in ("swim", "knit", "yodel")]
    assert related_papers(build_corpus(sample)) == [(), (), ()]


def test_one_paper_asked_alone_gets_the_answer_of_the_whole_build():
    corpus = build_corpus(papers(max(BLOCK, 3 * PAPERS_PER_TERM) + 30))
    similarity = NeighbourIndex(corpus)
    assert [similarity.neighbours(row) for row in range(0, 330, 7)] == related_papers(corpus)[:330:7]


def test_after_an_edit_only_some_are_sought_again_and_all_are_as_if_afresh(monkeypatch):
    pick, memory, sought = random.Random(0), Memory(), []
    words = [f"word{number}" for number in range(1500)]
    sample = [paper(f"p{n}", f"Paper{n}", abstract=" ".join(pick.sample(words, 12))) for n in range(400)]
    nearest = NeighbourIndex.nearest
    monkeypatch.setattr(
        NeighbourIndex, "nearest", lambda self, rows, n: sought.append(len(rows)) or nearest(self, rows, n)
    )
    for _ in range(25):
        row = pick.randrange(len(sample))
        sample[row] = replace(
            sample[row], title=" ".join(pick.choices(pick.choice(sample).abstract.split(), k=2))
        )
        corpus = build_corpus(sample)
        assert related_papers(corpus, memory=memory) == related_papers(corpus)
    assert sum(count < len(sample) / 2 for count in sought) >= 10


@given(
    st.lists(st.lists(st.sampled_from(["reef", "tide", "the", "文字", "$x$", "?"])).map(" ".join), max_size=9)
)
def test_no_paper_is_its_own_neighbour_or_named_twice(titles):
    related = related_papers(build_corpus([paper("p", title) for title in titles]))
    assert len(related) == len(titles)
    for row, rows in enumerate(related):
        assert len(set(rows) - {row}) == len(rows) <= 5


def test_neighbours_share_author_keywords_as_often_as_plain_tfidf_ones(data, tmp_path):
    with gzip.open(data / "scale" / "ml_2022_2025.jsonl.gz", "rb") as lines:
        labelled = [line for line in lines if b'"keywords": ["' in line]
    (tmp_path / "sample.jsonl").write_bytes(b"".join(labelled[::6]))
    records = read_listings([tmp_path / "sample.jsonl"], {}, None, Report())[0].records
    theirs = benchmark.agreement(records, benchmark.tfidf_neighbours(records, stop_words="english"))
    assert benchmark.agreement(records, benchmark.our_neighbours(records)) >= theirs > 0.1
