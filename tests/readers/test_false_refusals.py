"""Accepted papers beside words of refusal that are about something else."""

import pytest

from tests.readers.test_refusals import PAPERS, table
from tests.readers.test_tables import LICHENS, MOTHS, POOLS, saved, workbook

BUDGET = [["Item", "Cost"], ["Tea", 3]]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Building", ("A", "R")),
        ("Table", ("A", "R")),
        ("Travel grant", ("accepted", "rejected")),
        ("Decision on visa", ("approved", "rejected")),
        ("Artifact decision", ("", "rejected")),
        ("Previous decision", ("", "Reject")),
    ],
)
def test_a_verdict_on_another_matter_is_only_warned_of(read, header, cells):
    reading = read("a.csv", table(header, *cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS], [("unread-decisions", 3)])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Registration", ("confirmed", "cancelled")),
        ("Copyright form", ("Accepted", "Pending")),
        ("Notes", ("co-author withdrawn", "was rejected at LCLS")),
        ("Notes", ("", "dinner cancelled")),
        ("Status", ("Camera-ready submitted", "Accept (final version pending)")),
    ],
)
def test_paperwork_and_remarks_decide_nothing(read, header, cells):
    reading = read("a.csv", table(header, *cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS], [])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Group", ("Accept", "Reject")),
        ("Decision after registration", ("Oral", "Reject")),
        ("Notes", ("", "Rejected as too late")),
        ("Notes", ("", "paper was withdrawn")),
        ("Status", ("Accept", "Final version under review")),
    ],
)
def test_the_papers_own_fate_is_still_heeded(read, header, cells):
    assert read("a.csv", table(header, *cells)).titles == [MOTHS]


@pytest.mark.parametrize("key", ["travelGrant", "visa_letter"])
def test_a_key_may_be_about_another_matter(read, key):
    papers = [{"title": MOTHS, key: "accepted"}, {"title": POOLS, key: "rejected"}]
    assert read("a.json", papers).titles == [MOTHS, POOLS]


@pytest.mark.parametrize("name", ["Travel grants", "PC invitations", "Cancelled registrations"])
def test_a_sheet_of_people_is_not_joined_by_its_row_numbers(read, name):
    rows = [["ID", "Name", "Status"], [1, "Rex Viewer", "accepted"], [2, "Roy Clerk", "declined"]]
    reading = read("a.xlsx", saved(workbook(Papers=PAPERS, **{name: rows})))
    assert (len(reading.titles), reading.warnings) == (3, [("unjoined-decisions", None)])


def test_another_matter_may_be_the_reason_for_a_withdrawal(read):
    book = workbook(Papers=PAPERS, **{"Withdrawn (no visa)": [["ID"], [2]]})
    assert read("a.xlsx", saved(book)).titles == [MOTHS, LICHENS]


@pytest.mark.parametrize("name", ["Accepted (not withdrawn)", "Without rejected", "Non-rejected"])
def test_a_sheet_name_may_deny_a_refusal(read, name):
    book = workbook(All=PAPERS, **{name: PAPERS[:2]})
    assert read("a.xlsx", saved(book)).titles == [MOTHS]


def test_a_draft_of_the_programme_is_read(read):
    assert len(read("a.xlsx", saved(workbook(Budget=BUDGET, **{"Final draft": PAPERS}))).titles) == 3


def test_a_sheet_of_all_submissions_needs_decisions_or_a_setting(read, refusal):
    rows = [["Title", "Decision"], [MOTHS, "Accept"], [POOLS, "Reject"]]
    assert read("a.xlsx", saved(workbook(Submitted=rows, Budget=BUDGET))).titles == [MOTHS]
    book = saved(workbook(Submitted=PAPERS, Budget=BUDGET))
    assert refusal("a.xlsx", book).code == "unaccepted-sheet"
    assert len(read("a.xlsx", book, sheet="Submitted").titles) == 3


@pytest.mark.parametrize(
    "heading", ["Session 2: Insects", "Track B - Tides", "Day 1 (Monday)", "Short papers"]
)
def test_a_heading_in_the_title_column_is_no_paper(read, heading):
    reading = read("a.csv", f"Title,Authors\n{heading},\n{MOTHS},Ida Noor\nSession Types: A Survey,\n")
    assert (reading.titles, reading.reasons) == ([MOTHS, "Session Types: A Survey"], ["not a paper"])
