"""Sheets in which one cell holds a talk's label, title and authors."""

import pytest

from tests.programme.meeting import FERNS, MOTHS
from tests.programme.reading import BYLINES, Reading


@pytest.fixture
def sheet(tmp_path):
    def read_rows(rows):
        (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
        (tmp_path / "b.csv").write_text(f"7 July 2026,\nTime,Event\n8:50-9:00,Welcome\n{rows}\n", "utf-8")
        return Reading(tmp_path)

    return read_rows


@pytest.mark.parametrize(
    "cell", ["{}\nIda Noor, Kai Zhou", "Noor, I. and Zhou, K.: {}", "{} (short paper), by Ines Diaz"]
)
def test_a_title_is_found_beside_its_authors_and_joins_the_session_around_it(sheet, cell):
    reading = sheet(f'9:00-10:00,Session 1: Night\n9:20-9:40,"{cell.format(MOTHS)}"\n10:00-10:20,{FERNS}')
    assert reading.slots == {
        MOTHS: [("Session 1: Night", "2026-07-07T09:20:00", "2026-07-07T09:40:00", "", "")],
        FERNS: [("", "2026-07-07T10:00:00", "2026-07-07T10:20:00", "", "")],
    }
    assert (len(reading.events), reading.warnings) == (1, [])


def test_a_talk_without_a_paper_is_asked_about_and_a_keynote_gets_its_speaker(sheet):
    reading = sheet(
        f'9:00-10:00,Session 1\n9:00-9:20,{FERNS}\n9:20-9:40,"Social Lives of Lamps\nSven Ueda"\n'
        f'10:00-11:00,"Keynote\n{MOTHS}\nIda Noor"'
    )
    assert reading.events[1:] == [
        ("other", "Social Lives of Lamps", "09:20", "Sven Ueda"),
        ("keynote", f"Keynote: {MOTHS}", "10:00", "Ida Noor"),
    ]
    assert (reading.slots[MOTHS], reading.warnings) == ([], [("unknown-slot", 6)])


@pytest.mark.parametrize("heading", ["Paper Session 1", "Contributed talks", "Coffee / Poster presentations"])
def test_rows_without_a_time_belong_to_the_heading_above_and_are_never_new_papers(sheet, heading):
    reading = sheet(
        f"9:00-10:00,{heading}\n,{MOTHS} by Ida Noor\n10:00-10:30,Open discussion\n,{FERNS} by Li Na"
    )
    assert reading.slots == {
        MOTHS: [(heading, "2026-07-07T09:00:00", "2026-07-07T10:00:00", "", "")],
        FERNS: [],
    }


def test_a_column_of_labels_gives_the_kinds_and_a_speaker_vouches_for_a_shortened_title(tmp_path):
    (tmp_path / "a.csv").write_text(BYLINES.replace(MOTHS, f"{MOTHS} in Fog"), "utf-8")
    rows = f'9:00,Keynote,"Why Lamps Matter\nRosa Quill"\n10:00,Talk,"{MOTHS}\nKai Zhou"\n12:00,Lunch,\n'
    (tmp_path / "b.csv").write_text(f"7 July 2026,,\nTime,Event,Details\n{rows}", "utf-8")
    reading = Reading(tmp_path)
    assert reading.events == [
        ("keynote", "Why Lamps Matter", "09:00", "Rosa Quill"),
        ("break", "Lunch", "12:00"),
    ]
    assert reading.slots[f"{MOTHS} in Fog"][0][1] == "2026-07-07T10:00:00"


def test_times_need_no_header_and_a_bylined_row_leaves_its_papers_title_alone(tmp_path):
    rows = f"9:00,Opening,,\nSession 1 - Shade,,,Sven Ueda\n9:10,{FERNS} [video],Lucia Prieto and Li Na,\n"
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    (tmp_path / "b.csv").write_text(f"7 July 2026\nVienna (CEST),Title,Presenter,Chair\n{rows}", "utf-8")
    reading = Reading(tmp_path)
    assert reading.slots == {MOTHS: [], FERNS: [("Session 1 - Shade", "2026-07-07T09:10:00", "", "", "")]}
    assert (reading.events, reading.warnings) == ([("other", "Opening", "09:00")], [])


def test_a_session_needs_no_label_and_a_sheet_whose_times_are_not_found_says_so(tmp_path):
    rows = f"9:00,10:00,Shade,,Loft\n,,{FERNS},Lucia Prieto and Li Na,\n"
    rows += "10:00,11:00,Coffee break,,\n12:00,13:00,How to Find Funding,Sven Ueda,"
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    (tmp_path / "b.csv").write_text(f"7 July 2026\nFrom,To,Title,Authors,Where\n{rows}", "utf-8")
    slot = ("Shade", "2026-07-07T09:00:00", "2026-07-07T10:00:00", "Loft", "")
    assert Reading(tmp_path).slots == {MOTHS: [], FERNS: [slot]}
    (tmp_path / "b.csv").write_text("Title,Bell\nLunch,1\nA Walk,2\nCoffee break,3\n", "utf-8")
    assert Reading(tmp_path).warnings == [("no-times", 2)]


@pytest.mark.parametrize(
    ("cell", "title", "names"),
    [
        ("Social Lives\nof Lamps\nJohn Smith, Maria Garcia", "Social Lives of Lamps", ["Smith", "Garcia"]),
        ("Social Lives of\nPaper Lanterns", "Social Lives of Paper Lanterns", []),
    ],
)
def test_a_row_typed_as_a_paper_has_the_authors_on_its_cells_last_line(tmp_path, cell, title, names):
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    rows = f'Date,Time,Title,Type\n2026-07-07,9:00,{FERNS},\n,9:20,"{cell}",Paper\n,9:40,Coffee break,\n'
    (tmp_path / "b.csv").write_text(rows, "utf-8")
    reading = Reading(tmp_path)
    bylines = {paper.title: [one.name.family for one in paper.authors] for paper in reading.catalog.papers}
    assert (bylines[title], reading.slots[title][0][1]) == (names, "2026-07-07T09:20:00")


def test_a_header_may_give_two_words_for_one_field(tmp_path):
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    rows = f"Date,Time,Title,Session,Moderator/Session chair\n2026-07-07,9:00,{FERNS},Oral 1,Talia Silva\n"
    (tmp_path / "b.csv").write_text(rows, "utf-8")
    assert [head.chairs for head in Reading(tmp_path).catalog.session_heads] == [("Talia Silva",)]
