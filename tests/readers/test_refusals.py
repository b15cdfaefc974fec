"""Papers that a listing turns down somewhere other than in a decision column."""

import pytest
from openpyxl.styles import Font

from tests.readers.test_tables import LICHENS, MOTHS, POOLS, saved, workbook

PAPERS = [["ID", "Title", "Authors"], [1, MOTHS, "Ida Noor"], [2, POOLS, "Kai Zhou"], [3, LICHENS, "Ada Lim"]]


def table(header, *cells):
    rows = zip((MOTHS, POOLS, LICHENS), cells, strict=False)
    return f"Title,Authors,{header}\n" + "".join(f"{title},Ida Noor,{cell}\n" for title, cell in rows)


@pytest.mark.parametrize(
    "rows",
    [
        [["ID", "Decision"], [3, "Accept"], [2, "Reject"], [1, "Accept"]],
        [["As of May"], ["Paper", "Final"], ["#001", "A"], ["#002", "R"], ["#003", "A"]],
        [["ID", "Paper ID", "Accepted?"], [1, 2, "no"], [2, 1, "yes"], [3, 3, "yes"]],
        [["Title", "Outcome"], [MOTHS.upper(), "Oral"], [POOLS + ".", "Reject"], [LICHENS, "Poster"]],
        [["No", "Title", "Decision"], [1, POOLS, "Reject"], [2, LICHENS, "Accept"], [3, MOTHS, "Accept"]],
        [["ID", "Title", "Status"], [1, MOTHS, "Accept"], [2, "Old Name", "Reject"], [3, LICHENS, "Accept"]],
        [["ID", "Decision"], [1, "Accept"], [3, "Accept"]],
        [["ID", "Status"], [2, "Withdrawn"]],
        [[1, "Accept"], [2, "Reject"], [3, "Accept"]],
    ],
)
@pytest.mark.parametrize("settings", [{}, {"sheet": "Submissions"}])
def test_a_sheet_of_decisions_is_joined(read, rows, settings):
    reading = read("a.xlsx", saved(workbook(Results=rows, Submissions=PAPERS)), **settings)
    assert (reading.titles, len(reading.reasons), reading.warnings) == ([MOTHS, LICHENS], 1, [])
    assert "decisions from sheet 'Results'" in reading.notes


@pytest.mark.parametrize(
    "sheet",
    [
        {"Rejected": [PAPERS[0], PAPERS[2]]},
        {"Withdrawn": [["ID"], [2]]},
        {"Accepted": [["Title"], [MOTHS], [LICHENS]]},
    ],
)
def test_the_name_of_a_sheet_decides_for_the_papers_on_it(read, sheet):
    assert read("a.xlsx", saved(workbook(All=PAPERS, **sheet))).titles == [MOTHS, LICHENS]


def test_other_papers_under_the_same_numbers_decide_nothing(read):
    book = saved(workbook(Papers=PAPERS, Rejected=[PAPERS[0], [1, "Owls in the Dark", "Bo Chen"]]))
    for reading in read("a.xlsx", book), read("a.xlsx", book, sheet="*"):
        assert (reading.titles, reading.warnings) == ([MOTHS, POOLS, LICHENS], [])


def test_decisions_that_cannot_be_joined_stop_the_build(read, refusal):
    rows = [["ID", "Decision"], ["S-11", "Accept"], ["S-12", "Reject"], ["S-13", "Accept"]]
    book = saved(workbook(Papers=PAPERS, Decisions=rows))
    assert refusal("a.xlsx", book).code == "unjoined-decisions"
    assert len(read("a.xlsx", book, columns={"decision": []}).titles) == 3


def test_reviews_are_no_decisions_but_are_warned_of(read):
    rows = [["Paper ID", "Reviewer", "Recommendation"], [1, "Rex", "Reject"], [1, "Roy", "Accept"]]
    reading = read("a.xlsx", saved(workbook(Papers=PAPERS, Reviews=rows)))
    assert (len(reading.titles), reading.warnings) == (3, [("unjoined-decisions", None)])


def test_struck_and_hidden_rows_are_left_out(read):
    book = workbook(Papers=PAPERS)
    book["Papers"]["C2"].font = book["Papers"]["B3"].font = Font(strike=True)
    book["Papers"].row_dimensions[4].hidden = True
    reading = read("a.xlsx", saved(book))
    assert (reading.titles, reading.warnings) == ([MOTHS], [("hidden-rows", 4)])
    assert reading.reasons == ["struck through", "hidden row: unhide it to publish it"]


