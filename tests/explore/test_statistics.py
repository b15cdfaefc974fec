import re

import pytest
from playwright.sync_api import expect

from paperportal.analysis.institutions import count_institutions
from paperportal.model import Author, Name
from paperportal.site.pages import statistics
from tests.explore.samples import paper, site


def counted(*names):
    return count_institutions([paper("p", institutions=(name,)) for name in names])


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("University of Kestrel Bay", "the university of kestrel bay"),
        ("University of Kestrel Bay", "Univ. of KestrelBay"),
        ("University of Kestrel Bay", "University of Kestrel Bay, University of Kestrel Bay"),
        ("University of Kestrel Bay", "Department of Tides, University of Kestrel Bay"),
        ("University of Kestrel Bay", "University of Kestrel Bay (UKB)"),
        ("Université de Sainte-Maure", "Universite de Sainte Maure"),
        ("Tide and Wind Labs", "Tide & Wind Labs, Inc."),
    ],
)
def test_trivially_different_spellings_are_one_institution(usual, other):
    assert counted(other, usual, usual) == [(usual, 3)]


@pytest.mark.parametrize(
    "names",
    [
        ("University of Norland, Eastport", "University of Norland, Westport"),
        ("University of Norland", "Norland University"),
        ("School of Mines, Eastport", "School of Arts, Eastport"),
        ("NIT", "Norland Institute of Technology"),
        ("NIT", "Norland Institute of Technology (NIT)", "Newport Institute of Tides (NIT)"),
    ],
)
def test_institutions_that_may_differ_stay_apart(names):
    assert len(counted(*names)) == len(names)


def test_an_acronym_joins_the_one_name_it_is_printed_beside():
    assert counted("NIT", "NIT", "Norland Institute of Technology (NIT)") == [("NIT", 3)]


def test_an_institution_counts_once_a_paper_and_having_none_is_not_one():
    authors = (Author(Name("A", "B"), ("Harbour Labs",)), Author(Name("C", "D"), ("harbour labs", "N/A")))
    sample = [paper("p", authors=authors, institutions=("Harbour Labs", "Independent Researcher"))]
    assert count_institutions(sample) == [("Harbour Labs", 1)]


@pytest.mark.parametrize(
    ("first", "second", "charts"),
    [
        ({}, {}, []),
        ({"year": 2026, "topic": "Tides"}, {"year": 2026, "institutions": ("None",)}, []),
        ({"year": 2025}, {"year": 2026}, ["years"]),
        ({"topic": "Sea > Tides"}, {"topic": "Sea > Reefs"}, ["subtopics"]),
        ({"topic": "Sea"}, {"topic": "Air", "institutions": ("Harbour Labs",)}, ["topics", "institutions"]),
    ],
)
def test_a_chart_is_there_only_with_its_data(first, second, charts):
    pages = [
        make().markdown for _, make in statistics.routes(site([paper("a", **first), paper("b", **second)]))
    ]
    assert len(pages) == bool(charts)
    assert re.findall(r'<h2 id="(\w+)"', "".join(pages)) == charts


def test_the_charts_read_as_tables(page, conference):
    page.goto(f"{conference.url}statistics/")
    expect(page.get_by_role("table", name="Topics").get_by_role("cell")).to_have_text(["10", "10", "10"])
    expect(page.get_by_role("row", name="Harbour Institute")).to_have_text("Harbour Institute30")
