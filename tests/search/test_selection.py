"""The papers that a query names when the site is built."""

import pytest

from paperportal.model import Paper
from paperportal.search.corpus import build_corpus
from paperportal.search.selection import select

TEXTS = {
    "a": ("Pruning Trees", "We prune a tree of life."),
    "b": ("Life of a Tree", "It was pruned once."),
    "c": ("Tide Tables", "Life goes on."),
}
PAPERS = [Paper(id=key, citation_key=key, feed_id=key, title=t, abstract=a) for key, (t, a) in TEXTS.items()]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("pruning", "ab"),
        ("life and tides", "c"),
        ('"tree of life"', "a"),
        ("life -tree", "c"),
        ('life NOT "tree of life"', "bc"),
        ("tides OR pruned", "acb"),
        ("marmalade", ""),
    ],
)
def test_a_query_selects_its_papers_with_the_most_mentions_first(query, ids):
    assert "".join(paper.id for paper in select(PAPERS, build_corpus(PAPERS), query)) == ids
