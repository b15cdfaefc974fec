"""Papers and people that look alike and are not."""

import json

import pytest

from paperportal import load_catalog
from paperportal.catalog.duplicates.grouping import group_records
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings

BIRDS = ("Herons", "Grebes", "Coots", "Bitterns", "Rails", "Snipe", "Teal", "Curlews", "Avocets", "Plovers")
TOPICS = (
    "Sparse Kernels",
    "Tide Tables",
    "Graph Cuts",
    "Lily Frost",
    "Reed Beds",
    "Moth Lamps",
    "Slow Algae",
)


def survey(bird, **more):
    abstract = (
        f"We survey the {bird} of forty ponds over three summers. We describe how they were counted and"
        " ringed, and compare the counts with those of earlier decades. The data are free to use."
    )
    authors = ["Tamsin Oke", "Nora Vale"]
    return {
        "title": f"A Pond Survey of {bird}",
        "authors": authors,
        "year": 2025,
        "abstract": abstract,
        **more,
    }


def write(folder, papers, name="a.json"):
    (folder / name).write_text(json.dumps(papers), "utf-8")
    return folder


def grouped(folder):
    listings = read_listings([folder], {}, None, Report())
    return group_records([record for listing in listings for record in listing.records])


@pytest.mark.parametrize("birds", [("Herons", "Grebes"), ("Martins", "Martens")])
def test_two_records_of_a_file_with_their_own_ids_and_titles_stay_apart(tmp_path, birds):
    found = grouped(write(tmp_path, [survey(bird, id=n) for n, bird in enumerate(birds, 1)]))
    assert found.groups == ((0,), (1,))
    assert "different ids and titles" in found.doubts[0].evidence[0]


@pytest.mark.parametrize(
    "second", [{"title": "A pond survey of herons."}, {"doi": "10.5555/h", "title": "Herons"}]
)
def test_a_copy_under_another_id_still_merges(tmp_path, second):
    papers = [survey("Herons", id=1, doi="10.5555/h"), survey("Herons", id=2) | second]
    assert grouped(write(tmp_path, papers)).groups == ((0, 1),)


def test_abstracts_of_one_template_neither_merge_nor_flood_the_review(tmp_path):
    papers = [survey(bird, authors=[f"Ann {bird}"] if n % 2 else []) for n, bird in enumerate(BIRDS)]
    found = grouped(write(tmp_path, papers))
    assert (len(found.groups), found.doubts) == (len(BIRDS), ())


def test_a_templated_paper_still_meets_its_copy(tmp_path):
    write(tmp_path, [survey("Coots")], "b.json")
    found = grouped(write(tmp_path, [survey(bird) for bird in BIRDS]))
    assert [group for group in found.groups if len(group) > 1] == [(2, 10)]


def people_of(folder, bylines):
    papers = [{"title": title, "authors": byline} for title, byline in zip(TOPICS, bylines, strict=False)]
    return {(one.name.full, len(one.papers)) for one in load_catalog(write(folder, papers)).people}


@pytest.mark.parametrize(
    ("usual", "rare", "times", "shown"),
    [
        ("Petra J. Halvorsen", "Petra, J Halvorsen", 2, "Petra J. Halvorsen"),
        ("Petra Halvorsen", "Petra Oslo Halvorsen", 1, "Petra Halvorsen"),
        ("P. Halvorsen", "Petra Halvorsen", 1, "Petra Halvorsen"),
    ],
)
def test_a_name_goes_by_the_weight_of_its_mentions(tmp_path, usual, rare, times, shown):
    bylines = [[name, "Nora Vale"] for name in [usual] * (7 - times) + [rare] * times]
    assert people_of(tmp_path, bylines) == {(shown, 7), ("Nora Vale", 7)}


@pytest.mark.parametrize(("lone", "papers"), [("Zhang", 1), ("Lomax", 1), ("Tamburo", 3)])
def test_a_lone_family_name_gathers_no_papers_but_a_mononym_does(tmp_path, lone, papers):
    bylines = [[lone, other] for other in ("Piet Lomax", "Ines Harrow", "Dara Quill")]
    assert {count for name, count in people_of(tmp_path, bylines) if name == lone} == {papers}
