import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, TIDES, WRENS, Portal, bare, listing, record

CROWD = [
    SPARSE,
    replace(SPARSE, title="Sparse nets for small devices.", doi=""),
    GLACIER,
    BIRDS,
    WRENS,
    bare(TIDES),
    record("Carbon in Tidal Flats", "I. Noorvik; Tomas Brandvold", abstract=TIDES),
    record("Editorial", "Wei Li", year=2024),
    record("Editorial", "Wei Li; Wei Li"),
    record("Editorial", "Sunna Eklof", session="Opening"),
    record("Editorial", "Sunna Eklof", session="Closing"),
    record("Editorial 2025", "Jun Wang"),
    record("???", ""),
]
CORRECTIONS = """
- different_papers: [{title: Editorial, author: Sunna Eklof}]
- same_papers: [Birdsong on One Milliwatt, listening-for-wrens-with-tiny-computers]
- {author: Ida Noorvik, of: Counting Glaciers from Orbit, is: someone else}
"""


def public(portal):
    catalog = portal.catalog
    return [replace(paper, records=()) for paper in catalog.papers], catalog.people, catalog.redirects


@settings(max_examples=30)
@given(st.permutations(CROWD), st.integers(0, len(CROWD)), st.permutations("abz"), st.booleans())
def test_shuffling_files_and_records_changes_no_paper_person_or_id(records, cut, names, corrected):
    plain, shuffled = Portal(), Portal()
    plain.corrections = shuffled.corrections = CORRECTIONS * corrected
    plain.build(*CROWD)
    shuffled.build(listing(names[0], records[:cut]), listing(names[1], records[cut:]))
    assert public(shuffled) == public(plain)


def test_ids_and_keys_are_readable_ascii(portal):
    portal.build(
        SPARSE,
        record("On the Élan of $k$-Means", "Femke van der Berg"),
        record("深度学习", "王伟"),
        bare(TIDES),
    )
    assert {paper.id: paper.citation_key for paper in portal.catalog.papers} == {
        "sparse-nets-for-small-devices": "noorvik2025sparse",
        "on-the-elan-of-k-means": "vanderberg2025elan",
        "shenduxuexi": "wangwei2025shenduxuexi",
        "tidal-flats-store-carbon": "tidal2025flats",
    }
    assert set(portal.people) == {"ida-noorvik", "tomas-brandvold", "femke-van-der-berg", "wangwei"}
    assert all(re.fullmatch(r"urn:uuid:[\da-f-]{36}", paper.feed_id) for paper in portal.catalog.papers)


def test_papers_with_one_title_are_told_apart_by_year_and_never_take_another_titles_id(portal):
    portal.build(
        record("Editorial", "Wei Li", year=2025),
        record("Editorial", "Wei Li", year=2023),
        record("Editorial", "Wei Li", year=2024),
        record("Editorial 2024", "Jun Wang", year=2020),
    )
    years = {paper.id: paper.year for paper in portal.catalog.papers}
    assert years == {
        "editorial": 2023,
        "editorial-2024": 2020,
        "editorial-2024-2": 2024,
        "editorial-2025": 2025,
    }


def test_citation_keys_that_would_collide_get_a_letter(portal):
    portal.build(SPARSE, record("Sparse Coding of Whale Calls", "Ida Noorvik"))
    assert {paper.citation_key for paper in portal.catalog.papers} == {
        "noorvik2025sparse",
        "noorvik2025sparseb",
    }


def test_each_records_own_spelling_is_tied_to_the_person(portal):
    portal.build(SPARSE, record(SPARSE.title, "T. Brandvold; I. Noorvik", doi=SPARSE.doi))
    [paper] = portal.catalog.papers
    printed = {author.name.full: author.person for one in paper.records for author in one.authors}
    assert printed["I. Noorvik"] == printed["Ida Noorvik"] == "ida-noorvik"
    assert portal.assembly.counts.duplicates == 1
