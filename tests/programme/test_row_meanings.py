"""Beside a list of papers, the evidence says what each row of a timetable is, and the owner is told."""

import pytest

from tests.programme.meeting import FERNS, MOTHS
from tests.programme.reading import BYLINES, Reading

LAMPS = "Lamps at Dusk: What Draws the Insects of a Wet Meadow"


@pytest.fixture
def sheet(tmp_path):
    def read_rows(rows):
        (tmp_path / "a.csv").write_text(f"{BYLINES}{LAMPS},Femke Berg; Omar Abara,We light lamps.\n", "utf-8")
        (tmp_path / "b.csv").write_text(f"7 July 2026\n{rows}\n", "utf-8")
        reading = Reading(tmp_path)
        assert set(reading.slots) == {MOTHS, FERNS, LAMPS}
        reading.starts = {title: [slot[1][8:16] for slot in slots] for title, slots in reading.slots.items()}
        return reading

    return read_rows


@pytest.mark.parametrize(
    "rows",
    [
        f"Title,Speaker,Time\nHello,Rosa Quill,9-9:10am (10m)\n{MOTHS},Ida Noor,9:10 (20m)\nLunch,,12:00",
        f"Time,Topic\n9:00,Hello\n9:10,Talk #1 Ida Noor: {MOTHS}\n12:00,Lunch",
        f"Time,Event,Description\n9:00,Hello,\n9:10,Talk,{MOTHS}\n12:00,Lunch,",
        f"start,title,desc\n9h00,Hello,\n9h10,Kai Zhou,{MOTHS}\n12h00,Lunch,",
        f"9.00,Hello,\n9.10,Talk,{MOTHS}\n12.00,Lunch,",
        f'9:00am Hello\n"9:10am\n{MOTHS}\nIda Noor"\n12:00pm - Lunch',
    ],
    ids=["remarks on times", "a topic", "a description", "desc", "no header", "one column"],
)
def test_any_layout_gives_slots_and_events_and_no_new_paper(sheet, rows):
    reading = sheet(rows)
    assert (reading.starts[MOTHS], reading.warnings) == (["07T09:10"], [])
    assert [event[1:3] for event in reading.events] == [("Hello", "09:00"), ("Lunch", "12:00")]


@pytest.mark.parametrize(
    ("cell", "is_slot"),
    [
        ("What Draws the Insects of a Wet Meadow", True),
        ("Omar Abara: Insects, Lamps and a Meadow", True),
        ("A New Name (Berg and Abara)", True),
        ("Lamps at Dusk", False),
        ("Panel with Femke Berg and Omar Abara", False),
        (f"[Invited talk] {LAMPS}", False),
    ],
)
def test_a_part_of_a_title_needs_length_or_authors(sheet, cell, is_slot):
    reading = sheet(f'Time,Title\n9:00,Welcome\n9:10,"{cell}"')
    assert (len(reading.slots[LAMPS]), len(reading.events)) == (is_slot, 2 - is_slot)


def test_a_paper_that_has_its_row_takes_no_other_by_its_authors(sheet):
    reading = sheet(f"Time,Title\n9:00,Welcome\n9:10,Talk 1: {LAMPS}\n9:30,Talk 1: Bats (Berg and Abara)")
    assert (reading.starts[LAMPS], reading.warnings) == (["07T09:10"], [("unknown-slot", 5)])


def test_one_cell_may_hold_a_session_and_later_days_need_no_year(sheet):
    cell = f"Session 1: Night\nChair: Sven Ueda\n{MOTHS}\nIda Noor\n{FERNS}\nLi Na"
    reading = sheet(f'Time,Title\n9:00-10:00,"{cell}"\nWednesday 8 July,\n1:30,{LAMPS}\n2:00,Coffee')
    assert [reading.slots[title][0][0] for title in (MOTHS, FERNS)] == ["Session 1: Night"] * 2
    assert (reading.starts[LAMPS], reading.warnings) == (["08T13:30"], [])
    assert reading.catalog.session_heads[0].chairs == ("Sven Ueda",)


def test_the_summary_counts_the_rows_and_review_shows_each(cli, tmp_path):
    rows = f"9:00-10:00,Night Life\n,{MOTHS}\n,Ida Noor; Kai Zhou\n10:00,Lunch\n,Bring a coat"
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    (tmp_path / "b.csv").write_text(f"7 July 2026\nTime,Title\n{rows}\n", "utf-8")
    said = cli("export", "a.csv", "b.csv").stderr
    assert "rows: 1 slot, 1 heading, 1 event, 1 detail, 1 unread." in said
    assert "b.csv:7: warning: no other listing has 'Bring a coat'" in said
    assert f"Line 4: slot · 2026-07-07 09:00 · {MOTHS} · Night Life" in cli("review", "a.csv", "b.csv").stdout