def test_filtering_out_the_rejected_needs_no_warning(read):
    book = workbook(Papers=[["Title", "Decision"], [MOTHS, "Accept"], [POOLS, "Reject"]])
    book["Papers"].row_dimensions[3].hidden = True
    reading = read("a.xlsx", saved(book))
    assert (reading.reasons, reading.warnings) == (["not accepted: Reject"], [])


def test_excels_xml_hides_and_strikes_too(read):
    rows = [("", "Title"), ("", MOTHS), ('ss:Hidden="1"', POOLS), ('ss:StyleID="s"', LICHENS)]
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    text = (
        f'<Workbook xmlns="{space}" xmlns:ss="{space}"><Styles><Style ss:ID="s"><Font ss:StrikeThrough="1"/>'
        "</Style></Styles><Worksheet><Table>"
        + "".join(f"<Row {marks}><Cell><Data>{cell}</Data></Cell></Row>" for marks, cell in rows)
        + "</Table></Worksheet></Workbook>"
    )
    assert read("a.xls", text).titles == [MOTHS]


@pytest.mark.parametrize(
    "marked",
    [
        "[WITHDRAWN] {}",
        "{} (withdrawn)",
        "{} (Withdrawn by the authors)",
        "WITHDRAWN: {}",
        "{} - cancelled",
        "RETRACTED ARTICLE: {}",
        "WITHDRAWN {}",
        "{} WITHDRAWN",
        "(Rejected) {}",
        "**withdrawn** {}",
        "{} [retiré]",
        "<b>[Withdrawn]</b> {}",
    ],
)
def test_a_mark_on_a_title_turns_it_down(read, marked):
    papers = [{"title": title, "decision": "Accept"} for title in (MOTHS, marked.format(POOLS))]
    reading = read("a.json", papers)
    assert (reading.titles, [entry.title for entry in reading.listing.left_out]) == ([MOTHS], [POOLS])


@pytest.mark.parametrize(
    "title",
    [
        "Rejection Sampling for Moths",
        "Alcohol Withdrawal (Withdrawal Scale)",
        "Withdrawn Children at School",
        "Why Papers Are Retracted",
        "Rejected: Why Grants Fail",
        "Learning from (Rejected) Samples",
        "WITHDRAWN DRUGS AND THEIR MAKERS",
        "Peer Review (Rejected Papers Included)",
        "Retraction-Free Descent",
    ],
)
def test_a_paper_about_refusals_stays(record, title):
    assert record(title=title, topic="Withdrawal", session="Rejection sampling").title == title


@pytest.mark.parametrize("header", ["Session", "Track", "Room", "Type", "Format", "Abstract", "Notes"])
def test_any_cell_that_says_only_withdrawn_is_heeded(read, header):
    reading = read("a.csv", table(f"Decision,{header}", "Accept,", "Accept,Withdrawn"))
    assert (reading.titles, reading.reasons) == ([MOTHS], ["withdrawn"])


@pytest.mark.parametrize("header", ["Final", "Decision"])
@pytest.mark.parametrize(
    "cells",
    [
        ("A", "R"),
        ("acc", "rej"),
        ("a", "W"),
        ("Accepted", ""),
        ("Accept", "Reject: far out of our scope, sorry"),
    ],
)
def test_short_and_wordy_verdicts_are_heeded(read, header, cells):
    assert read("a.csv", table(header, *(f'"{cell}"' for cell in cells))).titles == [MOTHS]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Round", ("P", "R")),
        ("Approved by legal", ("yes", "no")),
        ("Decision,Round 2", ("Accept,A", "Accept,R")),
    ],
)
def test_what_may_be_a_refusal_is_warned_of(read, header, cells):
    reading = read("a.csv", table(header, *cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS], [("unread-decisions", 3)])
    assert not read("a.csv", table(header, *cells), columns={"decision": []}).warnings


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Block", ("A", "B")), ("Student", ("yes", "no")), ("Decision,Reviewer 2", ("Accept,Reject",) * 2)],
)
def test_other_letters_ticks_and_opinions_are_not(read, header, cells):
    reading = read("a.csv", table(header, *cells))
    assert (reading.titles, reading.warnings) == ([MOTHS, POOLS], [])
