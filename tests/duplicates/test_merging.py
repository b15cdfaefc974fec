"""Which value of each field a paper gets."""

import pytest

from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import Report
from paperportal.model import Link
from tests.duplicates.builders import ABSTRACT, OTHER_ABSTRACT, REWORDED, TITLE, bare, record

PREPRINT = {"venue": "arXiv", "kind": "preprint", "year": 2023, "date": "2023-01-09", "volume": "abs/2301"}


def merged(*records):
    work = merge_records(records, Report()).work
    assert merge_records(records[::-1], Report()).work == work
    return work


def said(*records):
    report = Report()
    merge_records(records, report)
    return report.diagnostics


@pytest.mark.parametrize(
    "worse",
    [
        record(TITLE.upper()),
        record(TITLE.lower()),
        record(TITLE + "."),
        record(TITLE + " [Review] [12 refs]"),
        record(TITLE[:20] + "…", priority=9),
        record(TITLE.replace("Tidal", "Tid\ufffdl")),
        record("An Earlier and Much Longer Name for Lantern Networks", **PREPRINT),
        bare(ABSTRACT, priority=9),
    ],
)
def test_the_better_title_wins(worse):
    work = merged(record(), worse)
    assert (work.title, work.title_inferred) == (TITLE, False)


def test_a_title_keeps_its_subtitle():
    assert merged(record(), record(TITLE + ": A Trial")).title == TITLE + ": A Trial"


def test_the_majority_decides_unless_a_listing_has_priority():
    usual = record(pages="10-19"), record(pages="10-19", line=2)
    assert merged(*usual, record(pages="30-39")).pages == "10-19"
    assert merged(*usual, record(pages="30-39", priority=1)).pages == "30-39"


def test_a_whole_abstract_replaces_its_cut_copy_whatever_the_priority():
    work = merged(record(abstract=ABSTRACT[:120], abstract_cut=True, priority=9), record(abstract=ABSTRACT))
    assert (work.abstract, work.abstract_cut) == (ABSTRACT, False)


def test_the_longer_of_two_cut_abstracts_is_still_flagged():
    work = merged(*(record(abstract=ABSTRACT[:length], abstract_cut=True) for length in (90, 150)))
    assert (work.abstract, work.abstract_cut) == (ABSTRACT[:150], True)


def test_priority_chooses_between_whole_abstracts():
    assert (
        merged(record(abstract=ABSTRACT), record(abstract=OTHER_ABSTRACT, priority=1)).abstract
        == OTHER_ABSTRACT
    )


def test_the_published_version_is_shown_and_the_preprint_only_fills_gaps():
    arxiv, pdf = (
        Link("arxiv", "arXiv", "https://arxiv.org/abs/2301.1"),
        Link("pdf", "PDF", "https://a.org/1.pdf"),
    )
    preprint = record(abstract=ABSTRACT, arxiv="2301.1", doi="10.48550/x", links=(arxiv,), **PREPRINT)
    work = merged(preprint, record(doi="10.1/a", links=(pdf,)))
    assert (work.venue, work.year, work.date, work.volume, work.kind) == (record().venue, 2025, "", "", "")
    assert (work.doi, work.arxiv, work.abstract, work.links) == ("10.1/a", "2301.1", ABSTRACT, (pdf, arxiv))


def test_a_preprint_keeps_its_date_beside_a_record_that_names_no_venue():
    work = merged(record(**PREPRINT), record(venue="", year=None))
    assert (work.venue, work.date) == ("arXiv", "2023-01-09")


def test_the_date_is_the_most_exact_within_the_chosen_year():
    assert merged(record(date="2025-10"), record(date="2025-10-06")).date == "2025-10-06"
    assert merged(record(priority=1), record(year=2024, date="2024-12-01")).date == ""


def test_a_talk_does_not_get_the_posters_room():
    talk = record(decision="Oral", session="Tides 1", start="2025-07-01T09:00")
    work = merged(talk, record(decision="Poster", session="Posters", start="2025-07-01T17:00", room="Hall"))
    assert (work.decision, work.session, work.room) == ("Oral", "Tides 1", "")


def test_keywords_are_gathered_once_each():
    work = merged(record(keywords=("Tides", "buoys")), record(keywords=("tides", "wind")))
    assert sorted(map(str.lower, work.keywords)) == ["buoys", "tides", "wind"]


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        (Link("pdf", "PDF", "https://a.org/p"), Link("page", "Page", "http://www.a.org/p/")),
        (Link("pdf", "PDF", "https://papers.a.org/p.pdf"), Link("source", "a.org")),
        (Link("pdf", "PDF", "https://a.org/p.pdf"), Link("pdf", "PDF")),
        (Link("doi", "DOI", "https://doi.org/10.1/a"), Link("doi", "DOI", "http://dx.doi.org/10.1/A")),
        (Link("source", "a.org"), Link("source", "a.org")),
    ],
)
def test_a_link_is_kept_once(kept, dropped):
    assert merged(record(links=(kept,)), record(links=(dropped,))).links == (kept,)
    assert merged(record(links=(dropped, kept))).links == (kept,)


def test_a_label_stays_when_no_address_is_on_its_host():
    links = Link("pdf", "PDF", "https://nota.org/p.pdf"), Link("source", "a.org")
    assert merged(record(links=links[:1]), record(links=links[1:])).links == links


def test_a_conflict_names_both_places():
    usual = record(doi="10.1/a", line=3), record(doi="10.1/a", line=4)
    (warning,) = said(*usual, record(doi="10.1/b", file="b.bib", line=9))
    assert (warning.severity, warning.code, warning.file, warning.line) == (
        "warning",
        "doi-conflict",
        "b.bib",
        9,
    )
    assert "a.jsonl:3" in warning.message and "10.1/a" in warning.message and "10.1/b" in warning.message


def test_a_conflict_that_priority_settles_is_only_a_note():
    assert [item.severity for item in said(record(priority=1), record(year=2024))] == ["note"]


def test_another_name_in_one_place_is_a_conflict():
    (warning,) = said(record(authors="Ida Noor; Li Li"), record(authors="Ida Noor; Lu Li"))
    assert warning.code == "author-conflict"


@pytest.mark.parametrize(
    "other",
    [
        record(TITLE.upper() + ".", venue="CCL 2025", pages="10", abstract=REWORDED),
        record(TITLE + ": A Trial", pages="1-10"),
        record("Reading the Estuary", doi="10.48550/x", **PREPRINT),
        bare(REWORDED),
    ],
)
def test_harmless_differences_make_no_noise(other):
    assert said(record(abstract=ABSTRACT, pages="10-19", volume="4", doi="10.1/a"), other) == []
