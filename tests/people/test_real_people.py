"""People in the real listings."""

import json

import pytest

from benchmarks.people import PRECISION_SLACK, TARGETS, measure, read_truth, resolved_authors


def test_the_institute_listing_has_49_people(cli, data):
    catalog = json.loads(cli("export", data / "listings/mila_publications.txt", "--format", "json").stdout)
    variants = {person["name"]: person["variants"] for person in catalog["people"]}
    assert len(catalog["people"]) == len(variants) == 49
    assert "John Terilla" in variants["John Anthony Terilla"]
    assert "Archer Yang" in variants["Archer Y. Yang"]
    assert {"Benjamin LeBrun", "Benjamin Leblanc"} <= variants.keys()
    (grokking,) = [paper for paper in catalog["papers"] if paper["title"].startswith("Grokking")]
    assert len(grokking["authors"]) == 3


def test_the_publisher_and_the_institute_disagree_on_one_author(cli, data):
    listings = data / "listings/mila_publications.txt", data / "listings/pmlr_v267_posts"
    result = cli("export", *listings, "--format", "json")
    assert len(json.loads(result.stdout)["people"]) == 49
    (conflict,) = [line for line in result.stderr.splitlines() if "author-conflict" in line]
    assert "Li Li" in conflict
    assert "Lu Li" in conflict


@pytest.mark.parametrize("name", TARGETS)
def test_the_labelled_sets_meet_their_targets(data, name):
    folder = data / "authors" / name
    baseline, ours = measure(resolved_authors(folder), read_truth(folder))
    assert ours.f1 >= TARGETS[name]
    assert ours.precision >= baseline.precision - PRECISION_SLACK
