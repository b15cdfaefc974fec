"""The author lists of one paper's records become one list."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.catalog.merge.bylines import align_bylines
from paperportal.diagnostics import Report
from paperportal.model import Author, Record, Source
from paperportal.text.names.parsing import parse_name


def record(*authors, line=1, **fields):
    listed = tuple(Author(parse_name(one)) if isinstance(one, str) else one for one in authors)
    return Record(title="Tides", authors=listed, source=Source("list.txt", 0, line), **fields)


def align(*records):
    report = Report()
    byline = align_bylines(records, report)
    return [author.name.full for author in byline.authors], byline.places, report


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ida Noor", "Ida Maria Noor"),
        ("I. Noor", "Ida Noor"),
        ("Ida M Noor", "Ida M. Noor"),
        ("Rene Muller", "René Müller"),
        ("Bob Ashdown", "Robert Ashdown"),
        ("Femke Berg", "Femke van der Berg"),
        ("Anne Roussel", "Anne Vidal-Roussel"),
        ("Una Mcardle", "Una McArdle"),
        ("Zhou Kaiwen", "Kaiwen Zhou"),
        ("Alan Orr", "Alan Orr Jr."),
    ],
)
def test_the_fuller_spelling_is_shown_whichever_record_is_best(one, other):
    for first, second in ((one, other), (other, one)):
        names, places, report = align(record(first, "Mia Stone"), record("Mia Stone", second))
        assert names == [other, "Mia Stone"]
        assert places == ((0, 1), (1, 0))
        assert report.diagnostics == []


def test_a_stated_family_name_is_applied_to_the_fullest_spelling():
    byline = align_bylines([record("Lucía Prieto Vega"), record("Prieto Vega, L.")], Report())
    assert (byline.authors[0].name.given, byline.authors[0].name.family) == ("Lucía", "Prieto Vega")


def test_affiliations_and_ids_are_gathered_and_an_id_aligns_a_changed_name():
    old = Author(parse_name("Ida Berg"), ("Oslo",), ("orcid:1", "openreview:~Ida1"))
    new = Author(parse_name("Ida Noor"), ("Bergen",), ("orcid:1",))
    (author,) = align_bylines([record(new), record(old)], Report()).authors
    assert author == Author(new.name, ("Bergen", "Oslo"), ("orcid:1", "openreview:~Ida1"))


def test_a_conflicting_name_is_reported_and_gets_no_place():
    names, places, report = align(record("Mia Stone", "Bo Lu", line=3), record("Mia Stone", "Bi Lu", line=9))
    assert (names, places) == (["Mia Stone", "Bo Lu"], ((0, 1), (0, None)))
    (warning,) = report.warnings
    assert (warning.file, warning.line) == ("list.txt", 9)
    assert "“Bi Lu” where list.txt:3 has “Bo Lu”" in warning.message


@pytest.mark.parametrize("marked", [True, False])
def test_a_cut_list_gives_way_to_a_whole_one_and_still_lends_its_spellings(marked):
    names, _, report = align(record("Ida Noor", authors_cut=marked), record("I. Noor", "M. Stone"))
    assert (names, report.diagnostics) == (["Ida Noor", "M. Stone"], [])


def test_an_author_of_only_the_preprint_is_noted_and_not_added():
    names, places, report = align(record("Ida Noor"), record("Ida Noor", "Mia Stone", kind="preprint"))
    assert (names, places) == (["Ida Noor"], ((0,), (0, None)))
    assert [(item.severity, "Mia Stone" in item.message) for item in report.diagnostics] == [("note", True)]


def test_a_listing_with_priority_keeps_its_shorter_list():
    names, _, report = align(record("Ida Noor", priority=1), record("Ida Noor", "Mia Stone"))
    assert (names, len(report.warnings)) == (["Ida Noor"], 1)


def test_a_second_spelling_of_one_author_goes_when_another_record_lacks_it():
    twice = record("Okoro Adeyemi Samuel Tunde", "Samuel Adeyemi", "Mia Stone")
    once = record("Okoro Adeyemi Samuel Tunde", "Mia Stone")
    assert align(twice, once)[:2] == (["Okoro Adeyemi Samuel Tunde", "Mia Stone"], ((0, 0, 1), (0, 1)))
    assert align(once, twice)[:2] == (["Okoro Adeyemi Samuel Tunde", "Mia Stone"], ((0, 1), (0, 0, 1)))


def test_two_authors_with_one_name_both_stay():
    both = record("Wei Wang", "Mia Stone", "Wei Wang")
    assert align(both, record("W. Wang", "M. Stone", "W. Wang"))[1] == ((0, 1, 2), (0, 1, 2))
    assert align(both, record("Wei Wang", "Mia Stone"))[0] == ["Wei Wang", "Mia Stone", "Wei Wang"]
    assert align(record("Wei Wang", "Wei Wang"))[0] == ["Wei Wang", "Wei Wang"]


def test_a_list_printed_twice_is_shown_once_with_a_warning():
    names, places, report = align(record("Ida Noor", "Mia Stone", "Ida Noor", "Mia Stone"))
    assert (names, places) == (["Ida Noor", "Mia Stone"], ((0, 1, 0, 1),))
    assert [warning.code for warning in report.warnings] == ["author-list-repeated"]


NAMES = [
    "Ida Noor",
    "I. Noor",
    "Ida M. Noor",
    "Noor Ida",
    "Ines Noor",
    "Wei Wang",
    "W. Wang",
    "Plato",
    "文博",
]


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(NAMES), max_size=5), st.booleans()), min_size=1, max_size=4)
)
def test_every_printed_name_is_placed_or_reported_and_no_author_is_invented(lists):
    records = [replace(record(*names), authors_cut=cut) for names, cut in lists]
    names, places, report = align(*records)
    assert [len(own) for own in places] == [len(one.authors) for one in records]
    assert {place for own in places for place in own} - {None} == set(range(len(names)))
    assert set(names) <= set(NAMES)
    assert sum(None in own for own in places) == [item.code for item in report.warnings].count(
        "author-conflict"
    )


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        ("Stefan Brierly", "Stefan Breirley"),
        ("Kaiwen Zhou", "ZhouKaiwen"),
        ("Kaiwen Zhou", "Zhou"),
        ("Alan Orr III", "Alan Orr Iii"),
    ],
)
def test_a_damaged_name_is_recognised_in_its_place(whole, damaged):
    names, places, report = align(record(whole, "Mia Stone"), record(damaged, "Mia Stone"))
    assert (names, places, report.diagnostics) == ([whole, "Mia Stone"], ((0, 1), (0, 1)), [])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Noel LeBrun", "Noel Leblanc"),
        ("Ida M. Noor", "Ida K. Noor"),
        ("Xiaoyu Wang", "Xiaoyun Wang"),
        ("Mark Ashdown", "Mike Ashdown"),
    ],
)
def test_another_name_in_the_same_place_is_a_conflict(one, other):
    assert align(record(one), record(other))[1] == ((0,), (None,))


def test_two_names_run_together_are_no_fuller_spelling_of_one():
    names, places, report = align(record("Ida Noor", "Mia K. Stone"), record("Ida Noor Mia K. Stone"))
    assert (names, places[1]) == (["Ida Noor", "Mia K. Stone"], (None,))
    assert [item.code for item in report.warnings] == ["author-conflict"]