def test_a_talk_without_a_paper_is_not_lost_in_a_shared_cell(sheet):
    cell = f"Oral presentations 1: {MOTHS}\n2: How Bats Find Their Way in the Fog"
    reading = sheet(f'Time,Morning\n9:00,Welcome\nTime,Posters\n2:00,"{cell}"')
    assert (reading.slots[MOTHS][0][0], reading.warnings) == ("Oral presentations", [("unknown-slot", 5)])


def test_a_column_of_labels_without_a_header_holds_no_decisions(sheet):
    talks = "".join(f"\n9:{n}0,Contributed Talk,{title}" for n, title in enumerate((MOTHS, FERNS, LAMPS)))
    reading = sheet(f'8:00,Invited Talk,"AI4Moths\nRosa Quill, Fjord Labs"\n8:30,Break,{talks}\n12:00,Lunch,')
    assert (reading.events[0], reading.warnings) == (("keynote", "AI4Moths", "08:00", "Rosa Quill"), [])
    assert len(reading.events) == 3


def test_a_short_title_stands_apart_on_its_line_and_a_cells_session_ends_with_its_hours(sheet):
    reading = sheet(
        f'Time,Title\n9:00-10:00,"Session 1\n{MOTHS}\n{FERNS}"\n14:00-14:30,{LAMPS}\n15:00,Coffee'
    )
    assert [reading.slots[title][0][0] for title in (MOTHS, FERNS, LAMPS)] == ["Session 1", "Session 1", ""]


def test_two_days_under_one_date_are_asked_about(sheet):
    assert sheet(f"9:00,Welcome\n16:00,{MOTHS}\n9:00,{FERNS}").warnings == [("same-day", 4)]


@pytest.mark.parametrize(
    "cell",
    [
        "Keynote: Rosa Quill (Fjord University)\nWhy the lamps matter",
        "Keynote: Why the lamps matter\nKeynote Speaker: Rosa Quill - MIT",
        "Keynote\nWhy the lamps matter\nSpeakers:\nRosa Quill",
    ],
)
def test_the_lines_of_a_cell_give_a_keynote_its_title_and_speaker(sheet, cell):
    assert sheet(f'Time,Title\n9:00,"{cell}"').events == [
        ("keynote", "Keynote: Why the lamps matter", "09:00", "Rosa Quill")
    ]


@pytest.mark.parametrize(
    "rows",
    [
        f'Time,Title\n9:00-10:00,"Session 1, Insects"\n,{MOTHS}\n,{FERNS}',
        f"Time,Title\n9:00-10:00,Session 12. Insects\n,{MOTHS}\n,{FERNS}",
        f"Time,Title,Authors\n9:00-10:00,Insects,\n,{MOTHS},Ida Noor\n,{FERNS},Lucia Prieto",
        f"Time,Title\n9:00-10:00,Session 1\n,Welcome and opening remarks\n,{MOTHS}\n,{FERNS}",
    ],
    ids=["a comma", "a full stop", "no label at all", "a welcome within"],
)
def test_a_sheet_of_nothing_but_sessions_gives_their_papers_slots(sheet, rows):
    reading = sheet(rows)
    assert (reading.starts[MOTHS], reading.starts[FERNS], reading.warnings) == (
        ["07T09:00"],
        ["07T09:00"],
        [],
    )


def test_papers_under_awards_are_not_in_the_session_above(sheet):
    reading = sheet(f"Time,Title\n9:00-10:00,Session 1\n,{MOTHS}\n,Awards\n,{FERNS}")
    assert (reading.starts[MOTHS], reading.starts[FERNS]) == (["07T09:00"], [])


def test_check_says_when_no_paper_has_a_slot(cli, tmp_path):
    (tmp_path / "a.csv").write_text(BYLINES, "utf-8")
    (tmp_path / "b.csv").write_text("7 July 2026\nTime,Title\n9:00,Session 1\n12:00,Lunch\n", "utf-8")
    result = cli("check", "a.csv", "b.csv")
    assert "b.csv:3: warning: the programme has sessions, but no paper" in result.stdout + result.stderr
